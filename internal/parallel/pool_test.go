package parallel_test

import (
	"sync/atomic"
	"testing"

	"github.com/volley2d/volley/internal/parallel"
)

func TestRunDoesEachItemOnceAndSharesNoWorkerNumber(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		pool := parallel.New(workers)
		busy := make([]atomic.Bool, workers)
		for round := range 500 {
			if round == 400 {
				pool.Close() // Later jobs still get done.
			}
			done := make([]int, round)
			pool.Run(round, 1+round%7, func(worker, from, to int) {
				if busy[worker].Swap(true) {
					t.Errorf("two calls at once have worker number %d", worker)
				}
				for i := from; i < to; i++ {
					done[i]++
				}
				busy[worker].Store(false)
			})
			for i, times := range done {
				if times != 1 {
					t.Fatalf("%d workers did item %d of %d %d times", workers, i, round, times)
				}
			}
		}
	}
}
