package render_test

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/render"
)

func vec(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func wantNear(t *testing.T, what string, got, want geom.Vec2) {
	t.Helper()
	if !got.Within(1e-9, want) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func randomCamera(r *rand.Rand) render.Camera {
	c := render.Camera{
		Center:   vec(r.Float64()*2000-1000, r.Float64()*2000-1000),
		Zoom:     0.25 + 4*r.Float64(),
		Rotation: geom.Deg(720*r.Float64() - 360),
		Size:     vec(100+500*r.Float64(), 100+500*r.Float64()),
	}
	c.SetScreen(image.Rect(0, 0, 200+r.IntN(2000), 200+r.IntN(2000)).Add(image.Pt(r.IntN(100), r.IntN(100))))
	return c
}

func TestThePointUnderAStillCursorMovesWithTheCamera(t *testing.T) {
	c := render.Camera{Size: vec(640, 360), Zoom: 2, Center: vec(1000, 500)}
	wantNear(t, "before", c.ToWorld(vec(400, 130)), vec(1040, 475))
	c.Center.X += 30
	wantNear(t, "after", c.ToWorld(vec(400, 130)), vec(1070, 475))
}

func TestFollowStopsAtEveryEdgeOfTheBounds(t *testing.T) {
	for target, want := range map[geom.Vec2]geom.Vec2{
		vec(0, 0):       vec(160, 90),
		vec(2000, 0):    vec(1840, 90),
		vec(-50, 5000):  vec(160, 910),
		vec(2000, 1000): vec(1840, 910),
		vec(700, 300):   vec(700, 300),
	} {
		c := render.Camera{Size: vec(640, 360), Zoom: 2, Center: vec(1000, 500), Bounds: geom.Rect{Max: vec(2000, 1000)}}
		c.Follow(target, 0, 1.0/60)
		wantNear(t, "centre", c.Center, want)
	}
}

func TestFollowIsTheSameAtAnyStepRate(t *testing.T) {
	for _, rate := range []int{1, 30, 60, 144} {
		var c render.Camera
		for range rate {
			c.Follow(vec(100, 0), 0.5, 1/float64(rate))
		}
		wantNear(t, "centre after 1 s", c.Center, vec(100*(1-math.Exp(-2)), 0))
	}
}

func TestFollowIgnoresATargetThatIsNotFinite(t *testing.T) {
	c := render.Camera{Center: vec(3, 4)}
	c.Follow(vec(math.NaN(), 0), 0.5, 1)
	wantNear(t, "centre", c.Center, vec(3, 4))
}

func TestBoundsHoldARotatedViewWithoutFollow(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		c := randomCamera(r)
		c.Bounds = geom.Rect{Max: vec(4000, 4000)}
		if v, b := c.Visible(), c.Bounds.Grow(vec(1e-9, 1e-9)); !b.Contains(v.Min) || !b.Contains(v.Max) {
			t.Fatalf("%+v shows %v", c, v)
		}
	}
}

func TestAViewLargerThanItsBoundsIsCentredOnThem(t *testing.T) {
	c := render.Camera{Size: vec(640, 360), Center: vec(-90, 700), Bounds: geom.Rect{Max: vec(100, 1000)}}
	wantNear(t, "centre", c.Visible().Center(), vec(50, 700))
}

func TestLetterboxShowsTheSameWorldOnAnyScreen(t *testing.T) {
	for screen, want := range map[image.Rectangle]image.Rectangle{
		image.Rect(0, 0, 1280, 720):    image.Rect(160, 0, 1120, 720),
		image.Rect(0, 0, 2560, 1440):   image.Rect(320, 0, 2240, 1440),
		image.Rect(0, 0, 320, 1000):    image.Rect(0, 380, 320, 620),
		image.Rect(640, 0, 1280, 1000): image.Rect(640, 260, 1280, 740),
	} {
		c := render.Camera{Size: vec(640, 480), Center: vec(320, 240)}
		c.SetScreen(screen)
		if got := c.Viewport(); got != want {
			t.Errorf("viewport on %v = %v, want %v", screen, got, want)
		}
		wantNear(t, "top left", c.ToWorld(vec(float64(want.Min.X), float64(want.Min.Y))), vec(0, 0))
		wantNear(t, "bottom right", c.Visible().Max, vec(640, 480))
	}
}

func TestTheZeroCameraCentresTheOriginAtOneUnitPerPixel(t *testing.T) {
	var c render.Camera
	c.SetScreen(image.Rect(0, 0, 800, 600))
	wantNear(t, "pixel", c.ToScreen(vec(10, -20)), vec(410, 280))
}

func TestTurningTheCameraTurnsTheWorldTheOtherWay(t *testing.T) {
	c := render.Camera{Size: vec(200, 100), Rotation: geom.Deg(90)}
	wantNear(t, "pixel", c.ToScreen(vec(0, 30)), vec(130, 50))
	wantNear(t, "visible size", c.Visible().Size(), vec(100, 200))
}

func TestEveryConversionAgrees(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for range 500 {
		c, pixel := randomCamera(r), vec(500*r.Float64(), 500*r.Float64())
		point := c.ToWorld(pixel)
		wantNear(t, "round trip", c.ToScreen(point), pixel)
		m := c.GeoM()
		if got := vec(m.Apply(point.X, point.Y)); !got.Within(1e-6, pixel) {
			t.Fatalf("GeoM gives %v, want %v", got, pixel)
		}

		c.ZoomAt(pixel, 0.5+r.Float64())
		wantNear(t, "point under the zoom", c.ToWorld(pixel), point)
		c.Pan(vec(17, -4))
		wantNear(t, "dragged point", c.ToWorld(pixel.Add(vec(17, -4))), point)
	}
}

func TestAnImpossibleCameraPanicsWithTheRule(t *testing.T) {
	for name, use := range map[string]func(*render.Camera){
		"Zoom":   func(c *render.Camera) { c.Zoom = math.NaN(); c.Visible() },
		"Size":   func(c *render.Camera) { c.Size.X = 640; c.Visible() },
		"Bounds": func(c *render.Camera) { c.Bounds.Min.X = 1; c.Visible() },
		"lag":    func(c *render.Camera) { c.Follow(vec(1, 1), -1, 1) },
		"factor": func(c *render.Camera) { c.ZoomAt(vec(1, 1), 0) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if message, _ := recover().(string); !strings.HasPrefix(message, "render: ") || !strings.Contains(message, name) {
					t.Errorf("panic = %q", message)
				}
			}()
			use(new(render.Camera))
		})
	}
}
