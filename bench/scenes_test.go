package bench_test

import (
	"math"
	"testing"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/workload"
	"github.com/volley2d/volley/systems"
)

// arranger changes body i of n uniform ones, and returns any components to add.
type arranger func(body *workload.Body, i, n int, random workload.Random) []ecs.Value

// Each scene is scaled to give about n/2 pairs, like "uniform". The exception is
// "giants", as each giant touches everything: compare it with "uniform-dense".
var arrangers = []choice[arranger]{
	{"uniform", stretched(1)},
	{"mixed-sizes", mixedSizes},
	{"uniform-dense", stretched(1 / math.Sqrt(1+2*giantCount))},
	{"giants", giants},
	{"walls", walls},
	{"clusters", clusters},
	{"horizontal-line", line(geom.Vec2{X: 1})},
	{"vertical-line", line(geom.Vec2{Y: 1})},
	{"cloud", cloud},
	{"swept", swept},
}

// A step moves the boxes, collides them and reads every contact and hit.
func BenchmarkScene(b *testing.B) {
	each(b, arrangers, func(b *testing.B, arrange arranger) {
		each(b, largeSizes, func(b *testing.B, n int) {
			p, random := newPopulation(b, config{n: n, packed: true}), workload.NewRandom(seed+1)
			p.fill(func(body workload.Body) []ecs.Value {
				extra := arrange(&body, len(p.entities), n, random)
				return append(body.Colliding(), extra...)
			})
			measureScene(b, p, n)
		})
	})
	b.Run("static-tiles", func(b *testing.B) {
		each(b, largeSizes, func(b *testing.B, tiles int) {
			const movers, pitch = 1000, 16
			p := newPopulation(b, config{n: movers, packed: true})
			p.tile(tiles, pitch)
			p.fill(func(body workload.Body) []ecs.Value {
				body.Position = body.Position.Scale(pitch * math.Sqrt(float64(tiles)) / workload.Side(movers))
				return body.Colliding()
			})
			measureScene(b, p, tiles)
		})
	})
}

func measureScene(b *testing.B, p *population, entities int) {
	pairs, hits := 0, 0
	j := p.job(colliding(p, func(s *systems.Space) {
		pairs += count(s.Contacts())
		hits += count(s.Hits())
	}))
	j.measure(b, entities)
	b.ReportMetric(float64(pairs/j.steps), "pairs")
	b.ReportMetric(float64(hits/j.steps), "hits")
}

func square(side float64) geom.Vec2 { return geom.Vec2{X: side, Y: side} }

func stretched(factor float64) arranger {
	return func(body *workload.Body, _, _ int, _ workload.Random) []ecs.Value {
		body.Position = body.Position.Scale(factor)
		return nil
	}
}

const (
	mixedStretch = 40.75
	giantCount   = 3
)

// mixedSizes has sides from 1 to 2,000, with as many in each octave.
func mixedSizes(body *workload.Body, _, _ int, random workload.Random) []ecs.Value {
	body.Position, body.Size = body.Position.Scale(mixedStretch), square(math.Pow(2000, random.Float64()))
	return nil
}

// giants adds to mixedSizes a few boxes as large as the world.
func giants(body *workload.Body, i, n int, random workload.Random) []ecs.Value {
	mixedSizes(body, i, n, random)
	if i < giantCount {
		body.Size = square(workload.Side(n) * mixedStretch)
		body.Position = body.Size.Scale(0.5)
	}
	return nil
}

// walls makes one box in ten 1,000 by 2, lying or standing.
func walls(body *workload.Body, i, _ int, _ workload.Random) []ecs.Value {
	body.Position = body.Position.Scale(4.35)
	switch i % 20 {
	case 0:
		body.Size = geom.Vec2{X: 1000, Y: 2}
	case 10:
		body.Size = geom.Vec2{X: 2, Y: 1000}
	}
	return nil
}

// clusters cuts the world into ten by ten pieces, 1e7 apart.
func clusters(body *workload.Body, i, _ int, _ workload.Random) []ecs.Value {
	body.Position = body.Position.Scale(0.1).Add(geom.Vec2{X: float64(i % 10), Y: float64(i / 10 % 10)}.Scale(1e7))
	return nil
}

func line(along geom.Vec2) arranger {
	return func(body *workload.Body, _, n int, _ workload.Random) []ecs.Value {
		body.Position, body.Velocity = along.Scale(body.Position.X*math.Sqrt(float64(n))), along.Scale(body.Velocity.X)
		return nil
	}
}

// cloud packs bullets that ignore each other 100 times as densely as uniform,
// around 100 targets that cover half of it.
func cloud(body *workload.Body, i, n int, _ workload.Random) []ecs.Value {
	const bullet, target, targets = 1, 2, 100
	body.Position, body.Size = body.Position.Scale(0.1), square(4)
	if i < targets {
		body.Size = square(workload.Side(n)*0.1/math.Sqrt(2*targets) - 4)
		return []ecs.Value{layers(target, 0)}
	}
	return []ecs.Value{layers(bullet, target)}
}

// swept has bullets that move five times their size in a step. About n/2 pairs
// meet on the way, for two hits each; fewer are still in contact at its end.
func swept(body *workload.Body, _, _ int, _ workload.Random) []ecs.Value {
	const size = 2
	body.Position, body.Size = body.Position.Scale(0.42), square(size)
	body.Velocity = geom.Polar(5*size/workload.DT, body.Heading)
	return []ecs.Value{ecs.Has(components.Swept)}
}
