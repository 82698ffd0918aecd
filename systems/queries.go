package systems

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/spatial"
)

// Filter narrows a query. Its zero value lets every collider through.
//
// Queries see colliders as they were at the end of the last step: one that is
// new or moved shows after the next, which may have a dt of 0. They never return
// a despawned entity, give a tie to the lower id, and panic on an argument that
// is not finite.
type Filter struct {
	Layers spatial.Layer  // 0 is all of them.
	Except donburi.Entity // Mostly the one who asks.
}

// CastHit is where a ray or a cast meets a collider.
type CastHit struct {
	Entity donburi.Entity
	geom.Impact
}

// AppendAt appends the entities whose colliders hold a point, by id.
func (s *Space) AppendAt(dst []donburi.Entity, point geom.Vec2, f Filter) []donburi.Entity {
	return s.AppendInRadius(dst, point, 0, f)
}

// AppendInRect appends the entities whose colliders touch an area, by id.
func (s *Space) AppendInRect(dst []donburi.Entity, area geom.Rect, f Filter) []donburi.Entity {
	return collider.AppendNear(dst, s.search(f), area, 0, entityOf)
}

// AppendInRadius appends the entities whose colliders reach within radius of center, by id.
func (s *Space) AppendInRadius(dst []donburi.Entity, center geom.Vec2, radius float64, f Filter) []donburi.Entity {
	return collider.AppendNear(dst, s.search(f), geom.Rect{Min: center, Max: center}, radius, entityOf)
}

// Nearest returns the entity whose collider is nearest to a point, if one is within maxDistance.
func (s *Space) Nearest(point geom.Vec2, maxDistance float64, f Filter) (e donburi.Entity, distance float64, ok bool) {
	it, distance := s.search(f).Nearest(point, maxDistance)
	if it == nil {
		return donburi.Null, 0, false
	}
	return entityOf(it), distance, true
}

// Ray returns the first collider on the way from one point to another.
func (s *Space) Ray(from, to geom.Vec2, f Filter) (CastHit, bool) {
	return s.CastBox(geom.Rect{Min: from, Max: from}, to.Sub(from), f)
}

// AppendRay appends every collider on the way from one point to another, nearest first.
func (s *Space) AppendRay(dst []CastHit, from, to geom.Vec2, f Filter) []CastHit {
	first := len(dst)
	s.search(f).All(geom.Rect{Min: from, Max: from}, to.Sub(from), func(it *bvh.Item, impact geom.Impact) {
		dst = append(dst, CastHit{entityOf(it), impact})
	})
	slices.SortFunc(dst[first:], func(a, b CastHit) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Entity, b.Entity))
	})
	return dst
}

// CastBox returns the first collider that a moving box touches.
func (s *Space) CastBox(box geom.Rect, move geom.Vec2, f Filter) (CastHit, bool) {
	it, impact := s.search(f).First(box, move)
	if it == nil {
		return CastHit{}, false
	}
	return CastHit{entityOf(it), impact}, true
}

// search is inlined, which keeps the query and its closure on the stack.
func (s *Space) search(f Filter) *collider.Query {
	return &collider.Query{Sets: s.sets, Layers: uint32(f.Layers.OrAll()), Accept: func(it *bvh.Item) bool {
		e := entityOf(it)
		return e != f.Except && s.entities.Current(e)
	}}
}
