package geom_test

import (
	"math"
	"testing"

	"github.com/volley2d/volley/geom"
)

func TestSincosAgreesWithPackageMath(t *testing.T) {
	d := newDice()
	for _, limit := range []float64{1e-9, 1, 7, 1e3, 1e7} {
		for range 10000 {
			x := d.between(-limit, limit)
			sin, cos := geom.Angle(x).Sincos()
			nearVec(t, "cosine and sine", vec(cos, sin), vec(math.Cos(x), math.Sin(x)), 1e-12)
		}
	}
}

func TestAngleAgreesWithPackageMath(t *testing.T) {
	d := newDice()
	for _, scale := range []float64{1e-300, 1e-3, 1, 1e9, 1e300} {
		for range 10000 {
			v := vec(math.Ldexp(d.between(-1, 1), d.IntN(8)), math.Ldexp(d.between(-1, 1), d.IntN(8))).Scale(scale)
			near(t, "angle", float64(v.Angle()), math.Atan2(v.Y, v.X), 1e-12)
		}
	}
}

func TestAngleOfAnAxisIsExact(t *testing.T) {
	for _, zero := range []float64{0, math.Copysign(0, -1)} {
		same(t, "+x", vec(2, zero).Angle(), geom.Right)
		same(t, "+y", vec(zero, 2).Angle(), geom.Down)
		same(t, "-x", vec(-2, zero).Angle(), geom.Left)
		same(t, "-y", vec(zero, -2).Angle(), geom.Up)
		same(t, "the zero vector", vec(zero, zero).Angle(), 0)
	}
}

func TestAngleBetweenTwoPoints(t *testing.T) {
	angle := vec(100, 150).AngleTo(vec(-50, -30))
	near(t, "radians", angle, -2.265535, sixDigits)
	near(t, "degrees", angle.Degrees(), -129.8056, 5e-5)
}

func TestWrapKeepsTheDirectionWithinHalfATurn(t *testing.T) {
	same(t, "-π", geom.Angle(-math.Pi).Wrap(), math.Pi)
	d := newDice()
	for range 5000 {
		angle := geom.Angle(d.between(-100, 100))
		same(t, "within (-π, π]", angle.Wrap() > -math.Pi && angle.Wrap() <= math.Pi, true)
		nearVec(t, "direction", geom.Polar(1, angle.Wrap()), geom.Polar(1, angle), 1e-12)
	}
}

func TestTowardTurnsTheShortWayAndStopsOnTheGoal(t *testing.T) {
	for _, side := range []geom.Angle{1, -1} {
		heading, goal := 3*side, -3*side
		near(t, "shortest turn", heading.TurnTo(goal), (2*math.Pi-6)*side, exact)
		same(t, "heading under a negative limit", heading.Toward(goal, -1), heading)
		for _, want := range []geom.Angle{3.05, 3.1, -3.133185, -3.083185, -3.033185, -3, -3} {
			heading = heading.Toward(goal, 3.0/60)
			near(t, "heading", heading, want*side, sixDigits)
		}
		same(t, "last heading", heading, goal)
	}
}

func TestAimingInAYUpEngineWithClockwiseDegrees(t *testing.T) {
	for target, want := range map[geom.Vec2]float64{vec(0, 100): 0, vec(100, 0): 90, vec(0, -100): 180, vec(-100, 0): 270} {
		rotation := geom.Vec2{}.AngleTo(target.FlipY(0)).ClockwiseDegrees(geom.Up)
		near(t, "rotation", rotation, want, exact)
		nearVec(t, "turned nose", vec(0, 100).FlipY(0).Rotate(geom.Deg(rotation)).FlipY(0), target, exact)
	}
	same(t, "a point on a 480 high screen", vec(10, 30).FlipY(480), vec(10, 450))
}

func TestClockwiseDegreesConvertBack(t *testing.T) {
	same(t, "a hair left of forward", geom.Angle(-1e-17).ClockwiseDegrees(geom.Right), 0)
	d := newDice()
	for range 1000 {
		heading, forward := d.angle(), d.angle()
		degrees := heading.ClockwiseDegrees(forward)
		same(t, "within [0, 360)", degrees >= 0 && degrees < 360, true)
		near(t, "heading", geom.FromClockwiseDegrees(degrees, forward), heading, 1e-12)
	}
}

func TestArtThatPointsUpIsTurnedFromItsOwnForward(t *testing.T) {
	heading := vec(10, 10).AngleTo(vec(-20, 50))
	near(t, "heading", heading, 2.214297, sixDigits)
	near(t, "turn of the art", geom.Up.TurnTo(heading), -2.498092, sixDigits)
	nearVec(t, "direction of shots", geom.Polar(1, heading), vec(-0.6, 0.8), exact)
}
