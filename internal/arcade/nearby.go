package arcade

import (
	"cmp"
	"math"
	"slices"

	"github.com/volley2d/volley/geom"
)

// obstacle is a solid grown by half the body's size.
type obstacle struct {
	id     uint64
	end    [faces]float64 // The coordinate of each face when the step ends.
	move   vec            // Over the whole step.
	oneWay bool
}

// at returns the coordinate of f when a share of the step remains.
func (o *obstacle) at(f face, remaining float64) float64 {
	return o.end[f] - float64(o.move[f.axis()]*remaining)
}

// depth returns how far point is behind f when a share of the step remains.
func (o *obstacle) depth(f face, point vec, remaining float64) float64 {
	return f.inward(point[f.axis()] - o.at(f, remaining))
}

// nearby holds the solids around one body. Most steps ask the scene only once.
type nearby struct {
	scene Scene
	offer func(Solid) bool // add, bound once so that no step allocates.

	half      vec        // Half the body's size.
	obstacles []obstacle // By id.
	covered   geom.Rect  // No solid that reaches this area is missing.
	limit     int

	// Two neighbours' faces disagree by the rounding of the coarser one, so all
	// share its slack, or a body would catch where a slab meets a small tile.
	// Slack only grows within a step: what was outside a solid stays outside.
	bodySlack, solidSlack vec
	offeredSlack          vec
}

// nowhere covers no area.
var nowhere = geom.Rect{Min: geom.Vec2{X: math.Inf(1)}}

// reset forgets the last body. The new one is made wider than its own slack and
// that expected of the solids.
func (n *nearby) reset(body *Body, solidSlack vec) {
	box := geom.RectFromCenter(body.From.Add(body.Offset), body.Size)
	n.bodySlack, n.solidSlack = toVec(box.Union(geom.Rect{Min: body.From, Max: body.From}).Slack()), vec{}
	least := larger(n.bodySlack, solidSlack).toGeom().Scale(2 * minSlacks)
	n.half = larger(toVec(body.Size.Scale(0.5)), toVec(least))
	n.covered = nowhere
}

// minSlacks is the least half size of a body, in slacks of the solids that it meets.
const minSlacks = 8

// thin reports whether the body could fit into a seam between the solids it has met.
func (n *nearby) thin() bool {
	return n.half[axisX] < minSlacks*n.solidSlack[axisX] || n.half[axisY] < minSlacks*n.solidSlack[axisY]
}

func larger(a, b vec) vec { return vec{max(a[axisX], b[axisX]), max(a[axisY], b[axisY])} }

// tolerance returns the depth along axis that rounding can account for.
func (n *nearby) tolerance(axis int) float64 { return n.bodySlack[axis] + n.solidSlack[axis] }

// cover gathers the solids that the body can touch between two points. It gives
// up, and reports false, if it would have to fetch more than limit of them.
func (n *nearby) cover(from, to vec, limit int) bool {
	a, b := from.toGeom(), to.toGeom()
	area := geom.Rect{Min: a, Max: a}.Union(geom.Rect{Min: b, Max: b}).Grow(n.half.toGeom())
	slack := area.Slack()
	if needed := area.Grow(slack); n.covered.Contains(needed.Min) && n.covered.Contains(needed.Max) {
		return true
	}
	// The margin keeps the area good after the body is snapped to a face.
	n.covered, n.limit = area.Grow(slack.Scale(8)), limit
	n.obstacles, n.offeredSlack = n.obstacles[:0], n.solidSlack
	n.scene(n.covered, n.offer)
	if len(n.obstacles) > limit {
		n.covered = nowhere
		return false
	}
	n.bodySlack, n.solidSlack = larger(n.bodySlack, toVec(slack)), n.offeredSlack
	slices.SortFunc(n.obstacles, func(a, b obstacle) int { return cmp.Compare(a.id, b.id) })
	return true
}

// coverPoint gathers the solids that the body can touch at point, however many.
func (n *nearby) coverPoint(point vec) { n.cover(point, point, math.MaxInt) }

func (n *nearby) add(solid Solid) bool {
	if reach := solid.reach(); len(n.obstacles) <= n.limit && reach.Overlaps(n.covered) {
		end := solid.Box.Grow(n.half.toGeom())
		n.obstacles = append(n.obstacles, obstacle{
			id:     solid.ID,
			end:    [faces]float64{left: end.Min.X, right: end.Max.X, top: end.Min.Y, bottom: end.Max.Y},
			move:   toVec(solid.Move),
			oneWay: solid.OneWay,
		})
		n.offeredSlack = larger(n.offeredSlack, toVec(reach.Slack()))
	}
	return len(n.obstacles) <= n.limit
}

// spans reports whether point is between the two faces of o along axis, by more
// than rounding.
func (n *nearby) spans(o *obstacle, axis int, point vec, remaining float64) bool {
	low := lowFace(axis)
	return min(o.depth(low, point, remaining), o.depth(low.opposite(), point, remaining)) > n.tolerance(axis)
}

// holding returns the first solid that point is inside, or nil.
func (n *nearby) holding(point vec, remaining float64) *obstacle {
	n.coverPoint(point)
	for i := range n.obstacles {
		o := &n.obstacles[i]
		if !o.oneWay && n.spans(o, axisY, point, remaining) && n.spans(o, axisX, point, remaining) {
			return o
		}
	}
	return nil
}
