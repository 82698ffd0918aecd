package doctest

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

func Example_firstGame() {
	world := donburi.NewWorld()
	engine := volley.New(world)
	defer engine.Close()

	const rocks spatial.Layer = 1 << 1
	health := donburi.NewComponentType[int]()

	rock := engine.NewPrefab(
		components.Moving(geom.Vec2{X: -20}),
		ecs.With(components.Circle, components.CircleData{Radius: 16}),
		ecs.With(components.Layers, components.LayersData{Is: rocks}),
		ecs.With(health, 3),
	)
	target := engine.Spawn(rock,
		components.At(geom.Vec2{X: 300, Y: 40}))

	bullet := engine.NewPrefab(
		ecs.With(components.AABB, components.AABBData{Size: geom.Vec2{X: 2, Y: 2}}),
		ecs.With(components.Layers, components.LayersData{Hits: rocks}),
	)
	ship := engine.Spawn(ecs.NoPrefab,
		ecs.Has(components.Transform), ecs.Has(components.Rotation), ecs.Has(components.Trigger),
		ecs.With(components.Facing, components.FaceEntity(target)),
		ecs.With(components.Weapon, components.WeaponData{Prefab: bullet, Speed: 600, Interval: 0.25}),
	)

	engine.AddSystem(volley.Input, "trigger", ecs.SystemFunc(func(float64) error {
		ecs.Get(engine.World, ship, components.Trigger).Held = engine.Alive(target)
		return nil
	}))
	engine.AddSystem(volley.React, "damage", ecs.SystemFunc(func(float64) error {
		for hit := range engine.Hits() {
			left := ecs.Get(engine.World, hit.Target, health)
			*left--
			fmt.Println("hit, health", *left)
			if *left == 0 {
				engine.Despawn(hit.Target)
			}
		}
		return nil
	}))

	for range 120 {
		if err := engine.Step(1.0 / 60); err != nil {
			panic(err)
		}
	}
	fmt.Println("rock alive:", engine.Alive(target))
	// Output:
	// hit, health 2
	// hit, health 1
	// hit, health 0
	// rock alive: false
}

func Example_ownQuery() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	fuel := donburi.NewComponentType[float64]()
	engine.AppendSpawn(nil, engine.NewPrefab(ecs.With(fuel, 0.5)), 1000)

	burning := ecs.NewQuery(engine.World)
	tank := ecs.NewField(burning, fuel)
	engine.AddSystem(volley.React, "burn", ecs.SystemFunc(func(dt float64) error {
		for row := range burning.Rows() {
			if *tank.At(row) -= dt; *tank.At(row) <= 0 {
				engine.Despawn(row.Entity)
			}
		}
		return nil
	}))

	if err := engine.Step(1); err != nil {
		panic(err)
	}
	fmt.Println(burning.Count())
	// Output: 0
}

func Example_clock() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	clock := volley.Clock{Rate: 20}
	elapsed := 125 * time.Millisecond // in a real loop, the time since the last frame
	for dt := range clock.Steps(elapsed) {
		if err := engine.Step(dt); err != nil {
			panic(err)
		}
		fmt.Println("stepped", dt)
	}
	fmt.Println("into the next step:", clock.Alpha())
	// Output:
	// stepped 0.05
	// stepped 0.05
	// into the next step: 0.5
}
