package main

import (
	"github.com/jakecoffman/cp/v2"
	"github.com/solarlune/resolv"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/workload"
	"github.com/volley2d/volley/systems"
)

// The grids that were fastest for this scene: cells from 12 to 64 wide were
// tried, and from 1 to 10 hash buckets a box.
const (
	hashCell          = 24
	hashBucketsPerBox = 3
	resolvCell        = 24
)

// In a timed step the boxes move, and every contact's pair, normal and depth is read.
func collisionRows() []row {
	return []row{{
		name: "Collision, uniform", floor: 30, targets: []float64{42, 62}, settle: 3,
		volley: volleyCollision,
		peers: []peer{
			{"cp hash", func(s setup) contender { return cpCollision(s, hashedSpace(len(s.bodies))) }},
			{"cp tree", func(s setup) contender { return cpCollision(s, cp.NewSpace()) }},
			{"resolv", resolvCollision},
		},
	}}
}

// tally sums up contacts in a way that depends neither on their order nor on
// which side of each comes first.
type tally struct {
	count, ids int
	depth      float64
	normal     geom.Vec2
}

func (t *tally) add(a, b int, normal geom.Vec2, depth float64) {
	t.count++
	t.ids += a ^ b
	t.depth += depth
	t.normal = t.normal.Add(normal.Scale(float64(b - a)))
}

func (t *tally) values() []float64 {
	const exact = 9973 // A remainder this small is not hidden by the tolerance.
	return []float64{float64(t.count), float64(t.ids % exact), t.depth, t.normal.X, t.normal.Y}
}

func tallyContacts(space *systems.Space) (t tally) {
	for c := range space.Contacts() {
		t.add(int(c.A.Id()), int(c.B.Id()), c.Normal, c.Depth)
	}
	return t
}

func volleyCollision(s setup, workers int) contender {
	w := ecs.NewWorld(donburi.NewWorld(), workers)
	entities := spawnPacked(w, s, workload.Body.Colliding)
	integration, collision := systems.NewIntegration(w), systems.NewCollision(w)
	var contacts tally
	return contender{
		prepare: workload.Every(workload.Leg, func() { workload.Reverse(w, entities) }),
		step: inOrder(integration, collision, ecs.SystemFunc(func(float64) error {
			contacts = tallyContacts(collision.Space)
			return nil
		})),
		result: contacts.values,
		close:  w.Close,
	}
}

func hashedSpace(boxes int) *cp.Space {
	space := cp.NewSpace()
	space.UseSpatialHash(hashCell, hashBucketsPerBox*boxes+1)
	return space
}

// addBox adds a kinematic box, which cp's solver leaves alone.
func addBox(space *cp.Space, id int, position, size geom.Vec2) *cp.Shape {
	body := space.AddBody(cp.NewKinematicBody())
	body.SetPosition(cp.Vector(position))
	shape := cp.NewBox(body, size.X, size.Y, 0)
	shape.UserData = id
	return space.AddShape(shape)
}

func shapeID(shape *cp.Shape) int { return shape.UserData.(int) }

// onContact has the space report every contact in every step, and solve none.
func onContact(space *cp.Space, report func(*cp.Arbiter)) *cp.CollisionHandler {
	handler := space.NewCollisionHandler(0, 0)
	handler.PreSolveFunc = func(arbiter *cp.Arbiter, _ *cp.Space, _ any) bool {
		report(arbiter)
		return false
	}
	// The default handlers would look up the wildcard ones for every pair.
	handler.BeginFunc, handler.SeparateFunc = cp.AlwaysCollide, cp.DoNothing
	return handler
}

func cpCollision(s setup, space *cp.Space) contender {
	for i, b := range s.bodies {
		addBox(space, idOf(i), b.Position, b.Size).Body().SetVelocityVector(cp.Vector(b.Velocity))
	}
	var contacts tally
	onContact(space, func(arbiter *cp.Arbiter) {
		a, b := arbiter.Shapes()
		set := arbiter.ContactPointSet()
		contacts.add(shapeID(a), shapeID(b), geom.Vec2(set.Normal), -set.Points[0].Distance)
	})
	return contender{
		prepare: workload.Every(workload.Leg, func() {
			space.EachBody(func(body *cp.Body) { body.SetVelocityVector(body.Velocity().Neg()) })
		}),
		step: infallible(func() {
			contacts = tally{}
			space.Step(dt)
		}),
		result: contacts.values,
	}
}

// resolvCollision takes candidates from resolv's grid and tests their bounds.
// Its polygon test is slower, and misses a box that is wholly inside another.
func resolvCollision(s setup) contender {
	// A resolv space ends at its edges, so leave room for the boxes to fly.
	const margin = workload.MaxSize + workload.MaxSpeed*workload.Leg*dt
	side := int(workload.Side(len(s.bodies))+2*margin) + 1
	space := resolv.NewSpace(side, side, resolvCell, resolvCell)
	shapes := make([]*resolv.ConvexPolygon, len(s.bodies))
	for i, b := range s.bodies {
		shapes[i] = resolv.NewRectangle(b.Position.X+margin, b.Position.Y+margin, b.Size.X, b.Size.Y)
		shapes[i].SetData(i)
		space.Add(shapes[i])
	}
	var contacts tally
	stride := dt
	return contender{
		prepare: workload.Every(workload.Leg, func() { stride = -stride }),
		step: infallible(func() {
			contacts = tally{}
			for i, shape := range shapes {
				shape.MoveVec(resolv.Vector(s.bodies[i].Velocity.Scale(stride)))
			}
			for i, shape := range shapes {
				bounds := shape.Bounds()
				shape.SelectTouchingCells(0).ForEach(func(other resolv.IShape) bool {
					if j := other.Data().(int); j > i {
						if normal, depth := separate(bounds, other.Bounds()); depth >= 0 {
							contacts.add(idOf(i), idOf(j), normal, depth)
						}
					}
					return true
				})
			}
		}),
		result: contacts.values,
	}
}

// separate returns the shortest way to push b out of a. The depth is negative
// if they are apart.
func separate(a, b resolv.Bounds) (normal geom.Vec2, depth float64) {
	normal, depth = geom.Vec2{X: 1}, a.Max.X-b.Min.X
	if left := b.Max.X - a.Min.X; left < depth {
		normal, depth = geom.Vec2{X: -1}, left
	}
	if down := a.Max.Y - b.Min.Y; down < depth {
		normal, depth = geom.Vec2{Y: 1}, down
	}
	if up := b.Max.Y - a.Min.Y; up < depth {
		normal, depth = geom.Vec2{Y: -1}, up
	}
	return normal, depth
}
