package parallel

import (
	"slices"

	"github.com/volley2d/volley/internal/scratch"
)

// Harvest gathers values from the workers of a pool.
type Harvest[T any] []basket[T]

type basket[T any] struct {
	values []T
	_      [64]byte // Keeps baskets off each other's cache lines.
}

// NewHarvest returns an empty harvest.
func NewHarvest[T any](p *Pool) Harvest[T] { return make(Harvest[T], p.Workers()) }

// Add adds a value.
func (h Harvest[T]) Add(worker int, value T) { h[worker].values = append(h[worker].values, value) }

// Extend adds n unspecified values and returns them.
func (h Harvest[T]) Extend(worker, n int) []T {
	first := len(h[worker].values)
	h[worker].values = slices.Grow(h[worker].values, n)[:first+n]
	return h[worker].values[first:]
}

// Len returns how many values were added since the last Take.
func (h Harvest[T]) Len() (n int) {
	for i := range h {
		n += len(h[i].values)
	}
	return n
}

// Take returns what was added since the last call, in no particular order. It is
// good until the next is added.
func (h Harvest[T]) Take() []T {
	all := h[0].values
	for i := range h[1:] {
		all = append(all, h[i+1].values...)
	}
	h[0].values = all
	for i := range h {
		// Any worker may get all the work, and none should have to grow for it.
		h[i].values = scratch.Resize(h[i].values, len(all))[:0]
	}
	return all
}
