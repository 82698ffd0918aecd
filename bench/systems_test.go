package bench_test

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/workload"
	"github.com/volley2d/volley/spatial"
	"github.com/volley2d/volley/systems"
)

// work builds a job.
type work func(testing.TB, config) *job

// steadyWork neither spawns nor despawns.
var steadyWork = []choice[work]{
	{"targeting", alone(targeting)},
	{"steering", alone(steering)},
	{"chase", alone(chase)},
	{"integration", alone(integration)},
	{"thrust-drag-limit", alone(thrust)},
	{"move-to", alone(moveTo)},
	{"solids", alone(solids)},
	{"bounds", alone(bounds)},
	{"facing", alone(facing)},
	{"facing-entity-turn-rate", alone(tracking)},
	{"hierarchy", alone(hierarchy)},
	{"auto-fire", alone(autoFire)},
	{"collision", alone(collision)},
	{"events", alone(events)},
	{"lifetime", alone(lifetime)},
	{"interpolation", alone(interpolation)},
	{"rows", alone(rows)},
	{"blocks", alone(blocks)},
	{"step", wholeStep},
	{"idle-step", idleStep},
}

var allWork = append(slices.Clone(steadyWork), choice[work]{"firing", firing})

// A system that acts on motion is timed together with integration.
func BenchmarkSystem(b *testing.B) {
	each(b, allWork, func(b *testing.B, build work) {
		eachSizeAndStorage(b, sizes, func(b *testing.B, n int, packed bool) {
			build(b, config{n: n, packed: packed}).measure(b, n)
		})
	})
}

// In "churning", Donburi's calls are not timed, but their allocations are counted.
func BenchmarkLayout(b *testing.B) {
	const n = 100_000
	layouts := []choice[layout]{{"fresh", fresh}, {"churned", churned}, {"churning", churning}, {"32-archetypes", scattered}}
	works := slices.DeleteFunc(slices.Clone(allWork), func(w choice[work]) bool {
		return !slices.Contains([]string{"integration", "facing", "firing", "collision", "rows", "blocks", "step"}, w.name)
	})
	each(b, works, func(b *testing.B, build work) {
		each(b, layouts, func(b *testing.B, l layout) {
			each(b, storages, func(b *testing.B, packed bool) {
				build(b, config{n: n, packed: packed, layout: l}).measure(b, n)
			})
		})
	})
}

// alone is work for systems that run with no engine around them.
func alone(build func(*population) ecs.System) work {
	return func(tb testing.TB, c config) *job {
		p := newPopulation(tb, c)
		return p.job(build(p))
	}
}

// after returns a system that integrates, and then runs the one that is built.
func after[S ecs.System](p *population, build func(*ecs.World) S) ecs.System {
	return chain(systems.NewIntegration(p.World), build(p.World))
}

func (p *population) center() geom.Vec2 {
	return geom.Vec2{X: workload.Side(p.n) / 2, Y: workload.Side(p.n) / 2}
}

func (p *population) beacon() donburi.Entity {
	return p.Spawn(ecs.NoPrefab, workload.Body{Position: p.center()}.Placed()...)
}

func layers(is, hits spatial.Layer) ecs.Value {
	return ecs.With(components.Layers, components.LayersData{Is: is, Hits: hits})
}

var turnRate = ecs.With(components.TurnRate, components.TurnRateData{PerSecond: workload.TurnRate})

// Every entity seeks the nearest of all the others.
func targeting(p *population) ecs.System {
	p.fill(workload.Body.Placed, layers(1, 0), ecs.With(components.Target, components.TargetData{Range: 200, Layers: 1}))
	return systems.NewTargeting(p.World)
}

func steering(p *population) ecs.System {
	p.fill(workload.Body.Turned, ecs.Has(components.Velocity),
		ecs.With(components.Spin, components.SpinData{PerSecond: 1}), ecs.With(components.Drive, components.DriveData{Speed: 50}))
	return systems.NewSteering(p.World)
}

func chase(p *population) ecs.System {
	p.fill(workload.Body.Moving, ecs.With(components.Chase, components.ChaseData{Entity: p.beacon(), Speed: 50}))
	return systems.NewSteering(p.World)
}

func integration(p *population) ecs.System {
	p.fill(workload.Body.Accelerating)
	return systems.NewIntegration(p.World)
}

func thrust(p *population) ecs.System {
	p.fill(workload.Body.Turned, ecs.Has(components.Velocity), ecs.With(components.Thrust, components.ThrustData{Forward: 100}),
		ecs.With(components.Drag, components.DragData{Rate: 0.5}), ecs.With(components.SpeedLimit, components.SpeedLimitData{Max: 80}))
	return systems.NewIntegration(p.World)
}

func moveTo(p *population) ecs.System {
	const neverArrives = 1e-9
	p.fill(workload.Body.Moving, ecs.With(components.MoveTo, components.MoveToData{Goal: p.center(), Speed: neverArrives}))
	return after(p, systems.NewArrival)
}

// Bodies bounce among static blocks, of which there is one for every four.
func solids(p *population) ecs.System {
	p.fill(workload.Body.Colliding, ecs.With(components.Body, components.BodyData{Response: components.Bounce, Restitution: 1}))
	p.tile(p.n/4, 40, ecs.Has(components.Solid))
	return after(p, systems.NewSolids)
}

// tile spawns a square grid of n static boxes of side 16, pitch apart.
func (p *population) tile(n int, pitch float64, values ...ecs.Value) {
	prefab := p.prefab(append(values, ecs.Has(components.Static),
		ecs.With(components.AABB, components.AABBData{Size: geom.Vec2{X: 16, Y: 16}}))...)
	across := int(math.Ceil(math.Sqrt(float64(n))))
	for i := range n {
		cell := geom.Vec2{X: float64(i % across), Y: float64(i / across)}
		p.Spawn(prefab, workload.Body{Position: cell.Scale(pitch)}.Placed()...)
	}
}

