package bvh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/parallel"
)

// scatter returns items on whole coordinates, where padding decides nothing.
func scatter(random *rand.Rand, firstID, n int) []bvh.Item {
	items := make([]bvh.Item, n)
	side := 1 + int(20*math.Sqrt(float64(n)))
	for i := range items {
		corner := geom.Vec2{X: float64(random.IntN(side) + random.IntN(2)*1e7), Y: float64(random.IntN(side))}
		size := geom.Vec2{X: float64(random.IntN(30)), Y: float64(random.IntN(30))}
		if random.IntN(50) == 0 {
			size.X *= 100
		}
		items[i] = bvh.Item{Box: geom.RectFromCorner(corner, size), Is: 1 << random.IntN(3), Hits: random.Uint32N(8), ID: uint32(firstID + i)}
		if random.IntN(50) == 0 {
			items[i] = bvh.Absent()
		}
	}
	return items
}

func TestFindEqualsBruteForceForTreesOfAnyDepths(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var own, other bvh.Tree
	for _, workers := range []int{1, 3} {
		var finder bvh.Finder
		pool := parallel.New(workers)
		for _, sizes := range [][2]int{{0, 0}, {0, 9}, {1, 1}, {8, 65}, {9, 0}, {64, 513}, {700, 3}, {30, 5000}, {4500, 200}} {
			items := append(scatter(random, 0, sizes[0]), scatter(random, sizes[0], sizes[1])...)
			own.Build(items[:sizes[0]], pool)
			other.Build(items[sizes[0]:], pool)
			var want []bvh.Pair
			for i, a := range items[:sizes[0]] {
				for j := i + 1; j < len(items); j++ {
					if b := &items[j]; a.Box.Overlaps(b.Box) && a.Is&b.Hits|b.Is&a.Hits != 0 {
						want = append(want, bvh.NewPair(a.ID, b.ID))
					}
				}
			}
			got, within := finder.Find(&own, []*bvh.Tree{&other}, len(items), len(want), pool)
			if !within || !slices.Equal(got, want) {
				t.Errorf("sizes %v, %d workers: got %d pairs, want %d", sizes, workers, len(got), len(want))
			}
			if got, within = finder.Find(&own, []*bvh.Tree{&other}, len(items), len(want)-1, pool); within || len(got) > 0 {
				t.Errorf("sizes %v, %d workers: one pair over the limit was let through", sizes, workers)
			}
		}
		pool.Close()
	}
}
