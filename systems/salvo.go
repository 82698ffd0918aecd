package systems

import (
	"math"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/store"
)

// salvo is what one weapon fires in one step.
type salvo struct {
	shooter donburi.Entity
	carrier donburi.Entity // Null unless the shooter is a child.
	weapon  *c.WeaponData
	trigger *c.TriggerData
	prefab  ecs.PrefabID
	first   float64 // Seconds into the step.
	shots   float64 // A whole number, which may be past any limit; 0 if it cannot fire.

	// The shooter's motion through the step. Its heading, and so its place on
	// whatever carries it, is that at the end.
	position, move         geom.Vec2
	velocity, acceleration geom.Vec2
	heading                geom.Angle
	forward                geom.Vec2
}

func (v *salvo) rounds() float64 { return v.shots * float64(max(v.weapon.Count, 1)) }

// at returns the shooter's position and velocity with rest seconds of the step to go.
func (v *salvo) at(rest, dt float64) (position, velocity geom.Vec2) {
	bend := v.acceleration.Scale(rest * (dt - rest) / 2) // From the chord to the arc.
	return v.position.Sub(v.move.Scale(rest / dt)).Sub(bend), v.velocity.Sub(v.acceleration.Scale(rest))
}

// coolDown counts a span's triggers down, and makes salvos of those that are due.
// It leaves their cooldowns for launch.
func (s *Firing) coolDown(worker int, span store.Span) {
	triggers := s.trigger.In(span)
	ready := countdown(&s.base, worker, s.trigger, span, s.dt-instant)
	due := ready[:0]
	for _, row := range ready {
		if trigger := triggers[row]; trigger.Held || trigger.Once {
			due = append(due, row)
		} else {
			trigger.Cooldown = 0
		}
	}
	if len(due) > 0 && s.dt > instant {
		s.prepare(s.due.Extend(worker, len(due)), due, span)
	}
}

// prepare goes in short loops: weapons that fire are far apart in memory, and so
// their cache misses overlap.
func (s *Firing) prepare(salvos []salvo, rows []uint32, span store.Span) {
	entities, transforms, rotations := span.Entities(), s.transform.In(span), s.rotation.In(span)
	weapons, triggers, accelerations := s.weapon.In(span), s.trigger.In(span), s.acceleration.In(span)
	kernel.PrefetchElements(entities, rows)
	s.weapon.Prefetch(span, rows)
	s.transform.Prefetch(span, rows)
	s.rotation.Prefetch(span, rows)
	clear(salvos)
	for i, row := range rows {
		v := &salvos[i]
		v.shooter, v.position, v.prefab = entities[row], transforms[row].Position, weapons[row].Prefab
		if rotations != nil {
			v.heading = rotations[row].Angle
		}
	}
	carried, falls := span.Table.Has(c.Child), fallsFreely(span.Table)
	if !carried && s.trails.integrated() {
		for i, row := range rows {
			v := &salvos[i]
			if v.move = v.position.Sub(s.trails.start(v.shooter, v.position)); falls && v.move != (geom.Vec2{}) {
				v.acceleration = accelerations[row].Vec2
			}
		}
	}
	for i, row := range rows {
		v := &salvos[i]
		v.weapon, v.trigger = weapons[row], triggers[row]
		if carried {
			s.followCarrier(v)
		}
		if v.weapon.InheritVelocity {
			v.velocity = s.velocityOf(v.shooter)
		}
		if v.prefab != 0 && s.world.Current(v.shooter) && s.sound(v) {
			s.schedule(v)
		}
	}
}

// fallsFreely reports whether a table's entities accelerate, with no floor or errand to cancel it.
func fallsFreely(t *store.Table) bool {
	return t.Has(c.Acceleration) && !t.Has(c.Body) && !t.Has(c.MoveTo)
}

// followCarrier gives a child's salvo the motion of the top of its hierarchy.
func (s *Firing) followCarrier(v *salvo) {
	v.heading = s.headings.of(v.shooter)
	carrier := s.root(v.shooter)
	v.carrier = carrier
	if end := s.positionOf(carrier); end != nil {
		v.move = end.Sub(s.trails.start(carrier, *end))
		if v.move != (geom.Vec2{}) && fallsFreely(s.world.RowOf(carrier).Table) {
			v.acceleration = s.acceleration.Of(carrier).Vec2
		}
	}
}

// sound reports whether a salvo can be fired, and otherwise faults its shooter.
func (s *Firing) sound(v *salvo) bool {
	w := v.weapon
	// The sum is finite only if every term is.
	numbers := geom.Vec2{X: w.Interval + w.Speed + v.trigger.Cooldown, Y: float64(w.Fan + w.Spread + v.heading)}
	switch {
	case s.world.Prefab(uint32(v.prefab)) == nil:
		s.fault(v.shooter, "its weapon's prefab was not made by this world's NewPrefab")
	case !numbers.Add(w.Muzzle).Add(v.position).Add(v.velocity).Finite():
		s.fault(v.shooter, "its position, velocity, heading, weapon or cooldown is not finite")
	case w.Interval < 0 || w.Interval == 0 && v.trigger.Held:
		s.fault(v.shooter, "its weapon's interval must be above 0 for a held trigger, and never below")
	default:
		return true
	}
	return false
}

func (s *Firing) schedule(v *salvo) {
	if v.trigger.Cooldown > instant {
		v.first = v.trigger.Cooldown
	}
	v.shots = 1
	if window := s.dt - instant - v.first; v.trigger.Held && window > v.weapon.Interval {
		v.shots = math.Ceil(window / v.weapon.Interval)
	}
	v.heading = v.heading.Wrap()
	v.forward = geom.Polar(1, v.heading)
}
