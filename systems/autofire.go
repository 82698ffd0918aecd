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

// aligned is in radians: the error of a heading that is exactly on its aim.
const aligned = 1e-9

// AutoFire holds the Trigger of each entity that has an AutoFire while the point
// or entity that it faces is in range and lined up.
type AutoFire struct {
	base
	gunners *loop
}

// NewAutoFire returns the system.
func NewAutoFire(w *ecs.World) *AutoFire {
	s := &AutoFire{base: newBase(w)}
	s.gunners = s.loop(heavy, s.decide, filter.Contains(c.AutoFire, c.Trigger))
	return s
}

// Update holds and releases the triggers.
func (s *AutoFire) Update(dt float64) error { return s.update(dt, s.gunners) }

func (s *AutoFire) decide(_ int, span store.Span) {
	view, rules, triggers := sights{base: &s.base}, s.autoFire.In(span), s.trigger.In(span)
	for row, e := range span.Entities() {
		aimer := s.aimers.of(e)
		facing := s.facing.Of(aimer)
		triggers[row].Held = facing != nil && view.onTarget(aimer, facing, rules[row])
	}
}

func (s *sights) onTarget(e donburi.Entity, facing *c.FacingData, rule *c.AutoFireData) bool {
	position, seen := s.positionOf(e), s.sight(e, facing)
	if position == nil || seen == nil || rule.Range > 0 && !position.Within(rule.Range, *seen) {
		return false
	}
	var spare geom.Vec2
	aim := s.aim(e, facing, position, &spare)
	off := s.headingAt(s.world.Find(e)).TurnTo(aim.from.AngleTo(*aim.to))
	return *aim.from == *aim.to || math.Abs(float64(off)) <= float64(rule.Tolerance)+aligned
}
