// Ship aims at the mouse, and shoots rocks while the left button is down.
package main

import (
	"log"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/render"
)

type game struct {
	*render.Renderer // Draw, Layout and the camera.
	engine           *volley.Engine
	ship             donburi.Entity
}

func (g *game) Update() error {
	*ecs.Get(g.engine.World, g.ship, c.Facing) = c.FacePoint(g.Cursor())
	ecs.Get(g.engine.World, g.ship, c.Trigger).Held = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	for hit := range g.engine.Hits() {
		g.engine.Despawn(hit.Target)
	}
	return g.engine.Step(1.0 / 60)
}

func main() {
	engine := volley.New(donburi.NewWorld())
	g := &game{Renderer: render.New(engine.World), engine: engine}
	g.Size, g.Background, g.Filter = geom.Vec2{X: 640, Y: 480}, night, ebiten.FilterLinear

	shot := engine.NewPrefab(ecs.With(render.Sprite, shotArt), ecs.With(c.Circle, c.CircleData{Radius: 2}))
	g.ship = engine.Spawn(ecs.NoPrefab, ecs.With(render.Sprite, shipArt),
		ecs.Has(c.Transform), ecs.Has(c.Rotation), ecs.Has(c.Facing), ecs.Has(c.Trigger),
		ecs.With(c.Weapon, c.WeaponData{Prefab: shot, Muzzle: geom.Vec2{X: 16}, Speed: 500, Interval: 0.1}))
	for range 24 {
		way := geom.Deg(360 * rand.Float64())
		engine.Spawn(ecs.NoPrefab, ecs.With(render.Sprite, rockArt), ecs.With(c.Circle, c.CircleData{Radius: 18}),
			c.At(geom.Polar(100+140*rand.Float64(), way)),
			c.Moving(geom.Polar(40, way+geom.Deg(90))),
			ecs.With(c.Bounds, c.BoundsData{Area: g.Visible(), Edge: c.EdgeBounce}))
	}

	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
