package systems

import (
	"errors"
	"iter"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/radix"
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
	due       parallel.Harvest[salvo]
	order     []uint64 // A shooter's id above the index of its salvo.
	sorter    radix.Sorter[uint64]
	magazines []*magazine  // By prefab id.
	loaded    []*magazine  // Those of this step, in the order of first use.
	spans     []store.Span // Their rows.
	shots     []Shot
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
	s.due = parallel.NewHarvest[salvo](s.world.Pool())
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
	salvos := s.due.Take()
	rounds, within := s.load(salvos)
	s.shots = scratch.Resize(s.shots, rounds)[:0]
	if within {
		s.fire(salvos, rounds)
	}
	for _, m := range s.loaded {
		*m = magazine{prefab: m.prefab}
	}
	s.loaded = s.loaded[:0]
	err := s.finish()
	if !within {
		return errors.Join(&ecs.LimitError{What: "shots", Limit: s.MaxShots}, err)
	}
	for i := 0; i < len(s.shots) && s.world.Announces(); i++ {
		s.world.Announce(s.shots[i].Projectile)
	}
	return err
}

// load puts the salvos in order of shooter and counts the rounds of each
// magazine. It reports whether all are within the limit.
func (s *Firing) load(salvos []salvo) (rounds int, within bool) {
	s.order = scratch.Resize(s.order, len(salvos))[:0]
	for i := range salvos {
		if salvos[i].shots > 0 {
			s.order = append(s.order, uint64(salvos[i].shooter.Id())<<32|uint64(i))
		}
	}
	if !slices.IsSorted(s.order) {
		s.sorter.Sort(s.order, radix.ByID(s.world.IDs()), s.world.Pool())
	}
	for _, key := range s.order {
		v := &salvos[uint32(key)]
		if v.rounds() > float64(s.MaxShots-rounds) {
			return 0, false
		}
		m := s.magazineOf(v.prefab)
		if m.rounds == 0 {
			s.loaded = append(s.loaded, m)
		}
		m.rounds += int(v.rounds())
		rounds += int(v.rounds())
	}
	return rounds, true
}

func (s *Firing) magazineOf(id ecs.PrefabID) *magazine {
	if uint64(id) < uint64(len(s.magazines)) && s.magazines[id] != nil {
		return s.magazines[id]
	}
	s.magazines = scratch.Reach(s.magazines, int(id))
	s.magazines[id] = &magazine{prefab: s.world.Prefab(uint32(id)).Over(
		store.Value(ecs.Has(c.Transform)), store.Value(ecs.Has(c.Velocity)), store.Value(ecs.Has(c.Rotation)),
		store.Value(ecs.Has(c.Projectile)), store.Value(ecs.With(c.Lifetime, c.LifetimeData{Remaining: c.DefaultLifetime})),
	)}
	return s.magazines[id]
}

func (s *Firing) fire(salvos []salvo, rounds int) {
	for _, m := range s.loaded {
		span := s.world.Spawn(m.prefab, m.rounds)
		s.spans = append(s.spans, span)
		s.loadMover(&m.mover, span)
		m.entities, m.projectiles, m.lifetimes, m.facings = span.Entities(), s.projectile.In(span), s.lifetime.In(span), s.facing.In(span)
	}
	firstTrail := s.trails.reserve(rounds)
	for _, key := range s.order {
		s.launch(&salvos[uint32(key)], firstTrail)
	}
	if s.solids != nil {
		s.solids.correct(s.spans, s.dt)
	}
	s.spans = s.spans[:0]
}
