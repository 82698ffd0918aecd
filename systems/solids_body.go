package systems

import (
	"math"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/arcade"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/store"
	"github.com/volley2d/volley/spatial"
)

const badBody = "its Body has an unknown Response, or a Restitution that is negative or not finite"

// resolve moves the bodies of a span, but for those that meet more than so many
// solids: it leaves them as they are, and adds them to heaped.
func (s *Solids) resolve(worker int, span store.Span, allowance int) {
	w, all := s.workers[worker], s.collidersIn(span)
	states, velocities, accelerations := s.body.In(span), s.velocity.In(span), s.acceleration.In(span)
	for row, e := range all.entities {
		state, position, velocity := states[row], &all.transforms[row].Position, &velocities[row].Vec2
		if state.Response > c.Bounce || !(state.Restitution >= 0 && state.Restitution <= math.MaxFloat64) {
			s.fault(e, badBody)
			continue
		}
		body := arcade.Body{
			From: s.startOf(e, *position), To: *position, Velocity: *velocity, Straight: all.rows.Flags&tagSwept != 0,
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

		w.allowance = allowance
		end := w.solver.Move(&body, s.dt)
		if w.allowance < 0 {
			s.heaped.Add(worker, e)
			continue
		}
		*position, *velocity = end.Position, end.Velocity
		state.OnFloor, state.OnWall, state.OnCeiling = end.Floor != 0, end.OnWall, end.OnCeiling
		state.Floor, state.Normal, state.Crushed = donburi.Entity(end.Floor), end.Normal, end.Crushed
		s.trails.record(e, end.From, end.Position)
	}
}

// bodyWorker is what one worker needs to move bodies.
type bodyWorker struct {
	fixed     *statics
	moving    *collider.Set
	solver    *arcade.Solver
	body      bvh.Item // The one being moved.
	allowance int      // How many more solids it may meet.
	_         [64]byte // Keeps workers off each other's cache lines.
}

// scene is the [arcade.Scene] of the solids that block the body.
func (w *bodyWorker) scene(area geom.Rect, add func(arcade.Solid) bool) {
	offer := func(it *bvh.Item) bool {
		if !w.blockedBy(it) {
			return true
		}
		w.allowance--
		return w.allowance >= 0 && add(arcade.Solid{ID: uint64(entityOf(it)), Box: it.Box, Move: it.Move, OneWay: it.Tag&tagOneWay != 0})
	}
	if w.fixed.each(area, offer) {
		w.moving.Tree.Overlap(area, uint32(spatial.AllLayers), func(index uint32) bool { return offer(&w.moving.Items[index]) })
	}
}

func (w *bodyWorker) blockedBy(it *bvh.Item) bool {
	return it.Tag&(tagSolid|collider.Round) == tagSolid && it.ID != w.body.ID && it.Is&w.body.Hits|it.Hits&w.body.Is != 0
}
