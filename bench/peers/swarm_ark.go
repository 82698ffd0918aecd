package main

import (
	"slices"

	"github.com/jakecoffman/cp/v2"
	ark "github.com/mlange-42/ark/ecs"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scene"
)

// swarmLeg is how many steps pass before a ship's acceleration turns again.
const swarmLeg = 60

// hull ties a ship to its body in cp.
type hull struct{ body *cp.Body }

// tracer is what the swarm remembers of a shot.
type tracer struct{ touching []*cp.Shape }

// peerSwarm is the swarm scene as a game on Ark and cp. Only ships are in the cp
// space: it does not sweep, and each removal from it scans every body and contact.
// Shots query it along their paths.
type peerSwarm struct {
	guns   *arkGuns
	ships  []ark.Entity
	parts  *ark.Map4[transform, velocity, acceleration, rotation]
	flying *ark.Filter7[transform, velocity, acceleration, rotation, aim, turnRate, hull]
	space  *cp.Space

	script  func(tick int) geom.Vec2 // The cursor.
	tick    int
	total   scene.Counts
	stride  float64  // The farthest that a ship moved along an axis in this step.
	tracers []tracer // By Ark's entity id.
	spare   []*cp.Shape
	parting int // Contacts of the shots that expired in the last step.
}

func arkSwarm(s setup, space *cp.Space) contender {
	original := newSwarmScene(s, 1)
	defer original.Close()
	world, radius := ark.NewWorld(len(s.bodies)), original.Area.Max.X
	w := &peerSwarm{
		guns: newArkGuns(world), space: space, tracers: make([]tracer, 2*len(s.bodies)+8),
		script: func(tick int) geom.Vec2 { return geom.Polar(0.3*radius, geom.Angle(float64(tick)*dt)) },
	}
	w.parts, w.flying = w.parts.New(world), w.flying.New(world).Register()
	w.copyFrom(original.Engine.World)

	handler := onContact(space, func(*cp.Arbiter) { w.total.Contacts++ })
	handler.BeginFunc = func(*cp.Arbiter, *cp.Space, any) bool {
		w.total.Begins++
		return true
	}
	handler.SeparateFunc = func(*cp.Arbiter, *cp.Space, any) { w.total.Ends++ }

	ships := collect(w.ships, func(e ark.Entity) []float64 {
		p, v, _, r := w.parts.Get(e)
		return shipValues(p, v, r)
	})
	return contender{
		step:   infallible(w.step),
		result: func() []float64 { return slices.Concat(countValues(w.total), ships(), w.guns.result()) },
	}
}

func (w *peerSwarm) copyFrom(original *ecs.World) {
	ships := ark.NewMap9[transform, velocity, acceleration, rotation, aim, turnRate, hull, weapon, trigger](w.guns.world)
	for _, e := range entriesWith(original, components.Weapon) {
		p, gun, pull := components.Transform.Get(e), components.Weapon.Get(e), components.Trigger.Get(e)
		shot := original.Spawn(gun.Prefab)
		ammunition := weapon{
			muzzle: gun.Muzzle, interval: gun.Interval, speed: gun.Speed, id: int(e.Id()),
			lifetime: ecs.Get(original, shot, components.Lifetime).Remaining, size: ecs.Get(original, shot, components.AABB).Size,
		}
		original.Donburi().Remove(shot)
		body := addBox(w.space, int(e.Id()), p.Position, components.AABB.Get(e).Size).Body()
		w.ships = append(w.ships, ships.NewEntity(p, components.Velocity.Get(e), components.Acceleration.Get(e),
			components.Rotation.Get(e), &aim{}, components.TurnRate.Get(e), &hull{body}, &ammunition, &trigger{pull.Cooldown, pull.Held}))
	}
	for _, e := range entriesWith(original, components.Projectile) {
		w.guns.factory.NewEntity(components.Transform.Get(e), components.Velocity.Get(e), components.Rotation.Get(e),
			&box{components.AABB.Get(e).Size}, components.Lifetime.Get(e), &owner{int(components.Projectile.Get(e).Owner.Id())})
	}
}

