package main

import (
	"math"

	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/workload"
	"github.com/volley2d/volley/systems"
)

// aim is the point that an Ark entity faces: half the size of Volley's Facing.
type aim struct{ geom.Vec2 }

type turnRate = components.TurnRateData

func facingRows() []row {
	facing := func(name string, limited bool) row {
		return row{
			name: name, floor: 4, targets: []float64{6, 10}, settle: workload.Leg + 10,
			volley: func(s setup, workers int) contender { return volleyFacing(s, workers, limited) },
			peers:  []peer{{"Ark + math.Atan2", func(s setup) contender { return arkFacing(s, whole, limited) }}},
			split:  func(s setup) contender { return arkFacing(s, halves, limited) },
		}
	}
	return []row{facing("Facing, packed", false), facing("Facing, packed, turn rate", true)}
}

// wander moves the point that all face now and then, so that entities with a
// turn rate do not all come to rest.
func wander(s setup, face func(geom.Vec2)) func() {
	random := s.random()
	return workload.Every(workload.Leg, func() { face(random.Vec(0, workload.Side(len(s.bodies)))) })
}

func volleyFacing(s setup, workers int, limited bool) contender {
	w := ecs.NewWorld(donburi.NewWorld(), workers)
	entities := spawnPacked(w, s, func(b workload.Body) []ecs.Value {
		values := append(b.Turned(), ecs.Has(components.Facing))
		if limited {
			values = append(values, ecs.With(components.TurnRate, turnRate{PerSecond: workload.TurnRate}))
		}
		return values
	})
	return contender{
		prepare: wander(s, func(point geom.Vec2) {
			for _, e := range entities {
				*ecs.Get(w, e, components.Facing) = components.FacePoint(point)
			}
		}),
		step: inOrder(systems.NewFacing(w)),
		result: collect(entities, func(e donburi.Entity) []float64 {
			return []float64{float64(ecs.Get(w, e, components.Rotation).Angle)}
		}),
		close: w.Close,
	}
}

func arkFacing(s setup, divide divider, limited bool) contender {
	world := ark.NewWorld(len(s.bodies))
	facers, rates := ark.NewMap3[transform, aim, rotation](world), ark.NewMap[turnRate](world)
	entities := spawnArk(s, func(b workload.Body) ark.Entity {
		e := facers.NewEntity(&transform{Position: b.Position}, &aim{}, &rotation{Angle: b.Heading})
		if limited {
			rates.Add(e, &turnRate{PerSecond: workload.TurnRate})
		}
		return e
	})
	snapping := ark.NewFilter3[transform, aim, rotation](world).Without(ark.C[turnRate]()).Register()
	turning := ark.NewFilter4[transform, aim, rotation, turnRate](world).Register()
	return contender{
		prepare: wander(s, func(point geom.Vec2) {
			for _, e := range entities {
				_, target, _ := facers.Get(e)
				target.Vec2 = point
			}
		}),
		step: infallible(func() {
			for query := snapping.Query(); query.NextTable(); {
				p, target, r := query.GetColumns()
				divide(len(p), func(from, to int) { snapColumns(p[from:to], target[from:to], r[from:to]) })
			}
			for query := turning.Query(); query.NextTable(); {
				p, target, r, rate := query.GetColumns()
				divide(len(p), func(from, to int) { turnColumns(p[from:to], target[from:to], r[from:to], rate[from:to]) })
			}
		}),
		result: collect(entities, func(e ark.Entity) []float64 {
			_, _, r := facers.Get(e)
			return []float64{float64(r.Angle)}
		}),
	}
}

func snapColumns(p []transform, target []aim, r []rotation) {
	target, r = target[:len(p)], r[:len(p)]
	for i := range p {
		to := target[i].Sub(p[i].Position)
		r[i].Angle = geom.Angle(math.Atan2(to.Y, to.X))
	}
}

func turnColumns(p []transform, target []aim, r []rotation, rate []turnRate) {
	target, r, rate = target[:len(p)], r[:len(p)], rate[:len(p)]
	for i := range p {
		to := target[i].Sub(p[i].Position)
		turn, limit := wrapAngle(geom.Angle(math.Atan2(to.Y, to.X))-r[i].Angle), rate[i].PerSecond*dt
		r[i].Angle = wrapAngle(r[i].Angle + max(-limit, min(limit, turn)))
	}
}

// wrapAngle takes an angle that is at most one turn outside (-π, π], which is
// far cheaper than math.Remainder.
func wrapAngle(a geom.Angle) geom.Angle {
	switch {
	case a > math.Pi:
		return a - 2*math.Pi
	case a <= -math.Pi:
		return a + 2*math.Pi
	default:
		return a
	}
}
