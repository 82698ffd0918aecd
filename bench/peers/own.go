package main

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/workload"
)

func ownSystemRows() []row {
	return []row{{
		name: "Own system, plain", targets: []float64{6}, settle: 10,
		volley: volleyOwnSystem, peers: []peer{{"Donburi query", donburiOwnSystem}},
	}}
}

func volleyOwnSystem(s setup, workers int) contender {
	world, result := livingWorld(s)
	w := ecs.NewWorld(world, workers)
	query := ecs.NewQuery(w)
	health, moving := ecs.NewField(query, workload.Health), ecs.NewField(query, components.Velocity)
	tire := ecs.SystemFunc(func(float64) error {
		for row := range query.Rows() {
			health.At(row).Tire(moving.At(row))
		}
		return nil
	})
	return contender{step: inOrder(tire), result: result, close: w.Close}
}

func donburiOwnSystem(s setup) contender {
	world, result := livingWorld(s)
	query := donburi.NewQuery(filter.Contains(workload.Health, components.Velocity))
	return contender{
		step: infallible(func() {
			query.Each(world, func(e *donburi.Entry) { workload.Health.Get(e).Tire(components.Velocity.Get(e)) })
		}),
		result: result,
	}
}

func livingWorld(s setup) (world donburi.World, result func() []float64) {
	world = donburi.NewWorld()
	entities := world.CreateMany(len(s.bodies), workload.Health, components.Velocity)
	for i, e := range entities {
		components.Velocity.Get(world.Entry(e)).Vec2 = s.bodies[i].Velocity
	}
	return world, collect(entities, func(e donburi.Entity) []float64 {
		return []float64{workload.Health.Get(world.Entry(e)).Points}
	})
}
