// Package bvh is a tree of boxes that is cheap enough to build in every step.
//
// Items are put in order along a Hilbert curve and cut into leaves of eight;
// each level above bounds eight nodes of the one below. So the tree has no
// pointers, no world bounds and no cell size. The order only decides how fast
// it is: what it finds is a function of the items alone.
package bvh

import (
	"iter"
	"unsafe"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/scratch"
)

const (
	lanes = kernel.Lanes
	// fillGrain is in items: a whole number of second-level nodes, whose leaves
	// are still in the cache when they are enclosed.
	fillGrain = 32 * lanes * lanes
)

// Item is a box for the tree. It fills one cache line.
type Item struct {
	Box      geom.Rect // Where it ends.
	Move     geom.Vec2 // How it got there. The tree holds the bounds of the whole move.
	Is, Hits uint32    // Layers.
	Tag      uint32    // Free for the caller.
	ID       uint32    // What pairs are made of.
}

// KernelItems views items as the kernels' type of the same layout.
func KernelItems(items []Item) []kernel.Item {
	return unsafe.Slice((*kernel.Item)(unsafe.Pointer(unsafe.SliceData(items))), len(items))
}

// Absent returns an item that is never found.
func Absent() Item {
	nowhere := kernel.Nowhere()
	return Item{Box: geom.Rect{Min: geom.Vec2(nowhere.Min), Max: geom.Vec2(nowhere.Max)}}
}

// Tree finds items by place. Its zero value is empty. It does not keep the
// items, and any number of goroutines may search it between changes.
type Tree struct {
	levels [][]kernel.Node // Leaves first. The last is one node, and there are at least two.
	ids    []uint32        // By leaf lane.
	bounds geom.Rect
	order  ordering
	items  []kernel.Item // During Build.
	fill   parallel.Job
}

// Build replaces the tree's content.
func (t *Tree) Build(items []Item, pool *parallel.Pool) {
	if t.fill == nil {
		t.fill = t.fillLeaves
	}
	t.ids = scratch.Resize(t.ids, len(items))
	view := KernelItems(items)
	t.order.arrange(view, pool)
	t.resizeLevels(len(items))
	if len(items) == 0 {
		t.bounds = Absent().Box
		return
	}
	t.items = view
	pool.Run(len(items), fillGrain, t.fill)
	t.items = nil
	for level := 2; level < len(t.levels); level++ {
		kernel.Enclose(t.levels[level], t.levels[level-1])
	}
	var top [1]kernel.Node
	kernel.Enclose(top[:], t.levels[len(t.levels)-1])
	t.bounds = geom.Rect{Min: geom.Vec2{X: top[0].MinX[0], Y: top[0].MinY[0]}, Max: geom.Vec2{X: top[0].MaxX[0], Y: top[0].MaxY[0]}}
}

// Bounds returns a rectangle around all items, which is inside out if there are none.
func (t *Tree) Bounds() geom.Rect { return t.bounds }

// Settle frees the scratch memory of a tree that is rarely rebuilt.
func (t *Tree) Settle() { t.order = ordering{keys: t.order.keys} }

func nodesFor(entries int) int { return (entries + lanes - 1) / lanes }

func (t *Tree) resizeLevels(entries int) {
	t.levels = t.levels[:cap(t.levels)]
	depth := 0
	for ; entries > 1 || entries == 1 && depth < 2; depth++ {
		entries = nodesFor(entries)
		t.levels = scratch.Reach(t.levels, depth)
		t.levels[depth] = scratch.Resize(t.levels[depth], entries)
	}
	clear(t.levels[depth:])
	t.levels = t.levels[:depth]
}

func (t *Tree) fillLeaves(_, from, to int) {
	for ; from < to; from += fillGrain {
		end := min(from+fillGrain, to)
		first, last := from/lanes, nodesFor(end)
		leaves := t.levels[0][first:last]
		kernel.Fill(leaves, t.ids[from:end], t.items, t.order.keys[from:end])
		kernel.Enclose(t.levels[1][first/lanes:nodesFor(last)], leaves)
	}
}

// Order yields the index of each item, such that neighbours are mostly close.
func (t *Tree) Order() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for _, key := range t.order.keys {
			if !yield(uint32(key)) {
				return
			}
		}
	}
}

// Remove takes out an item that is there.
func (t *Tree) Remove(item *Item) {
	t.overlap(item.Box, item.Is, func(entry uint32) bool {
		if t.ids[entry] == item.ID {
			leaf := &t.levels[0][entry/lanes]
			leaf.Is[entry%lanes], leaf.Hits[entry%lanes] = 0, 0
		}
		return t.ids[entry] != item.ID
	})
}
