//go:build window

package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/windowtest"
	"github.com/volley2d/volley/render"
	"github.com/volley2d/volley/systems"
)

// stage is an engine whose whole coordinates are the centres of the screen's pixels.
type stage struct {
	*volley.Engine
	t       *testing.T
	view    *render.Renderer
	overlay *render.Overlay
}

func newStage(t *testing.T) stage {
	engine := volley.New(donburi.NewWorld(), volley.Interpolate())
	t.Cleanup(engine.Close)
	view := render.New(engine.World)
	view.Center = vec(side/2-0.5, side/2-0.5)
	view.SetScreen(image.Rect(0, 0, side, side))
	return stage{engine, t, view, render.NewOverlay(engine.World, &view.Camera)}
}

func (s stage) step() {
	if err := s.Step(1); err != nil {
		s.t.Fatal(err)
	}
}

func (s stage) wantInk(p *image.RGBA, inked bool, points ...image.Point) {
	s.t.Helper()
	for _, point := range points {
		if got := p.RGBAAt(point.X, point.Y); (got != blank) != inked {
			s.t.Errorf("pixel %v = %v, want ink: %v", point, got, inked)
		}
	}
}

func box(size, offset geom.Vec2) ecs.Value {
	return ecs.With(components.AABB, components.AABBData{Size: size, Offset: offset})
}

func circle(radius float64) ecs.Value {
	return ecs.With(components.Circle, components.CircleData{Radius: radius})
}

func TestCollidersAreOutlinedUntilTheQueueIsDrawn(t *testing.T) {
	s := newStage(t)
	s.Spawn(ecs.NoPrefab, components.At(vec(15, 20)), box(vec(20, 10), vec(5, 0)))
	s.Spawn(ecs.NoPrefab, components.At(vec(60, 60)), circle(20))
	s.Despawn(s.Spawn(ecs.NoPrefab, components.At(vec(20, 80)), box(vec(10, 10), vec(0, 0))))
	s.overlay.Colliders()
	p := picture(s.overlay.Draw)
	s.wantInk(p, true, image.Pt(10, 15), image.Pt(30, 25), image.Pt(20, 15), image.Pt(10, 20), image.Pt(80, 60), image.Pt(60, 40))
	s.wantInk(p, false, image.Pt(9, 20), image.Pt(11, 20), image.Pt(60, 60), image.Pt(80, 80), image.Pt(15, 80))
	s.wantInk(picture(s.overlay.Draw), false, image.Pt(10, 15))
}

func TestContactsHitsAndRaysAreMarkedWithTheirNormals(t *testing.T) {
	s := newStage(t)
	s.Spawn(ecs.NoPrefab, components.At(vec(12, 10)), box(vec(20, 10), vec(0, 0)))
	s.Spawn(ecs.NoPrefab, components.At(vec(28, 10)), box(vec(20, 10), vec(0, 0)))
	s.Spawn(ecs.NoPrefab, components.At(vec(70, 12)), circle(10))
	s.Spawn(ecs.NoPrefab, components.At(vec(70, 28)), circle(10))
	s.Spawn(ecs.NoPrefab, components.At(vec(65, 70)), box(vec(10, 40), vec(0, 0)))
	s.Spawn(ecs.NoPrefab, components.At(vec(0, 60)), circle(1), components.Moving(vec(90, 0)), ecs.Has(components.Projectile))
	s.step()
	s.overlay.Contacts(s.Contacts())
	s.overlay.Hits(s.Hits())
	hit, ok := s.Ray(vec(5, 80), vec(95, 80), systems.Filter{})
	s.overlay.Ray(vec(5, 80), vec(95, 80), hit, ok)

	p := picture(s.overlay.Draw)
	s.wantInk(p, true, image.Pt(20, 10), image.Pt(31, 10), image.Pt(70, 20), image.Pt(70, 31), // Contacts.
		image.Pt(60, 60), image.Pt(49, 60), image.Pt(10, 80), image.Pt(61, 81)) // The hit and the ray.
	s.wantInk(p, false, image.Pt(15, 10), image.Pt(70, 15), image.Pt(65, 60), image.Pt(65, 80))
}

func TestALineFromFarAwayStaysStraight(t *testing.T) {
	s := newStage(t)
	s.overlay.Line(vec(-1e9, -1e9+10), vec(1e9, 1e9+10), red)
	s.overlay.Line(vec(math.NaN(), 0), vec(50, 5), red)
	s.overlay.Shape(geom.Disc(vec(50, 5), math.Inf(1)), red)
	p := picture(s.overlay.Draw)
	wantPixel(t, p, 5, 15, red)
	wantPixel(t, p, 80, 90, red)
	s.wantInk(p, false, image.Pt(5, 13), image.Pt(80, 92), image.Pt(50, 5))
}

func TestInterpolationSmearsNeitherTeleportsNorSpawns(t *testing.T) {
	s := newStage(t)
	dot := func(c color.Color) ecs.Value { return sprite(render.SpriteData{Image: swatch(3, 3, c)}) }
	s.Spawn(ecs.NoPrefab, dot(red), components.At(vec(10, 10)), components.Moving(vec(40, 0)))
	teleported := s.Spawn(ecs.NoPrefab, dot(green), components.At(vec(70, 50)), components.Moving(vec(1, 0)))
	s.step()
	ecs.Get(s.World, teleported, components.Transform).Position = vec(20, 50)
	s.Spawn(ecs.NoPrefab, dot(blue), components.At(vec(40, 80)), components.Moving(vec(40, 0)))

	p := picture(func(screen *ebiten.Image) { s.view.DrawInterpolated(screen, s, 0.25) })
	wantPixel(t, p, 20, 10, red)
	wantPixel(t, p, 20, 50, green)
	wantPixel(t, p, 40, 80, blue)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	s := newStage(t)
	s.view.Size = vec(side, side)
	art := sprite(render.SpriteData{Image: quartered(4, 4)})
	for i := range 50 {
		s.Spawn(ecs.NoPrefab, art, components.At(vec(float64(2*i), 40)), heading(1), circle(2))
	}
	s.step()
	// Ebitengine recycles its commands only between frames, and the runs share
	// one. So each part is counted apart, where its calls merge into one command.
	for name, draw := range map[string]func(*ebiten.Image){
		"sprites":      s.view.Draw,
		"interpolated": func(screen *ebiten.Image) { s.view.DrawInterpolated(screen, s.Engine, 0.5) },
		"overlay": func(screen *ebiten.Image) {
			s.overlay.Colliders()
			s.overlay.Contacts(s.Contacts())
			s.overlay.Hits(s.Hits())
			s.overlay.Draw(screen)
		},
	} {
		windowtest.Frame(func(screen *ebiten.Image) {
			if allocations := testing.AllocsPerRun(100, func() { draw(screen) }); allocations > 0 {
				t.Errorf("%s: %v allocations a frame", name, allocations)
			}
		})
	}
}
