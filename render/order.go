package render

import (
	"math/bits"

	"github.com/volley2d/volley/internal/scratch"
)

// rank is what places a sprite in the draw order.
type rank struct {
	order int32
	id    uint32
}

// sorter finds the draw order in linear time, and keeps its memory between frames.
type sorter struct {
	present       []uint64 // A bit for each entity id.
	byID          []uint32
	sorted, spare []uint32
}

// sort returns the indices of ranks by order, then id. No two share an id.
func (s *sorter) sort(ranks []rank) []uint32 {
	if len(ranks) == 0 {
		return nil
	}
	var lastID uint32
	var differing int32  // The bits in which some orders differ.
	var misplaced uint32 // Not 0 once an id is below an earlier one.
	for _, r := range ranks {
		lastID = max(lastID, r.id)
		misplaced |= lastID - r.id
		differing |= r.order ^ ranks[0].order
	}
	s.sorted = scratch.Resize(s.sorted, len(ranks))
	if misplaced != 0 {
		s.sortByID(ranks, lastID)
	} else {
		sorted := s.sorted
		for i := range sorted {
			sorted[i] = uint32(i)
		}
	}
	for shift := 0; shift < 32; shift += 8 {
		if uint8(differing>>shift) != 0 {
			s.sortByOrderByte(ranks, shift)
		}
	}
	return s.sorted
}

// sortByID files each index under its id and reads them back. The bitmap skips
// 64 ids at a time, so entities that are not drawn cost next to nothing.
func (s *sorter) sortByID(ranks []rank, lastID uint32) {
	s.present = scratch.Resize(s.present, int(lastID/64)+1)
	s.byID = scratch.Resize(s.byID, int(lastID)+1)
	present, byID, sorted := s.present, s.byID, s.sorted
	clear(present)
	for i, r := range ranks {
		present[r.id/64] |= 1 << (r.id % 64)
		byID[r.id] = uint32(i)
	}
	n := 0
	for word, ids := range present {
		for ; ids != 0; ids &= ids - 1 {
			sorted[n] = byID[64*word+bits.TrailingZeros64(ids)]
			n++
		}
	}
}

// sortByOrderByte is one stable pass of a radix sort.
func (s *sorter) sortByOrderByte(ranks []rank, shift int) {
	// Flipping the sign bit puts negative orders first.
	digit := func(r rank) uint8 { return uint8((uint32(r.order) ^ 1<<31) >> (shift & 31)) }
	var next [256]uint32
	for _, r := range ranks {
		next[digit(r)]++
	}
	var start uint32
	for d, count := range next {
		next[d], start = start, start+count
	}
	sorted := scratch.Resize(s.spare, len(ranks))
	for _, i := range s.sorted {
		d := digit(ranks[i])
		sorted[next[d]] = i
		next[d]++
	}
	s.sorted, s.spare = sorted, s.sorted
}
