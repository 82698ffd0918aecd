// Package parallel is the engine's worker pool.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// patience is how long a goroutine polls before it sleeps. Waking one costs
// about as much as a 100 µs job, so workers stay hot across the serial gaps of a
// step; between frames they sleep.
const patience = 250 * time.Microsecond

// Job does the items in [from, to). Calls that run at once get different
// worker numbers, each below Pool.Workers.
type Job func(worker, from, to int)

// Pool runs one job at a time. The caller is worker 0 and never waits for
// another worker to start, so a busy machine costs the speed-up and no more.
type Pool struct {
	workers      int
	wake         chan struct{} // Nil until a job is large enough to share.
	job          Job
	items, grain int
	running      sync.WaitGroup

	_          [64]byte      // Keeps the polled words off the cache line above.
	unclaimed  atomic.Uint64 // The first free chunk, above one past the last.
	unfinished atomic.Int64
	asleep     atomic.Int64
}

// New returns a pool of so many workers, the caller included.
func New(workers int) *Pool { return &Pool{workers: workers} }

// Workers returns the number of workers.
func (p *Pool) Workers() int { return p.workers }

// Close ends the pool's goroutines. Later jobs run on the caller alone.
func (p *Pool) Close() {
	if p.wake != nil {
		close(p.wake)
	}
	p.workers, p.wake = 1, nil
}

// Run calls job on ranges that cover [0, items) and waits for them. Ranges
// start at multiples of grain, which should be some microseconds of work.
func (p *Pool) Run(items, grain int, job Job) {
	chunks := (items + grain - 1) / grain
	if chunks < 2 || p.workers < 2 {
		if items > 0 {
			job(0, 0, items)
		}
		return
	}
	if p.wake == nil {
		p.wake = make(chan struct{}, p.workers)
		for worker := 1; worker < p.workers; worker++ {
			go p.serve(worker, p.wake)
		}
	}
	p.job, p.items, p.grain = job, items, grain
	p.running.Add(chunks)
	p.unfinished.Store(int64(chunks))
	p.unclaimed.Store(uint64(chunks))
	for woken := 1; woken < chunks && p.asleep.Load() > 0; woken++ {
		p.asleep.Add(-1)
		p.wake <- struct{}{}
	}
	p.work(0)
	poll(func() bool { return p.unfinished.Load() == 0 })
	p.running.Wait()
}

// work runs chunks until none is free. Even workers take them from the front
// and odd ones from the back, so that two walk memory in unbroken streams.
func (p *Pool) work(worker int) {
	for {
		free := p.unclaimed.Load()
		first, end := uint32(free>>32), uint32(free)
		if first == end {
			return
		}
		chunk, rest := first, free+1<<32
		if worker%2 == 1 {
			chunk, rest = end-1, free-1
		}
		if p.unclaimed.CompareAndSwap(free, rest) {
			from := int(chunk) * p.grain
			p.job(worker, from, min(from+p.grain, p.items))
			p.running.Done()
			p.unfinished.Add(-1)
		}
	}
}

// serve is a worker's life. A job that starts just as it falls asleep is done
// by the others, and the next one wakes it.
func (p *Pool) serve(worker int, wake <-chan struct{}) {
	for {
		for poll(p.hasWork) {
			p.work(worker)
		}
		p.asleep.Add(1)
		if _, open := <-wake; !open {
			return
		}
	}
}

func (p *Pool) hasWork() bool {
	free := p.unclaimed.Load()
	return uint32(free>>32) != uint32(free)
}

// poll reports whether ready became true within patience. It yields about once
// a microsecond, so that it never keeps another goroutine from a core.
func poll(ready func() bool) bool {
	if ready() {
		return true
	}
	for start := time.Now(); time.Since(start) < patience; runtime.Gosched() {
		for range 1000 {
			if ready() {
				return true
			}
		}
	}
	return false
}
