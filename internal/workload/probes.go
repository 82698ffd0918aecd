package workload

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/systems"
)

// The sizes of the queries, in world units. Among [Uniform] boxes, an area holds
// about 30 and a ray crosses about 10.
const (
	Reach     = 50.0 // The radius of an area, and half the side of a rectangle.
	RayLength = 300.0
	CastSize  = 8.0 // The side of the box that is cast.
)

// Probe is where one query is made. Rays and casts end at To.
type Probe struct{ From, To geom.Vec2 }

// Probe returns a probe that starts in the square of n [Uniform] bodies.
func (r Random) Probe(n int) Probe {
	from := r.Vec(0, Side(n))
	return Probe{from, from.Add(geom.Polar(RayLength, geom.Angle(r.Between(-math.Pi, math.Pi))))}
}

// Square returns the square of the given side around the probe's start.
func (p Probe) Square(side float64) geom.Rect {
	return geom.RectFromCenter(p.From, geom.Vec2{X: side, Y: side})
}

// Asker makes each kind of query, and boils the answer down to one number that
// can be compared with another library's.
type Asker struct {
	Space *systems.Space
	found []donburi.Entity
	hits  []systems.CastHit
}

// Point returns the sum of the ids of the entities at p.
func (a *Asker) Point(p Probe) float64 {
	return a.sum(a.Space.AppendAt(a.found[:0], p.From, systems.Filter{}))
}

// Rect returns the sum of the ids of the entities in a square around p.
func (a *Asker) Rect(p Probe) float64 {
	return a.sum(a.Space.AppendInRect(a.found[:0], p.Square(2*Reach), systems.Filter{}))
}

// Radius returns the sum of the ids of the entities in a disc around p.
func (a *Asker) Radius(p Probe) float64 {
	return a.sum(a.Space.AppendInRadius(a.found[:0], p.From, Reach, systems.Filter{}))
}

// Nearest returns the distance to the nearest entity, or Reach if that is less.
func (a *Asker) Nearest(p Probe) float64 {
	if _, distance, ok := a.Space.Nearest(p.From, Reach, systems.Filter{}); ok {
		return distance
	}
	return Reach
}

// Ray returns the fraction of a ray that is free.
func (a *Asker) Ray(p Probe) float64 { return free(a.Space.Ray(p.From, p.To, systems.Filter{})) }

// RayAll returns the sum of the times of a ray's hits, each weighted by its rank.
func (a *Asker) RayAll(p Probe) float64 {
	a.hits = a.Space.AppendRay(a.hits[:0], p.From, p.To, systems.Filter{})
	sum := 0.0
	for i := range a.hits {
		sum += float64(i+1) * a.hits[i].Time
	}
	return sum
}

// CastBox returns the fraction of a box's move that is free.
func (a *Asker) CastBox(p Probe) float64 {
	return free(a.Space.CastBox(p.Square(CastSize), p.To.Sub(p.From), systems.Filter{}))
}

func (a *Asker) sum(found []donburi.Entity) float64 {
	a.found = found
	sum := 0
	for _, e := range found {
		sum += int(e.Id())
	}
	return float64(sum)
}

func free(hit systems.CastHit, ok bool) float64 {
	if !ok {
		return 1
	}
	return hit.Time
}
