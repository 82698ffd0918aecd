package main

import (
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/volley2d/volley/cmd/sandbox/internal/art"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scene"
	"github.com/volley2d/volley/render"
)

// staging is how a scene is shown.
type staging struct {
	controls []control
	backdrop *art.Backdrop
	scored   bool
	endless  bool // The view fills the window and pans without bounds.
	follow   bool // The camera follows the player.
}

type control struct{ keys, action string }

var stagings = map[string]staging{
	"swarm": {backdrop: art.Void, endless: true, controls: []control{{"Mouse", "aim every ship"}}},
	"platformer": {backdrop: art.Dusk, scored: true, follow: true, controls: []control{
		{"A D", "run"}, {"W / Space", "jump"}, {"S", "drop through"},
	}},
	"asteroids": {backdrop: art.Stars, scored: true, controls: []control{{"A D", "turn"}, {"W", "thrust"}, {"Space", "fire"}}},
	"tank":      {backdrop: art.Grid, scored: true, controls: []control{{"Mouse", "aim"}, {"Click", "drive there"}, {"Space", "fire"}}},
	"artillery": {backdrop: art.Dusk, scored: true, controls: []control{{"Mouse", "angle and power"}, {"Click / Space", "fire"}}},
}

const (
	maxViewHeight = 3100 // World units. A larger swarm starts cropped, so that its ships can be seen.
	minZoom       = 1.0 / 32
	maxZoom       = 64
	zoomPerNotch  = 1.2
	followLag     = 0.15 // Seconds.
	smoothing     = 0.05 // The weight of the newest sample in the panel's averages.
)

// stage is a scene with all that it takes to show it.
type stage struct {
	*scene.Scene
	staging
	name    string
	view    *render.Renderer
	overlay *render.Overlay
	sheet   *art.Sheet
	embers  *art.Embers

	mouse   geom.Vec2 // Pixels, as of the last frame.
	roaming bool      // The user has panned away from the player.
	systems profile
	drawMS  float64
}

func newStage(name string, config scene.Config, sheet *art.Sheet) (*stage, error) {
	config.Dress = sheet.Dress
	running, err := scene.New(name, config)
	if err != nil {
		return nil, err
	}
	s := &stage{Scene: running, staging: stagings[name], name: name, sheet: sheet}
	s.view = render.New(s.Engine.World)
	s.view.Filter = ebiten.FilterLinear
	s.overlay = render.NewOverlay(s.Engine.World, &s.view.Camera)
	s.embers = art.NewEmbers(s.Engine.World)
	s.resetCamera()
	return s, nil
}

func (s *stage) resetCamera() {
	s.roaming = false
	s.view.Center = s.Area.Center()
	if s.endless {
		s.view.Zoom = 720 / min(s.Area.Size().Y+200, maxViewHeight)
		return
	}
	s.view.Size, s.view.Bounds, s.view.Zoom = geom.Vec2{X: 1280, Y: 720}, s.Area, 1
	s.track(0)
}

// track moves a following camera toward the player.
func (s *stage) track(lag float64) {
	if s.follow && !s.roaming {
		s.view.Follow(ecs.Get(s.Engine.World, s.Player, components.Transform).Position, lag, scene.DT)
	}
}

// steerCamera pans with the right or middle button and zooms with the wheel.
func (s *stage) steerCamera() {
	x, y := ebiten.CursorPositionF()
	mouse := geom.Vec2{X: x, Y: y}
	if dragging(ebiten.MouseButtonRight) || dragging(ebiten.MouseButtonMiddle) {
		s.view.Pan(mouse.Sub(s.mouse))
		s.roaming = true
	}
	s.mouse = mouse
	if _, notches := ebiten.Wheel(); notches != 0 {
		// A browser reports pixels, a hundred or so to the notch.
		zoom := s.view.Zoom * math.Pow(zoomPerNotch, min(max(notches, -4), 4))
		s.view.ZoomAt(mouse, min(max(zoom, minZoom), maxZoom)/s.view.Zoom)
	}
}

func dragging(button ebiten.MouseButton) bool {
	return ebiten.IsMouseButtonPressed(button) && !inpututil.IsMouseButtonJustPressed(button)
}

func (s *stage) step(in scene.Input) error {
	if err := s.Step(in); err != nil {
		return fmt.Errorf("%s, step %d: %w", s.name, s.Ticks, err)
	}
	s.systems.blend(s.Engine.Timings(), max(smoothing, 1/float64(s.Ticks)))
	s.track(followLag)
	return nil
}

func (s *stage) draw(screen *ebiten.Image, debug bool) {
	start := time.Now()
	screen.Fill(color.Black)
	s.drawSky(screen)
	s.embers.Fade()
	s.view.Draw(screen)
	s.drawPreview(screen)
	if debug {
		s.overlay.Colliders()
		s.overlay.Contacts(s.Engine.Contacts())
		s.overlay.Hits(s.Engine.Hits())
		for _, ray := range s.Rays {
			s.overlay.Ray(ray.From, ray.To, ray.Hit, ray.Blocked)
		}
		s.overlay.Draw(screen)
	}
	blend(&s.drawMS, time.Since(start), max(smoothing, 1/float64(s.Ticks+1)))
}

// drawPreview dots the path of the next shot, and marks where it will land.
func (s *stage) drawPreview(screen *ebiten.Image) {
	for i, point := range s.Preview {
		if i == len(s.Preview)-1 {
			s.sheet.Stamp(screen, &s.view.Camera, scene.Beacon, 26, point)
		} else if i%3 == 2 {
			s.sheet.Stamp(screen, &s.view.Camera, scene.Spark, 11, point)
		}
	}
}

// drawSky stretches the backdrop over the viewport.
func (s *stage) drawSky(screen *ebiten.Image) {
	sky := s.backdrop.Image()
	viewport, size := s.view.Viewport(), sky.Bounds().Size()
	var op ebiten.DrawImageOptions
	op.GeoM.Scale(float64(viewport.Dx())/float64(size.X), float64(viewport.Dy())/float64(size.Y))
	op.GeoM.Translate(float64(viewport.Min.X), float64(viewport.Min.Y))
	op.Filter = ebiten.FilterLinear
	screen.DrawImage(sky, &op)
}
