package bench_test

import (
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/scene"
)

func newSwarm(b *testing.B, c config) (*scene.Scene, *job) {
	s, err := scene.New("swarm", scene.Config{Entities: c.n, Seed: seed, Workers: c.workers, Plain: !c.packed})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(s.Close)
	return s, &job{tb: b, system: ecs.SystemFunc(func(float64) error { return s.Step(s.Script()) })}
}

func BenchmarkSwarm(b *testing.B) {
	eachSizeAndStorage(b, sizes, func(b *testing.B, n int, packed bool) {
		_, j := newSwarm(b, config{n: n, packed: packed})
		j.measure(b, n)
	})
}

// workerCounts are functions because -cpu changes the number of CPUs between runs.
var workerCounts = []choice[func() int]{
	{"one", func() int { return 1 }},
	{"default", func() int { return 0 }},
	{"excess", func() int { return 4 * runtime.GOMAXPROCS(0) }},
}

// A small game should pay nothing for workers, and a large one should not
// collapse with too many.
func BenchmarkWorkers(b *testing.B) {
	each(b, sizes[:3], func(b *testing.B, n int) {
		each(b, workerCounts, func(b *testing.B, workers func() int) {
			_, j := newSwarm(b, config{n: n, packed: true, workers: workers()})
			j.measure(b, n)
		})
	})
}

// Engines share 320,000 entities, and all step at once as on a server.
func BenchmarkEngines(b *testing.B) {
	const entities = 320_000
	each(b, []choice[int]{{"4", 4}, {"16", 16}, {"256", 256}}, func(b *testing.B, engines int) {
		each(b, workerCounts[:2], func(b *testing.B, workers func() int) {
			steps := make([]func(), engines)
			for i := range steps {
				s, _ := newSwarm(b, config{n: entities / engines, packed: true, workers: workers()})
				steps[i] = func() {
					if err := s.Step(s.Script()); err != nil {
						b.Error(err)
					}
				}
			}
			j := &job{tb: b, system: do(func() {
				var all sync.WaitGroup
				for _, step := range steps {
					all.Go(step)
				}
				all.Wait()
			})}
			j.measure(b, entities)
		})
	})
}

// Drift is the median of the last tenth of the steps over that of the first, and
// growth is that of the live heap over the whole run.
func BenchmarkSoak(b *testing.B) {
	const settleSteps = 240 // The ships fly one whole loop.
	each(b, sizes[1:3], func(b *testing.B, n int) {
		_, j := newSwarm(b, config{n: n, packed: true})
		j.run(settleSteps)
		before := liveHeap()
		var times []time.Duration
		for b.Loop() {
			start := time.Now()
			j.step()
			times = append(times, time.Since(start))
		}
		tenth := max(len(times)/10, 1)
		b.ReportMetric(percentile(times, 50)/1e6, "median-ms")
		b.ReportMetric(percentile(times, 99)/1e6, "p99-ms")
		b.ReportMetric(percentile(times[len(times)-tenth:], 50)/percentile(times[:tenth], 50), "drift")
		b.ReportMetric((liveHeap()-before)/1024, "growth-KiB") // times is garbage by now.
	})
}

func percentile(times []time.Duration, rank int) float64 {
	return float64(slices.Sorted(slices.Values(times))[len(times)*rank/100])
}
