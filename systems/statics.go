package systems

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/internal/store"
	"github.com/volley2d/volley/spatial"
)

// statics indexes the colliders tagged Static. Most are in a tree that is rarely
// rebuilt; those added since are in a small one, so that changing one tile of a
// million is cheap.
type statics struct {
	*readers
	tables          *store.Query
	seen            [][]donburi.Entity // By table: its entities at the last sync.
	settled, recent collider.Set
	removed         int // From settled, since it was built.
	recentChanged   bool

	pending []donburi.Entity // To be read at the next sync.
	faults  []staticFault    // Of the last sync. They are pending again.
}

type staticFault struct {
	entity donburi.Entity
	reason string
}

func (r *readers) statics() *statics {
	return store.Shared(r.world, func(*store.World) *statics {
		return &statics{readers: r, tables: r.query(hasCollider(), filter.Contains(c.Static))}
	})
}

// sync catches up with the entities that were added, removed or updated.
func (s *statics) sync() {
	for _, fault := range s.faults {
		s.pending = append(s.pending, fault.entity)
	}
	s.faults = s.faults[:0]
	for i, t := range s.tables.Matching() {
		s.seen = scratch.Reach(s.seen, i)
		s.compare(&s.seen[i], t.Entities())
	}
	slices.Sort(s.pending)
	s.pending = slices.Compact(s.pending)
	// A rebuild costs less than this many changes one by one, or than living with them.
	rebuild := s.removed+len(s.recent.Items)+len(s.pending) > 256+len(s.settled.Items)/64
	for _, e := range s.pending {
		s.forget(e, !rebuild)
	}
	for _, e := range s.pending {
		s.learn(e)
	}
	s.pending = scratch.Reset(s.pending)

	pool := s.world.Pool()
	if rebuild {
		s.settle()
		s.settled.Tree.Build(s.settled.Items, pool)
		s.settled.Tree.Settle()
	}
	if s.recentChanged {
		s.recent.Tree.Build(s.recent.Items, pool)
		s.recentChanged = false
	}
}

// compare makes pending the entities of every row that has changed hands.
// Donburi has no hook for a change of components, so this is the only way to know.
func (s *statics) compare(seen *[]donburi.Entity, now []donburi.Entity) {
	const stretch = 512
	before, common := *seen, min(len(*seen), len(now))
	for from := 0; from < common; from += stretch {
		to := min(from+stretch, common)
		if bytes.Equal(asBytes(before[from:to]), asBytes(now[from:to])) {
			continue
		}
		for row := from; row < to; row++ {
			if before[row] != now[row] {
				s.pending = append(s.pending, before[row], now[row])
				before[row] = now[row]
			}
		}
	}
	s.pending = append(append(s.pending, before[common:]...), now[common:]...)
	before = append(before[:common], now[common:]...)
	*seen = scratch.Trim(before)
}

// asBytes lets the runtime's vector comparison do the work of slices.Equal.
func asBytes(entities []donburi.Entity) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&entities[0])), len(entities)*int(unsafe.Sizeof(entities[0])))
}

func (s *statics) forget(e donburi.Entity, inTree bool) {
	if it := s.settled.Find(uint32(e.Id())); it != nil && entityOf(it) == e {
		if inTree {
			s.settled.Tree.Remove(it)
		}
		*it = bvh.Absent()
		s.removed++
	}
	if it := s.recent.Find(uint32(e.Id())); it != nil && entityOf(it) == e {
		*it = bvh.Absent()
		s.recentChanged = true
	}
}

func (s *statics) learn(e donburi.Entity) {
	var it bvh.Item
	fault, ok := s.read(e, &it)
	switch {
	case !ok:
	case fault != "":
		s.faults = append(s.faults, staticFault{e, fault})
	default:
		s.recent.Append(it)
		s.recentChanged = true
	}
}

// read is colliders.read for one entity. It reports false if that is no static collider.
func (s *statics) read(e donburi.Entity, it *bvh.Item) (fault string, ok bool) {
	if !s.world.Alive(e) {
		return "", false
	}
	all := s.collidersIn(s.world.RowOf(e))
	if all.rows.Flags&tagStatic == 0 || all.transforms == nil || all.boxes == nil && all.circles == nil {
		return "", false
	}
	return all.read(0, it), true
}

// settle moves every item into a fresh settled set.
func (s *statics) settle() {
	all := collider.Set{Items: make([]bvh.Item, 0, len(s.settled.Items)-s.removed+len(s.recent.Items))}
	for _, set := range s.sets() {
		for _, it := range set.Items {
			if it.Is != 0 {
				all.Append(it)
			}
		}
	}
	s.settled, s.recent, s.removed, s.recentChanged = all, collider.Set{}, 0, false
}

func (s *statics) sets() [2]*collider.Set { return [2]*collider.Set{&s.settled, &s.recent} }

// each visits the live static colliders that overlap an area, or nearly do,
// until a visit returns false. It reports whether none did.
func (s *statics) each(area geom.Rect, visit func(*bvh.Item) bool) bool {
	for _, set := range s.sets() {
		if !set.Tree.Overlap(area, uint32(spatial.AllLayers), func(index uint32) bool {
			it := &set.Items[index]
			return len(s.world.Doomed()) > 0 && !s.world.Current(entityOf(it)) || visit(it)
		}) {
			return false
		}
	}
	return true
}
