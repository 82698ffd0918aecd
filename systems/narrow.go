package systems

import (
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/radix"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/spatial"
)

// batchPairs is how many candidates make one piece of work.
const batchPairs = 1024

// narrowing is the state of the exact tests of the tree's candidate pairs.
type narrowing struct {
	candidates []bvh.Pair
	batches    []batch
	narrowJob  parallel.Job
	timeline   []uint64
	sorter     radix.Sorter[uint64]
}

// batch is the outcome of batchPairs candidates. Its contacts are written from
// the index of its first candidate on, and closed up afterwards.
type batch struct {
	contacts int
	meetings []meeting
}

// resolve turns candidates, which are in order of ids, into contacts and hits.
func (s *Collision) resolve(candidates []bvh.Pair) {
	s.candidates = candidates
	s.pairs, s.previous = scratch.Resize(s.previous, len(candidates)), s.pairs
	s.details = scratch.Resize(s.details, len(candidates))
	batches := (len(candidates) + batchPairs - 1) / batchPairs
	if scratch.Oversized(len(s.batches)*batchPairs, batches*batchPairs) && len(s.batches) > 4 {
		s.batches = nil
	}
	s.batches = scratch.Reach(s.batches, batches-1)
	s.world.Pool().Run(len(candidates), batchPairs, s.narrowJob)

	doomed := len(s.world.Doomed())
	s.playHits(s.batches[:batches])

	kept := 0
	for i, b := range s.batches[:batches] {
		if first := i * batchPairs; first != kept {
			copy(s.pairs[kept:], s.pairs[first:][:b.contacts])
			copy(s.details[kept:], s.details[first:][:b.contacts])
		}
		kept += b.contacts
	}
	s.pairs, s.details = s.pairs[:kept], s.details[:kept]
	if len(s.world.Doomed()) > doomed {
		s.dropSpent()
	}
}

// dropSpent removes the contacts of projectiles that never got that far.
func (s *Collision) dropSpent() {
	kept := 0
	for i, pair := range s.pairs {
		if s.live(pair) {
			s.pairs[kept], s.details[kept] = pair, s.details[i]
			kept++
		}
	}
	s.pairs, s.details = s.pairs[:kept], s.details[:kept]
}

func (s *Collision) narrow(_, from, to int) {
	for ; from < to; from += batchPairs {
		s.narrowBatch(from, min(from+batchPairs, to))
	}
}

func (s *Collision) narrowBatch(from, to int) {
	out := &s.batches[from/batchPairs]
	out.meetings = out.meetings[:0]
	pairs, details, count := s.pairs[from:to], s.details[from:to], 0

	// A loop of nothing but look-ups has many cache misses in flight at once.
	const stretch = 64
	var items [stretch][2]*bvh.Item
	for ; from < to; from += stretch {
		candidates := s.candidates[from:min(from+stretch, to)]
		for i, candidate := range candidates {
			low, high := candidate.IDs()
			a, b := s.moving.Find(low), s.moving.Find(high)
			if a == nil {
				a = s.static(low)
			}
			if b == nil {
				b = s.static(high)
			}
			items[i] = [2]*bvh.Item{a, b}
		}
		for i := range candidates {
			a, b := items[i][0], items[i][1]
			pair, tags := Pair{entityOf(a), entityOf(b)}, a.Tag|b.Tag
			if tags&tagStatic != 0 && !s.live(pair) {
				continue
			}
			normal, depth, touching := collider.Shape(a).Touch(collider.Shape(b))
			if tags&tagSwept != 0 && !s.sweep(a, b, touching, out) || !touching {
				continue
			}
			pairs[count], details[count] = pair, detail{normal, depth, spatial.Layer(a.Is), spatial.Layer(b.Is)}
			count++
		}
	}
	out.contacts = count
}

func (s *Collision) static(id uint32) *bvh.Item {
	if it := s.fixed.settled.Find(id); it != nil {
		return it
	}
	return s.fixed.recent.Find(id)
}
