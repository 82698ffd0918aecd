package bvh

import (
	"slices"
	"sync/atomic"

	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/radix"
)

const (
	taskItems   = 4096    // Roughly how many items make a walk worth sharing out.
	maxTasks    = 1 << 14 // Tasks that wait at once, so that the limit is seen in time.
	reportPairs = 4096    // How many pairs a worker finds between writes to the shared count.
)

// Pair is two ids: the lower in the upper half.
type Pair uint64

// NewPair returns the pair of two ids, in either order.
func NewPair(a, b uint32) Pair {
	ab := Pair(a)<<32 | Pair(b)
	return min(ab, ab<<32|ab>>32)
}

// IDs returns the two ids, the lower first.
func (p Pair) IDs() (low, high uint32) { return uint32(p >> 32), uint32(p) }

// Finder finds the pairs of items whose padded bounds overlap and whose layers
// meet. It keeps its buffers from one search to the next; its zero value is ready.
type Finder struct {
	pool    *parallel.Pool
	passes  []pass
	walkers []walker
	found   parallel.Harvest[Pair]
	tasks   []task
	cut     int // The pass whose links become tasks, or -1.
	resume  int // The pass that the tasks, or the siblings, are for.
	sorter  radix.Sorter[Pair]
	room    atomic.Int64  // How many more pairs may be found.
	level   []kernel.Node // Whose siblings are being linked.

	siblingsJob, tasksJob parallel.Job

	entryIDs, nodeIDs []uint32 // Of the two sides of the last pass's links.
}

// pass is one call of kernel.Descend: it takes one side of each link down a level.
type pass struct {
	probes, nodes []kernel.Node
	swap          bool // The side that went down goes down again in the next pass.
}

type task struct{ entry, node uint32 }

type walker struct {
	links      []*kernel.Links // The input of each pass, then the output of the last.
	worker     int
	unreported int
	_          [64]byte // Keeps walkers off each other's cache lines.
}

// Find returns the pairs within t and those between t and each of others, in
// order, until the next call. Ids are below ids. It gives up, reporting false,
// soon after it has found more than limit.
func (f *Finder) Find(t *Tree, others []*Tree, ids, limit int, pool *parallel.Pool) ([]Pair, bool) {
	if f.tasksJob == nil {
		f.siblingsJob, f.tasksJob, f.cut = f.linkSiblings, f.runTasks, -1
	}
	if len(f.walkers) != pool.Workers() {
		f.walkers, f.found = make([]walker, pool.Workers()), parallel.NewHarvest[Pair](pool)
	}
	for i := range f.walkers {
		f.walkers[i].worker, f.walkers[i].unreported = i, 0
	}
	f.pool = pool
	f.room.Store(int64(limit))
	f.within(t)
	for _, other := range others {
		f.between(t, other)
	}
	clear(f.passes[:cap(f.passes)]) // They would pin a tree's old levels.
	f.entryIDs, f.nodeIDs = nil, nil

	within := f.found.Len() <= limit
	if !within {
		clear(f.found)
	}
	all := f.found.Take()
	f.sorter.Sort(all, radix.Bits{High: radix.ByID(ids).High}, pool)
	return all, within
}

// within finds each pair from the one node where the two items' ways down part.
func (f *Finder) within(t *Tree) {
	if len(t.ids) == 0 {
		return
	}
	f.plan(t, t)
	for level := range t.levels {
		// Links between entries of a level are two passes from those of the next below.
		f.level, f.resume = t.levels[level], len(f.passes)-2*level
		f.pool.Run(len(f.level), max(taskItems>>(3*level+3), 1), f.siblingsJob)
	}
	f.level = nil
}

func (f *Finder) between(a, b *Tree) {
	if len(a.ids) == 0 || len(b.ids) == 0 {
		return
	}
	if len(a.levels) > len(b.levels) {
		a, b = b, a
	}
	f.plan(a, b)
	// The last four passes start from pairs of nodes of 64 items each.
	if f.pool.Workers() > 1 && len(b.ids) >= taskItems {
		f.cut = max(len(f.passes)-4, 0)
	}
	first := &f.walkers[0]
	for lane := range uint32(lanes) {
		first.links[0].Entry[lane], first.links[0].Node[lane] = lane, 0
	}
	f.walk(first, 0, lanes)
	f.shareTasks()
	f.cut = -1
}

func (f *Finder) shareTasks() {
	f.cut, f.resume = -1, f.cut
	f.pool.Run(len(f.tasks), kernel.LinkBatch, f.tasksJob)
	f.cut, f.tasks = f.resume, f.tasks[:0]
}

// plan lists the passes from the lanes of a's root, each linked with b's root,
// down to pairs of items. The deeper side goes down until both are level.
func (f *Finder) plan(a, b *Tree) {
	f.passes = f.passes[:0]
	probed, opened := len(a.levels)-1, len(b.levels)-1
	for {
		p := pass{probes: a.levels[probed], nodes: b.levels[opened], swap: opened > probed}
		f.passes = append(f.passes, p)
		switch {
		case probed == 0 && opened == 0:
			f.entryIDs, f.nodeIDs = b.ids, a.ids
			for i := range f.walkers {
				for w := &f.walkers[i]; len(w.links) <= len(f.passes); {
					w.links = append(w.links, &kernel.Links{})
				}
			}
			return
		case p.swap:
			opened--
		default:
			a, b, probed, opened = b, a, opened, probed-1
		}
	}
}

// walk takes the first count links of a pass all the way down, a batch at a time.
func (f *Finder) walk(w *walker, depth, count int) {
	in := w.links[depth]
	switch depth {
	case len(f.passes):
		f.collect(w, in, count)
		return
	case f.cut:
		for i := range count {
			f.tasks = append(f.tasks, task{in.Entry[i], in.Node[i]})
		}
		if len(f.tasks) >= maxTasks {
			f.shareTasks()
		}
		return
	}
	p, out := &f.passes[depth], w.links[depth+1]
	for from := 0; from < count && f.room.Load() >= 0; from += kernel.LinkBatch {
		found := kernel.Descend(out, in, from, min(from+kernel.LinkBatch, count), p.probes, p.nodes)
		if p.swap {
			for i := range found {
				out.Entry[i], out.Node[i] = out.Node[i], out.Entry[i]
			}
		}
		f.walk(w, depth+1, found)
	}
}

func (f *Finder) linkSiblings(worker, from, to int) {
	for w := &f.walkers[worker]; from < to && f.room.Load() >= 0; from += kernel.SiblingBatch {
		f.walk(w, f.resume, kernel.Siblings(w.links[f.resume], f.level, from, min(from+kernel.SiblingBatch, to)))
	}
}

func (f *Finder) runTasks(worker, from, to int) {
	w := &f.walkers[worker]
	for batch := range slices.Chunk(f.tasks[from:to], kernel.LinkBatch) {
		for i, t := range batch {
			w.links[f.resume].Entry[i], w.links[f.resume].Node[i] = t.entry, t.node
		}
		f.walk(w, f.resume, len(batch))
	}
}

func (f *Finder) collect(w *walker, links *kernel.Links, count int) {
	pairs, entryIDs, nodeIDs := f.found.Extend(w.worker, count), f.entryIDs, f.nodeIDs
	entries, nodes := links.Entry[:len(pairs)], links.Node[:len(pairs)]
	for i := range pairs {
		pairs[i] = NewPair(entryIDs[entries[i]], nodeIDs[nodes[i]])
	}
	if w.unreported += count; w.unreported >= reportPairs {
		f.room.Add(-int64(w.unreported))
		w.unreported = 0
	}
}
