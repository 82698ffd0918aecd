package systems

import (
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/store"
)

const badMotion = "its position, velocity or acceleration is not finite, or its drag or a speed is negative"

// Integration moves entities that have a Transform and a Velocity, under their
// Acceleration, Thrust, Drag, SpeedLimit and MoveTo. It is exact for constant
// acceleration with drag, so such paths do not depend on the step rate.
type Integration struct {
	base
	movers     *loop
	firstTrail int // -1 while nothing needs trails.
}

// NewIntegration returns the system.
func NewIntegration(w *ecs.World) *Integration {
	s := &Integration{base: newBase(w)}
	s.movers = s.loop(light, s.integrate, filter.Contains(c.Transform, c.Velocity))
	return s
}

// Update advances the entities by dt seconds.
func (s *Integration) Update(dt float64) error {
	if err := s.begin(dt); err != nil {
		return err
	}
	s.trails.integratedStep, s.firstTrail = s.world.Step(), -1
	if s.trails.on() {
		s.firstTrail = s.trails.reserve(s.movers.Rows())
	} else {
		s.trails.reserve(0) // Lets the memory go.
	}
	s.movers.run()
	return s.finish()
}

func (s *Integration) integrate(_ int, span store.Span) {
	if s.firstTrail < 0 {
		s.move(span)
		return
	}
	first, transforms := s.firstTrail+span.Offset, s.transform.In(span)
	s.trails.open(first, transforms)
	s.move(span)
	s.trails.close(first, span.Entities(), transforms)
}

func (s *Integration) move(span store.Span) {
	var m mover
	s.loadMover(&m, span)
	entities := span.Entities()
	if !m.simple() {
		for row, e := range entities {
			if !m.advance(row, s.dt) {
				s.fault(e, badMotion)
			}
		}
		return
	}

	p, v, a := s.transform.Dense(span), s.velocity.Dense(span), s.acceleration.Dense(span)
	dense := p != nil && v != nil && len(a) == len(m.accelerations)
	for row := 0; row < len(entities); row++ {
		if dense {
			row += kernel.IntegrateDense(as[kernel.Vec](p[row:]), as[kernel.Vec](v[row:]), as[kernel.Vec](after(a, row)), s.dt)
		} else {
			row += kernel.Integrate(as[*kernel.Vec](m.transforms[row:]), as[*kernel.Vec](m.velocities[row:]),
				as[*kernel.Vec](after(m.accelerations, row)), s.dt)
		}
		if row < len(entities) {
			s.fault(entities[row], badMotion)
		}
	}
}
