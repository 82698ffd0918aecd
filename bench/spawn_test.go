package bench_test

import (
	"testing"
	"time"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/workload"
	"github.com/volley2d/volley/systems"
)

// spawner appends p.n new entities to p.entities.
type spawner func(p *population, prefab ecs.PrefabID)

var spawners = []choice[spawner]{
	{"batch", func(p *population, prefab ecs.PrefabID) { p.entities = p.AppendSpawn(p.entities, prefab, p.n) }},
	{"singly", func(p *population, prefab ecs.PrefabID) {
		for range p.n {
			p.entities = append(p.entities, p.Spawn(prefab))
		}
	}},
	{"with-values", func(p *population, prefab ecs.PrefabID) {
		for range p.n {
			p.entities = append(p.entities, p.Spawn(prefab,
				components.At(p.center()),
				ecs.With(components.Rotation, components.RotationData{Angle: 1})))
		}
	}},
}

// Each round spawns n entities of six components into an empty world, and
// despawns them. A birth includes packing, and a death includes removal.
func BenchmarkSpawn(b *testing.B) {
	each(b, spawners, func(b *testing.B, spawn spawner) {
		eachSizeAndStorage(b, sizes, func(b *testing.B, n int, packed bool) {
			p := newPopulation(b, config{n: n, packed: packed})
			systems.NewIntegration(p.World) // Asks for the columns that an engine packs.
			prefab := p.prefab(append(workload.Shot(), append(workload.Body{}.Accelerating(), ecs.Has(components.Rotation))...)...)
			var births time.Duration
			j := &job{tb: b, system: chain(do(func() {
				start := time.Now()
				p.entities = p.entities[:0]
				spawn(p, prefab)
				p.Flush()
				births += time.Since(start)
				for _, e := range p.entities {
					p.Despawn(e)
				}
			}), ecs.SystemFunc(ecs.NewSchedule(p.World).Step))}
			j.run(warmSteps)
			births = 0
			b.ReportAllocs()
			for b.Loop() {
				j.step()
			}
			b.ReportMetric(float64(births)/float64(b.N*n), "ns/birth")
			b.ReportMetric(float64(b.Elapsed()-births)/float64(b.N*n), "ns/death")
		})
	})
}
