package geom_test

import (
	"math"
	"testing"

	"github.com/volley2d/volley/geom"
)

func TestTouchGivesTheShortestWayApart(t *testing.T) {
	for _, c := range []struct {
		name   string
		a, b   geom.Shape
		normal geom.Vec2 // Zero if they do not touch.
		depth  float64
	}{
		{"shared edge", box(0, 0, 7, 7), box(7, 0, 12, 7), vec(1, 0), 0},
		{"shared corner", box(0, 0, 7, 7), box(7, 7, 12, 12), vec(1, 0), 0},
		{"thin overlap", box(0, 0, 7, 7), box(6.999, 0, 12, 7), vec(1, 0), 0.001},
		{"thin gap", box(0, 0, 7, 7), box(7.001, 0, 12, 7), vec(0, 0), 0},
		{"one within the other", box(0, 0, 50, 50), box(20, 20, 23, 23), vec(-1, 0), 23},
		{"negative", box(-40, -40, -30, -30), box(-33, -33, -20, -20), vec(1, 0), 3},
		{"far out", box(1e9-40, 1e9-40, 1e9-30, 1e9-30), box(1e9-33, 1e9-33, 1e9-20, 1e9-20), vec(1, 0), 3},
		{"tie but for rounding", box(0, 0, 0.1+0.2, 0.3), box(0.2, 0.2, 1, 1), vec(1, 0), 0.1},
		{"from above", box(0, 0, 7, 7), box(1, 5, 6, 12), vec(0, 1), 2},
		{"discs", geom.Disc(vec(0, 0), 4), geom.Disc(vec(3, 4), 2), vec(0.6, 0.8), 1},
		{"disc on a corner", box(0, 0, 7, 7), geom.Disc(vec(10, 11), 5), vec(0.6, 0.8), 0},
		{"disc off a corner", box(0, 0, 7, 7), geom.Disc(vec(11, 11), 5), vec(0, 0), 0},
		{"disc within a box", box(0, 0, 7, 7), geom.Disc(vec(3, 1), 0.5), vec(0, -1), 1.5},
	} {
		normal, depth, ok := c.a.Touch(c.b)
		same(t, c.name+": ok", ok, c.normal != geom.Vec2{})
		nearVec(t, c.name+": normal", normal, c.normal, exact)
		near(t, c.name+": depth", depth, c.depth, exact)

		back, backDepth, backOK := c.b.Touch(c.a)
		same(t, c.name+": the other way round", back == normal.Scale(-1) && backDepth == depth && backOK == ok, true)
	}
}

func TestCopiesOfAShapePartAlongX(t *testing.T) {
	for _, shape := range []geom.Shape{box(0, 0, 10, 10), geom.Disc(vec(5, 5), 5), {}, {Round: true}} {
		normal, depth, _ := shape.Touch(shape)
		same(t, "normal", normal, vec(1, 0))
		same(t, "depth", depth, shape.Bounds.Size().X)
	}
}

func TestXWinsATieWithinTheSlackAtAnyScale(t *testing.T) {
	d := newDice()
	for _, scale := range scales {
		for range 500 {
			a := geom.RectFromCenter(d.vec(scale), vec(1, 1).Scale(d.between(1, 1+scale)))
			normal, _, _ := geom.Box(a).Touch(geom.Box(a.Translate(vec(0.3, 0.3))))
			same(t, "normal", normal, vec(1, 0))
		}
	}
}

func TestTouchAgreesWithTheDistanceField(t *testing.T) {
	eachPair(func(_ dice, a, b geom.Shape, _, blur float64) {
		want := separation(a, b)
		normal, depth, ok := a.Touch(b)
		if math.Abs(want) > blur {
			same(t, "touching", ok, want < 0)
		}
		if ok {
			near(t, "depth", depth, -want, blur)
			near(t, "length of the normal", normal.Length(), 1, 1e-12)
			near(t, "gap once parted", separation(a, b.Translate(normal.Scale(depth))), 0, blur)
		}
	})
}

func TestDistanceAgreesWithTheDistanceField(t *testing.T) {
	eachPair(func(_ dice, a, b geom.Shape, _, blur float64) {
		point := b.Bounds.Center()
		near(t, "distance", a.Distance(point), max(separation(a, dot(point)), 0), blur)
	})
}

// eachSeam calls visit with tiles that are neighbours along one axis, where
// rounding leaves gaps and overlaps.
func eachSeam(visit func(tile, next geom.Rect, axis geom.Vec2)) {
	for _, size := range []float64{0.1, 0.3, 1.7} {
		for _, origin := range []float64{0, -50 * size, 1e3, -1e6, 1e9} {
			for _, axis := range []geom.Vec2{{X: 1}, {Y: 1}} {
				tile := func(i int) geom.Rect {
					return geom.RectFromCenter(axis.Scale(origin+float64(i)*size), vec(size, size))
				}
				for i := range 100 {
					visit(tile(i), tile(i+1), axis)
				}
			}
		}
	}
}

func TestNeighbouringTilesTouchWithDepthZero(t *testing.T) {
	eachSeam(func(tile, next geom.Rect, axis geom.Vec2) {
		for _, round := range []bool{false, true} {
			normal, depth, _ := geom.Shape{Bounds: tile, Round: round}.Touch(geom.Shape{Bounds: next, Round: round})
			same(t, "normal", normal, axis)
			same(t, "depth", depth, 0)
		}
	})
}

func BenchmarkTouchBoxes(b *testing.B) {
	d := newDice()
	// Too many pairs for the branch predictor to learn.
	shapes := make([]geom.Shape, 1<<16)
	for i := range shapes {
		shapes[i] = geom.Box(geom.RectFromCenter(d.vec(4), vec(d.between(8, 16), d.between(8, 16))))
	}
	for i := 0; b.Loop(); i = (i + 2) & (len(shapes) - 1) {
		shapes[i].Touch(shapes[i+1])
	}
}
