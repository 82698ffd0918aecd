package geom

import (
	"math"

	"github.com/volley2d/volley/internal/kernel"
)

// Trajectory is the path of a body under constant acceleration and drag. The
// engine integrates by the same formula, so a body follows it at any step rate.
//
// Times are in seconds from the start. Nothing here assumes that y points down.
type Trajectory struct {
	Position, Velocity, Acceleration Vec2    // At time 0.
	Drag                             float64 // Per second, and not negative: see [DragKeeping].
}

// horizon is how many seconds ahead the searches look: over 30 years.
const horizon = 1e9

// At returns the position and velocity at the given time.
func (t Trajectory) At(time float64) (position, velocity Vec2) {
	flight := kernel.NewFlight(t.Drag, time)
	p, v := flight.Advance(kernel.Vec(t.Position), kernel.Vec(t.Velocity), kernel.Vec(t.Acceleration))
	return Vec2(p), Vec2(v)
}

// Apex returns the top of the arc, where the motion along y turns round. For a
// body that starts level or falling, that is the start.
func (t Trajectory) Apex() (point Vec2, time float64) {
	time = t.turnY()
	point, _ = t.At(time)
	return point, time
}

// Landing returns where and when the body, past its apex, reaches the level y.
// The time is the flight time, and point.X less Position.X is the range.
func (t Trajectory) Landing(y float64) (point Vec2, time float64, ok bool) {
	return t.crossY(y, t.turnY(), horizon)
}

// AtX returns where and when the body first reaches x. So point.Y is its height
// at that distance.
func (t Trajectory) AtX(x float64) (point Vec2, time float64, ok bool) {
	t = Trajectory{t.Position.transpose(), t.Velocity.transpose(), t.Acceleration.transpose(), t.Drag}
	turn := t.turnY()
	if point, time, ok = t.crossY(x, 0, turn); !ok {
		point, time, ok = t.crossY(x, turn, horizon)
	}
	return point.transpose(), time, ok
}

// turnY returns when the motion along y turns round, or 0 if it never does.
// It can turn only once.
func (t Trajectory) turnY() float64 {
	if !(t.Velocity.Y*t.Acceleration.Y < 0) {
		return 0
	}
	return firstTime(0, horizon, func(time float64) bool {
		_, velocity := t.At(time)
		return velocity.Y*t.Acceleration.Y >= 0
	})
}

// crossY finds the level y between two times that have no turn between them.
func (t Trajectory) crossY(y, from, to float64) (point Vec2, time float64, ok bool) {
	start, _ := t.At(from)
	side := math.Copysign(1, y-start.Y)
	reached := func(time float64) bool {
		position, _ := t.At(time)
		return (position.Y-y)*side >= 0
	}
	if !reached(from) && !reached(to) {
		return Vec2{}, 0, false
	}
	time = firstTime(from, to, reached)
	point, _ = t.At(time)
	return Vec2{point.X, y}, time, true
}

// LaunchAngles returns the two headings on which a shot of the given speed flies
// from one point through another. The low arc arrives first; without gravity
// both are the same. If the point is out of reach, ok is false.
func LaunchAngles(from, to Vec2, speed float64, gravity Vec2, drag float64) (low, high Angle, ok bool) {
	// The shots of all headings form a circle that grows and falls. aim is the
	// target as seen from its centre, and a heading hits when the rim passes.
	circle := func(time float64) (aim Vec2, radius, growth float64) {
		flight := kernel.NewFlight(drag, time)
		return to.Sub(from).Sub(gravity.Scale(flight.Drop)), speed * flight.Travel, speed * flight.Keep
	}
	covered := func(time float64) bool {
		aim, radius, _ := circle(time)
		return aim.Length() <= radius
	}
	heading := func(time float64) Angle {
		aim, _, _ := circle(time)
		return aim.Angle()
	}
	// radius² - |aim|² has one peak, so the rim passes once on either side of it.
	peak := firstTime(0, horizon, func(time float64) bool {
		aim, _, growth := circle(time)
		return float64(speed*growth)+gravity.Dot(aim) < 0
	})
	// The margin keeps a target at exactly the greatest range within reach.
	if aim, radius, _ := circle(peak); !(aim.Length() <= radius*(1+1e-12)) {
		return 0, 0, false
	}
	leaves := firstTime(peak, horizon, func(time float64) bool { return !covered(time) })
	return heading(firstTime(0, peak, covered)), heading(leaves), true
}

// firstTime returns the first time in [from, to] at which done holds, or else to.
// Once true, done must stay true. Drag leaves these equations without a closed
// form. Floats that are not negative sort as their bits do, so bisecting the bits
// is exact after 63 rounds at any scale.
func firstTime(from, to float64, done func(time float64) bool) float64 {
	low, high := math.Float64bits(from), math.Float64bits(to)
	if done(from) {
		return from
	}
	for low < high {
		if middle := low + (high-low)/2; done(math.Float64frombits(middle)) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return math.Float64frombits(high)
}

// transpose returns v with its axes swapped.
func (v Vec2) transpose() Vec2 { return Vec2{v.Y, v.X} }
