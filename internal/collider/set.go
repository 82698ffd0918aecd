// Package collider keeps shapes in trees and answers exact questions about them.
// It is the common ground of package spatial and the collision system.
package collider

import (
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/scratch"
)

// Round is the flag of a Tag that makes an item the disc inscribed in its box.
const Round = 1 << 31

// Shape returns an item's shape at the end of its move.
func Shape(it *bvh.Item) geom.Shape { return geom.Shape{Bounds: it.Box, Round: it.Tag&Round != 0} }

// Set is a list of items that can be found by id and, once Tree is built from
// them, by place. Its zero value is empty.
type Set struct {
	Items []bvh.Item
	Tree  bvh.Tree
	slots []uint32 // By id: an index in Items. Stale ones are told by the ID there.
}

// Resize makes room for n items with ids below ids. All n must then be filled.
func (s *Set) Resize(n, ids int) {
	s.Items = scratch.Resize(s.Items, n)
	if n > 0 {
		s.slots = scratch.Reach(s.slots, ids-1)
	}
}

// Place returns the i-th item for the caller to fill, and files it under an id.
// Goroutines may call it at once for different items.
func (s *Set) Place(i int, id uint32) *bvh.Item {
	s.slots[id] = uint32(i)
	return &s.Items[i]
}

// Append adds an item.
func (s *Set) Append(it bvh.Item) {
	s.slots = scratch.Reach(s.slots, int(it.ID))
	s.slots[it.ID] = uint32(len(s.Items))
	s.Items = append(s.Items, it)
}

// Find returns the item with an id, or nil.
func (s *Set) Find(id uint32) *bvh.Item {
	if uint64(id) < uint64(len(s.slots)) && int(s.slots[id]) < len(s.Items) {
		if it := &s.Items[s.slots[id]]; it.ID == id && it.Is != 0 {
			return it
		}
	}
	return nil
}

// Slot returns the index in Items of an id that is known to be there.
func (s *Set) Slot(id uint32) uint32 { return s.slots[id] }

// Found is Find for an id that is known to be there.
func (s *Set) Found(id uint32) *bvh.Item { return &s.Items[s.slots[id]] }

// LookUp is Found for both ids of each pair.
func (s *Set) LookUp(items [][2]*bvh.Item, pairs []bvh.Pair) {
	all, slots := s.Items, s.slots
	for i, pair := range pairs[:len(items)] {
		low, high := pair.IDs()
		items[i] = [2]*bvh.Item{&all[slots[low]], &all[slots[high]]}
	}
}

// Collect is [kernel.Collect] into the items from index first on.
func (s *Set) Collect(first int, rows *kernel.Colliders, row int) int {
	return kernel.Collect(bvh.KernelItems(s.Items[first:]), s.slots, uint32(first), rows, row)
}
