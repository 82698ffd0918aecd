package main

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
)

const (
	playerRadius = 16
	coinRadius   = 8
	walkingSpeed = 240 // Pixels per second.
)

type playerData struct{ score int }

type coinData struct{ value int }

var (
	player = donburi.NewComponentType[playerData]()
	coin   = donburi.NewComponentType[coinData](coinData{value: 10})
)

var arrows = map[ebiten.Key]math.Vec2{
	ebiten.KeyLeft: {X: -1}, ebiten.KeyRight: {X: 1}, ebiten.KeyUp: {Y: -1}, ebiten.KeyDown: {Y: 1},
}

func create(game *ecs.ECS, layer ecs.LayerID, kind donburi.IComponentType, place math.Vec2) *donburi.Entry {
	entry := game.World.Entry(game.Create(layer, kind, transform.Transform))
	transform.SetWorldPosition(entry, place)
	return entry
}

func walk(game *ecs.ECS) {
	var way math.Vec2
	for key, arrow := range arrows {
		if ebiten.IsKeyPressed(key) {
			way = way.Add(arrow)
		}
	}
	pose := transform.Transform.Get(player.MustFirst(game.World))
	pose.LocalPosition = pose.LocalPosition.Add(way.Normalized().MulScalar(walkingSpeed * tick))
}

func drawCoins(game *ecs.ECS, screen *ebiten.Image) {
	for entry := range coin.Iter(game.World) {
		drawDisc(screen, entry, coinRadius, color.RGBA{0xfd, 0xe0, 0x47, 0xff})
	}
}

func drawPlayer(game *ecs.ECS, screen *ebiten.Image) {
	entry := player.MustFirst(game.World)
	drawDisc(screen, entry, playerRadius, color.RGBA{0x7d, 0xd3, 0xfc, 0xff})
	ebitenutil.DebugPrint(screen, fmt.Sprint("Arrow keys move. Score: ", player.Get(entry).score))
}

func drawDisc(screen *ebiten.Image, entry *donburi.Entry, radius float32, fill color.Color) {
	at := transform.WorldPosition(entry)
	vector.FillCircle(screen, float32(at.X), float32(at.Y), radius, fill, true)
}
