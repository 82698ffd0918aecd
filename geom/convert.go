package geom

import "math"

// FlipY converts a point to or from coordinates whose y points up, and whose
// origin is at y = height here. For a vector, such as a velocity, pass 0. An
// [Angle] converts by changing its sign.
func (v Vec2) FlipY(height float64) Vec2 { return Vec2{v.X, height - v.Y} }

// ClockwiseDegrees returns the rotation, in [0, 360), that turns art which
// points along forward to the heading a. With [Up] it is a compass bearing.
func (a Angle) ClockwiseDegrees(forward Angle) float64 {
	return math.Mod(forward.TurnTo(a).Degrees()+360, 360)
}

// FromClockwiseDegrees is the inverse of [Angle.ClockwiseDegrees]: the heading of
// art that points along forward and is turned by so many degrees.
func FromClockwiseDegrees(degrees float64, forward Angle) Angle {
	return (forward + Deg(degrees)).Wrap()
}
