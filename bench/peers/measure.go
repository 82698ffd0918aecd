package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"
)

const (
	// A turn warms the caches, which the last contender filled with its own
	// data, and then times whole steps for at least timedSpan.
	warmSpan  = 30 * time.Millisecond
	timedSpan = 120 * time.Millisecond

	// tolerance allows for another order of operations and another library's
	// trigonometry. It is relative for numbers above 1.
	tolerance = 1e-8
)

// row is one piece of work, and the libraries that do it.
type row struct {
	name    string
	floor   float64   // The least ratio that is acceptable with one worker, or 0.
	targets []float64 // The ratio aimed at with 1 worker, 2 workers and so on; 0 is none.
	settle  int       // Steps before the results are compared and timing starts.
	batch   int       // If one step is a batch, the count that its time is divided by.

	volley func(s setup, workers int) contender
	peers  []peer                // Ratios are against the fastest.
	split  func(setup) contender // Ark on two goroutines, where its work can be split.
}

type peer struct {
	name  string
	build func(setup) contender
}

// contender is one library, ready to do a row's work.
type contender struct {
	prepare func()           // Optional and not timed: the input to the next step.
	step    func() error     // Timed.
	result  func() []float64 // Its state, in an order that all contenders share.
	close   func()           // Optional.
}

// entrant is a contender with its name and times.
type entrant struct {
	contender
	name  string
	times []float64 // Seconds per step in each round.
}

// outcome holds a row's median times, in seconds.
type outcome struct {
	row
	volleyTimes, peerTimes []float64
	splitTime              float64
}

// ratio returns how many times faster than the fastest peer a time is.
func (o outcome) ratio(seconds float64) float64 { return slices.Min(o.peerTimes) / seconds }

// measure checks that the contenders agree, then times them in alternation, so
// that a slow spell of the machine falls on all of them.
func (r row) measure(s setup, rounds int) (outcome, error) {
	entrants := r.enter(s)
	defer closeAll(entrants)
	if err := agree(entrants, r.settle); err != nil {
		return outcome{}, err
	}
	for range rounds {
		for _, e := range entrants {
			if err := e.turn(); err != nil {
				return outcome{}, fmt.Errorf("%s: %w", e.name, err)
			}
		}
	}
	medians := make([]float64, len(entrants))
	for i, e := range entrants {
		slices.Sort(e.times)
		medians[i] = e.times[rounds/2] / float64(max(r.batch, 1))
	}
	o := outcome{row: r, volleyTimes: medians[:len(r.targets)], peerTimes: medians[len(r.targets):][:len(r.peers)]}
	if r.split != nil {
		o.splitTime = medians[len(medians)-1]
	}
	return o, nil
}

// enter builds Volley for each worker count, then the peers, then the split Ark.
func (r row) enter(s setup) []*entrant {
	var entrants []*entrant
	add := func(name string, build func(setup) contender) {
		label(name)
		runtime.GC() // Each starts on a heap that is swept, and not half collected.
		entrants = append(entrants, &entrant{contender: build(s), name: name})
	}
	for i := range r.targets {
		add(fmt.Sprint("volley", i+1), func(s setup) contender { return r.volley(s, i+1) })
	}
	for _, p := range r.peers {
		add(p.name, p.build)
	}
	if r.split != nil {
		add("Ark on two goroutines", r.split)
	}
	return entrants
}

func closeAll(entrants []*entrant) {
	for _, e := range entrants {
		if e.close != nil {
			e.close()
		}
	}
}

// label names the profile samples of this goroutine and of those that it starts.
func label(name string) {
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("contender", name)))
}

// agree steps all entrants alike and compares their results with the first's.
func agree(entrants []*entrant, steps int) error {
	var want []float64
	for i, e := range entrants {
		label(e.name)
		for range steps {
			if _, err := e.timeStep(); err != nil {
				return fmt.Errorf("%s: %w", e.name, err)
			}
		}
		got := e.result()
		if i == 0 {
			want = got
		}
		if err := compare(got, want); err != nil {
			return fmt.Errorf("%s disagrees with %s: %w", e.name, entrants[0].name, err)
		}
	}
	return nil
}

func compare(got, want []float64) error {
	if len(got) != len(want) {
		return fmt.Errorf("it has %d values, not %d", len(got), len(want))
	}
	if len(want) == 0 {
		return errors.New("there is nothing to compare")
	}
	for i := range want {
		if near := math.Abs(got[i]-want[i]) <= tolerance*max(1, math.Abs(want[i])); !near {
			return fmt.Errorf("value %d is %v, not %v", i, got[i], want[i])
		}
	}
	return nil
}

// turn adds one round's time. It is a mean, so that it includes the collection
// of the entrant's own garbage.
func (e *entrant) turn() error {
	runtime.GC()
	label(e.name)
	if _, err := e.meanStep(warmSpan); err != nil {
		return err
	}
	mean, err := e.meanStep(timedSpan)
	e.times = append(e.times, mean)
	return err
}

func (e *entrant) meanStep(span time.Duration) (seconds float64, err error) {
	var total time.Duration
	steps := 0
	for ; total < span && err == nil; steps++ {
		var took time.Duration
		took, err = e.timeStep()
		total += took
	}
	return total.Seconds() / float64(steps), err
}

func (e *entrant) timeStep() (time.Duration, error) {
	if e.prepare != nil {
		e.prepare()
	}
	start := time.Now()
	err := e.step()
	return time.Since(start), err
}
