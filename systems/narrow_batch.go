package systems

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/kernel"
)

// batchPairs is how many candidates make one piece of work.
const batchPairs = 512

// batch is the outcome of batchPairs candidates. Its contacts are written from
// the index of its first candidate on, and closed up afterwards.
type batch struct {
	contacts int
	meetings []meeting
}

// workbench is one worker's scratch memory for a batch.
type workbench struct {
	items      [batchPairs][2]*bvh.Item
	doubts     [batchPairs]kernel.Doubt
	encounters [batchPairs]kernel.Encounter
	flyers     [batchPairs][2]flyer // For each encounter.

	contacts []Pair
	dropped  []int  // Indices in contacts of those that are none after all.
	previous []Pair // The last step's contacts, from the pair being swept on.
}

func (s *Collision) narrow(worker, from, to int) {
	bench, used := &s.benches[worker], min(to-from, batchPairs)
	for ; from < to; from += batchPairs {
		s.narrowBatch(bench, from, min(from+batchPairs, to))
	}
	clear(bench.items[:used]) // An idle worker would pin the buffers of a peak.
	bench.contacts, bench.previous = nil, nil
}

func (s *Collision) narrowBatch(bench *workbench, from, to int) {
	items, pairs, details := bench.items[:to-from], s.pairs[from:to], s.details[from:to]
	s.lookUp(items, s.candidates[from:to])
	var flags uint32 = collider.Round
	if len(s.world.Doomed()) > 0 {
		flags |= tagStatic // A despawned one stays in its tree until it is removed.
	}
	kept, doubted := kernel.Separate(as[[2]uint64](pairs), as[kernel.Separation](details), bench.doubts[:], as[[2]*kernel.Item](items), flags)
	bench.contacts, bench.dropped = pairs[:kept], bench.dropped[:0]
	for _, doubt := range bench.doubts[:doubted] {
		a, b, d := items[doubt.In][0], items[doubt.In][1], &details[doubt.Out]
		var touching bool
		if d.normal, d.depth, touching = collider.Shape(a).Touch(collider.Shape(b)); !touching || !s.present(a, b) {
			bench.dropped = append(bench.dropped, int(doubt.Out))
		}
	}

	out := &s.batches[from/batchPairs]
	out.contacts, out.meetings = kept, out.meetings[:0]
	if s.sweeping {
		first, _ := slices.BinarySearchFunc(s.known, s.candidates[from], Pair.compare)
		bench.previous = s.known[first:]
		s.sweepBatch(bench, items, out)
	}
	for _, i := range bench.dropped {
		pairs[i].A = donburi.Null
	}
	if len(bench.dropped) > 0 {
		out.contacts = closeUp(pairs[:kept], details)
	}
}

// present reports whether neither of a pair is a despawned static.
func (s *Collision) present(a, b *bvh.Item) bool {
	return (a.Tag|b.Tag)&tagStatic == 0 || s.live(Pair{entityOf(a), entityOf(b)})
}

// lookUp finds the items of candidates.
func (s *Collision) lookUp(items [][2]*bvh.Item, candidates []bvh.Pair) {
	if len(s.fixed.settled.Items)+len(s.fixed.recent.Items) == 0 {
		s.moving.LookUp(items, candidates)
		return
	}
	for i, candidate := range candidates {
		low, high := candidate.IDs()
		items[i] = [2]*bvh.Item{s.item(low), s.item(high)}
	}
}

func (s *Collision) item(id uint32) *bvh.Item {
	if it := s.fixed.settled.Find(id); it != nil {
		return it
	}
	if it := s.fixed.recent.Find(id); it != nil {
		return it
	}
	return s.moving.Found(id)
}

// closeUp removes the pairs whose A is Null, and returns how many are left.
func closeUp(pairs []Pair, details []detail) (kept int) {
	for i, pair := range pairs {
		pairs[kept], details[kept] = pair, details[i]
		if pair.A != donburi.Null {
			kept++
		}
	}
	return kept
}
