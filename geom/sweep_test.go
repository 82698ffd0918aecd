package geom_test

import (
	"math"
	"testing"

	"github.com/volley2d/volley/geom"
)

func TestSweepFindsTheFirstTouchInEveryDirection(t *testing.T) {
	bullet, crate, left := box(0, 0, 2, 2), box(10, 10, 20, 20), vec(-1, 0)
	for _, c := range []struct {
		name                string
		a, b                geom.Shape
		move, point, normal geom.Vec2 // The normal is zero for a miss.
		time                float64
	}{
		{"thin wall", bullet, box(31, -20, 32, 20), vec(50, 0), vec(31, 1), left, 0.58},
		{"wall out of reach", bullet, box(60, -20, 61, 20), vec(50, 0), vec(0, 0), vec(0, 0), 0},
		{"wall at the very end", bullet, box(52, -20, 53, 20), vec(50, 0), vec(52, 1), left, 1},
		{"near enemy", bullet, box(12, -5, 13, 5), vec(50, 0), vec(12, 1), left, 0.2},
		{"mover that has left", bullet, box(20, 0, 22, 2), vec(40, -40), vec(0, 0), vec(0, 0), 0},
		{"no move", bullet, crate, vec(0, 0), vec(0, 0), vec(0, 0), 0},
		{"ray", dot(vec(0, 15)), crate, vec(40, 0), vec(10, 15), left, 0.25},
		{"ray that passes", dot(vec(0, 25)), crate, vec(40, 0), vec(0, 0), vec(0, 0), 0},
		{"ray along an edge", dot(vec(0, 10)), crate, vec(40, 0), vec(10, 10), left, 0.25},
		{"ray all but along an edge", dot(vec(0, 10)), crate, vec(40, 1e-300), vec(10, 10), left, 0.25},
		{"ray at a disc", dot(vec(0, 3)), geom.Disc(vec(14, 0), 5), vec(40, 0), vec(10, 3), vec(-0.8, 0.6), 0.25},
		{"ray that grazes a disc", dot(vec(0, 5)), geom.Disc(vec(10, 0), 5), vec(40, 0), vec(10, 5), vec(0, 1), 0.25},
		{"ray at a disc of no size", dot(vec(0, 0)), geom.Disc(vec(10, 0), 0), vec(40, 0), vec(10, 0), left, 0.25},
		{"disc at a corner", geom.Disc(vec(-4, 7), 5), crate, vec(40, 0), vec(10, 10), vec(-0.8, -0.6), 0.25},
		{"disc that leaves a corner", geom.Disc(vec(6, 6), 5), crate, vec(-1, 0), vec(0, 0), vec(0, 0), 0},
	} {
		// Quarter turns are exact, and bring both +0 and -0 into the moves.
		for _, forward := range []geom.Vec2{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			turn := func(s geom.Shape) geom.Shape {
				s.Bounds = dot(s.Bounds.Min.Along(forward)).Bounds.Union(dot(s.Bounds.Max.Along(forward)).Bounds)
				return s
			}
			impact, ok := turn(c.a).Sweep(c.move.Along(forward), turn(c.b))
			same(t, c.name+": hit", ok, c.normal != geom.Vec2{})
			same(t, c.name+": inside", impact.Inside, false)
			near(t, c.name+": time", impact.Time, c.time, 1e-15)
			nearVec(t, c.name+": point", impact.Point, c.point.Along(forward), exact)
			nearVec(t, c.name+": normal", impact.Normal, c.normal.Along(forward), exact)
		}
	}
}

func TestSweepIntoACornerPrefersX(t *testing.T) {
	impact, _ := box(0, 0, 2, 2).Sweep(vec(40, 0).Sub(vec(0, 40)), box(20, -20, 22, -18))
	same(t, "impact", impact, geom.Impact{Time: 0.45, Point: vec(20, -18), Normal: vec(-1, 0)})
	impact, _ = dot(vec(0, 0)).Sweep(vec(1, 1), box(0.3, 0.1+0.2, 1, 1))
	same(t, "normal at a tie but for rounding", impact.Normal, vec(-1, 0))
}

func TestRayFromInsideHitsWhereItStarts(t *testing.T) {
	start := vec(210, 320)
	for _, b := range []geom.Shape{box(200, 300, 240, 340), geom.Disc(vec(220, 320), 20)} {
		for _, move := range []geom.Vec2{{}, {X: 100}, {Y: -1}} {
			impact, _ := dot(start).Sweep(move, b)
			same(t, "impact", impact, geom.Impact{Point: start, Normal: vec(-1, 0), Inside: true})
		}
	}
}

