package bvh

import (
	"math"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/kernel"
)

// Searches are generous by a rounding error, so visitors test the item itself.
// They get its index among those given to Build.

func newProbe(area geom.Rect, layers uint32) (p kernel.Probe) {
	p.Min.X, p.Max.X = kernel.Pad(area.Min.X, area.Max.X)
	p.Min.Y, p.Max.Y = kernel.Pad(area.Min.Y, area.Max.Y)
	p.Layers = layers
	return p
}

// Overlap visits the items on layers that overlap area, until a visit returns
// false. It reports whether none did.
func (t *Tree) Overlap(area geom.Rect, layers uint32, visit func(index uint32) bool) bool {
	return len(t.levels) == 0 || t.overlap(area, layers, func(entry uint32) bool { return visit(uint32(t.order.keys[entry])) })
}

func (t *Tree) overlap(area geom.Rect, layers uint32, visit func(entry uint32) bool) bool {
	// The root is skipped: opening its few children at once is faster.
	probe, level := newProbe(area, layers), len(t.levels)-2
	return t.overlapBelow(level, []uint32{0, 1, 2, 3, 4, 5, 6, 7}[:len(t.levels[level])], &probe, visit)
}

// overlapBelow opens several nodes at a time, so that their cache misses overlap.
func (t *Tree) overlapBelow(level int, found []uint32, probe *kernel.Probe, visit func(entry uint32) bool) bool {
	var lists [2][lanes * lanes]uint32
	for ; level >= 0 && len(found) > 0; level-- {
		for ; len(found) > lanes; found = found[lanes:] {
			if !t.overlapBelow(level, found[:lanes], probe, visit) {
				return false
			}
		}
		next := &lists[level%2]
		found = next[:kernel.Overlapping(next, found, t.levels[level], probe)]
	}
	for _, entry := range found {
		if !visit(entry) {
			return false
		}
	}
	return true
}

// Cast visits, roughly in order, the items on layers that box meets within the
// fraction limit of move. Each visit returns the limit from then on.
func (t *Tree) Cast(box geom.Rect, move geom.Vec2, layers uint32, limit float64, visit func(index uint32) (limit float64)) {
	if len(t.levels) == 0 {
		return
	}
	// Rounding grows with the far end of the move as well as with the near one.
	s := ranked{probe: newProbe(box.Grow(box.Translate(move).Slack().Scale(8)), layers), limit: limit}
	s.probe.InverseMove = kernel.Vec{X: finiteInverse(move.X), Y: finiteInverse(move.Y)}
	t.rank(len(t.levels)-1, 0, &s, visit)
}

func finiteInverse(x float64) float64 { return min(max(1/x, -math.MaxFloat64), math.MaxFloat64) }

// Nearest visits, roughly in order, the items on layers within the distance
// limit of point. Each visit returns the limit from then on.
//
// It passes over the items whose Hits is except, if that is not 0: whole nodes of
// them at a time, provided that no item's Hits is a part of another's.
func (t *Tree) Nearest(point geom.Vec2, layers, except uint32, limit float64, visit func(index uint32) (limit float64)) {
	if len(t.levels) == 0 {
		return
	}
	s := ranked{probe: newProbe(geom.Rect{Min: point, Max: point}, layers), limit: limit * limit, byDistance: true, except: except}
	t.rank(len(t.levels)-1, 0, &s, func(index uint32) float64 {
		limit := visit(index)
		return limit * limit
	})
}

// ranked is a search that opens the most promising lane first.
type ranked struct {
	probe      kernel.Probe
	limit      float64
	except     uint32
	byDistance bool
}

func (t *Tree) rank(level, node int, s *ranked, visit func(index uint32) float64) {
	var ranks kernel.Ranks
	if s.byDistance {
		kernel.Near(&ranks, &t.levels[level][node], &s.probe)
	} else {
		kernel.Entering(&ranks, &t.levels[level][node], &s.probe)
	}
	for lane, score := ranks.Take(); score <= s.limit; lane, score = ranks.Take() {
		if s.except != 0 && t.levels[level][node].Hits[lane] == s.except {
			continue
		}
		if entry := node*lanes + lane; level == 0 {
			s.limit = visit(uint32(t.order.keys[entry]))
		} else {
			t.rank(level-1, entry, s, visit)
		}
	}
}
