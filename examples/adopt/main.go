// Adopt is a plain Donburi game, with its own scheduler, layers, components and
// drawing, that takes only collision from Volley. The arrow keys move the player,
// who collects coins. All that it gained to do so is in collision.go.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/math"
)

const (
	width, height = 640, 480
	tick          = 1.0 / 60 // Seconds.
)

const (
	layerCoins ecs.LayerID = iota
	layerPlayer
)

type game struct{ ecs *ecs.ECS }

func newGame() *game {
	g := &game{ecs.NewECS(donburi.NewWorld())}
	g.ecs.AddSystem(walk)
	addCollision(g.ecs)
	g.ecs.AddRenderer(layerCoins, drawCoins).AddRenderer(layerPlayer, drawPlayer)

	addCollider(create(g.ecs, layerPlayer, player, math.NewVec2(width/2, height/2)), playerRadius, isPlayer, isCoin)
	for i := range 12 {
		place := math.NewVec2(width/2, height/2).Add(math.NewVec2(160, 0).Rotate(math.ToRadians(30 * float64(i))))
		addCollider(create(g.ecs, layerCoins, coin, place), coinRadius, isCoin, 0)
	}
	return g
}

func (g *game) Update() error {
	g.ecs.Update()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) { g.ecs.Draw(screen) }

func (g *game) Layout(_, _ int) (int, int) { return width, height }

func main() {
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
