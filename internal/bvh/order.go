package bvh

import (
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/radix"
	"github.com/volley2d/volley/internal/scratch"
)

const (
	// A cell with this many items may, and one with twice as many will, get a grid of its own.
	crowded = 3 * lanes
	// maxGrids bounds the nesting of grids, and so the time that any input takes.
	maxGrids    = 8
	numberGrain = 2048
)

// ordering puts items that are near each other, and alike in size, side by side.
type ordering struct {
	keys   []uint64 // A cell above an item's index.
	sorter radix.Sorter[uint64]

	items  []kernel.Item
	grid   kernel.Grid
	group  []uint64
	number parallel.Job
}

func (o *ordering) arrange(items []kernel.Item, pool *parallel.Pool) {
	if o.number == nil {
		o.number = func(_, from, to int) { kernel.Number(o.group[from:to], o.items, &o.grid) }
	}
	o.items, o.keys = items, scratch.Resize(o.keys, len(items))
	o.sorter.Reserve(len(items))
	for i := range o.keys {
		o.keys[i] = uint64(i)
	}
	o.arrangeGroup(o.keys, maxGrids, pool)
	o.items, o.group = nil, nil
}

func (o *ordering) arrangeGroup(keys []uint64, gridsLeft int, pool *parallel.Pool) {
	if len(keys) <= crowded || gridsLeft == 0 {
		return
	}
	centers, typical, ok := survey(o.items, keys)
	if !ok {
		return
	}
	o.grid, o.group = newGrid(centers, typical, len(keys)), keys
	pool.Run(len(keys), numberGrain, o.number)
	o.sorter.Resort(keys, radix.ByID(int(o.grid.Cells)+kernel.SizeClasses*kernel.SizeClasses), pool)

	for done, at := 0, 0; at+crowded < len(keys); at += crowded {
		cell := keys[at] >> 32
		if keys[at+crowded]>>32 != cell {
			continue
		}
		first, end := at, at+crowded
		for first > done && keys[first-1]>>32 == cell {
			first--
		}
		for end < len(keys) && keys[end]>>32 == cell {
			end++
		}
		if end-first < len(keys) {
			o.arrangeGroup(keys[first:end], gridsLeft-1, pool)
		}
		done, at = end, end-crowded
	}
}
