// Game prints how far an entity flies in two seconds at 300 units a second.
package main

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
)

func main() {
	world := donburi.NewWorld()
	engine := volley.New(world)
	defer engine.Close()

	e := world.Entry(world.Create(components.Transform, components.Velocity))
	components.Velocity.Get(e).X = 300
	if err := engine.Step(2); err != nil {
		log.Fatal(err)
	}
	fmt.Println(components.Transform.Get(e).Position.X)
}
