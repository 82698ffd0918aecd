package systems

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/store"
)

// Steering sets headings and velocities ahead of [Integration]: Spin, then
// Drive, then Chase.
type Steering struct {
	base
	spinners, drivers, chasers *loop
}

// NewSteering returns the system.
func NewSteering(w *ecs.World) *Steering {
	s := &Steering{base: newBase(w)}
	s.spinners = s.loop(light, s.applySpin, filter.Contains(c.Spin, c.Rotation))
	s.drivers = s.loop(medium, s.applyDrive, filter.Contains(c.Drive, c.Rotation, c.Velocity))
	s.chasers = s.loop(medium, s.applyChase, filter.Contains(c.Chase, c.Transform, c.Velocity))
	return s
}

// Update steers the entities for dt seconds.
func (s *Steering) Update(dt float64) error { return s.update(dt, s.spinners, s.drivers, s.chasers) }

func (s *Steering) applySpin(_ int, span store.Span) {
	rotations, links := s.rotation.In(span), s.child.In(span)
	for row, spin := range s.spin.In(span) {
		angle := &rotations[row].Angle
		if links != nil && links[row].Parent != donburi.Null {
			angle = &links[row].Angle
		}
		if turned := (*angle + geom.Angle(float64(spin.PerSecond)*s.dt)).Wrap(); math.IsNaN(float64(turned)) {
			s.fault(span.Entities()[row], "its heading or spin is not finite")
		} else {
			*angle = turned
		}
	}
}

func (s *Steering) applyDrive(_ int, span store.Span) {
	rotations, velocities := s.rotation.In(span), s.velocity.In(span)
	for row, drive := range s.drive.In(span) {
		if velocity := geom.Polar(drive.Speed, rotations[row].Angle); velocity.Finite() {
			velocities[row].Vec2 = velocity
		} else {
			s.fault(span.Entities()[row], "its heading or driving speed is not finite")
		}
	}
}

func (s *Steering) applyChase(_ int, span store.Span) {
	transforms, velocities, targets := s.transform.In(span), s.velocity.In(span), s.target.In(span)
	for row, chase := range s.chase.In(span) {
		if chase.Speed == 0 {
			continue
		}
		quarry := chase.Entity
		if quarry == donburi.Null && targets != nil {
			quarry = targets[row].Entity
		}
		var velocity geom.Vec2
		if goal := s.positionOf(quarry); goal != nil {
			way := goal.Sub(transforms[row].Position)
			if gap := way.Length() - chase.Distance; !(gap <= 0) {
				velocity = way.WithLength(min(chase.Speed, gap/s.dt))
			}
		}
		if velocity.Finite() && chase.Speed > 0 {
			velocities[row].Vec2 = velocity
		} else {
			s.fault(span.Entities()[row], "its position or chase is not finite, or its chasing speed is negative")
		}
	}
}
