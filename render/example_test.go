package render_test

import (
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/render"
	"github.com/volley2d/volley/systems"
)

func Example() {
	sheet, screen := ebiten.NewImage(64, 64), ebiten.NewImage(1280, 720)

	engine := volley.New(donburi.NewWorld())
	defer engine.Close()
	view := render.New(engine.World)

	engine.Spawn(ecs.NoPrefab, ecs.Has(components.Transform), ecs.Has(components.Rotation),
		ecs.With(render.Sprite, render.SpriteData{
			Image:   sheet.SubImage(image.Rect(0, 0, 16, 16)).(*ebiten.Image),
			Forward: geom.Up,
			Tint:    render.Tint(color.RGBA{0xff, 0x80, 0x80, 0xff}),
		}))

	view.Draw(screen) // In the game's Draw.

	fmt.Println(view.Drawn())
	// Output: 1
}

func ExampleCamera() {
	view, player := new(render.Camera), geom.Vec2{}

	view.Size = geom.Vec2{X: 640, Y: 360}
	view.Zoom = 2
	view.Bounds = geom.Rect{Max: geom.Vec2{X: 2000, Y: 1000}}

	view.Follow(player, 0.15, 1.0/60) // In the game's Update.

	fmt.Println(view.Visible())
	// Output: {{0 0} {320 180}}
}

func ExampleRenderer_DrawInterpolated() {
	screen := ebiten.NewImage(1280, 720)

	engine := volley.New(donburi.NewWorld(), volley.Interpolate())
	defer engine.Close()
	view := render.New(engine.World)

	stepped := time.Now() // In the game's Update, after Step.

	alpha := time.Since(stepped).Seconds() * float64(ebiten.TPS()) // In the game's Draw.
	view.DrawInterpolated(screen, engine, alpha)
}

func ExampleOverlay() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()
	view, screen := render.New(engine.World), ebiten.NewImage(1280, 720)
	from, to := geom.Vec2{}, geom.Vec2{X: 100}

	overlay := render.NewOverlay(engine.World, &view.Camera) // Once.

	view.Draw(screen)
	overlay.Colliders()
	overlay.Contacts(engine.Contacts())
	overlay.Hits(engine.Hits())
	hit, ok := engine.Ray(from, to, systems.Filter{})
	overlay.Ray(from, to, hit, ok)
	overlay.Draw(screen)
}
