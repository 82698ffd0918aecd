package doctest

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

func Example_embedding() {
	world := donburi.NewWorld() // The game's own, plain world.
	engine := volley.New(world)
	defer engine.Close()

	for _, x := range []float64{0, 100} {
		e := world.Entry(world.Create(components.Transform, components.Velocity, components.AABB))
		components.Transform.Get(e).Position.X = x
		components.Velocity.Get(e).X = 300 - 6*x // Toward each other, in units per second.
		components.AABB.Get(e).Size = geom.Vec2{X: 16, Y: 16}
	}
	for range 9 {
		if err := engine.Step(1.0 / 60); err != nil {
			panic(err)
		}
		for c := range engine.Contacts() {
			fmt.Println(c.A.Id(), "touches", c.B.Id(), c.Normal, c.Depth) // 1 touches 2 {1 0} 6
		}
	}
	// Output: 1 touches 2 {1 0} 6
}

func Example_desync() {
	health := donburi.NewComponentType[int]()
	play := func(points int) uint64 {
		engine := volley.New(donburi.NewWorld())
		defer engine.Close()
		engine.Spawn(ecs.NoPrefab, ecs.Has(components.Transform), ecs.With(health, points))
		hash := engine.Hash(health) // The engine's components, and the game's own health.
		return hash
	}
	first, same, other := play(3), play(3), play(2)
	fmt.Println(first == same, first == other)
	// Output: true false
}
