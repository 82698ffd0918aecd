package systems

import (
	"math"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/geom"
)

// aim is the direction in which a Facing wants to point: from one vector to
// another. They are addresses so that kernel.Face can read them in place.
type aim struct{ from, to *geom.Vec2 }

// sights works out aims. It is for one goroutine and one system's run.
type sights struct {
	*base
	origin geom.Vec2 // Always zero.

	// The last entity that was looked up, since a crowd mostly faces the same one.
	quarry   donburi.Entity
	position *geom.Vec2
}

// subject returns the entity that e faces, or Null.
func (s *sights) subject(e donburi.Entity, facing *c.FacingData) donburi.Entity {
	if facing.Mode == c.FacingEntity {
		return facing.Entity
	}
	if facing.Mode == c.FacingTarget {
		if target := s.target.Of(e); target != nil {
			return target.Entity
		}
	}
	return donburi.Null
}

// sight returns the position of the point or entity that e faces, or nil.
func (s *sights) sight(e donburi.Entity, facing *c.FacingData) *geom.Vec2 {
	if facing.Mode == c.FacingPoint {
		return &facing.Point
	}
	if subject := s.subject(e, facing); subject != s.quarry {
		s.quarry, s.position = subject, s.positionOf(subject)
	}
	return s.position
}

// aim returns the aim of e, which is at position. It may be kept in spare.
func (s *sights) aim(e donburi.Entity, facing *c.FacingData, position, spare *geom.Vec2) aim {
	if facing.Mode == c.FacingVelocity {
		*spare = s.velocityOf(e)
		return aim{&s.origin, spare}
	}
	seen := s.sight(e, facing)
	switch {
	case seen == nil:
		return aim{&s.origin, &s.origin}
	case facing.Lead && facing.Mode != c.FacingPoint:
		*spare = s.lead(e, s.quarry, seen.Sub(*position))
		return aim{&s.origin, spare}
	default:
		return aim{position, seen}
	}
}

// lead returns the direction in which shooter's next shot meets a quarry that
// is now at offset from it.
func (s *sights) lead(shooter, quarry donburi.Entity, offset geom.Vec2) geom.Vec2 {
	weapon := s.weapon.Of(shooter)
	if weapon == nil || !(weapon.Speed > 0) {
		return offset
	}
	velocity, own := s.velocityOf(quarry), s.velocityOf(shooter)

	// Positions are those at the end of the step, and the shot leaves within it.
	early := s.dt
	if trigger := s.trigger.Of(shooter); trigger != nil && trigger.Cooldown > 0 && s.dt > 0 {
		early -= max(math.Mod(trigger.Cooldown+instant, s.dt)-instant, 0)
	}
	start := offset.Sub(velocity.Sub(own).Scale(early))
	if weapon.InheritVelocity {
		velocity = velocity.Sub(own)
	}
	// A muzzle ahead of the pivot is as good as firing from the pivot earlier.
	start = start.Sub(velocity.Scale(weapon.Muzzle.X / weapon.Speed))
	if point, _, ok := geom.Intercept(geom.Vec2{}, weapon.Speed, start, velocity); ok && point.Finite() {
		return point
	}
	return offset
}
