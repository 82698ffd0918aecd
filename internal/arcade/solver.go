package arcade

import "math"

const (
	// maxBlocks bounds the work of one body's step. It stays where the last one left it.
	maxBlocks = 4 * maxBounces
	// legSolids is how many solids one leg of a long move may gather, outside a heap.
	legSolids = 64
)

// Solver moves bodies, one at a time, and keeps its memory between them. It is
// not safe for concurrent use.
type Solver struct {
	nearby
	regions []region
	motion
}

// motion is the state of the body being moved.
type motion struct {
	body Body
	dt   float64

	point, goal vec     // The body's centre, now and where it is bound to end the step.
	remaining   float64 // The share of the step still to go.
	velocity    vec
	carry       vec // What its floor adds to this step's move.
	dropThrough bool
	bounces     int
	pressing    [2]pressure // By axis, in this instant.
	result      Result
}

// NewSolver returns a solver for bodies in scene.
func NewSolver(scene Scene) *Solver {
	s := &Solver{nearby: nearby{scene: scene}}
	s.offer = s.add
	return s
}

// Move returns the end of body's step of dt seconds. Along an axis on which
// nothing interferes, that is exactly body.To.
func (s *Solver) Move(body *Body, dt float64) Result {
	// A body no wider than the tolerance would slip through the seams between
	// tiles. One that proves so thin is widened, and moved again.
	var slack vec
	for {
		s.reset(body, slack)
		s.move(body, dt)
		if !s.thin() {
			return s.result
		}
		slack = s.solidSlack
	}
}

func (s *Solver) move(body *Body, dt float64) {
	start, end := toVec(body.From.Add(body.Offset)), toVec(body.To.Add(body.Offset))
	s.motion = motion{
		body: *body, dt: dt, point: start, goal: end, remaining: 1,
		velocity: toVec(body.Velocity), dropThrough: body.DropThrough,
	}
	// For most bodies this is the only visit to the scene.
	s.cover(s.point, s.along(s.share(s.firstLeg())), legSolids)

	free := s.leaveSolids()
	s.result.From = s.position(s.point, start, toVec(body.From)).toGeom()
	if free {
		s.ride()
		s.travel()
		s.remaining = 0
		s.goal = s.point
		free = s.leaveSolids()
	}
	if !free {
		s.result.Crushed, s.velocity = true, vec{}
	}

	s.remaining = 0
	s.coverPoint(s.point)
	for f := range faces {
		s.note(s.against(f), f)
	}
	s.result.Position = s.position(s.point, end, toVec(body.To)).toGeom()
	s.result.Velocity = s.velocity.toGeom()
}

// position returns the body's position for a centre. Where that is a known
// centre, it returns the known position, so that the offset adds no rounding.
func (s *Solver) position(center, knownCenter, known vec) vec {
	for axis, offset := range toVec(s.body.Offset) {
		if center[axis] != knownCenter[axis] {
			known[axis] = center[axis] - offset
		}
	}
	return known
}

// leaveSolids shifts the body and its goal out of any solids that it is in, and
// reports whether it is now free.
func (s *Solver) leaveSolids() bool {
	if s.holding(s.point, s.remaining) == nil {
		return true
	}
	place, ok := s.escape()
	for axis := range place {
		if place[axis] != s.point[axis] {
			s.point[axis], s.goal[axis] = place[axis], place[axis]+(s.goal[axis]-s.point[axis])
		}
	}
	return ok
}

// ride adds the motion of the floor to a body that stands on it and is not jumping.
func (s *Solver) ride() {
	fall := s.goal[axisY] - s.point[axisY]
	if floor := s.against(top); floor != nil && floor.move != (vec{}) && fall >= 0 {
		s.carry = floor.move
		s.goal = vec{s.goal[axisX] + s.carry[axisX], floor.end[top] + fall}
	}
}

// travel takes the body from block to block until the step ends or it is crushed.
//
// The box around a long diagonal move holds far more solids than lie near the
// path, so the body goes in legs that lengthen in the open and shorten in a crowd.
func (s *Solver) travel() {
	leg, limit := s.firstLeg(), legSolids
	for blocks := 0; blocks < maxBlocks && !s.result.Crushed; {
		if !s.goal.toGeom().Sub(s.point.toGeom()).Finite() {
			return
		}
		share := s.share(leg)
		if !s.cover(s.point, s.along(share), limit) {
			if leg = min(leg, s.distance()); leg > s.shortestLeg() {
				leg /= 2
				continue
			}
			// These solids lie in a heap, which no shorter leg would thin out.
			s.cover(s.point, s.along(share), math.MaxInt)
			limit = 4 * len(s.obstacles)
		}
		switch b := s.firstBlock(); {
		case b.time == 0:
			blocks++
			if s.respond(b); s.body.Straight && s.bounces > 0 {
				return
			}
		case b.time <= share:
			// Look again on arrival, when solids that tie within rounding are all at hand.
			blocks++
			s.advance(b.time)
			s.point[b.face.axis()] = b.solid.at(b.face, s.remaining)
		case share == 1:
			s.point = s.goal
			return
		default:
			s.advance(share)
			leg *= 2
		}
	}
}

// firstLeg returns a length that covers an ordinary step.
func (s *Solver) firstLeg() float64 { return 16 * max(s.half[axisX], s.half[axisY], 1) }

// shortestLeg returns a length that is no longer than the body, yet still moves it.
func (s *Solver) shortestLeg() float64 {
	return max(s.half[axisX], s.half[axisY], 8*s.tolerance(axisX), 8*s.tolerance(axisY))
}

// distance returns the longer side of the way to the goal.
func (s *Solver) distance() float64 {
	return max(math.Abs(s.goal[axisX]-s.point[axisX]), math.Abs(s.goal[axisY]-s.point[axisY]))
}

// share returns the share of the way to the goal that a leg covers.
func (s *Solver) share(leg float64) float64 {
	if distance := s.distance(); distance > leg {
		return leg / distance
	}
	return 1
}

// along returns the point at a share of the way to the goal.
func (s *Solver) along(share float64) vec {
	if share == 1 {
		return s.goal
	}
	return toVec(s.point.toGeom().Lerp(s.goal.toGeom(), share))
}

func (s *Solver) advance(share float64) {
	s.point, s.remaining = s.along(share), float64(s.remaining*(1-share))
	s.pressing = [2]pressure{}
}