func (w *peerSwarm) step() {
	leg := w.tick % swarmLeg
	for _, ship := range w.ships[len(w.ships)*leg/swarmLeg : len(w.ships)*(leg+1)/swarmLeg] {
		_, _, a, _ := w.parts.Get(ship)
		a.X, a.Y = -a.Y, a.X
	}
	w.flyShips()
	w.space.Step(dt)

	w.total.Ends, w.parting = w.total.Ends+w.parting, 0
	w.flyShots()
	w.fire()
	w.guns.expire()
	for _, e := range w.guns.expired {
		t := &w.tracers[e.ID()]
		w.parting += len(t.touching)
		t.touching = t.touching[:0]
	}
	w.total.Contacts -= w.parting // Volley's contacts skip a shot that has expired.
	w.tick++
}

// flyShips gives each body the ship's mean velocity, so that cp's step brings it
// to the ship's new position, and its tree can look ahead.
func (w *peerSwarm) flyShips() {
	cursor := w.script(w.tick)
	w.stride = 0
	for query := w.flying.Query(); query.NextTable(); {
		p, v, a, r, target, rate, hulls := query.GetColumns()
		integrateColumns(p, v, a)
		for i, h := range hulls {
			mean := v[i].Sub(a[i].Scale(dt / 2))
			h.body.SetVelocityVector(cp.Vector(mean))
			w.stride = max(w.stride, mean.X*dt, -mean.X*dt, mean.Y*dt, -mean.Y*dt)
			target[i].Vec2 = cursor
		}
		turnColumns(p, target, r, rate)
	}
}

func (w *peerSwarm) flyShots() {
	for query := w.guns.shots.Query(); query.NextTable(); {
		p, v, _, boxes, _, owners := query.GetColumns()
		for i, e := range query.Entities() {
			p[i].Position = p[i].Position.Add(v[i].Scale(dt))
			w.sweep(e, geom.RectFromCenter(p[i].Position, boxes[i].size), v[i].Vec2, dt, owners[i].id)
		}
	}
}

// fire launches each shot from where its ship was at that moment.
func (w *peerSwarm) fire() {
	w.guns.coolDown()
	for i := range w.guns.due {
		shot := &w.guns.due[i]
		_, v, a, _ := w.parts.Get(shot.shooter)
		rest := dt - shot.wait
		shot.from = shot.from.Sub(v.Scale(rest)).Add(a.Scale(rest * rest / 2))
	}
	w.guns.launch()
	for _, shot := range w.guns.due {
		p, v, _, b, _, o := w.guns.factory.Get(shot.projectile)
		w.sweep(shot.projectile, geom.RectFromCenter(p.Position, b.size), v.Vec2, dt-shot.wait, o.id)
	}
	w.total.Shots += len(w.guns.due)
}

// sweep counts the events of a shot that has flown for span seconds, to end.
func (w *peerSwarm) sweep(e ark.Entity, end geom.Rect, velocity geom.Vec2, span float64, ownerID int) {
	t := &w.tracers[e.ID()]
	before, now, stayed := t.touching, w.spare[:0], 0
	center, half := end.Center(), end.Size().Scale(0.5)
	path := end.Union(end.Translate(velocity.Scale(-span))).Grow(geom.Vec2{X: w.stride, Y: w.stride})
	w.space.BBQuery(toBB(path), cp.SHAPE_FILTER_ALL, func(ship *cp.Shape, _ any) {
		if shapeID(ship) == ownerID {
			return
		}
		reach, known := toBB(toRect(ship.BB()).Grow(half)), slices.Contains(before, ship)
		if reach.ContainsVect(cp.Vector(center)) {
			now = append(now, ship)
			if known {
				stayed++
			}
		}
		start := center.Sub(velocity.Sub(geom.Vec2(ship.Body().Velocity())).Scale(span))
		if !known && reach.IntersectsSegment(cp.Vector(start), cp.Vector(center)) {
			w.total.Hits++
		}
	}, nil)
	w.total.Contacts += len(now)
	w.total.Begins += len(now) - stayed
	w.total.Ends += len(before) - stayed
	t.touching, w.spare = now, before
}
