package geom

import "math"

// DragKeeping returns the drag, per second, that leaves the given share of a
// velocity after each second. The share must be above 0 and at most 1.
func DragKeeping(sharePerSecond float64) float64 {
	if !(sharePerSecond > 0 && sharePerSecond <= 1) {
		panic("geom: the share of a velocity that drag keeps must be above 0 and at most 1")
	}
	return math.Abs(logarithm(sharePerSecond))
}

// logarithm is math.Log for a positive, finite x, with the same bits on every machine.
func logarithm(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction+fraction, exponent-1
	}
	// ln(fraction) = 2·(s + s³/3 + s⁵/5 + …), and |s| < 0.18, so 11 terms fill a float64.
	s := (fraction - 1) / (fraction + 1)
	series := 0.0
	for n := 21.0; n > 0; n -= 2 {
		series = 2/n + float64(s*s*series)
	}
	return float64(float64(exponent)*math.Ln2) + float64(s*series)
}
