package systems

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/store"
)

// Lifetime counts each Lifetime down and despawns the entities whose time is
// up. A projectile keeps the hits of its last step.
type Lifetime struct {
	base
	mortals *loop
	expired parallel.Harvest[donburi.Entity]
}

// NewLifetime returns the system.
func NewLifetime(w *ecs.World) *Lifetime {
	s := &Lifetime{base: newBase(w)}
	s.expired = parallel.NewHarvest[donburi.Entity](s.world.Pool())
	s.mortals = s.loop(light, s.age, filter.Contains(c.Lifetime))
	return s
}

// Update ages the entities by dt seconds.
func (s *Lifetime) Update(dt float64) error {
	err := s.update(dt, s.mortals)
	s.world.Retire(s.expired.Take()...)
	return err
}

func (s *Lifetime) age(worker int, span store.Span) {
	entities, lifetimes := span.Entities(), s.lifetime.In(span)
	for _, row := range countdown(&s.base, worker, s.lifetime, span, s.dt+instant) {
		if life := lifetimes[row]; math.IsNaN(life.Remaining) {
			s.fault(entities[row], "its lifetime is NaN")
		} else {
			life.Remaining -= s.dt
			s.expired.Add(worker, entities[row])
		}
	}
}