func TestNoRaySlipsBetweenTiles(t *testing.T) {
	eachSeam(func(tile, next geom.Rect, axis geom.Vec2) {
		across := vec(axis.Y, axis.X)
		start := axis.Scale(tile.Max.Lerp(next.Min, 0.5).Dot(axis)).Sub(across.Scale(5))
		impact, _ := dot(start).Sweep(across.Scale(10), geom.Box(tile))
		same(t, "normal", impact.Normal, across.Scale(-1))
	})
}

func TestRayTellsHitFromMissOnASmallFarDisc(t *testing.T) {
	d := newDice()
	for _, distance := range scales[1:] {
		for range 200 {
			const radius = 1e-3
			forward := geom.Polar(1, d.angle())
			for aside, want := range map[float64]bool{0: true, 0.99: true, -0.99: true, 1.01: false, -1.01: false} {
				disc := geom.Disc(vec(distance, aside*radius).Along(forward), radius)
				impact, ok := dot(geom.Vec2{}).Sweep(forward.Scale(2*distance), disc)
				same(t, "hit", ok, want)
				if ok {
					near(t, "distance", impact.Time*2*distance, distance-radius*math.Sqrt(1-aside*aside), radius/100)
				}
			}
		}
	}
}

func TestHugeSweepsStayFinite(t *testing.T) {
	for _, b := range []geom.Shape{box(-1, -1, 1, 1), geom.Disc(vec(0, 0), 1), geom.Disc(vec(0, 0), 1e299)} {
		for _, move := range []geom.Vec2{{X: 1e300}, {X: 1e300, Y: -1e300}} {
			impact, ok := dot(move.Scale(-0.5)).Sweep(move, b)
			same(t, "a finite hit", ok && impact.Point.Finite() && impact.Time > 0 && impact.Time <= 0.5, true)
			near(t, "length of the normal", impact.Normal.Length(), 1, 1e-12)
		}
	}
}

// closestApproach returns the least separation during a move. Separation is
// convex along a line, so a ternary search finds it.
func closestApproach(a geom.Shape, move geom.Vec2, b geom.Shape) float64 {
	at := func(time float64) float64 { return separation(a.Translate(move.Scale(time)), b) }
	low, high := 0.0, 1.0
	for range 90 {
		if third := (high - low) / 3; at(low+third) < at(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return at(low)
}

func TestSweepAgreesWithASearchAlongTheMove(t *testing.T) {
	eachPair(func(d dice, a, b geom.Shape, unit, blur float64) {
		move := d.vec(6 * unit)
		if d.IntN(4) == 0 {
			move.X = 0
		}
		impact, ok := a.Sweep(move, b)
		if closest := closestApproach(a, move, b); math.Abs(closest) > 10*blur {
			same(t, "hit", ok, closest < 0)
		}
		if !ok || impact.Inside {
			return
		}
		moved := a.Translate(move.Scale(impact.Time))
		near(t, "gap at the impact", separation(moved, b), 0, blur)
		near(t, "gap from the point to b", separation(dot(impact.Point), b), 0, blur)
		near(t, "gap from the point to a", separation(dot(impact.Point), moved), 0, blur)
		near(t, "gap after backing off", separation(moved.Translate(impact.Normal.Scale(unit)), b), unit, blur)
		same(t, "the normal faces the move", impact.Normal.Dot(move) <= 0, true)
	})
}

func TestSweepAgreesWithTouchAtBothEnds(t *testing.T) {
	eachPair(func(d dice, a, b geom.Shape, unit, _ float64) {
		if a.Bounds.Min == a.Bounds.Max && b.Bounds.Min == b.Bounds.Max {
			return // Two points have no sides to tell "away" by.
		}
		// Bring a to within rounding of b's surface, where the two could differ.
		toward := b.Bounds.Center().Sub(a.Bounds.Center())
		first, _ := a.Sweep(toward, b)
		slack := b.Bounds.Slack()
		reach := toward.Scale(first.Time).Add(d.vec(3 * (slack.X + slack.Y)))
		end := a.Translate(reach)
		_, _, touching := end.Touch(b)

		_, hit := a.Sweep(reach, b)
		same(t, "a move that ends touching hits", hit || !touching, true)
		for _, away := range []geom.Vec2{{}, first.Normal.Scale(unit), first.Normal.Scale(1e6 * unit)} {
			impact, hit := end.Sweep(away, b)
			same(t, "a move away hits", hit, touching)
			same(t, "it starts inside", impact.Inside, touching)
		}
		_, hit = end.Sweep(toward.Scale(1-first.Time), b)
		same(t, "a move on to the centre hits", hit, true)
	})
}
