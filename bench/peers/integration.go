package main

import (
	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/workload"
	"github.com/volley2d/volley/systems"
)

func integrationRows() []row {
	plain := func(name string, churned bool, targets ...float64) row {
		return row{
			name: name, floor: 5, targets: targets, settle: 10,
			volley: func(s setup, workers int) contender {
				world, entities := donburiMovers(s, churned)
				return volleyIntegration(ecs.NewWorld(world, workers), entities)
			},
			peers: []peer{{"Donburi query", func(s setup) contender { return donburiIntegration(donburiMovers(s, churned)) }}},
		}
	}
	return []row{
		{
			name: "Integration, packed", floor: 1.3, targets: []float64{1.5, 2.5}, settle: 10,
			volley: func(s setup, workers int) contender {
				w := ecs.NewWorld(donburi.NewWorld(), workers)
				return volleyIntegration(w, spawnPacked(w, s, workload.Body.Accelerating))
			},
			peers: []peer{{"Ark tables", func(s setup) contender { return arkIntegration(s, whole) }}},
			split: func(s setup) contender { return arkIntegration(s, halves) },
		},
		plain("Integration, plain, fresh", false, 10, 16),
		plain("Integration, plain, churned", true, 15, 25),
	}
}

func volleyIntegration(w *ecs.World, entities []donburi.Entity) contender {
	return contender{step: inOrder(systems.NewIntegration(w)), result: donburiMotion(w.Donburi(), entities), close: w.Close}
}

// donburiMovers builds a world by Donburi's own calls, so that Volley and the
// peer find their values laid out alike.
func donburiMovers(s setup, churned bool) (donburi.World, []donburi.Entity) {
	world := donburi.NewWorld()
	entities := make([]donburi.Entity, len(s.bodies))
	create := func(i int) {
		b := s.bodies[i]
		entities[i] = world.Create(components.Transform, components.Velocity, components.Acceleration)
		entry := world.Entry(entities[i])
		components.Transform.SetValue(entry, transform{Position: b.Position})
		components.Velocity.SetValue(entry, velocity{Vec2: b.Velocity})
		components.Acceleration.SetValue(entry, acceleration{Vec2: b.Acceleration})
	}
	for i := range entities {
		create(i)
	}
	if churned {
		s.random().Churn(len(entities), func(i int) {
			world.Remove(entities[i])
			create(i)
		})
	}
	return world, entities
}

func donburiIntegration(world donburi.World, entities []donburi.Entity) contender {
	query := donburi.NewQuery(filter.Contains(components.Transform, components.Velocity, components.Acceleration))
	return contender{
		step: infallible(func() {
			query.Each(world, func(e *donburi.Entry) {
				integrate(components.Transform.Get(e), components.Velocity.Get(e), components.Acceleration.Get(e))
			})
		}),
		result: donburiMotion(world, entities),
	}
}

func donburiMotion(world donburi.World, entities []donburi.Entity) func() []float64 {
	return collect(entities, func(e donburi.Entity) []float64 {
		entry := world.Entry(e)
		return motion(components.Transform.Get(entry), components.Velocity.Get(entry))
	})
}

func arkIntegration(s setup, divide divider) contender {
	world := ark.NewWorld(len(s.bodies))
	movers := ark.NewMap3[transform, velocity, acceleration](world)
	entities := spawnArk(s, func(b workload.Body) ark.Entity {
		return movers.NewEntity(&transform{Position: b.Position}, &velocity{Vec2: b.Velocity}, &acceleration{Vec2: b.Acceleration})
	})
	moving := ark.NewFilter3[transform, velocity, acceleration](world).Register()
	return contender{
		step: infallible(func() {
			query := moving.Query()
			for query.NextTable() {
				p, v, a := query.GetColumns()
				divide(len(p), func(from, to int) { integrateColumns(p[from:to], v[from:to], a[from:to]) })
			}
		}),
		result: collect(entities, func(e ark.Entity) []float64 {
			p, v, _ := movers.Get(e)
			return motion(p, v)
		}),
	}
}

func integrateColumns(p []transform, v []velocity, a []acceleration) {
	v, a = v[:len(p)], a[:len(p)] // Spares the loop its bounds checks.
	for i := range p {
		integrate(&p[i], &v[i], &a[i])
	}
}

// integrate is small enough to be inlined.
func integrate(p *transform, v *velocity, a *acceleration) {
	gainX, gainY := a.X*dt, a.Y*dt
	p.Position.X += v.X*dt + a.X*(dt*dt/2)
	p.Position.Y += v.Y*dt + a.Y*(dt*dt/2)
	v.X += gainX
	v.Y += gainY
}

func motion(p *transform, v *velocity) []float64 {
	return []float64{p.Position.X, p.Position.Y, v.X, v.Y}
}
