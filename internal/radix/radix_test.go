package radix_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/radix"
)

func TestSortOrdersAnyDistribution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shapes := map[string]func() uint64{
		"even":     func() uint64 { return random.Uint64N(1 << 50) },
		"same":     func() uint64 { return 7 << 40 },
		"few":      func() uint64 { return random.Uint64N(3)<<48 | random.Uint64N(5) },
		"lopsided": func() uint64 { return random.Uint64N(1<<50) >> random.IntN(50) },
	}
	for _, workers := range []int{1, 3} {
		pool := parallel.New(workers)
		var sorter radix.Sorter[uint64]
		for name, draw := range shapes {
			for _, n := range []int{0, 1, 2, 3, 23, 24, 100, 4095, 4096, 30_000} {
				for _, low := range []int{0, 32} {
					keys := make([]uint64, n)
					for i := range keys {
						keys[i] = draw()
					}
					want := slices.Sorted(slices.Values(keys))
					sorter.Sort(keys, radix.Bits{Low: low, High: 50}, pool)
					ordered := slices.IsSortedFunc(keys, func(a, b uint64) int { return cmp.Compare(a>>low, b>>low) })
					if !ordered || !slices.Equal(slices.Sorted(slices.Values(keys)), want) {
						t.Errorf("%d %s keys from bit %d on %d workers are not sorted", n, name, low, workers)
					}
				}
			}
		}
		pool.Close()
	}
}
