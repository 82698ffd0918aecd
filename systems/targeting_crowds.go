package systems

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/internal/bvh"
)

// This file keeps Targeting's searches short where most candidates are the
// seeker's own kin, or stand on one spot.

// badge returns the mark by which a search skips its own family in bulk: a number
// beside its complement, so that a node's union has it only if all its items do.
// The rest have all bits set.
func (s *Targeting) badge(e, family donburi.Entity) uint32 {
	if family == e {
		return math.MaxUint32
	}
	badge, ok := s.badges[family]
	if !ok {
		if len(s.badges) > math.MaxUint16 {
			return math.MaxUint32
		}
		number := uint16(len(s.badges))
		badge = uint32(number)<<16 | uint32(^number)
		s.badges[family] = badge
	}
	return badge
}

// thinHeaps drops the candidates that can never be chosen, as others on the same
// spot have lower ids: all but the lowest, and the lowest of another family. Each
// search would otherwise go through the whole heap. It reports whether it dropped any.
func (s *Targeting) thinHeaps() bool {
	items, dropped := s.candidates.Items, 0
	var kept []uint32
	for i := range s.candidates.Tree.Order() {
		if len(kept) == 0 || items[i].Box != items[kept[0]].Box {
			kept = append(s.heap[:0], i)
			continue
		}
		kept = append(kept, i)
		for at, rival := range kept {
			if s.outranked(rival, kept) {
				items[rival], dropped = bvh.Absent(), dropped+1
				kept = slices.Delete(kept, at, at+1)
				break
			}
		}
		if len(kept) == len(s.heap) {
			kept = nil
		}
	}
	return dropped > 0
}

// outranked reports whether every seeker that could choose a candidate would
// sooner choose one of its rivals on the same spot.
func (s *Targeting) outranked(candidate uint32, rivals []uint32) bool {
	it, other := &s.candidates.Items[candidate], donburi.Null
	for _, i := range rivals {
		if rival := &s.candidates.Items[i]; rival.ID < it.ID && it.Is&^rival.Is == 0 {
			if s.families[i] == s.families[candidate] || other != donburi.Null && other != s.families[i] {
				return true
			}
			other = s.families[i]
		}
	}
	return false
}
