package systems

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/arcade"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/store"
	"github.com/volley2d/volley/spatial"
)

const (
	roundSolid = "a Circle cannot be Solid: give it an AABB instead"
	badBody    = "its Body has an unknown Response, or a Restitution that is negative or not finite"
)

// Solids keeps every Body out of the Solid entities that its layers meet.
//
// It corrects the motion that [Integration] made in the same step. Where that
// has not run, each entity is taken to have just moved by its velocity·dt. It
// skips the bad positions and colliders that Integration and [Collision] report.
type Solids struct {
	base
	fixed *statics
	round *store.Query

	// Bodies that are solid too go first, so that the others meet them where they really end.
	solidBodies, bodies *loop
	solidBodiesMoved    bool

	platforms  *loop // The solids that are not Static.
	moving     collider.Set
	workers    []*bodyWorker
	firstTrail int // -1 where Integration has made the trails.
}

// NewSolids returns the system.
func NewSolids(w *ecs.World) *Solids {
	s := &Solids{base: newBase(w)}
	s.fixed, s.solids = s.statics(), s
	solid, body := filter.Contains(c.Solid), filter.And(hasCollider(), filter.Contains(c.Body, c.Velocity), without(c.Static))
	s.round = s.query(solid, filter.Contains(c.Circle))
	s.solidBodies = s.loop(heavy, s.resolve, body, solid)
	s.bodies = s.loop(heavy, s.resolve, body, without(c.Solid))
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
			s.fault(e, roundSolid)
		}
	}
	if s.solidBodies.Rows()+s.bodies.Rows() > 0 {
		s.fixed.sync()
		s.solidBodiesMoved = false
		s.move(s.solidBodies)
		s.solidBodiesMoved = true
		s.move(s.bodies)
	}
	return s.finish()
}

func (s *Solids) move(bodies *loop) {
	rows := bodies.Rows()
	if rows == 0 {
		return
	}
	s.indexPlatforms()
	s.firstTrail = -1
	if !s.trails.integrated() {
		s.firstTrail = s.trails.reserve(rows)
	}
	bodies.run()
}

// blockShots corrects the first flight of bodies that [Firing] has just fired.
func (s *Solids) blockShots(shots store.Span, dt float64) {
	if t := shots.Table; !t.Has(c.Body) || t.Has(c.Static) || !t.Has(c.AABB) && !t.Has(c.Circle) {
		return
	}
	s.dt, s.firstTrail, s.solidBodiesMoved = dt, -1, true
	s.fixed.sync()
	s.indexPlatforms()
	s.resolve(0, shots)
	s.faults = nil // The next Update finds them again.
}

func (s *Solids) indexPlatforms() {
	s.moving.Resize(s.platforms.Rows(), s.world.IDs())
	s.platforms.run()
	s.moving.Tree.Build(s.moving.Items, s.world.Pool())
}

func (s *Solids) gather(_ int, span store.Span) {
	all := s.collidersIn(span)
	waiting := !s.solidBodiesMoved && span.Table.Has(c.Body)
	for row, e := range all.entities {
		it := s.moving.Place(span.Offset+row, uint32(e.Id()))
		position := all.transforms[row].Position
		move := position.Sub(s.startOf(e, position))
		switch {
		case all.read(row, it) != "" || !move.Finite() || !s.world.Current(e):
			*it = bvh.Absent()
		case waiting: // Its move is not final, so it blocks from where it began.
			it.Box = it.Box.Translate(move.Scale(-1))
		default:
			it.Move = move
		}
	}
}

func (s *Solids) resolve(worker int, span store.Span) {
	w, all := s.workers[worker], s.collidersIn(span)
	states, velocities, accelerations := s.body.In(span), s.velocity.In(span), s.acceleration.In(span)
	for row, e := range all.entities {
		state, position, velocity := states[row], &all.transforms[row].Position, &velocities[row].Vec2
		if state.Response > c.Bounce || !(state.Restitution >= 0 && state.Restitution <= math.MaxFloat64) {
			s.fault(e, badBody)
			continue
		}
		body := arcade.Body{
			From: s.startOf(e, *position), To: *position, Velocity: *velocity,
			Response: arcade.Response(state.Response), Restitution: state.Restitution, DropThrough: state.DropThrough,
		}
		if accelerations != nil {
			body.Acceleration = accelerations[row].Vec2
		}
		finite := body.To.Sub(body.From).Finite() && body.Velocity.Finite() && body.Acceleration.Finite()
		if !finite || !s.world.Current(e) || all.read(row, &w.body) != "" {
			continue
		}
		if all.circles == nil {
			body.Size, body.Offset = all.boxes[row].Size, all.boxes[row].Offset
		} else {
			radius := all.circles[row].Radius
			body.Size, body.Offset = geom.Vec2{X: radius, Y: radius}.Scale(2), all.circles[row].Offset
		}

		end := w.solver.Move(&body, s.dt)
		*position, *velocity = end.Position, end.Velocity
		state.OnFloor, state.OnWall, state.OnCeiling = end.Floor != 0, end.OnWall, end.OnCeiling
		state.Floor, state.Normal, state.Crushed = donburi.Entity(end.Floor), end.Normal, end.Crushed
		if s.firstTrail < 0 {
			s.trails.record(e, end.From, end.Position)
		} else {
			s.trails.put(s.firstTrail+span.Offset+row, e, end.From, end.Position)
		}
	}
}

// bodyWorker is what one worker needs to move bodies.
type bodyWorker struct {
	fixed  *statics
	moving *collider.Set
	solver *arcade.Solver
	body   bvh.Item // The one being moved.
}

// scene is the [arcade.Scene] of the solids that block the body.
func (w *bodyWorker) scene(area geom.Rect, add func(arcade.Solid) bool) {
	offer := func(it *bvh.Item) bool {
		return !w.blockedBy(it) ||
			add(arcade.Solid{ID: uint64(entityOf(it)), Box: it.Box, Move: it.Move, OneWay: it.Tag&tagOneWay != 0})
	}
	if w.fixed.each(area, offer) {
		w.moving.Tree.Overlap(area, uint32(spatial.AllLayers), func(index uint32) bool { return offer(&w.moving.Items[index]) })
	}
}

func (w *bodyWorker) blockedBy(it *bvh.Item) bool {
	return it.Tag&(tagSolid|collider.Round) == tagSolid && it.ID != w.body.ID && it.Is&w.body.Hits|it.Hits&w.body.Is != 0
}
