package ecs

import (
	"fmt"
	"runtime"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/internal/store"
)

// maxDefaultWorkers leaves the rest of a large machine to the game: a step is
// bound by memory and by its serial parts long before it fills more cores.
const maxDefaultWorkers = 8

// Packed tags entities whose values the engine keeps in dense columns, which
// suits swarms, bullets and particles. Results are the same with and without it.
//
// The price is that their values move. A pointer from Get is good until the next
// step, system or Flush (inside a system, until it returns), and is never handed
// to Set. A pointer given to Set may be replaced by a copy of its value. An
// entity that drops the tag stays put from the next step on.
var Packed = store.Packed

// World wraps a Donburi world and owns its columns, deferred changes and workers.
type World store.World

// NewWorld wraps a Donburi world, which may already have entities. workers is
// how many goroutines share a large job, the caller included; 0 is one for each
// CPU, up to 8. It panics if the Donburi world is already wrapped.
func NewWorld(world donburi.World, workers int) *World {
	if workers < 0 {
		panic(fmt.Sprintf("ecs: the number of workers must not be negative, but is %d", workers))
	}
	if workers == 0 {
		workers = min(runtime.GOMAXPROCS(0), maxDefaultWorkers)
	}
	return (*World)(store.New(world, workers))
}

func (w *World) store() *store.World { return (*store.World)(w) }

// Close applies pending changes, removes despawned entities and stops the
// workers. The Donburi world stays whole and may be wrapped again.
func (w *World) Close() { w.store().Close() }

// Donburi returns the wrapped world.
func (w *World) Donburi() donburi.World { return w.store().Donburi() }

// Alive reports whether e exists and has not been despawned. Any value of e is
// a fair question, Null and stale ones too.
func (w *World) Alive(e donburi.Entity) bool { return w.store().Alive(e) }

// Entry returns the entry of e, and false if e has been removed or never
// existed. A despawned entity has an entry until the next step.
func (w *World) Entry(e donburi.Entity) (*donburi.Entry, bool) {
	if !w.store().Exists(e) {
		return nil, false
	}
	return w.Donburi().Entry(e), true
}

// Get returns e's value of a component, or nil if e lacks it or has no entry.
func Get[T any](w *World, e donburi.Entity, component *donburi.ComponentType[T]) *T {
	return store.Lookup(w.store(), e, component)
}

// Pack keeps one of the game's own components in columns too, for entities
// tagged [Packed]. The systems pack the engine's components themselves.
func Pack[T any](w *World, component *donburi.ComponentType[T]) { store.Pack(w.store(), component) }

// Despawn ends e at once for contacts, hits, queries and drawing. Its data stays
// readable until the next step removes it. If e is not alive, nothing happens.
func (w *World) Despawn(e donburi.Entity) { w.store().Despawn(e) }

// Add gives e a component, or a new value for one that it has. Like Remove, it
// takes effect when the running system returns, when the next one starts, or at
// Flush, so it is safe inside any loop. If e is not alive by then, nothing happens.
func (w *World) Add(e donburi.Entity, value Value) { w.store().Add(e, store.Value(value)) }

// Remove takes a component from e, when Add would give one. An entity that
// loses its last component is despawned.
func (w *World) Remove(e donburi.Entity, component donburi.IComponentType) {
	w.store().Remove(e, component)
}

// Flush applies the calls to Add and Remove now. Call it outside loops over entities.
func (w *World) Flush() { w.store().Flush() }

// Hash returns a digest of the given components of every live entity. It is the
// same on every machine for the same state. It panics on a component that holds
// a pointer, map, function or interface.
func (w *World) Hash(components ...donburi.IComponentType) uint64 { return w.store().Hash(components) }
