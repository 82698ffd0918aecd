package systems

import (
	"unsafe"

	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/store"
)

// spanRows is the most rows that a loop's body gets at once: few enough that a
// second pass over them finds them in the cache.
const spanRows = store.PageRows

// How many spans a worker takes at a time, by the cost of a row. Work that is
// less than two such shares is not worth waking a worker for.
const (
	light  = 8 // About a nanosecond.
	medium = 2
	heavy  = 1 // Tens of nanoseconds or more.
)

// loop runs a function over the rows of a query, on the workers.
type loop struct {
	*store.Query
	pool  *parallel.Pool
	share int
	spans []store.Span
	job   parallel.Job
}

func (r *readers) loop(share int, body func(worker int, span store.Span), filters ...filter.LayoutFilter) *loop {
	l := &loop{Query: r.query(filters...), pool: r.world.Pool(), share: share}
	l.job = func(worker, from, to int) {
		for _, span := range l.spans[from:to] {
			body(worker, span)
		}
	}
	return l
}

func (l *loop) run() {
	spans, rows := l.Spans(spanRows)
	l.spans = spans
	if rows < 2*l.share*spanRows {
		l.job(0, 0, len(spans))
		return
	}
	l.pool.Run(len(spans), l.share, l.job)
}

// as views pointers to components as pointers to their first field, or values
// as values of the same layout, for the kernels.
func as[To, From any](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}

// after returns the rows of an optional component from row on.
func after[T any](cells []T, row int) []T { return cells[min(row, len(cells)):] }

// countdown is kernel.Countdown for a component that begins with its timer.
func countdown[T c.TriggerData | c.LifetimeData](b *base, worker int, timers store.Component[T], span store.Span, floor float64) []uint32 {
	rows := b.rows[worker][:]
	if dense := timers.Dense(span); dense != nil {
		stride := int(unsafe.Sizeof(dense[0]) / 8)
		return kernel.CountdownDense(rows, unsafe.Slice(&as[float64](dense)[0], stride*len(dense)), stride, b.dt, floor)
	}
	return kernel.Countdown(rows, as[*float64](timers.In(span)), b.dt, floor)
}
