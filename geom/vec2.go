package geom

import (
	"math"

	"github.com/volley2d/volley/internal/kernel"
)

// Vec2 is a point or a vector. It converts to and from Donburi's math.Vec2 by a
// plain Go conversion.
type Vec2 struct{ X, Y float64 }

// Polar returns the vector with the given length and direction.
func Polar(length float64, direction Angle) Vec2 {
	sin, cos := kernel.Sincos(float64(direction))
	return Vec2{cos, sin}.Scale(length)
}

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Scale returns v times s.
func (v Vec2) Scale(s float64) Vec2 { return Vec2{float64(v.X * s), float64(v.Y * s)} }

// Dot returns the dot product.
func (v Vec2) Dot(w Vec2) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the cross product, which is positive if w is a positive turn from v.
func (v Vec2) Cross(w Vec2) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec2) Lerp(w Vec2, t float64) Vec2 { return v.Add(w.Sub(v).Scale(t)) }

// Length returns the length of v.
func (v Vec2) Length() float64 {
	if square := v.Dot(v); square > 0x1p-1000 && square < 0x1p1000 || v == (Vec2{}) {
		return math.Sqrt(square)
	}
	return v.extremeLength()
}

// extremeLength is Length for a vector whose square overflows or underflows.
func (v Vec2) extremeLength() float64 {
	scale := 0x1p600
	if v.Dot(v) > 1 {
		scale = 0x1p-600
	}
	v = v.Scale(scale)
	return float64(math.Sqrt(v.Dot(v)) / scale)
}

// Distance returns the distance from v to w.
func (v Vec2) Distance(w Vec2) float64 { return w.Sub(v).Length() }

// Within reports whether w is at most distance away from v.
func (v Vec2) Within(distance float64, w Vec2) bool { return v.Distance(w) <= distance }

// WithLength returns v scaled to the given length. The zero vector stays zero.
func (v Vec2) WithLength(length float64) Vec2 {
	own := v.Length()
	if own == 0 {
		return Vec2{}
	}
	return Vec2{v.X / own, v.Y / own}.Scale(length)
}

// Limit returns v, shortened if it is longer than length.
func (v Vec2) Limit(length float64) Vec2 {
	if length > 0 && v.Dot(v) < length*length || v.Length() <= length { // The first spares a square root.
		return v
	}
	return v.WithLength(length)
}

// Angle returns the direction of v in (-π, π], and 0 for the zero vector.
func (v Vec2) Angle() Angle { return Angle(kernel.Atan2(v.Y, v.X)) }

// AngleTo returns the direction from v to w.
func (v Vec2) AngleTo(w Vec2) Angle { return w.Sub(v).Angle() }

// Rotate returns v turned by a about the origin.
func (v Vec2) Rotate(a Angle) Vec2 { return v.Along(Polar(1, a)) }

// Along returns v turned so that +x points along the unit vector forward. It
// spares the sine and cosine of Rotate when many vectors share one angle.
func (v Vec2) Along(forward Vec2) Vec2 {
	return forward.Scale(v.X).Add(Vec2{-forward.Y, forward.X}.Scale(v.Y))
}

// Finite reports whether neither coordinate is NaN or infinite.
func (v Vec2) Finite() bool { return v.X-v.X == v.Y-v.Y }