func bounds(p *population) ecs.System {
	area := geom.Rect{Max: p.center().Scale(2)}
	p.fill(workload.Body.Colliding, ecs.With(components.Bounds, components.BoundsData{Area: area, Edge: components.EdgeBounce}))
	return after(p, systems.NewBounds)
}

func facing(p *population) ecs.System {
	p.fill(workload.Body.Turned, ecs.With(components.Facing, components.FacePoint(p.center())))
	return systems.NewFacing(p.World)
}

func tracking(p *population) ecs.System {
	p.fill(workload.Body.Turned, ecs.With(components.Facing, components.FaceEntity(p.beacon())), turnRate)
	return systems.NewFacing(p.World)
}

// The entities make families of four: a hull, a turret, a barrel and a muzzle.
func hierarchy(p *population) ecs.System {
	p.fill(func(b workload.Body) []ecs.Value {
		i := len(p.entities)
		if i%4 == 0 {
			return b.Turned()
		}
		return append(b.Turned(), ecs.With(components.Child, components.ChildData{Parent: p.entities[i-1], Offset: b.Size, Angle: b.Heading}))
	})
	return systems.NewHierarchy(p.World)
}

func autoFire(p *population) ecs.System {
	p.fill(func(b workload.Body) []ecs.Value { return b.Armed(0) },
		ecs.With(components.Facing, components.FaceEntity(p.beacon())),
		ecs.With(components.AutoFire, components.AutoFireData{Range: p.center().X, Tolerance: 1}))
	return systems.NewAutoFire(p.World)
}

// firing starts once as many shots expire as are fired.
func firing(tb testing.TB, c config) *job {
	p := newPopulation(tb, c)
	shot := p.prefab(workload.Shot()...)
	p.fill(func(b workload.Body) []ecs.Value { return b.Armed(shot) })
	j := p.job(systems.NewFiring(p.World), systems.NewLifetime(p.World))
	j.run(int(workload.ShotLifetime / workload.DT))
	return j
}

func collision(p *population) ecs.System {
	p.fill(workload.Body.Colliding)
	return colliding(p, func(s *systems.Space) { count(s.Contacts()) })
}

func events(p *population) ecs.System {
	p.fill(workload.Body.Colliding)
	return colliding(p, func(s *systems.Space) {
		count(s.Contacts())
		count(s.Begins())
		count(s.Ends())
	})
}

// colliding returns a system that moves, collides and then reads the results.
func colliding(p *population, read func(*systems.Space)) ecs.System {
	move, collide := systems.NewIntegration(p.World), systems.NewCollision(p.World)
	return chain(move, collide, do(func() { read(collide.Space) }))
}

func lifetime(p *population) ecs.System {
	p.fill(workload.Body.Placed, ecs.With(components.Lifetime, components.LifetimeData{Remaining: 1e9}))
	return systems.NewLifetime(p.World)
}

func interpolation(p *population) ecs.System {
	p.fill(workload.Body.Turned)
	return systems.NewInterpolation(p.World)
}

func ownQuery(p *population) (*ecs.Query, ecs.Field[workload.HealthData], ecs.Field[components.VelocityData]) {
	ecs.Pack(p.World, workload.Health)
	ecs.Pack(p.World, components.Velocity)
	p.fill(workload.Body.Moving, ecs.Has(workload.Health))
	query := ecs.NewQuery(p.World)
	return query, ecs.NewField(query, workload.Health), ecs.NewField(query, components.Velocity)
}

// scheduled runs a game's own system in a schedule, so that it pays for the
// repair of its columns.
func scheduled(p *population, update func()) ecs.System {
	schedule := ecs.NewSchedule(p.World, "game")
	schedule.Add("game", "tire", do(update))
	return ecs.SystemFunc(schedule.Step)
}

func rows(p *population) ecs.System {
	query, health, velocity := ownQuery(p)
	return scheduled(p, func() {
		for row := range query.Rows() {
			health.At(row).Tire(velocity.At(row))
		}
	})
}

func blocks(p *population) ecs.System {
	query, health, velocity := ownQuery(p)
	return scheduled(p, func() {
		for block := range query.Blocks() {
			healths, velocities := health.Column(block), velocity.Column(block)
			for i := range healths {
				healths[i].Tire(&velocities[i])
			}
		}
	})
}

// inEngine returns an empty population in an engine, and the job of stepping that.
func inEngine(tb testing.TB, c config) (*population, *job) {
	engine := volley.New(donburi.NewWorld(), volley.Workers(c.workers))
	tb.Cleanup(engine.Close)
	p := &population{config: c, World: engine.World, tb: tb}
	return p, p.job(ecs.SystemFunc(engine.Step), do(func() { count(engine.Contacts()) }))
}

// fillWithShips spawns entities that accelerate, turn and collide.
func (p *population) fillWithShips() {
	p.fill(func(b workload.Body) []ecs.Value { return append(b.Accelerating(), b.Colliding()...) },
		ecs.Has(components.Rotation), ecs.With(components.Facing, components.FacePoint(p.center())), turnRate)
}

func wholeStep(tb testing.TB, c config) *job {
	p, j := inEngine(tb, c)
	p.fillWithShips()
	return j
}

// idleStep has entities that no system wants, so its time should not grow with n.
func idleStep(tb testing.TB, c config) *job {
	p, j := inEngine(tb, c)
	p.fill(workload.Body.Placed)
	j.upkeep = nil
	return j
}
