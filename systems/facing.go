package systems

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/store"
)

const badFacing = "its position, heading or what it faces is not finite, or its turn rate is negative"

// Facing turns entities that have a Transform, a Rotation and a Facing, at once
// or at their TurnRate, the short way round. It leaves children to [Hierarchy].
type Facing struct {
	base
	facers  *loop
	turners []turner // By worker.
}

// NewFacing returns the system.
func NewFacing(w *ecs.World) *Facing {
	s := &Facing{base: newBase(w)}
	s.turners = make([]turner, s.world.Pool().Workers())
	s.facers = s.loop(medium, s.face, filter.Contains(c.Transform, c.Rotation, c.Facing), without(c.Child))
	return s
}

// Update turns the entities for dt seconds.
func (s *Facing) Update(dt float64) error { return s.update(dt, s.facers) }

func (s *Facing) face(worker int, span store.Span) {
	s.turners[worker].turn(&s.base, span.Entities(), s.transform.In(span), s.facing.In(span), s.rotation.In(span), s.turnRate.In(span))
}

// turner is one worker's scratch memory for facing.
type turner struct {
	sights
	from, to []*geom.Vec2
	spares   []geom.Vec2
	_        [64]byte // Keeps turners off each other's cache lines.
}

// turn faces some entities. rates is empty if they turn at once.
func (t *turner) turn(b *base, entities []donburi.Entity, transforms []*c.TransformData,
	facings []*c.FacingData, rotations []*c.RotationData, rates []*c.TurnRateData,
) {
	from, to := as[*geom.Vec2](transforms), as[*geom.Vec2](facings)
	if !allFacePoints(facings) {
		t.sights = sights{base: b}
		from, to = t.aimAll(entities, from, facings)
	}
	for row := 0; row < len(entities); row++ {
		row += kernel.Face(as[*float64](rotations[row:]), as[*kernel.Vec](from[row:]), as[*kernel.Vec](to[row:]),
			as[*float64](after(rates, row)), b.dt)
		if row < len(entities) {
			b.fault(entities[row], badFacing)
		}
	}
}

func allFacePoints(facings []*c.FacingData) bool {
	for _, facing := range facings {
		if facing.Mode != c.FacingPoint {
			return false
		}
	}
	return true
}

func (t *turner) aimAll(entities []donburi.Entity, positions []*geom.Vec2, facings []*c.FacingData) (from, to []*geom.Vec2) {
	n := len(facings)
	if len(t.spares) < n {
		t.from, t.to, t.spares = make([]*geom.Vec2, spanRows), make([]*geom.Vec2, spanRows), make([]geom.Vec2, spanRows)
	}
	from, to = t.from[:n], t.to[:n]
	copy(from, positions)
	for row, facing := range facings {
		if facing.Mode == c.FacingEntity && !facing.Lead && facing.Entity == t.quarry && t.position != nil {
			to[row] = t.position
			continue
		}
		aim := t.aim(entities[row], facing, positions[row], &t.spares[row])
		from[row], to[row] = aim.from, aim.to
	}
	return from, to
}
