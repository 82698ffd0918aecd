package bench_test

import (
	"fmt"
	"testing"

	"github.com/volley2d/volley/internal/workload"
)

func TestAStepWithNoSpawnOrDespawnAllocatesNothing(t *testing.T) {
	check := func(name string, build work, c config) {
		t.Run(fmt.Sprintf("%s/%d workers", name, c.workers), func(t *testing.T) {
			// AllocsPerRun makes the round trip once to warm up, and counts the next.
			j := build(t, c)
			if n := testing.AllocsPerRun(1, func() { j.run(2 * workload.Leg) }); n != 0 {
				t.Errorf("%v allocations in %d steps", n, 2*workload.Leg)
			}
		})
	}
	for _, storage := range storages {
		for _, w := range steadyWork {
			check(w.name+"/"+storage.name, w.value, config{n: 500, packed: storage.value, workers: 1})
		}
		// Enough entities for the work to be shared out.
		check("step/"+storage.name, wholeStep, config{n: 20_000, packed: storage.value, workers: 2})
	}
}
