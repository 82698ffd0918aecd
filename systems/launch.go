package systems

import (
	"math"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/store"
)

// launch sets a salvo's projectiles on their way.
func (s *Firing) launch(v *salvo, firstTrail int) {
	weapon, m, heading, forward := v.weapon, s.magazines[v.prefab], v.heading, v.forward
	muzzle := weapon.Muzzle.Along(forward)
	for shot := range int(v.shots) {
		delay := v.first + float64(float64(shot)*weapon.Interval)
		position, carried := v.at(s.dt-delay, s.dt)
		position = position.Add(muzzle)
		for round := range max(int(weapon.Count), 1) {
			direction, velocity := heading, forward.Scale(weapon.Speed)
			if weapon.Count > 1 || weapon.Spread != 0 {
				direction = (heading + deflection(weapon, v.shooter, v.trigger.Shots, round)).Wrap()
				velocity = geom.Polar(weapon.Speed, direction)
			}
			if weapon.InheritVelocity {
				velocity = velocity.Add(carried)
			}
			if weapon.InheritVelocity || weapon.Speed < 0 {
				direction = along(velocity, direction)
			}

			row := m.next
			m.next++
			e := m.entities[row]
			m.transforms[row].Position, m.velocities[row].Vec2, m.rotations[row].Angle = position, velocity, direction
			m.projectiles[row].Owner, m.projectiles[row].Carrier = v.shooter, v.carrier
			m.lifetimes[row].Remaining += delay // Lifetime takes the whole step off.
			if !m.advance(row, s.dt-delay) {
				s.fault(e, badMotion)
			}
			if m.facings != nil && m.facings[row].Mode == c.FacingVelocity {
				m.rotations[row].Angle = along(m.velocities[row].Vec2, direction)
			}
			s.trails.putShot(firstTrail+len(s.shots), e, position, m.transforms[row].Position, delay/s.dt)
			s.shots = append(s.shots, Shot{v.shooter, e, position, direction})
		}
		v.trigger.Shots++
	}
	v.trigger.Cooldown = max(v.first+float64(v.shots*weapon.Interval)-s.dt, 0)
	v.trigger.Once = false
}

// along returns the direction of velocity, or otherwise if it has none.
func along(velocity geom.Vec2, otherwise geom.Angle) geom.Angle {
	if velocity == (geom.Vec2{}) {
		return otherwise
	}
	return velocity.Angle()
}

// deflection returns the angle from the heading to one round of a shot.
func deflection(weapon *c.WeaponData, shooter donburi.Entity, shot uint32, round int) geom.Angle {
	var angle float64
	if fan, count := float64(weapon.Fan), float64(weapon.Count); math.Abs(fan) >= 2*math.Pi-aligned {
		angle = 2 * math.Pi * float64(round) / max(count, 1)
	} else if count > 1 {
		angle = float64(fan * (float64(round)/(count-1) - 0.5))
	}
	draw := store.Mix(store.Mix(store.Mix(uint64(shooter))^uint64(weapon.Seed)<<32^uint64(shot)) + uint64(round))
	return geom.Angle(angle + float64(float64(weapon.Spread)*(float64(float64(draw>>11)*0x1p-53)-0.5)))
}
