package store

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/internal/radix"
	"github.com/volley2d/volley/internal/scratch"
)

// These mark a version that cannot be issued yet, as its predecessor awaits removal.
const (
	despawnedBit = 1 << 30 // By the game.
	retiredBit   = 1 << 31 // By the engine.
)

// deaths knows which entities have ended, without a look into Donburi.
type deaths struct {
	// versions holds, by id, the version that is alive or will be issued next.
	// Ids past its end are at version 0.
	versions []uint32
	doomed   []donburi.Entity
	sorter   radix.Sorter[donburi.Entity]
	watchers []func(donburi.Entity)
	watched  int // How many of doomed the watchers have seen.
	vacated  []*Table
}

func (w *World) learnVersions() {
	learn := func(entities []donburi.Entity) {
		for _, e := range entities {
			if e.Version() != 0 {
				w.versions = scratch.Reach(w.versions, int(e.Id()))
				w.versions[e.Id()] = e.Version()
			}
		}
	}
	learn(w.raw.destroyed)
	for _, a := range w.raw.archetypes {
		learn(a.entities)
	}
}

func (w *World) end(e donburi.Entity, mark uint32) {
	w.versions = scratch.Reach(w.versions, int(e.Id()))
	w.versions[e.Id()] = e.IncVersion().Version() | mark
}

func (w *World) version(e donburi.Entity) uint32 {
	if id := uint64(e.Id()); id < uint64(len(w.versions)) {
		return w.versions[id]
	}
	return 0
}

// Current is Alive, for an entity that is known to have existed.
func (w *World) Current(e donburi.Entity) bool { return w.version(e)^readyBit == uint32(e) }

// Alive reports whether e exists and is not despawned.
func (w *World) Alive(e donburi.Entity) bool { return w.Current(e) && w.locate(e) != nil }

// Exists reports whether Donburi still holds e, despawned or not.
func (w *World) Exists(e donburi.Entity) bool {
	at := w.locate(e)
	return at != nil && w.raw.archetypes[at.Archetype].entities[at.Component] == e
}

// Retired reports whether e was retired, and the game has not despawned it too.
func (w *World) Retired(e donburi.Entity) bool {
	return w.version(e) == e.IncVersion().Version()|retiredBit
}

// Doomed returns the entities that the next step will remove.
func (w *World) Doomed() []donburi.Entity { return w.doomed }

// Despawn marks e for removal at the start of the next step.
func (w *World) Despawn(e donburi.Entity) {
	if w.Retired(e) && w.Exists(e) {
		w.end(e, despawnedBit)
	}
	w.doom(despawnedBit, e)
}

// Retire is Despawn by the engine's own rules: the entities keep the hits of this
// step. All are marked before a watcher runs, so their order does not matter.
func (w *World) Retire(entities ...donburi.Entity) { w.doom(retiredBit, entities...) }

// OnDespawn calls watch with each entity that is despawned or retired. It may
// despawn others; those calls are queued, so a chain of any length takes no stack.
func (w *World) OnDespawn(watch func(donburi.Entity)) { w.watchers = append(w.watchers, watch) }

func (w *World) doom(mark uint32, entities ...donburi.Entity) {
	watching := w.watched < len(w.doomed) // A call further up is working through the queue.
	for _, e := range entities {
		if w.Alive(e) {
			w.end(e, mark)
			w.doomed = append(w.doomed, e)
		}
	}
	if watching {
		return
	}
	for ; w.watched < len(w.doomed); w.watched++ {
		for _, watch := range w.watchers {
			watch(w.doomed[w.watched])
		}
	}
}

// removeDespawned needs every packed table repacked. It goes by falling id, so
// that the ids issued next depend on no row and the lowest come first.
func (w *World) removeDespawned() {
	w.sorter.Sort(w.doomed, radix.ByID(w.IDs()), w.pool)
	slices.Reverse(w.doomed)
	if len(w.raw.removeCallbacks) > 1 {
		w.removeWithCallbacks()
	} else {
		w.removeInBulk()
	}
	w.doomed, w.watched = scratch.Reset(w.doomed), 0
	w.Flush()
}

// removeWithCallbacks is Donburi's Remove for each doomed entity, but lets a
// callback remove that entity itself, and pins no dead value.
func (w *World) removeWithCallbacks() {
	for i := 0; i < len(w.doomed); i++ { //nolint:intrange // A callback may despawn more.
		e := w.doomed[i]
		w.notify(w.raw.removeCallbacks, e)
		if w.Exists(e) {
			row := w.RowOf(e)
			w.release(w.locate(e))
			row.Table.dropCells(row.From)
			w.countRows(row.Table.archetype)
		}
	}
}

// removeInBulk leaves the world as removeWithCallbacks would, but works one
// column at a time and keeps packed rows packed.
func (w *World) removeInBulk() {
	tables := w.Tables()
	for _, e := range w.doomed {
		if !w.Exists(e) {
			continue
		}
		at := w.locate(e)
		t := tables[at.Archetype]
		if len(t.vacated) == 0 {
			w.vacated = append(w.vacated, t)
		}
		t.vacated = append(t.vacated, int32(at.Component))
		w.versions[e.Id()] &^= despawnedBit | retiredBit
		w.release(at)
	}
	for _, t := range w.vacated {
		t.closeGaps()
		w.countRows(t.archetype)
	}
	w.vacated = w.vacated[:0]
}
