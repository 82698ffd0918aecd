package geom_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/volley2d/volley/geom"
)

const (
	exact     = 1e-9 // The tolerance for a known answer.
	sixDigits = 5e-7 // The tolerance for one written to six decimals.
)

// scales are the sizes of coordinate at which shapes are tested.
var scales = []float64{1e-3, 1, 1e3, 1e6, 1e9}

func vec(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func rect(minX, minY, maxX, maxY float64) geom.Rect {
	return geom.Rect{Min: vec(minX, minY), Max: vec(maxX, maxY)}
}

func box(minX, minY, maxX, maxY float64) geom.Shape { return geom.Box(rect(minX, minY, maxX, maxY)) }

// dot returns the shape that a ray sweeps.
func dot(p geom.Vec2) geom.Shape { return geom.Box(geom.Rect{Min: p, Max: p}) }

func near[F ~float64](t *testing.T, what string, got, want F, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got-want)) <= tolerance) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func nearVec(t *testing.T, what string, got, want geom.Vec2, tolerance float64) {
	t.Helper()
	if !(math.Abs(got.X-want.X) <= tolerance && math.Abs(got.Y-want.Y) <= tolerance) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func panics(t *testing.T, what string, call func()) {
	t.Helper()
	defer func() {
		if message, _ := recover().(string); !strings.HasPrefix(message, "geom: ") {
			t.Errorf("%s: panic %q, want one that names the rule", what, message)
		}
	}()
	call()
}

// dice draws the same values in every run.
type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(7, 11))} }

func (d dice) between(low, high float64) float64 { return low + d.Float64()*(high-low) }

func (d dice) vec(limit float64) geom.Vec2 {
	return vec(d.between(-limit, limit), d.between(-limit, limit))
}

func (d dice) angle() geom.Angle { return geom.Angle(d.between(-math.Pi, math.Pi)) }

// shape returns a box, a disc or a point within a few units of center.
func (d dice) shape(center geom.Vec2, unit float64) geom.Shape {
	center = center.Add(d.vec(2 * unit))
	switch d.IntN(5) {
	case 0:
		return dot(center)
	case 1, 2:
		return geom.Disc(center, d.between(0.1, 1.5)*unit)
	default:
		return geom.Box(geom.RectFromCenter(center, vec(d.between(0, 3), d.between(0, 3)).Scale(unit)))
	}
}

// eachPair calls visit with random pairs of shapes at every scale: as large as
// their coordinates, and far smaller. blur is well above the rounding error there.
func eachPair(visit func(d dice, a, b geom.Shape, unit, blur float64)) {
	d := newDice()
	for _, scale := range scales {
		for _, unit := range []float64{scale, min(scale/1000, 1)} {
			for range 1500 {
				center := d.vec(scale)
				visit(d, d.shape(center, unit), d.shape(center, unit), unit, (scale+256)*1e-13)
			}
		}
	}
}

// separation is the oracle for shapes: the distance between two, or minus the
// depth of their overlap. It is the signed distance field of a rounded box.
func separation(a, b geom.Shape) float64 {
	offset := b.Bounds.Center().Sub(a.Bounds.Center())
	x, y, radius := math.Abs(offset.X), math.Abs(offset.Y), 0.0
	for _, shape := range []geom.Shape{a, b} {
		if size := shape.Bounds.Size(); shape.Round {
			radius += size.X / 2
		} else {
			x, y = x-size.X/2, y-size.Y/2
		}
	}
	return math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius
}
