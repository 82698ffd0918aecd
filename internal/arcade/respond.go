package arcade

import "math"

// maxBounces bounds a step's rebounds, which in a gap of just the body's width
// would never end. Later ones turn the velocity but carry the body no farther.
const maxBounces = 64

// respond changes the goal and velocity of a body that has reached b.
func (s *Solver) respond(b block) {
	o, f := b.solid, b.face
	axis := f.axis()
	s.point[axis], s.goal[axis] = o.at(f, s.remaining), o.end[f]
	first := s.result.Normal.X == 0 && s.result.Normal.Y == 0
	s.result.Normal = f.normal()

	switch {
	case s.body.Response == Stop && first:
		along := 1 - axis
		s.goal[along] = s.point[along] + float64(o.move[along]*s.remaining)
		s.velocity = vec{}
	case s.body.Response == Bounce && s.bounce(b):
		if s.bounces <= maxBounces {
			s.pressing[axis] = pressure{}
			return
		}
	default:
		// The body may keep pace with a solid that retreats. One that advances
		// pushes it without throwing it, so it stops when the solid does.
		pace := max(s.retreat(b), 0)
		if f.inward(s.velocity[axis]) > pace {
			s.velocity[axis] = 0 + f.inward(pace) // Adding 0 turns -0 into 0.
		}
	}
	s.press(b)
}

// retreat returns the speed at which the blocking face draws back, as seen from
// the floor that carries the body.
func (s *Solver) retreat(b block) float64 {
	axis := b.face.axis()
	return b.face.inward(s.speed(b.solid.move[axis] - s.carry[axis]))
}

// speed converts a distance per step to one per second.
func (s *Solver) speed(move float64) float64 {
	if s.dt == 0 {
		return 0
	}
	return move / s.dt
}

// bounce reflects the body, or reports false if it has come to rest.
//
// Reflecting the velocity at the goal would add the speed gained while falling
// through the solid, and a ball would climb. So it solves for the speed at the
// face, and flies the rest of the step from there.
func (s *Solver) bounce(b block) bool {
	f := b.face
	axis := f.axis()
	retreat := s.retreat(b)
	pull := f.inward(toVec(s.body.Acceleration)[axis])
	final := f.inward(s.velocity[axis]) - retreat
	impact := math.Abs(final)
	if pull != 0 {
		impact = math.Sqrt(max(float64(final*final)-float64(2*pull*b.depth), 0))
	}
	rebound := float64(impact * s.body.Restitution)
	if rebound <= max(pull, 0)*s.dt/2 { // The hop would be over within a step.
		return false
	}

	s.bounces++
	flight := 0.0 // Seconds from the impact to the end of the step.
	if s.bounces <= maxBounces && !s.body.Straight && impact+final > 0 {
		flight = min(2*b.depth/(impact+final), s.dt)
	}
	gain := float64(pull * flight)
	s.goal[axis] += f.inward(float64((float64(gain/2) - rebound) * flight))
	s.velocity[axis] = f.inward(retreat - rebound + gain)
	if axis == axisY { // It leaves its floor, and takes that floor's speed along.
		s.velocity[axis] += s.speed(s.carry[axis])
		s.carry[axis] = 0
	}
	s.note(b.solid, f)
	return true
}

// pressure is a face that the body follows to the end of the step.
type pressure struct {
	active, oneWay bool
	face           face
	end            float64 // The face's coordinate when the step ends.
}

// press records that the body now follows b's face. If it followed an opposite
// face in the same instant, the two are closing on it.
func (s *Solver) press(b block) {
	axis := b.face.axis()
	other := s.pressing[axis]
	s.pressing[axis] = pressure{active: true, oneWay: b.solid.oneWay, face: b.face, end: b.solid.end[b.face]}
	if !other.active || other.face == b.face {
		return
	}
	if b.solid.oneWay || other.oneWay { // The one-way solid gives way.
		s.dropThrough = true
		if b.solid.oneWay {
			s.pressing[axis], s.goal[axis] = other, other.end
		}
		return
	}
	s.result.Crushed = true
	s.velocity[axis] = 0
}

// note sets the flag for touching face f of o, which may be nil.
func (s *Solver) note(o *obstacle, f face) {
	switch {
	case o == nil:
	case f == top:
		s.result.Floor = o.id
	case f == bottom:
		s.result.OnCeiling = true
	default:
		s.result.OnWall = true
	}
}
