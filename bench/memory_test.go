package bench_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/ecs"
)

// Figures are live heap in bytes for each of n entities. Time is not reported.
func BenchmarkMemory(b *testing.B) {
	b.Run("swarm", func(b *testing.B) { eachSizeAndStorage(b, sizes[1:], swarmMemory) })
	b.Run("after-peak", func(b *testing.B) { eachSizeAndStorage(b, sizes[1:], memoryAfterPeak) })
}

// swarmMemory compares a running swarm with a bare Donburi world of the same entities.
func swarmMemory(b *testing.B, n int, packed bool) {
	const steps = 40 // Every weapon has fired.
	base := liveHeap()
	s, j := newSwarm(b, config{n: n, packed: packed})
	j.run(steps)
	total := liveHeap() - base
	bare := donburi.NewWorld()
	for row := range ecs.NewQuery(s.Engine.World).Rows() {
		clone(bare, s.Engine.Donburi().Entry(row.Entity))
	}
	reportOverhead(b, total, liveHeap()-base-total, n)
	runtime.KeepAlive(bare)
}

// memoryAfterPeak despawns 99% of n ships and lets the rest fly on for ten
// seconds. Donburi's share is what stays once the engine is gone.
func memoryAfterPeak(b *testing.B, n int, packed bool) {
	const steps = 600
	base, world := liveHeap(), donburi.NewWorld()
	engine := volley.New(world)
	p := &population{config: config{n: n, packed: packed}, World: engine.World, tb: b}
	p.fillWithShips()
	j := p.job(ecs.SystemFunc(engine.Step))
	j.run(warmSteps)
	peak := liveHeap() - base

	for _, e := range p.entities[n/100:] {
		p.Despawn(e)
	}
	p.entities = slices.Clone(p.entities[:n/100])
	j.run(steps)
	total := liveHeap() - base
	engine.Close()
	reportOverhead(b, total, liveHeap()-base, n)
	b.ReportMetric(peak/float64(n), "peak-total-B/entity")
	runtime.KeepAlive(world)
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
