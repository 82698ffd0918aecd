package bvh

import (
	"math"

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
	return t.overlap(area, layers, func(entry uint32) bool { return visit(t.ids[entry]) })
}

func (t *Tree) overlap(area geom.Rect, layers uint32, visit func(entry uint32) bool) bool {
	if len(t.levels) == 0 {
		return true
	}
	probe := newProbe(area, layers)
	return t.overlapBelow(len(t.levels)-1, []uint32{0}, &probe, visit)
}

// overlapBelow opens several nodes at a time, so that their cache misses overlap.
func (t *Tree) overlapBelow(level int, nodes []uint32, probe *kernel.Probe, visit func(entry uint32) bool) bool {
	var entries [lanes * lanes]uint32
	for ; len(nodes) > 0; nodes = nodes[min(len(nodes), lanes):] {
		found := entries[:kernel.Overlapping(&entries, nodes[:min(len(nodes), lanes)], t.levels[level], probe)]
		if level > 0 {
			if !t.overlapBelow(level-1, found, probe, visit) {
				return false
			}
			continue
		}
		for _, entry := range found {
			if !visit(entry) {
				return false
			}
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
	var ranks kernel.Ranks
	if s.byDistance {
		kernel.Near(&ranks, &t.levels[level][node], &s.probe)
	} else {
		kernel.Entering(&ranks, &t.levels[level][node], &s.probe)
	}
	for lane, score := ranks.Take(); score <= s.limit; lane, score = ranks.Take() {
		if entry := node*lanes + lane; level == 0 {
			s.limit = visit(t.ids[entry])
		} else {
			t.rank(level-1, entry, s, visit)
		}
	}
}
