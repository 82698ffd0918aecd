package geom

import (
	"math"

	"github.com/volley2d/volley/internal/kernel"
)

// Angle is in radians. 0 points along +x, and a positive angle turns +x toward
// +y, which is clockwise on screen.
type Angle float64

// The headings along the axes, as seen on screen.
const (
	Right Angle = 0
	Down  Angle = math.Pi / 2
	Left  Angle = math.Pi
	Up    Angle = -math.Pi / 2
)

// Deg returns the angle of so many degrees.
func Deg(degrees float64) Angle { return Angle(degrees / 180 * math.Pi) }

// Degrees returns a in degrees.
func (a Angle) Degrees() float64 { return float64(float64(a) / math.Pi * 180) }

// Sincos returns the sine and cosine of a. Unlike math.Sincos, it gives the
// same bits on every machine.
func (a Angle) Sincos() (sin, cos float64) { return kernel.Sincos(float64(a)) }

// Wrap returns the angle in (-π, π] that points the same way as a.
func (a Angle) Wrap() Angle { return Angle(kernel.Wrap(float64(a))) }

// TurnTo returns the shortest turn from a to goal, in (-π, π].
func (a Angle) TurnTo(goal Angle) Angle { return (goal - a).Wrap() }

// Toward returns a turned toward goal, the short way round, by at most limit.
// The result is in (-π, π].
func (a Angle) Toward(goal, limit Angle) Angle {
	return Angle(kernel.Turn(float64(a.Wrap()), float64(goal.Wrap()), float64(max(limit, 0))))
}
