package systems

import (
	"errors"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/arcade"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/store"
)

// heap is how many solids a body may meet in a step before it counts against MaxContacts.
const heap = 256

// Solids keeps every Body out of the Solid entities that its layers meet.
//
// It corrects the motion that [Integration] made in the same step. Where that
// has not run, each entity is taken to have just moved by its velocity·dt. It
// skips the bad positions and colliders that Integration and [Collision] report.
type Solids struct {
	// MaxContacts is the most solids that the bodies which each meet hundreds may
	// meet in all. Past it, the rest of those bodies stay where the step found
	// them, and Update returns an [*ecs.LimitError].
	MaxContacts int

	base
	fixed *statics
	round *store.Query

	// Bodies that are solid too go first, so that the others meet them where they really end.
	solidBodies, bodies *loop

	platforms  *loop // The solids that are not Static.
	moving     collider.Set
	phase      phase
	workers    []*bodyWorker
	firstTrail int // -1 where the bodies have their trails.

	heaped parallel.Harvest[donburi.Entity]
	budget int // What is left of MaxContacts in this step.
}

// phase says which solids have made their moves.
type phase uint8

const (
	solidBodiesWait phase = iota // Their moves are not final, so they block from where they began.
	allMove
	allStill // The moves are over.
)

// NewSolids returns the system.
func NewSolids(w *ecs.World) *Solids {
	s := &Solids{MaxContacts: DefaultMaxContacts, base: newBase(w)}
	s.fixed, s.solids, s.heaped = s.statics(), s, parallel.NewHarvest[donburi.Entity](s.world.Pool())
	solid, body := filter.Contains(c.Solid), filter.And(hasCollider(), filter.Contains(c.Body, c.Velocity), without(c.Static))
	s.round = s.query(solid, filter.Contains(c.Circle))
	s.solidBodies = s.loop(heavy, s.moveSpan, body, solid)
	s.bodies = s.loop(heavy, s.moveSpan, body, without(c.Solid))
	s.platforms = s.loop(medium, s.gather, hasCollider(), solid, without(c.Static))
	for range s.world.Pool().Workers() {
		worker := &bodyWorker{fixed: s.fixed, moving: &s.moving}
		worker.solver = arcade.NewSolver(worker.scene)
		s.workers = append(s.workers, worker)
	}
	return s
}

// Update moves the bodies to where their step of dt seconds really ends.
func (s *Solids) Update(dt float64) error {
	if err := s.begin(dt); err != nil {
		return err
	}
	for _, t := range s.round.Tables() {
		for _, e := range t.Entities() {
			s.fault(e, "a Circle cannot be Solid: give it an AABB instead")
		}
	}
	s.budget = s.MaxContacts
	if s.solidBodies.Rows()+s.bodies.Rows() > 0 {
		if s.bounder != nil {
			s.bounder.confinePlatforms()
		}
		s.fixed.sync()
		s.move(s.solidBodies, solidBodiesWait)
		s.move(s.bodies, allMove)
	}
	if s.budget < 0 {
		return errors.Join(&ecs.LimitError{What: "contacts with heaped solids", Limit: s.MaxContacts}, s.finish())
	}
	return s.finish()
}

func (s *Solids) move(bodies *loop, p phase) {
	if bodies.Rows() == 0 {
		return
	}
	s.indexPlatforms(p)
	s.firstTrail = -1
	if !s.trails.integrated() {
		s.firstTrail = s.trails.reserve(bodies.Rows())
	}
	bodies.run()
	s.moveHeaped()
}

func (s *Solids) moveSpan(worker int, span store.Span) {
	if s.firstTrail >= 0 {
		for row, e := range span.Entities() {
			position := s.transform.In(span)[row].Position
			s.trails.put(s.firstTrail+span.Offset+row, e, s.startOf(e, position), position)
		}
	}
	s.resolve(worker, span, heap)
}

// moveHeaped goes by id, on one worker, so that the limit always stops at the same body.
func (s *Solids) moveHeaped() {
	heaped := slices.Clone(s.heaped.Take())
	slices.Sort(heaped)
	for _, e := range heaped {
		if s.budget >= 0 {
			s.resolve(0, s.world.RowOf(e), s.budget)
			s.budget = s.workers[0].allowance
		}
		if s.budget < 0 {
			position := &s.transform.Of(e).Position
			*position = s.startOf(e, *position)
			s.trails.record(e, *position, *position)
		}
	}
	s.heaped.Take()
}

// correct blocks bodies that another system has moved after this one, by the
// trails that it gave them. The rows may be of any entities.
func (s *Solids) correct(rows []store.Span, dt float64) {
	indexed := false
	for _, span := range rows {
		if t := span.Table; !t.Has(c.Body) || !t.Has(c.Velocity) || t.Has(c.Static) || !t.Has(c.AABB) && !t.Has(c.Circle) {
			continue
		}
		if !indexed {
			s.dt, indexed = dt, true
			s.fixed.sync()
			s.indexPlatforms(allStill)
		}
		s.resolve(0, span, heap)
	}
	s.moveHeaped()
	s.faults = nil // The next Update finds them again.
}

func (s *Solids) indexPlatforms(p phase) {
	s.phase = p
	s.moving.Resize(s.platforms.Rows(), s.world.IDs())
	s.platforms.run()
	s.moving.Tree.Build(s.moving.Items, s.world.Pool())
}

func (s *Solids) gather(_ int, span store.Span) {
	all := s.collidersIn(span)
	waiting := s.phase == solidBodiesWait && span.Table.Has(c.Body)
	for row, e := range all.entities {
		it := s.moving.Place(span.Offset+row, uint32(e.Id()))
		position := all.transforms[row].Position
		move := position.Sub(s.startOf(e, position))
		switch {
		case all.read(row, it) != "" || !move.Finite() || !s.world.Current(e):
			*it = bvh.Absent()
		case waiting:
			it.Box = it.Box.Translate(move.Scale(-1))
		case s.phase != allStill:
			it.Move = move
		}
	}
}
