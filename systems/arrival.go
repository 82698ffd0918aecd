package systems

import (
	"iter"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/store"
)

// Arrival reports entities that have reached the goal of their MoveTo. It runs
// after [Solids] and [Bounds], so that one that is held back does not arrive.
type Arrival struct {
	base
	travellers *loop
	arriving   parallel.Harvest[donburi.Entity]
	arrivals   []donburi.Entity
}

// NewArrival returns the system.
func NewArrival(w *ecs.World) *Arrival {
	s := &Arrival{base: newBase(w)}
	s.arriving = parallel.NewHarvest[donburi.Entity](s.world.Pool())
	s.travellers = s.loop(light, s.notice, filter.Contains(c.Transform, c.MoveTo))
	return s
}

// Update finds the arrivals of this step.
func (s *Arrival) Update(dt float64) error {
	if err := s.update(dt, s.travellers); err != nil {
		return err
	}
	s.arrivals = s.arriving.Take()
	slices.Sort(s.arrivals)
	return nil
}

// Arrivals returns the entities that arrived in the last step, by id. Each
// arrival is reported once.
func (s *Arrival) Arrivals() iter.Seq[donburi.Entity] { return slices.Values(s.arrivals) }

func (s *Arrival) notice(worker int, span store.Span) {
	entities, transforms := span.Entities(), s.transform.In(span)
	for row, errand := range s.moveTo.In(span) {
		if !errand.Arrived && errand.Speed > 0 && transforms[row].Position == errand.Goal && s.world.Current(entities[row]) {
			errand.Arrived = true
			s.arriving.Add(worker, entities[row])
		}
	}
}
