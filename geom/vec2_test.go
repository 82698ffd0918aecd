package geom_test

import (
	"math"
	"testing"

	donburimath "github.com/yohamta/donburi/features/math"

	"github.com/volley2d/volley/geom"
)

func TestDistanceAndRange(t *testing.T) {
	from, to := vec(100, 300), vec(-150, -50)
	near(t, "distance", from.Distance(to), 430.116263, sixDigits)
	same(t, "within 200", from.Within(200, to), false)
	same(t, "within exactly the distance", vec(1, 1).Within(5, vec(4, 5)), true)
}

func TestLengthNeitherOverflowsNorUnderflows(t *testing.T) {
	d := newDice()
	for exponent := -1000; exponent <= 1020; exponent++ {
		v := d.vec(math.Ldexp(1, exponent))
		near(t, "length over math.Hypot", v.Length()/math.Hypot(v.X, v.Y), 1, 1e-15)
		near(t, "unit length", v.WithLength(1).Length(), 1, 1e-15)
	}
}

func TestLimitOnlyShortens(t *testing.T) {
	same(t, "a short vector", vec(3, 4).Limit(6), vec(3, 4))
	nearVec(t, "a long vector", vec(30, -40).Limit(5), vec(3, -4), exact)
	same(t, "the zero vector at length 5", geom.Vec2{}.WithLength(5), geom.Vec2{})
}

func TestPolarSplitsASpeedAlongAHeading(t *testing.T) {
	nearVec(t, "150 at 1.3 rad", geom.Polar(150, 1.3), vec(40.124824, 144.533728), sixDigits)
	nearVec(t, "2 at 45°", geom.Polar(2, geom.Deg(45)), vec(1.414214, 1.414214), sixDigits)
	nearVec(t, "2 at 60°", geom.Polar(2, geom.Deg(60)), vec(1, 1.732051), sixDigits)
}

func TestADiagonalMoveIsNoLongerThanAStraightOne(t *testing.T) {
	end := vec(110, 43).Add(vec(1, -1).WithLength(5))
	nearVec(t, "end", end, vec(113.535534, 39.464466), sixDigits)
	same(t, "nearest pixel", end.Snap(1), vec(114, 39))
}

func TestRotateAgreesWithComplexMultiplication(t *testing.T) {
	d := newDice()
	for range 1000 {
		v, angle := d.vec(1), d.angle()
		sin, cos := math.Sincos(float64(angle))
		want := complex(v.X, v.Y) * complex(cos, sin)
		nearVec(t, "rotated", v.Rotate(angle), vec(real(want), imag(want)), 1e-12)
		near(t, "cross product", v.Cross(v.Rotate(angle)), v.Dot(v)*sin, 1e-12)
	}
}

func TestLerpRunsFromOnePointToTheOther(t *testing.T) {
	same(t, "a quarter of the way", vec(4, 8).Lerp(vec(8, 0), 0.25), vec(5, 6))
}

func TestFiniteRefusesNaNAndInfinityOnEitherAxis(t *testing.T) {
	same(t, "the largest vector is finite", vec(math.MaxFloat64, -math.MaxFloat64).Finite(), true)
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		same(t, "finite", vec(bad, 0).Finite() || vec(0, bad).Finite() || vec(bad, bad).Finite(), false)
	}
}

func TestVec2ConvertsToAndFromDonburis(t *testing.T) {
	same(t, "to Donburi", donburimath.Vec2(vec(3, -4)), donburimath.NewVec2(3, -4))
	same(t, "from Donburi", geom.Vec2(donburimath.NewVec2(3, -4)), vec(3, -4))
}
