package bench_test

import (
	"testing"

	"github.com/volley2d/volley/internal/workload"
	"github.com/volley2d/volley/systems"
)

type query func(*workload.Asker, workload.Probe) float64

var queries = []choice[query]{
	{"point", (*workload.Asker).Point},
	{"rect", (*workload.Asker).Rect},
	{"radius", (*workload.Asker).Radius},
	{"nearest", (*workload.Asker).Nearest},
	{"ray", (*workload.Asker).Ray},
	{"ray-all", (*workload.Asker).RayAll},
	{"cast-box", (*workload.Asker).CastBox},
}

// One op is one query among uniform boxes.
func BenchmarkQuery(b *testing.B) {
	each(b, queries, func(b *testing.B, ask query) {
		each(b, sizes, func(b *testing.B, n int) {
			p, asker := newPopulation(b, config{n: n, packed: true}), &workload.Asker{}
			p.fill(workload.Body.Colliding)
			p.job(colliding(p, func(s *systems.Space) { asker.Space = s })).step()

			var probes [1 << 14]workload.Probe
			random := workload.NewRandom(seed + 1)
			for i := range probes {
				probes[i] = random.Probe(n)
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				ask(asker, probes[i%len(probes)])
			}
		})
	})
}
