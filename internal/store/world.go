// Package store is the engine's access to a Donburi world: its pointer tables,
// the packed columns behind them, and entities' births and deaths. Package ecs
// is its public face.
package store

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/internal/parallel"
)

// Packed is the tag that asks for dense columns.
var Packed = donburi.NewComponentType[PackedData]().SetName("Packed")

// PackedData is empty.
type PackedData struct{}

// claim is a component type that no entity has. Its otherwise unused pointer
// table records that a world is wrapped, which spares a global registry.
var claim = donburi.NewComponentType[claimData]().SetName("VolleyClaim")

type claimData struct{}

// World wraps one Donburi world.
type World struct {
	donburi donburi.World
	raw     *donburiWorld
	pool    *parallel.Pool
	closed  bool

	tables   []*Table          // By archetype.
	layouts  map[uint64]*Table // By layoutKey.
	packed   []*Table
	packable map[donburi.IComponentType]kind

	prefabs []*Prefab
	merged  Prefab // Scratch for a spawn with overrides.
	changes []change
	deaths

	removeHook int // Index of our callback among Donburi's.
	step       uint64
	scheduled  bool
	shared     map[reflect.Type]any
}

// New wraps a world. It panics if the world is wrapped already.
func New(world donburi.World, workers int) *World {
	w := &World{
		donburi:  world,
		raw:      view(world),
		pool:     parallel.New(workers),
		layouts:  map[uint64]*Table{},
		packable: map[donburi.IComponentType]kind{},
		prefabs:  []*Prefab{{}},
		shared:   map[reflect.Type]any{},
	}
	claims := w.claims()
	if len(*claims) > 0 {
		panic("ecs: a Donburi world takes one ecs.World or engine at a time; share the first, or Close it")
	}
	*claims = append(*claims, &claimData{})
	w.learnVersions()
	w.removeHook = len(w.raw.removeCallbacks)
	world.OnRemove(func(_ donburi.World, e donburi.Entity) { w.end(e, 0) })
	return w
}

func (w *World) claims() *[]*claimData { return typed[claimData](&w.cellsOf(claim).storages[0]) }

// Close applies all that is pending and lets go of the Donburi world.
func (w *World) Close() {
	if w.closed {
		return
	}
	w.BeginStep()
	w.closed = true
	w.pool.Close()
	w.raw.removeCallbacks = slices.Delete(w.raw.removeCallbacks, w.removeHook, w.removeHook+1)
	*w.claims() = nil
}

func (w *World) mustBeOpen() {
	if w.closed {
		panic("ecs: the world was used after Close")
	}
}

// Donburi returns the wrapped world.
func (w *World) Donburi() donburi.World { return w.donburi }

// Pool returns the world's workers.
func (w *World) Pool() *parallel.Pool { return w.pool }

// IDs returns a bound on the ids of all entities.
func (w *World) IDs() int { return len(w.raw.entries) }

// Step returns the number of steps begun.
func (w *World) Step() uint64 { return w.step }

// BeginStep applies pending changes and removes despawned entities.
func (w *World) BeginStep() {
	w.mustBeOpen()
	w.step++
	w.applyChanges()
	w.repack(true)
	w.removeDespawned()
}

// Flush applies pending changes.
func (w *World) Flush() {
	w.applyChanges()
	w.repack(false)
}

// Enter readies the world for a system, which keeps lastStep. Where no schedule
// says when steps begin, a system that runs a second time begins one.
func (w *World) Enter(lastStep *uint64) {
	w.mustBeOpen()
	if w.scheduled {
		return
	}
	if *lastStep == w.step {
		w.BeginStep()
	} else {
		w.Flush()
	}
	*lastStep = w.step
}

// Schedule says whether a schedule is running a step.
func (w *World) Schedule(running bool) {
	if running && w.scheduled {
		panic("ecs: Step was called from inside a step")
	}
	w.scheduled = running
}

// Shared returns the world's one T, made on first use. Systems that work
// together find their common state so.
func Shared[T any](w *World, create func(*World) *T) *T {
	key := reflect.TypeFor[T]()
	value, ok := w.shared[key].(*T)
	if !ok {
		value = create(w)
		w.shared[key] = value
	}
	return value
}
