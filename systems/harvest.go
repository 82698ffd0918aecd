package systems

import (
	"slices"

	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/internal/store"
)

// harvest gathers values from the workers of a loop.
type harvest[T any] []basket[T]

type basket[T any] struct {
	values []T
	_      [64]byte // Keeps baskets off each other's cache lines.
}

func newHarvest[T any](w *store.World) harvest[T] { return make(harvest[T], w.Pool().Workers()) }

func (h harvest[T]) add(worker int, value T) { h[worker].values = append(h[worker].values, value) }

// extend adds n unspecified values and returns them.
func (h harvest[T]) extend(worker, n int) []T {
	first := len(h[worker].values)
	h[worker].values = slices.Grow(h[worker].values, n)[:first+n]
	return h[worker].values[first:]
}

// take returns what was added since the last call, in no particular order. It is
// good until the next is added.
func (h harvest[T]) take() []T {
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
