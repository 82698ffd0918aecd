package systems_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
	"github.com/volley2d/volley/systems"
)

func ExampleSpace_ContactsBetween() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	const (
		Player spatial.Layer = 1 << iota
		Coin
	)
	engine.Spawn(ecs.NoPrefab,
		ecs.Has(components.Transform),
		ecs.With(components.AABB, components.AABBData{Size: geom.Vec2{X: 12, Y: 16}}),
		ecs.With(components.Layers, components.LayersData{Is: Player, Hits: Coin}))
	engine.Spawn(ecs.NoPrefab,
		components.At(geom.Vec2{X: 9}),
		ecs.With(components.Circle, components.CircleData{Radius: 4}),
		ecs.With(components.Layers, components.LayersData{Is: Coin}))

	if err := engine.Step(1.0 / 60); err != nil {
		log.Print(err)
	}
	for c := range engine.ContactsBetween(Player, Coin) {
		fmt.Println(c.Normal, c.Depth) // {1 0} 1
		engine.Despawn(c.B)
	}
	// Output: {1 0} 1
}

func ExampleSpace_Hits() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	square := ecs.With(components.AABB, components.AABBData{Size: geom.Vec2{X: 2, Y: 2}})
	engine.Spawn(ecs.NoPrefab, square, components.At(geom.Vec2{X: 27}))
	engine.Spawn(ecs.NoPrefab, square, ecs.Has(components.Transform), ecs.Has(components.Projectile),
		components.Moving(geom.Vec2{X: 3000}))

	if err := engine.Step(1.0 / 60); err != nil {
		log.Print(err)
	}
	for hit := range engine.Hits() {
		fmt.Println(hit.Time, hit.Point, hit.Normal)
		engine.Despawn(hit.Target) // Later hits on it are skipped.
	}
	// Output: 0.5 {26 0} {-1 0}
}

func ExampleSolids() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	engine.Spawn(ecs.NoPrefab, ecs.Has(components.Solid), ecs.Has(components.Static),
		components.At(geom.Vec2{Y: 16}),
		ecs.With(components.AABB, components.AABBData{Size: geom.Vec2{X: 640, Y: 16}}))
	hero := engine.Spawn(ecs.NoPrefab, ecs.Has(components.Body), ecs.Has(components.Transform), ecs.Has(components.Velocity),
		ecs.With(components.AABB, components.AABBData{Size: geom.Vec2{X: 12, Y: 16}}),
		ecs.With(components.Acceleration, components.AccelerationData{Vec2: geom.Vec2{Y: 900}}))

	if err := engine.Step(1.0 / 60); err != nil {
		log.Print(err)
	}
	if ecs.Get(engine.World, hero, components.Body).OnFloor {
		ecs.Get(engine.World, hero, components.Velocity).Y = -300 // Jump.
	}
	fmt.Println(ecs.Get(engine.World, hero, components.Velocity).Vec2)
	// Output: {0 -300}
}

func ExampleSpace_Ray() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	eye, goal := geom.Vec2{}, geom.Vec2{X: 100}
	disc := ecs.With(components.Circle, components.CircleData{Radius: 10})
	guard := engine.Spawn(ecs.NoPrefab, disc, components.At(eye))
	engine.Spawn(ecs.NoPrefab, disc, components.At(geom.Vec2{X: 60}))
	if err := engine.Step(0); err != nil {
		log.Print(err)
	}

	if hit, ok := engine.Ray(eye, goal, systems.Filter{Except: guard}); ok {
		fmt.Println("the view ends at", hit.Point)
	}
	// Output: the view ends at {50 0}
}
