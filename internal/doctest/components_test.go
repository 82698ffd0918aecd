package doctest

import (
	"errors"
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
)

func Example_stepErrors() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()
	engine.Spawn(ecs.NoPrefab, ecs.With(components.Lifetime, components.LifetimeData{Remaining: math.NaN()}))

	var bad *ecs.EntityError
	if err := engine.Step(1.0 / 60); errors.As(err, &bad) {
		fmt.Println(bad) // All other entities have stepped.
		engine.Despawn(bad.Entity)
	}
	// Output: volley: entity 1 (version 0): its lifetime is NaN
}
