package bench_test

import (
	"runtime"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
)

// Each figure is the live heap less that of a bare Donburi world with the same
// entities and history, in bytes for each of the n entities. Time is not reported.
func BenchmarkMemory(b *testing.B) {
	b.Run("swarm", func(b *testing.B) {
		eachSizeAndStorage(b, sizes[1:], func(b *testing.B, n int, packed bool) {
			const steps = 40 // Every first shot has expired.
			base := liveHeap()
			s, j := newSwarm(b, config{n: n, packed: packed})
			j.run(steps)
			total := liveHeap() - base
			bare, _ := bareCopy(s.Engine.World)
			reportOverhead(b, total, liveHeap()-base-total, n)
			runtime.KeepAlive(bare)
		})
	})
	// 99% of the ships are despawned, and the rest fly on for twenty seconds.
	b.Run("after-peak", func(b *testing.B) {
		eachSizeAndStorage(b, sizes[1:], func(b *testing.B, n int, packed bool) {
			const steps = 1200
			base := liveHeap()
			p, j := inEngine(b, config{n: n, packed: packed})
			p.fillWithShips()
			j.run(warmSteps)
			peak := liveHeap()
			bare, copies := bareCopy(p.World)
			for i := n / 100; i < n; i++ {
				bare.Remove(copies[i])
			}
			donburiBytes := liveHeap() - peak
			b.ReportMetric((peak-base)/float64(n), "peak-total-B/entity")

			for _, e := range p.entities[n/100:] {
				p.Despawn(e)
			}
			p.entities = append([]donburi.Entity(nil), p.entities[:n/100]...)
			j.run(steps)
			reportOverhead(b, liveHeap()-base-donburiBytes, donburiBytes, n)
			runtime.KeepAlive(bare)
		})
	})
}

// bareCopy copies w's entities into a world that no engine has touched.
func bareCopy(w *ecs.World) (donburi.World, []donburi.Entity) {
	bare := donburi.NewWorld()
	var copies []donburi.Entity
	for row := range ecs.NewQuery(w).Rows() {
		copies = append(copies, clone(bare, w.Donburi().Entry(row.Entity)))
	}
	return bare, copies
}

func reportOverhead(b *testing.B, total, donburiBytes float64, n int) {
	for b.Loop() { // Without it, the benchmark would be run again and again to find b.N.
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric((total-donburiBytes)/float64(n), "engine-B/entity")
	b.ReportMetric(donburiBytes/float64(n), "donburi-B/entity")
}

// liveHeap returns the bytes that survive a collection.
func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
