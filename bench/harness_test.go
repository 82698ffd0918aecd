package bench_test

import (
	"iter"
	"testing"
	"time"

	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/workload"
)

const (
	seed = 1
	// warmSteps lets buffers reach their size before a measurement.
	warmSteps = 3
)

// choice is one value of a part of a benchmark's name.
type choice[T any] struct {
	name  string
	value T
}

var (
	sizes      = []choice[int]{{"100", 100}, {"1k", 1000}, {"100k", 100_000}, {"1M", 1_000_000}}
	largeSizes = sizes[2:]
	storages   = []choice[bool]{{"plain", false}, {"packed", true}}
)

// each runs a sub-benchmark for every choice.
func each[T any](b *testing.B, choices []choice[T], run func(*testing.B, T)) {
	for _, c := range choices {
		b.Run(c.name, func(b *testing.B) { run(b, c.value) })
	}
}

func eachSizeAndStorage(b *testing.B, sizes []choice[int], run func(b *testing.B, n int, packed bool)) {
	each(b, sizes, func(b *testing.B, n int) {
		each(b, storages, func(b *testing.B, packed bool) { run(b, n, packed) })
	})
}

// job is a step that can be repeated without end.
type job struct {
	tb     testing.TB
	system ecs.System

	// upkeep, if set, runs before one step in every period, and is not timed.
	upkeep func()
	period int

	steps   int
	untimed time.Duration
}

func (j *job) step() {
	if j.upkeep != nil && j.steps%j.period == 0 {
		// StopTimer stops the world, which would swamp a step of 100 entities.
		start := time.Now()
		j.upkeep()
		j.untimed += time.Since(start)
	}
	j.steps++
	if err := j.system.Update(workload.DT); err != nil {
		j.tb.Fatal(err)
	}
}

func (j *job) run(steps int) {
	for range steps {
		j.step()
	}
}

// measure reports the time of a step, also per entity, and its allocations.
func (j *job) measure(b *testing.B, entities int) {
	j.run(warmSteps)
	j.untimed = 0
	b.ReportAllocs()
	for b.Loop() {
		j.step()
	}
	perStep := float64(b.Elapsed()-j.untimed) / float64(b.N)
	b.ReportMetric(perStep, "ns/op")
	b.ReportMetric(perStep/float64(entities), "ns/entity")
}

// chain returns a system that runs others in order.
func chain(systems ...ecs.System) ecs.System {
	return ecs.SystemFunc(func(dt float64) error {
		for _, system := range systems {
			if err := system.Update(dt); err != nil {
				return err
			}
		}
		return nil
	})
}

// do returns a system that calls f.
func do(f func()) ecs.System {
	return ecs.SystemFunc(func(float64) error {
		f()
		return nil
	})
}

func count[T any](events iter.Seq[T]) int {
	n := 0
	for range events {
		n++
	}
	return n
}
