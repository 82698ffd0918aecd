package geom_test

import (
	"math"
	"testing"

	"github.com/volley2d/volley/geom"
)

func TestRectFromCornerOrCenter(t *testing.T) {
	r := rect(10, 20, 14, 26)
	same(t, "from its corner", geom.RectFromCorner(vec(10, 20), vec(4, 6)), r)
	same(t, "from its centre", geom.RectFromCenter(vec(12, 23), vec(4, 6)), r)
	same(t, "centre", r.Center(), vec(12, 23))
	same(t, "size", r.Size(), vec(4, 6))
	same(t, "union", r.Union(rect(-1, 22, 0, 30)), rect(-1, 20, 14, 30))
}

func TestRectIncludesItsEdgesAndNoMore(t *testing.T) {
	r := rect(-1, -1, 1, 1)
	for _, edge := range []geom.Vec2{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: -1}} {
		outside := edge.Scale(math.Nextafter(1, 2))
		same(t, "contains its edge", r.Contains(edge), true)
		same(t, "contains a point an ulp outside", r.Contains(outside), false)
		same(t, "that point clamped", r.Clamp(outside), edge)
		same(t, "overlaps its neighbour", r.Overlaps(r.Translate(edge.Scale(2))), true)
	}
}

func TestValidRefusesNegativeAndNonFiniteRects(t *testing.T) {
	same(t, "a point is valid", rect(3, 3, 3, 3).Valid(), true)
	for _, r := range []geom.Rect{
		rect(1, 0, 0, 1), rect(0, 1, 1, 0), rect(math.NaN(), 0, 1, 1), rect(0, 0, 1, math.Inf(1)), rect(-1e308, 0, 1e308, 1),
	} {
		same(t, "valid", r.Valid(), false)
	}
}

func TestSlackGoesByTheLargestCoordinateOfEachAxis(t *testing.T) {
	same(t, "slack", rect(-1e9, 2, 5, 3).Slack(), vec(1e9+256, 3+256).Scale(0x1p-51))
}
