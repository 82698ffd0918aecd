package systems

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/internal/store"
)

// Bounds wraps, bounces, clamps or despawns the entities that have left their Bounds.
type Bounds struct {
	base
	bounded, platforms *loop
	returned           parallel.Harvest[returnee]
	rows               []store.Span
	lost               parallel.Harvest[donburi.Entity]
}

// returnee is a body that was brought back, perhaps into a solid.
type returnee struct {
	entity         donburi.Entity
	start, reentry geom.Vec2 // Of its whole step, and of the part that solids have yet to block.
}

// NewBounds returns the system.
func NewBounds(w *ecs.World) *Bounds {
	s := &Bounds{base: newBase(w)}
	s.lost = parallel.NewHarvest[donburi.Entity](s.world.Pool())
	s.bounder, s.returned = s, parallel.NewHarvest[returnee](s.world.Pool())
	s.platforms = s.loop(medium, s.confine, filter.Contains(c.Transform, c.Bounds, c.Solid), without(c.Body))
	s.bounded = s.loop(medium, s.confine, filter.Contains(c.Transform, c.Bounds))
	return s
}

// Update applies the bounds.
func (s *Bounds) Update(dt float64) error {
	err := s.update(dt, s.bounded)
	s.world.Retire(s.lost.Take()...)
	if returned := s.returned.Take(); s.solids != nil {
		s.block(returned)
	}
	return err
}

func (s *Bounds) block(returned []returnee) {
	s.rows = scratch.Reset(s.rows)
	for _, r := range returned {
		s.rows = append(s.rows, s.world.RowOf(r.entity))
		s.trails.record(r.entity, r.reentry, s.transform.Stored(r.entity).Position)
	}
	s.solids.correct(s.rows, s.dt)
	for _, r := range returned {
		s.trails.record(r.entity, r.start, s.transform.Stored(r.entity).Position)
	}
}

// confinePlatforms lets [Solids] see moving solids where they really end. Update
// then reports and despawns them.
func (s *Bounds) confinePlatforms() {
	s.platforms.run()
	s.lost.Take()
	s.faults = nil
}

func (s *Bounds) confine(worker int, span store.Span) {
	entities, transforms, velocities := span.Entities(), s.transform.In(span), s.velocity.In(span)
	boxes, circles := s.aabb.In(span), s.circle.In(span)
	bodies, swept := span.Table.Has(c.Body), span.Table.Has(c.Projectile) || span.Table.Has(c.Swept)
	for row, bounds := range s.bounds.In(span) {
		var extent geom.Rect // Of the collider, about the position.
		switch {
		case bounds.Edge == c.EdgeWrap:
		case boxes != nil:
			extent = boxes[row].At(geom.Vec2{})
		case circles != nil:
			extent = circles[row].At(geom.Vec2{})
		}
		e, position := entities[row], transforms[row].Position
		room := geom.Rect{Min: bounds.Area.Min.Sub(extent.Min), Max: bounds.Area.Max.Sub(extent.Max)}
		switch {
		case room.Contains(position) || bounds.Edge == c.EdgeOpen:
		case !position.Finite() || !bounds.Area.Valid() || !extent.Valid() || bounds.Edge > c.EdgeDespawn:
			s.fault(e, "its position, collider or bounds are not finite or have a negative size, or its Edge is unknown")
		case bounds.Edge == c.EdgeDespawn:
			if bounds.Area.Overlaps(extent.Translate(position)) {
				continue
			}
			// Collision has yet to find what a swept entity hit on its way out.
			if !swept || !bounds.Area.Overlaps(extent.Translate(s.trails.start(e, position))) {
				s.lost.Add(worker, e)
			}
		default:
			velocity := &geom.Vec2{}
			if velocities != nil {
				velocity = &velocities[row].Vec2
			}
			inside := geom.Vec2{
				X: bringBack(bounds.Edge, position.X, &velocity.X, room.Min.X, room.Max.X),
				Y: bringBack(bounds.Edge, position.Y, &velocity.Y, room.Min.Y, room.Max.Y),
			}
			transforms[row].Position = inside
			start, reentry := inside, inside // What was teleported out is teleported back.
			if trail := s.trails.find(e, position); trail != nil {
				start, reentry = room.Clamp(trail.from), room.Clamp(position)
				if bounds.Edge == c.EdgeWrap { // Only the way in from the far edge is swept.
					start = room.Clamp(trail.from.Add(inside.Sub(position)))
					reentry = start
				}
			}
			s.trails.record(e, start, inside)
			if bodies {
				s.returned.Add(worker, returnee{e, start, reentry})
			}
		}
	}
}

// bringBack returns the coordinate within [low, high] that x comes to.
func bringBack(edge c.Edge, x float64, speed *float64, low, high float64) float64 {
	width := high - low
	outward := x < low && *speed < 0 || x > high && *speed > 0
	switch {
	case x >= low && x <= high:
		return x
	case edge == c.EdgeWrap && width > 0:
		return low + modulo(x-low, width)
	case edge == c.EdgeBounce && width > 0 && outward:
		// Unfolded, the path runs through mirrored copies of the room.
		along := modulo(x-low, 2*width)
		if along < width {
			return low + along
		}
		*speed = -*speed
		return max(high-(along-width), low)
	case outward && edge != c.EdgeWrap:
		*speed = 0
	}
	if width < 0 { // The collider is wider than the room.
		return low + float64(width/2)
	}
	return min(max(x, low), high)
}

func modulo(x, period float64) float64 {
	if x = math.Mod(x, period); x < 0 {
		x += period
	}
	return x
}
