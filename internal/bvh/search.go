package bvh

import (
	"math"
	"math/bits"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/kernel"
)

// Searches are generous by a rounding error, so visitors test the item itself.

func newProbe(area geom.Rect, layers uint32) (p kernel.Probe) {
	p.Min.X, p.Max.X = kernel.Pad(area.Min.X, area.Max.X)
	p.Min.Y, p.Max.Y = kernel.Pad(area.Min.Y, area.Max.Y)
	p.Layers = layers
	return p
}

// Overlap visits the items on layers that overlap area, until a visit returns
// false. It reports whether none did.
func (t *Tree) Overlap(area geom.Rect, layers uint32, visit func(id uint32) bool) bool {
	return t.overlap(area, layers, func(entry int) bool { return visit(t.ids[entry]) })
}

func (t *Tree) overlap(area geom.Rect, layers uint32, visit func(entry int) bool) bool {
	if len(t.levels) == 0 {
		return true
	}
	probe := newProbe(area, layers)
	return t.overlapBelow(len(t.levels)-1, 0, &probe, visit)
}

func (t *Tree) overlapBelow(level, node int, probe *kernel.Probe, visit func(entry int) bool) bool {
	for mask := kernel.Overlapping(&t.levels[level][node], probe); mask != 0; mask &= mask - 1 {
		entry := node*lanes + bits.TrailingZeros32(mask)
		if level == 0 && !visit(entry) || level > 0 && !t.overlapBelow(level-1, entry, probe, visit) {
			return false
		}
	}
	return true
}

// Cast visits, roughly in order, the items on layers that box meets within the
// fraction limit of move. Each visit returns the limit from then on.
func (t *Tree) Cast(box geom.Rect, move geom.Vec2, layers uint32, limit float64, visit func(id uint32) (limit float64)) {
	// Rounding grows with the far end of the move as well as with the near one.
	s := ranked{probe: newProbe(box.Grow(box.Translate(move).Slack().Scale(8)), layers), limit: limit}
	s.probe.InverseMove = kernel.Vec{X: finiteInverse(move.X), Y: finiteInverse(move.Y)}
	t.rank(len(t.levels)-1, 0, &s, visit)
}

func finiteInverse(x float64) float64 { return min(max(1/x, -math.MaxFloat64), math.MaxFloat64) }

// Nearest visits, roughly in order, the items on layers within the distance
// limit of point. Each visit returns the limit from then on.
func (t *Tree) Nearest(point geom.Vec2, layers uint32, limit float64, visit func(id uint32) (limit float64)) {
	s := ranked{probe: newProbe(geom.Rect{Min: point, Max: point}, layers), limit: limit * limit, byDistance: true}
	t.rank(len(t.levels)-1, 0, &s, func(id uint32) float64 {
		limit := visit(id)
		return limit * limit
	})
}

// ranked is a search that opens the most promising lane first.
type ranked struct {
	probe      kernel.Probe
	limit      float64
	byDistance bool
}

func (t *Tree) rank(level, node int, s *ranked, visit func(id uint32) float64) {
	if level < 0 {
		return
	}
	var scores [lanes]float64
	var mask uint32
	if s.byDistance {
		mask = kernel.Near(&t.levels[level][node], &s.probe, s.limit, &scores)
	} else {
		mask = kernel.Entering(&t.levels[level][node], &s.probe, s.limit, &scores)
	}
	for mask != 0 {
		// Scores are not negative, so their bits order as they do. The lane
		// rides in the lowest three, and the least is found without a branch.
		best := uint64(math.MaxUint64)
		for rest := mask; rest != 0; rest &= rest - 1 {
			lane := uint64(bits.TrailingZeros32(rest)) % lanes
			best = min(best, math.Float64bits(scores[lane])&(math.MaxInt64&^(lanes-1))|lane)
		}
		if math.Float64frombits(best&^(lanes-1)) > s.limit {
			return
		}
		mask &^= 1 << (best % lanes)
		if entry := node*lanes + int(best%lanes); level == 0 {
			s.limit = visit(t.ids[entry])
		} else {
			t.rank(level-1, entry, s, visit)
		}
	}
}
