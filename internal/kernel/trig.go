package kernel

import "math"

// The series are Chebyshev fits in z = x², lowest power first.
var (
	// (atan(x)/x - 1)/z for |x| ≤ tan(π/8); atan is off by at most 5e-14.
	atanSeries = [8]float64{
		-0.3333333333326612, 0.19999999949803657, -0.14285708105034275, 0.11110819510978232,
		-0.09084098143736691, 0.07604765196671427, -0.06027147956365032, 0.03295394301044157,
	}
	// (sin(x)/x - 1)/z for |x| ≤ π/4.
	sinSeries = [6]float64{
		-0.16666666666666666, 0.008333333333330946, -0.000198412698367542,
		2.7557316100283695e-06, -2.5051131372218632e-08, 1.5918095236696272e-10,
	}
	// (cos(x) - 1)/z for |x| ≤ π/4.
	cosSeries = [7]float64{
		-0.5, 0.04166666666666664, -0.0013888888888880764, 2.4801587293685802e-05,
		-2.755731556368349e-07, 2.0875886316733245e-09, -1.1367973821512816e-11,
	}
)

const (
	tanEighthPi = math.Sqrt2 - 1
	halvable    = 0x1p1022 // Above it, a sum of two lengths may overflow.
	// π/2 in three parts. The first two have so few bits that their products
	// with a count of quarter turns are exact up to reducibleAngle.
	halfPiHigh     = 0x1.921fb54p+0
	halfPiMiddle   = 0x1.10b46p-30
	halfPiLow      = 0x1.1a62633145c07p-54
	reducibleAngle = 1 << 26
	// Adding wholeNumbers rounds to an integer and leaves it in the low bits.
	wholeNumbers = 0x1.8p52
	signBit      = 1 << 63
)

// Sincos returns the sine and cosine of x, or NaN if x is not finite.
func Sincos(x float64) (sin, cos float64) {
	if !(math.Abs(x) < reducibleAngle) {
		x = math.Mod(x, 2*math.Pi) // Off by less than half an ulp of x.
	}
	shifted := float64(x*(2/math.Pi)) + wholeNumbers
	quarters, k := math.Float64bits(shifted), shifted-wholeNumbers
	x = x - float64(k*halfPiHigh) - float64(k*halfPiMiddle) - float64(k*halfPiLow)

	z := x * x
	zz := z * z
	s, c := &sinSeries, &cosSeries
	sin = line(line(s[0], s[1], z), line(line(s[2], s[3], z), line(s[4], s[5], z), zz), zz)
	cos = line(line(c[0], c[1], z), line(line(c[2], c[3], z), line(line(c[4], c[5], z), c[6], zz), zz), zz)
	sinBits, cosBits := math.Float64bits(line(x, x*z, sin)), math.Float64bits(line(1, z, cos))

	// Headings are as good as random, so the quadrant is applied without a branch.
	swap := (sinBits ^ cosBits) & -(quarters & 1)
	return math.Float64frombits(sinBits ^ swap ^ quarters<<62&signBit),
		math.Float64frombits(cosBits ^ swap ^ (quarters+1)<<62&signBit)
}

// line returns a + b·x, unfused.
func line(a, b, x float64) float64 { return a + float64(b*x) }

// Atan2 returns the angle of (x, y) in (-π, π], and 0 for the origin.
func Atan2(y, x float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	low, high := min(ax, ay), max(ax, ay)
	if high == 0 {
		return 0
	}
	base := 0.0
	if high > halvable {
		low, high = float64(low*0.5), float64(high*0.5)
	}
	if low > high*tanEighthPi {
		base, low, high = math.Pi/4, low-high, low+high
	}
	t := low / high
	z := t * t
	zz := z * z
	c := &atanSeries
	series := line(line(line(c[0], c[1], z), line(c[2], c[3], z), zz),
		line(line(c[4], c[5], z), line(c[6], c[7], z), zz), zz*zz)
	angle := base + line(t, t*z, series)
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 && angle != math.Pi {
		angle = -angle
	}
	return angle
}

// Wrap returns the angle in (-π, π] that points the same way as a.
func Wrap(a float64) float64 {
	if !(math.Abs(a) <= 2*math.Pi) {
		a = math.Mod(a, 2*math.Pi)
	}
	return wrapOnce(a)
}

// wrapOnce is Wrap for |a| ≤ 2π.
func wrapOnce(a float64) float64 {
	if a > math.Pi {
		return a - 2*math.Pi
	}
	if a <= -math.Pi {
		return a + 2*math.Pi
	}
	return a
}

// Turn moves heading toward goal, the short way round, by at most limit. Both
// angles are in [-π, π]. It returns exactly goal once that is within reach.
func Turn(heading, goal, limit float64) float64 {
	turn := wrapOnce(goal - heading)
	if math.Abs(turn) <= limit {
		return goal
	}
	return wrapOnce(heading + math.Copysign(limit, turn))
}
