package doctest

import (
	"fmt"

	"github.com/yohamta/donburi"
	donburiecs "github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/transform"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/systems"
)

func Example_adoptTheWholeEngine() {
	game := donburiecs.NewECS(donburi.NewWorld())

	engine := volley.New(game.World)
	defer engine.Close()
	game.AddSystem(ecs.Adapt(ecs.SystemFunc(engine.Step), 1.0/60, nil))

	entry := game.World.Entry(game.Create(donburiecs.LayerDefault, components.Transform, components.Velocity))
	components.Velocity.Get(entry).X = 300
	kept := components.Transform.Get(entry)
	game.Update()
	fmt.Println(kept.Position)
	// Output: {5 0}
}

func Example_adoptTheTransformBridge() {
	game := donburiecs.NewECS(donburi.NewWorld())
	engine := volley.New(game.World)
	defer engine.Close()

	bridge := systems.NewTransformBridge(engine.World)
	engine.AddSystem(volley.Input, "import", ecs.SystemFunc(bridge.Import))
	engine.AddSystem(volley.React, "export", ecs.SystemFunc(bridge.Export))

	e := engine.Spawn(ecs.NoPrefab, ecs.Has(transform.Transform), ecs.Has(components.Transform), ecs.Has(components.Rotation),
		components.Moving(geom.Vec2{Y: 30}),
		ecs.With(components.Facing, components.FaceVelocity()))
	pose := ecs.Get(engine.World, e, transform.Transform)
	pose.LocalPosition.X = 7
	fmt.Println(engine.Step(1), pose.LocalPosition.X, pose.LocalPosition.Y, pose.LocalRotation)
	// Output: <nil> 7 30 90
}

func Example_adoptPacking() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()
	heat := donburi.NewComponentType[float64]()

	ecs.Pack(engine.World, heat) // The game's own components are packed on request.
	spark := engine.NewPrefab(ecs.Has(ecs.Packed), ecs.Has(components.Transform), ecs.With(heat, 900))
	sparks := engine.AppendSpawn(nil, spark, 10_000)

	*ecs.Get(engine.World, sparks[0], heat) -= 100 // Keep the entity, and get the pointer each time.

	fmt.Println(engine.Step(1), *ecs.Get(engine.World, sparks[0], heat), *ecs.Get(engine.World, sparks[1], heat))
	// Output: <nil> 800 900
}
