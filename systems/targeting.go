package systems

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/internal/store"
	"github.com/volley2d/volley/spatial"
)

// Targeting gives each entity that has a Target the nearest entity on its
// layers and within its range, outside its own hierarchy. A projectile counts as
// part of its owner's. A candidate needs a Transform but no collider.
type Targeting struct {
	base
	seekers    *loop
	placed     *store.Query
	candidates collider.Set
	families   []donburi.Entity          // Of each candidate.
	badges     map[donburi.Entity]uint32 // By family.
	heap       [32]uint32
}

// NewTargeting returns the system.
func NewTargeting(w *ecs.World) *Targeting {
	s := &Targeting{base: newBase(w), badges: map[donburi.Entity]uint32{}}
	s.seekers = s.loop(heavy, s.acquire, filter.Contains(c.Transform, c.Target))
	s.placed = s.query(filter.Contains(c.Transform))
	return s
}

// Update acquires the targets.
func (s *Targeting) Update(dt float64) error {
	if err := s.begin(dt); err != nil {
		return err
	}
	var wanted spatial.Layer
	for _, t := range s.seekers.Tables() {
		for _, target := range s.target.Cells(t) {
			wanted |= target.Layers
		}
	}
	s.candidates.Items, s.families = scratch.Reset(s.candidates.Items), scratch.Reset(s.families)
	clear(s.badges)
	if wanted != 0 {
		for _, t := range s.placed.Tables() {
			s.list(t, wanted)
		}
	}
	s.candidates.Tree.Build(s.candidates.Items, s.world.Pool())
	if s.thinHeaps() {
		s.candidates.Tree.Build(s.candidates.Items, s.world.Pool())
	}
	s.seekers.run()
	return s.finish()
}

func (s *Targeting) list(t *store.Table, wanted spatial.Layer) {
	transforms, layers := s.transform.Cells(t), s.layers.Cells(t)
	if len(layers) == 0 && wanted&spatial.Unlayered == 0 {
		return
	}
	kin := hasKin(t)
	for row, e := range t.Entities() {
		is := spatial.Unlayered
		if len(layers) > 0 {
			is = spatial.Layers(*layers[row]).Resolved().Is
		}
		if is&wanted == 0 {
			continue
		}
		if at := transforms[row].Position; at.Finite() && s.world.Current(e) {
			family := s.familyIf(kin, e)
			s.families = append(s.families, family)
			s.candidates.Append(bvh.Item{
				Box: geom.Rect{Min: at, Max: at}, Is: uint32(is), Hits: s.badge(e, family), Tag: uint32(e), ID: uint32(e.Id()),
			})
		}
	}
}

// hasKin reports whether a table's entities may be of another's family. Most are
// their own, and knowing so spares the look-ups.
func hasKin(t *store.Table) bool { return t.Has(c.Child) || t.Has(c.Projectile) }

func (s *Targeting) familyIf(kin bool, e donburi.Entity) donburi.Entity {
	if kin {
		return s.familyOf(e)
	}
	return e
}

func (s *Targeting) acquire(_ int, span store.Span) {
	var family donburi.Entity
	search := collider.Query{
		Sets:   []*collider.Set{&s.candidates},
		Accept: func(it *bvh.Item) bool { return s.families[s.candidates.Slot(it.ID)] != family },
	}
	kin, transforms, targets := hasKin(span.Table), s.transform.In(span), s.target.In(span)
	for row, e := range span.Entities() {
		position, target := transforms[row].Position, targets[row]
		if !position.Finite() || !(target.Range >= 0) {
			s.fault(e, "its position is not finite, or its target range is negative or NaN")
			continue
		}
		reach := math.MaxFloat64
		if target.Range > 0 {
			reach = min(target.Range, reach)
		}
		family, target.Entity = s.familyIf(kin, e), donburi.Null
		search.Layers, search.Except = uint32(target.Layers), s.badges[family]
		if nearest, _ := search.Nearest(position, reach); nearest != nil {
			target.Entity = entityOf(nearest)
		}
	}
}
