package systems

import (
	"math"
	"math/bits"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/internal/store"
)

// trails remembers where the engine moved each entity from in this step. Sweeps,
// solids and interpolation go by it, so that any other change of position is a
// teleport. A world that has none of those records nothing.
type trails struct {
	world         *store.World
	users         *store.Query
	interpolating bool

	step, integratedStep uint64
	list                 []trail
	// slots holds, by id, first plus an index in list. first moves past them all
	// in each step, which outdates them without a write.
	slots []uint32
	first uint32

	// A shot exists only from some fraction of its first step. births holds that
	// for the trails from index firstBirth on.
	births     []float64
	firstBirth int
}

type trail struct {
	from geom.Vec2
	seal uint64
}

// seal stands for an entity at a position, in a third of the bytes. It changes
// whenever any one of the three numbers does.
func seal(e donburi.Entity, position geom.Vec2) uint64 {
	return (math.Float64bits(position.X)*0x9e3779b97f4a7c15+bits.RotateLeft64(math.Float64bits(position.Y), 29))*0xbf58476d1ce4e5b9 + uint64(e)
}

func newTrails(w *store.World) *trails {
	return &trails{world: w, users: w.Query(anyOf(c.Weapon, c.Projectile, c.Swept, c.Body)), first: 1}
}

// on reports whether anything needs trails.
func (t *trails) on() bool { return t.interpolating || t.users.Rows() > 0 }

// integrated reports whether Integration has run in this step.
func (t *trails) integrated() bool { return t.integratedStep == t.world.Step() }

// reserve makes room for n trails, for put, and returns the index of the first.
func (t *trails) reserve(n int) int {
	if t.step != t.world.Step() {
		t.first += uint32(len(t.list))
		if t.first > math.MaxInt32 {
			clear(t.slots)
			t.first = 1
		}
		t.step, t.list, t.births = t.world.Step(), scratch.Reset(t.list), scratch.Reset(t.births)
	}
	index := len(t.list)
	if n > 0 {
		t.slots = scratch.Reach(t.slots, t.world.IDs()-1)
		if index+n > cap(t.list) {
			t.list = append(make([]trail, 0, scratch.Room(index+n)), t.list...)
		}
		t.list = t.list[:index+n]
	}
	return index
}

// put fills a reserved trail. Goroutines may call it at once for different entities.
func (t *trails) put(index int, e donburi.Entity, from, to geom.Vec2) {
	t.slots[e.Id()] = t.first + uint32(index)
	t.list[index] = trail{from, seal(e, to)}
}

// open and close are put for a span that moves between the two calls.
func (t *trails) open(first int, transforms []*c.TransformData) {
	list := t.list[first:][:len(transforms)]
	for row, transform := range transforms {
		list[row].from = transform.Position
	}
}

func (t *trails) close(first int, entities []donburi.Entity, transforms []*c.TransformData) {
	list, slots, slot := t.list[first:][:len(entities)], t.slots, t.first+uint32(first)
	transforms = transforms[:len(entities)]
	for row, e := range entities {
		slots[e.Id()], list[row].seal = slot+uint32(row), seal(e, transforms[row].Position)
	}
}

// setMoves is find for a span, once Integration has run: it gives each item the move of its trail.
func (t *trails) setMoves(items []bvh.Item, entities []donburi.Entity, transforms []*c.TransformData) {
	list, slots, first := t.list, t.slots, t.first
	items, transforms = items[:len(entities)], transforms[:len(entities)]
	for row, e := range entities {
		if id := uint64(e.Id()); id < uint64(len(slots)) && uint64(slots[id]-first) < uint64(len(list)) {
			found, position := &list[slots[id]-first], transforms[row].Position
			if move := position.Sub(found.from); found.seal == seal(e, position) && move.Finite() {
				items[row].Move = move
			}
		}
	}
}

// putShot is put, for an entity that appeared at the fraction since of the step.
// Shots are put in order.
func (t *trails) putShot(index int, e donburi.Entity, from, to geom.Vec2, since float64) {
	t.put(index, e, from, to)
	if len(t.births) == 0 {
		t.firstBirth = index
	}
	t.births = append(scratch.Reach(t.births, index-t.firstBirth-1), since)
}

// index returns where e's trail is in list, or -1.
func (t *trails) index(e donburi.Entity) int {
	if id := uint64(e.Id()); id < uint64(len(t.slots)) && t.step == t.world.Step() {
		if i := t.slots[id] - t.first; i < uint32(len(t.list)) {
			return int(i)
		}
	}
	return -1
}

// record replaces e's trail, if it has one. Goroutines may call it at once for
// different entities.
func (t *trails) record(e donburi.Entity, from, to geom.Vec2) {
	if i := t.index(e); i >= 0 {
		t.list[i] = trail{from, seal(e, to)}
	}
}

// find returns the trail by which the engine brought e to position, or nil.
func (t *trails) find(e donburi.Entity, position geom.Vec2) *trail {
	if i := t.index(e); i >= 0 && t.list[i].seal == seal(e, position) {
		return &t.list[i]
	}
	return nil
}

// start returns where e's motion to position began: position itself, after a teleport.
func (t *trails) start(e donburi.Entity, position geom.Vec2) geom.Vec2 {
	if found := t.find(e, position); found != nil {
		return found.from
	}
	return position
}

// since returns the fraction of the step at which e's trail begins.
func (t *trails) since(e donburi.Entity) float64 {
	if i := t.index(e) - t.firstBirth; i >= 0 && i < len(t.births) {
		return t.births[i]
	}
	return 0
}

// startOf is trails.start, but where Integration has not run, the game is taken
// to have moved e by its velocity.
func (b *base) startOf(e donburi.Entity, position geom.Vec2) geom.Vec2 {
	if found := b.trails.find(e, position); found != nil {
		return found.from
	}
	if !b.trails.integrated() {
		return position.Sub(b.velocityOf(e).Scale(b.dt))
	}
	return position
}
