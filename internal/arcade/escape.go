package arcade

import (
	"math"
	"slices"
	"sort"
)

// maxProbes bounds the search for a free place. It finds a way out from about
// six tiles deep, and keeps a body that is buried for good from costing more.
const maxProbes = 512

// region is a rectangle of places that the search has not yet ruled out.
type region struct {
	low, high vec
	nearest   vec // Its point nearest to the body.
	distance  float64
}

// escape returns the nearest place to the body that is in no solid.
//
// It is a best-first search. The nearest point of the nearest region is either
// free, and so the answer, or in a solid, which is then cut out of that region.
func (s *Solver) escape() (place vec, ok bool) {
	inf := math.Inf(1)
	s.regions = append(s.regions[:0], region{low: vec{-inf, -inf}, high: vec{inf, inf}, nearest: s.point})
	for probes := 0; probes < maxProbes && len(s.regions) > 0; probes++ {
		last := len(s.regions) - 1
		r := s.regions[last]
		s.regions = s.regions[:last]
		o := s.holding(r.nearest, s.remaining)
		if o == nil {
			return r.nearest, true
		}
		for axis := range r.low {
			low, high := o.at(lowFace(axis), s.remaining), o.at(lowFace(axis).opposite(), s.remaining)
			before, after := r, r
			before.high[axis], after.low[axis] = low, high
			s.queue(before)
			s.queue(after)
			r.low[axis], r.high[axis] = max(r.low[axis], low), min(r.high[axis], high)
		}
	}
	return s.point, false
}

// queue adds r to the regions, which are kept farthest first. Of two that are
// equally near, the one queued first is tried first.
func (s *Solver) queue(r region) {
	for axis := range r.low {
		if r.low[axis]-r.high[axis] > s.tolerance(axis) {
			return
		}
		r.nearest[axis] = min(max(s.point[axis], r.low[axis]), r.high[axis])
	}
	r.distance = r.nearest.toGeom().Distance(s.point.toGeom())
	i := sort.Search(len(s.regions), func(i int) bool { return s.regions[i].distance <= r.distance })
	s.regions = slices.Insert(s.regions, i, r)
}
