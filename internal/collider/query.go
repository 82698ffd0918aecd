package collider

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
)

// Query searches the items of some sets. Its methods allocate nothing, and panic
// on arguments that are not finite. Ties go to the lower id.
type Query struct {
	Sets   []*Set
	Layers uint32
	Except uint32               // For Nearest: see [bvh.Tree.Nearest].
	Accept func(*bvh.Item) bool // Nil accepts every item.
}

func (q *Query) accepts(it *bvh.Item) bool { return q.Accept == nil || q.Accept(it) }

func mustBeRect(r geom.Rect) {
	if !r.Min.Finite() || !r.Max.Finite() || r.Min.X > r.Max.X || r.Min.Y > r.Max.Y {
		panic(fmt.Sprintf("volley: a query's points must be finite, and its Min not past its Max, but it has %v", r))
	}
}

func mustBeDistance(distance float64) {
	if !(distance >= 0 && distance <= math.MaxFloat64) {
		panic(fmt.Sprintf("volley: a query's distance must be finite and not negative, but is %v", distance))
	}
}

// AppendNear appends the name of each item within radius of area, in order of id.
func AppendNear[T cmp.Ordered](dst []T, q *Query, area geom.Rect, radius float64, name func(*bvh.Item) T) []T {
	mustBeRect(area)
	mustBeDistance(radius)
	ids := 0
	for _, s := range q.Sets {
		ids = max(ids, len(s.slots))
	}
	// Past this many, going through all ids is cheaper than sorting.
	first, many := len(dst), len(dst)+64+ids/32
	bounds := area.Grow(geom.Vec2{X: radius, Y: radius})
	for _, s := range q.Sets {
		s.Tree.Overlap(bounds, q.Layers, func(index uint32) bool {
			if it := &s.Items[index]; reaches(area, radius, it) && q.accepts(it) {
				dst = append(dst, name(it))
			}
			return len(dst) < many
		})
	}
	if len(dst) < many {
		if len(dst) > first+1 {
			slices.Sort(dst[first:])
		}
		return dst
	}
	dst = dst[:first]
	for id := range uint32(ids) {
		for _, s := range q.Sets {
			if it := s.Find(id); it != nil && it.Is&q.Layers != 0 && reaches(area, radius, it) && q.accepts(it) {
				dst = append(dst, name(it))
			}
		}
	}
	return dst
}

// reaches tests the area's nearest point alone, so that its far sides, however
// far, add no slack.
func reaches(area geom.Rect, radius float64, it *bvh.Item) bool {
	if it.Tag&Round == 0 && area.Overlaps(it.Box) {
		return true
	}
	point := area.Clamp(it.Box.Center())
	if radius == 0 {
		_, _, touching := Shape(it).Touch(geom.Box(geom.Rect{Min: point, Max: point}))
		return touching
	}
	if gap := it.Box.Clamp(point).Sub(point); gap.Dot(gap) < radius*radius && it.Tag&Round == 0 {
		return true
	}
	distance := Shape(it).Distance(point)
	if distance <= radius {
		return true
	}
	slack := it.Box.Union(geom.Rect{Min: point, Max: point}).Slack()
	return distance <= radius+slack.X+slack.Y
}

// Nearest returns the item nearest to point within limit, and its distance, or nil.
func (q *Query) Nearest(point geom.Vec2, limit float64) (nearest *bvh.Item, distance float64) {
	mustBeRect(geom.Rect{Min: point, Max: point})
	mustBeDistance(limit)
	for _, s := range q.Sets {
		s.Tree.Nearest(point, q.Layers, q.Except, limit, func(index uint32) float64 {
			it := &s.Items[index]
			if d := Shape(it).Distance(point); beats(d, it.ID, limit, nearest) && q.accepts(it) {
				nearest, distance, limit = it, d, d
			}
			return limit
		})
	}
	return nearest, distance
}

func beats(score float64, id uint32, bestScore float64, best *bvh.Item) bool {
	return score < bestScore || score == bestScore && (best == nil || id < best.ID)
}

// First returns the first item that box meets on its move, or nil.
func (q *Query) First(box geom.Rect, move geom.Vec2) (first *bvh.Item, impact geom.Impact) {
	move, share := q.shorten(box, move)
	limit := 1.0
	for _, s := range q.Sets {
		s.Tree.Cast(box, move, q.Layers, limit, func(index uint32) float64 {
			it := &s.Items[index]
			if met, ok := geom.Box(box).Sweep(move, Shape(it)); ok && beats(met.Time, it.ID, limit, first) && q.accepts(it) {
				first, impact, limit = it, met, met.Time
			}
			return limit
		})
	}
	impact.Time *= share
	return first, impact
}

// All visits every item that box meets on its move, in no particular order.
func (q *Query) All(box geom.Rect, move geom.Vec2, visit func(*bvh.Item, geom.Impact)) {
	move, share := q.shorten(box, move)
	for _, s := range q.Sets {
		s.Tree.Cast(box, move, q.Layers, 1, func(index uint32) float64 {
			it := &s.Items[index]
			if impact, ok := geom.Box(box).Sweep(move, Shape(it)); ok && q.accepts(it) {
				impact.Time *= share
				visit(it, impact)
			}
			return 1
		})
	}
}

// shorten returns the share of a move that can meet anything. The slack of a
// sweep grows with its length, so a ray to 1e300 would otherwise hit everything.
func (q *Query) shorten(box geom.Rect, move geom.Vec2) (shortened geom.Vec2, share float64) {
	mustBeRect(box)
	if !move.Finite() {
		panic(fmt.Sprintf("volley: a query's move must be finite, but is %v", move))
	}
	all := box
	for _, s := range q.Sets {
		if len(s.Items) > 0 {
			all = all.Union(s.Tree.Bounds())
		}
	}
	size := all.Size()
	needed := (size.X + size.Y + 1) / max(math.Abs(move.X), math.Abs(move.Y))
	if needed >= 0.25 {
		return move, 1
	}
	_, exponent := math.Frexp(needed)
	share = math.Ldexp(1, exponent) // A power of two, which scales without rounding.
	return move.Scale(share), share
}
