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

// One op is one query of a world that stands still, except in "first-after-step".
// That is the first ray after each step, which pays for any index built on demand.
func BenchmarkQuery(b *testing.B) {
	each(b, queries, func(b *testing.B, ask query) {
		each(b, sizes, func(b *testing.B, n int) {
			_, asker, next := queryScene(b, n)
			ask(asker, next())
			b.ReportAllocs()
			for b.Loop() {
				ask(asker, next())
			}
		})
	})
	b.Run("first-after-step", func(b *testing.B) {
		each(b, sizes, func(b *testing.B, n int) {
			stepping, asker, next := queryScene(b, n)
			j := &job{tb: b, system: do(func() { asker.Ray(next()) }), upkeep: stepping.step, period: 1}
			j.measure(b, n)
		})
	})
}

func queryScene(b *testing.B, n int) (stepping *job, asker *workload.Asker, next func() workload.Probe) {
	p := newPopulation(b, config{n: n, packed: true})
	p.fill(workload.Body.Colliding)
	asker = &workload.Asker{}
	stepping = p.job(colliding(p, func(s *systems.Space) { asker.Space = s }))
	stepping.step()

	var probes [1 << 14]workload.Probe
	random := workload.NewRandom(seed + 1)
	for i := range probes {
		probes[i] = random.Probe(n)
	}
	var asked uint
	return stepping, asker, func() workload.Probe {
		asked++
		return probes[asked%uint(len(probes))]
	}
}
