package systems

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/internal/store"
)

// DefaultMaxShots is 500 times what a swarm of 100,000 fires in a step.
const DefaultMaxShots = 1_000_000

// Shot is one projectile leaving a muzzle.
type Shot struct {
	Shooter, Projectile donburi.Entity
	Position            geom.Vec2  // Of the muzzle at that moment.
	Heading             geom.Angle // The way the projectile left.
}

// Firing fires each Weapon whose Trigger is pulled. A shot that falls due within
// a step leaves at that moment and flies for the rest of the step, so the rate of
// fire, and where the shots are, do not depend on the step rate.
type Firing struct {
	// MaxShots is the most projectiles that one step may fire. A step with more
	// fires none and returns an [*ecs.LimitError].
	MaxShots int

	base
	weapons   *loop
	due       harvest
	salvos    []salvo
	magazines []*magazine // By prefab id.
	loaded    []*magazine // Those of this step, in the order of first use.
	shots     []Shot
}

// salvo is what one weapon fires in one step.
type salvo struct {
	shooter  donburi.Entity
	place    store.Place
	weapon   *c.WeaponData
	trigger  *c.TriggerData
	magazine *magazine
	first    float64 // Seconds into the step.
	shots    int
}

// magazine is the projectiles of one prefab that a step fires.
type magazine struct {
	prefab *store.Prefab
	rounds int
	next   int

	mover
	entities    []donburi.Entity
	projectiles []*c.ProjectileData
	lifetimes   []*c.LifetimeData
	facings     []*c.FacingData
}

// NewFiring returns the system.
func NewFiring(w *ecs.World) *Firing {
	s := &Firing{MaxShots: DefaultMaxShots, base: newBase(w)}
	s.due = s.harvest()
	s.weapons = s.loop(light, s.coolDown, filter.Contains(c.Transform, c.Weapon, c.Trigger))
	return s
}

// Shots returns the shots of the last step, by shooter's id and then by time.
func (s *Firing) Shots() iter.Seq[Shot] { return slices.Values(s.shots) }

// Update fires the shots that fall due within dt seconds.
func (s *Firing) Update(dt float64) error {
	if err := s.begin(dt); err != nil {
		return err
	}
	s.weapons.run()
	rounds, within := s.plan(s.due.takeByID(s.world))
	s.shots = scratch.Resize(s.shots, rounds)[:0]
	if within {
		s.fire(rounds)
	}
	for _, m := range s.loaded {
		*m = magazine{prefab: m.prefab}
	}
	clear(s.salvos) // They would pin old columns.
	s.loaded = s.loaded[:0]
	err := s.finish()
	if !within {
		return errors.Join(&ecs.LimitError{What: "shots", Limit: s.MaxShots}, err)
	}
	for _, shot := range s.shots {
		s.world.Announce(shot.Projectile)
	}
	return err
}

// coolDown leaves the triggers that are due as they are, and notes them.
func (s *Firing) coolDown(worker int, span store.Span) {
	dt, last := s.dt, s.dt-instant
	for row, trigger := range s.trigger.In(span) {
		switch {
		case trigger.Cooldown >= last:
			trigger.Cooldown -= dt
		case trigger.Held || trigger.Once:
			s.due.add(worker, span.Entities()[row])
		default:
			trigger.Cooldown = 0
		}
	}
}

// plan counts the projectiles of the due weapons, and reports whether they are within the limit.
func (s *Firing) plan(due []donburi.Entity) (rounds int, within bool) {
	s.salvos = scratch.Resize(s.salvos, len(due))[:0]
	for _, e := range due {
		place := s.world.Find(e)
		v := salvo{shooter: e, place: place, weapon: s.weapon.At(place), trigger: s.trigger.At(place)}
		if v.weapon.Prefab == 0 || !s.world.Current(e) || s.dt <= instant {
			continue
		}
		if v.magazine = s.magazineOf(v.weapon.Prefab); !s.sound(&v) {
			continue
		}
		if v.trigger.Cooldown > instant {
			v.first = v.trigger.Cooldown
		}
		shots, count := 1.0, max(int(v.weapon.Count), 1)
		if window := s.dt - instant - v.first; v.trigger.Held && window > v.weapon.Interval {
			shots = math.Ceil(window / v.weapon.Interval)
		}
		if shots*float64(count) > float64(s.MaxShots-rounds) {
			return 0, false
		}
		if v.magazine.rounds == 0 {
			s.loaded = append(s.loaded, v.magazine)
		}
		v.shots = int(shots)
		v.magazine.rounds += v.shots * count
		rounds += v.shots * count
		s.salvos = append(s.salvos, v)
	}
	return rounds, true
}

// sound reports whether a salvo can be fired, and otherwise faults its shooter.
func (s *Firing) sound(v *salvo) bool {
	w := v.weapon
	// The sum is finite only if every term is.
	numbers := geom.Vec2{X: w.Interval + w.Speed + v.trigger.Cooldown, Y: float64(w.Fan + w.Spread + s.headingOf(v.shooter, v.place))}
	if w.InheritVelocity {
		numbers = numbers.Add(s.velocityOf(v.shooter))
	}
	switch {
	case v.magazine == nil:
		s.fault(v.shooter, "its weapon's prefab was not made by this world's NewPrefab")
	case !numbers.Add(w.Muzzle).Add(s.transform.At(v.place).Position).Finite():
		s.fault(v.shooter, "its position, velocity, heading, weapon or cooldown is not finite")
	case w.Interval < 0 || w.Interval == 0 && v.trigger.Held:
		s.fault(v.shooter, "its weapon's interval must be above 0 for a held trigger, and never below")
	default:
		return true
	}
	return false
}

// magazineOf returns nil if there is no such prefab.
func (s *Firing) magazineOf(id ecs.PrefabID) *magazine {
	if uint64(id) < uint64(len(s.magazines)) && s.magazines[id] != nil {
		return s.magazines[id]
	}
	prefab := s.world.Prefab(uint32(id))
	if prefab == nil {
		return nil
	}
	s.magazines = scratch.Reach(s.magazines, int(id))
	s.magazines[id] = &magazine{prefab: prefab.Over(
		store.Value(ecs.Has(c.Transform)), store.Value(ecs.Has(c.Velocity)), store.Value(ecs.Has(c.Rotation)),
		store.Value(ecs.Has(c.Projectile)), store.Value(ecs.With(c.Lifetime, c.LifetimeData{Remaining: c.DefaultLifetime})),
	)}
	return s.magazines[id]
}

func (s *Firing) fire(rounds int) {
	for _, m := range s.loaded {
		span := s.world.Spawn(m.prefab, m.rounds)
		s.loadMover(&m.mover, span)
		m.entities, m.projectiles, m.lifetimes, m.facings = span.Entities(), s.projectile.In(span), s.lifetime.In(span), s.facing.In(span)
	}
	firstTrail := s.trails.reserve(rounds)
	for i := range s.salvos {
		s.launch(&s.salvos[i], firstTrail)
	}
}
