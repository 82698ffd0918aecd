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
	contacts  int
	meetings  []meeting
	spendable bool   // Some meeting may use up a projectile.
	previous  []Pair // The last step's contacts, from the pair being tested on.
}

func (s *Collision) narrow(_, from, to int) {
	for ; from < to; from += batchPairs {
		s.narrowBatch(from, min(from+batchPairs, to))
	}
}

func (s *Collision) narrowBatch(from, to int) {
	const stretch = 64 // Look-ups that are in flight at once.
	var items [batchPairs][2]*bvh.Item
	var doubts [batchPairs]kernel.Doubt
	s.lookUp(items[:to-from], s.candidates[from:to])
	var flags uint32 = collider.Round | tagSwept
	if len(s.world.Doomed()) > 0 {
		flags |= tagStatic // A despawned one stays in its tree until it is removed.
	}
	pairs, details := s.pairs[from:to], s.details[from:to]
	kept, doubted := kernel.Separate(as[[2]uint64](pairs), as[kernel.Separation](details), doubts[:], as[[2]*kernel.Item](items[:to-from]), flags)

	out := &s.batches[from/batchPairs]
	*out = batch{contacts: kept, meetings: out.meetings[:0]}
	if s.sweeping {
		first, _ := slices.BinarySearchFunc(s.previous, s.candidates[from], Pair.compare)
		out.previous = s.previous[first:]
	}
	allInContact := true
	for first := 0; first < doubted; first += stretch {
		some := doubts[first:min(first+stretch, doubted)]
		var flyers [stretch][2]flyer
		for i, doubt := range some {
			a, b := items[doubt.In][0], items[doubt.In][1]
			flyers[i] = [2]flyer{s.flyerOf(a.ID, a.Tag), s.flyerOf(b.ID, b.Tag)}
		}
		for i, doubt := range some {
			if !s.decide(items[doubt.In][0], items[doubt.In][1], &flyers[i], &details[doubt.Out], out) {
				pairs[doubt.Out].A, allInContact = donburi.Null, false
			}
		}
	}
	if !allInContact {
		out.contacts = closeUp(pairs[:kept], details)
	}
	out.previous = nil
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

// decide reports whether a pair that the kernel has left open is in contact.
func (s *Collision) decide(a, b *bvh.Item, flyers *[2]flyer, d *detail, out *batch) (touching bool) {
	tags := a.Tag | b.Tag
	if tags&tagStatic != 0 && !s.live(Pair{entityOf(a), entityOf(b)}) || tags&tagProjectile != 0 && s.related(a, b, flyers) {
		return false
	}
	d.normal, d.depth, touching = collider.Shape(a).Touch(collider.Shape(b))
	if tags&tagSwept != 0 {
		s.sweep(a, b, flyers, touching, out)
	}
	return touching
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
