package bench_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/volley2d/volley/internal/workload"
)

func TestAStepWithNoSpawnOrDespawnAllocatesNothing(t *testing.T) {
	check := func(name string, build work, c config) {
		t.Run(fmt.Sprintf("%s/%d workers", name, c.workers), func(t *testing.T) {
			// The count takes in the runtime's own goroutines, which allocate now and
			// then. What a step allocates would show in every round trip.
			j, fewest := build(t, c), math.Inf(1)
			for trip := 0; trip < 5 && fewest > 0; trip++ {
				fewest = min(fewest, testing.AllocsPerRun(1, func() { j.run(2 * workload.Leg) }))
			}
			if fewest > 0 {
				t.Errorf("%v allocations in %d steps", fewest, 2*workload.Leg)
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
