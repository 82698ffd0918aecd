package systems

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/radix"
	"github.com/volley2d/volley/internal/scratch"
)

// narrowing is the state of the exact tests of the tree's candidate pairs.
type narrowing struct {
	// known is the contacts of the last step that was not refused. A projectile
	// does not hit again what it was in contact with then.
	known               []Pair
	refused             bool
	candidates          []bvh.Pair
	batches             []batch
	timeline            []moment
	narrowJob, orderJob parallel.Job
	benches             []workbench // By worker.
	sorter              radix.Sorter[moment]
}

// resolve turns candidates, which are in order of ids, into contacts and hits.
// within is false for a step that was refused.
func (s *Collision) resolve(candidates []bvh.Pair, within bool) {
	if !s.refused {
		s.known = s.pairs
	}
	if s.refused = !within; s.refused {
		s.known = slices.Clone(s.known) // Its buffer is about to be reused.
	}
	s.candidates = candidates
	s.pairs, s.previous = scratch.Resize(s.previous, len(candidates)), s.pairs
	s.details = scratch.Resize(s.details, len(candidates))
	batches := (len(candidates) + batchPairs - 1) / batchPairs
	s.batches = scratch.Reach(s.batches[:cap(s.batches)], batches-1)
	clear(s.batches[min(2*batches+4, len(s.batches)):]) // Their meetings are from a peak.
	s.batches = s.batches[:batches]
	if len(candidates) > 0 && s.benches == nil {
		s.benches = make([]workbench, s.world.Pool().Workers())
	}
	s.world.Pool().Run(len(candidates), 4*batchPairs, s.narrowJob)

	kept := 0
	for i := range s.batches {
		first, contacts := i*batchPairs, s.batches[i].contacts
		if first != kept {
			copy(s.pairs[kept:], s.pairs[first:][:contacts])
			copy(s.details[kept:], s.details[first:][:contacts])
		}
		kept += contacts
	}
	doomed := len(s.world.Doomed())
	s.playHits()
	if len(s.world.Doomed()) > doomed { // Spent projectiles never got as far as their contacts.
		for i, pair := range s.pairs[:kept] {
			if !s.live(pair) {
				s.pairs[i].A = donburi.Null
			}
		}
		kept = closeUp(s.pairs[:kept], s.details)
	}
	s.pairs, s.details = s.pairs[:kept], s.details[:kept]
}
