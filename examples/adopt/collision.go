package main

import (
	"github.com/yohamta/donburi"
	donburiecs "github.com/yohamta/donburi/ecs"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/spatial"
	"github.com/volley2d/volley/systems"
)

// Collision layers, which have nothing to do with Donburi's drawing layers.
const (
	isPlayer spatial.Layer = 1 << iota
	isCoin
)

func addCollider(entry *donburi.Entry, radius float64, is, hits spatial.Layer) {
	entry.AddComponent(components.Transform) // The bridge fills it in.
	donburi.Add(entry, components.Circle, &components.CircleData{Radius: radius})
	donburi.Add(entry, components.Layers, &components.LayersData{Is: is, Hits: hits})
}

func addCollision(game *donburiecs.ECS) {
	world := ecs.NewWorld(game.World, 1)
	bridge, collision := systems.NewTransformBridge(world), systems.NewCollision(world)
	game.AddSystem(ecs.Adapt(ecs.SystemFunc(bridge.Import), tick, nil))
	game.AddSystem(ecs.Adapt(collision, tick, nil))
	game.AddSystem(func(*donburiecs.ECS) {
		for c := range collision.ContactsBetween(isPlayer, isCoin) {
			ecs.Get(world, c.A, player).score += ecs.Get(world, c.B, coin).value
			world.Despawn(c.B)
		}
	})
}
