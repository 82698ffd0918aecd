package systems

import (
	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/store"
)

// mover advances the rows of one span one at a time, whatever moves them.
type mover struct {
	transforms    []*c.TransformData
	velocities    []*c.VelocityData
	accelerations []*c.AccelerationData
	rotations     []*c.RotationData
	thrusts       []*c.ThrustData
	drags         []*c.DragData
	limits        []*c.SpeedLimitData
	errands       []*c.MoveToData

	// The last flight, since neighbours mostly share their drag.
	flight     kernel.Flight
	drag, time float64
}

func (r *readers) loadMover(m *mover, span store.Span) {
	*m = mover{
		transforms: r.transform.In(span), velocities: r.velocity.In(span), accelerations: r.acceleration.In(span),
		rotations: r.rotation.In(span), thrusts: r.thrust.In(span), drags: r.drag.In(span),
		limits: r.speedLimit.In(span), errands: r.moveTo.In(span),
		flight: kernel.NewFlight(0, 0),
	}
}

// simple reports whether the rows have only what kernel.Integrate knows.
func (m *mover) simple() bool {
	return m.thrusts == nil && m.drags == nil && m.limits == nil && m.errands == nil
}

// advance moves a row by dt seconds. If its data is bad, it changes nothing and reports false.
func (m *mover) advance(row int, dt float64) bool {
	if m.simple() && m.accelerations == nil {
		return kernel.Drift((*kernel.Vec)(&m.transforms[row].Position), (*kernel.Vec)(&m.velocities[row].Vec2), dt)
	}
	from, initial := m.transforms[row].Position, m.velocities[row].Vec2
	var limit float64
	if m.limits != nil {
		limit = m.limits[row].Max
	}
	var to, velocity geom.Vec2
	var ok bool
	if m.errands != nil && m.errands[row].Speed != 0 {
		to, velocity, ok = runErrand(m.errands[row], from, limit, dt)
	} else {
		to, velocity, ok = m.fly(row, from, initial, limit, dt)
	}
	if !ok || !(limit >= 0) || !to.Finite() || !velocity.Finite() {
		return false
	}
	m.transforms[row].Position = to
	if velocity != initial { // Entities may share a velocity that nothing changes.
		m.velocities[row].Vec2 = velocity
	}
	return true
}

func (m *mover) fly(row int, from, initial geom.Vec2, limit, dt float64) (to, velocity geom.Vec2, ok bool) {
	var acceleration geom.Vec2
	if m.accelerations != nil {
		acceleration = m.accelerations[row].Vec2
	}
	if m.thrusts != nil && m.thrusts[row].Forward != 0 {
		var heading geom.Angle
		if m.rotations != nil {
			heading = m.rotations[row].Angle
		}
		acceleration = acceleration.Add(geom.Polar(m.thrusts[row].Forward, heading))
	}
	var drag float64
	if m.drags != nil {
		drag = m.drags[row].Rate
	}
	if drag != m.drag || dt != m.time {
		m.flight, m.drag, m.time = kernel.NewFlight(drag, dt), drag, dt
	}
	if limit > 0 {
		initial = initial.Limit(limit)
	}
	move, end := m.flight.Advance(kernel.Vec{}, kernel.Vec(initial), kernel.Vec(acceleration))
	if limit > 0 {
		return from.Add(geom.Vec2(move).Limit(limit * dt)), geom.Vec2(end).Limit(limit), drag >= 0
	}
	return from.Add(geom.Vec2(move)), geom.Vec2(end), drag >= 0
}

func runErrand(errand *c.MoveToData, from geom.Vec2, limit, dt float64) (to, velocity geom.Vec2, ok bool) {
	speed, way := errand.Speed, errand.Goal.Sub(from)
	if limit > 0 {
		speed = min(speed, limit)
	}
	if !(speed > 0) || !way.Finite() {
		return from, geom.Vec2{}, false
	}
	if from != errand.Goal {
		errand.Arrived = false
	}
	if way.Length() <= speed*(dt+instant) {
		return errand.Goal, geom.Vec2{}, true
	}
	velocity = way.WithLength(speed)
	return from.Add(velocity.Scale(dt)), velocity, true
}
