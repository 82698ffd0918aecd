package volley

import (
	"iter"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/systems"
)

// The stages of a step, in order. Before the first, despawned entities are removed.
const (
	Input   ecs.Stage = "input"   // The game's own: read controls, spawn.
	Steer   ecs.Stage = "steer"   // Targeting, Steering.
	Move    ecs.Stage = "move"    // Integration, Solids, Bounds, Arrival.
	Aim     ecs.Stage = "aim"     // Facing, Hierarchy.
	Fire    ecs.Stage = "fire"    // AutoFire, Firing.
	Collide ecs.Stage = "collide" // Collision.
	Expire  ecs.Stage = "expire"  // Lifetime.
	React   ecs.Stage = "react"   // The game's own: read contacts, hits and events.
)

// Engine runs the standard systems on one Donburi world. It has the methods of
// its [ecs.World], Close among them, and of its [systems.Space].
type Engine struct {
	*ecs.World
	*systems.Space

	schedule      *ecs.Schedule
	firing        *systems.Firing
	arrival       *systems.Arrival
	interpolation *systems.Interpolation
}

// New returns an engine for a world, which stays the game's own and may already
// have entities. It panics if the world has an engine that is not closed.
func New(world donburi.World, opts ...Option) *Engine {
	o := options{maxContacts: systems.DefaultMaxContacts, maxShots: systems.DefaultMaxShots}
	for _, apply := range opts {
		apply(&o)
	}
	w := ecs.NewWorld(world, o.workers)
	collision, solids := systems.NewCollision(w), systems.NewSolids(w)
	e := &Engine{
		World:    w,
		Space:    collision.Space,
		schedule: ecs.NewSchedule(w, Input, Steer, Move, Aim, Fire, Collide, Expire, React),
		firing:   systems.NewFiring(w),
		arrival:  systems.NewArrival(w),
	}
	collision.MaxContacts, solids.MaxContacts, e.firing.MaxShots = o.maxContacts, o.maxContacts, o.maxShots

	if o.interpolate {
		e.interpolation = systems.NewInterpolation(w)
		e.AddSystem(Steer, "interpolation", e.interpolation)
	}
	e.AddSystem(Steer, "targeting", systems.NewTargeting(w))
	e.AddSystem(Steer, "steering", systems.NewSteering(w))
	e.AddSystem(Move, "integration", systems.NewIntegration(w))
	e.AddSystem(Move, "solids", solids)
	e.AddSystem(Move, "bounds", systems.NewBounds(w))
	e.AddSystem(Move, "arrival", e.arrival)
	e.AddSystem(Aim, "facing", systems.NewFacing(w))
	e.AddSystem(Aim, "hierarchy", systems.NewHierarchy(w))
	e.AddSystem(Fire, "autofire", systems.NewAutoFire(w))
	e.AddSystem(Fire, "firing", e.firing)
	e.AddSystem(Collide, "collision", collision)
	e.AddSystem(Expire, "lifetime", systems.NewLifetime(w))
	return e
}

// AddSystem puts one of the game's systems last in a stage. The name is for Timings.
func (e *Engine) AddSystem(stage ecs.Stage, name string, system ecs.System) {
	e.schedule.Add(stage, name, system)
}

// Step advances the world by dt seconds. Tell its errors apart with errors.As:
//
//   - [*ecs.StepError]: dt is negative or not finite, and nothing happened.
//   - [*ecs.EntityError]: the named entity has bad data; all others stepped.
//   - [*ecs.LimitError]: there were too many contacts or shots, so there are none.
//
// The errors of the game's own systems are joined with them.
func (e *Engine) Step(dt float64) error { return e.schedule.Step(dt) }

// Shots returns the shots of the last step, by shooter's id and then by time.
func (e *Engine) Shots() iter.Seq[systems.Shot] { return e.firing.Shots() }

// Arrivals returns the entities that reached the goal of their MoveTo in the last step, by id.
func (e *Engine) Arrivals() iter.Seq[donburi.Entity] { return e.arrival.Arrivals() }

// Timings returns how long each system took in the last step.
func (e *Engine) Timings() iter.Seq[ecs.Timing] { return e.schedule.Timings() }

// Pose is [systems.Interpolation.Pose]. It needs the option [Interpolate].
func (e *Engine) Pose(entity donburi.Entity, alpha float64) (position geom.Vec2, heading geom.Angle) {
	if e.interpolation == nil {
		panic("volley: Pose needs an engine made with the option Interpolate")
	}
	return e.interpolation.Pose(entity, alpha)
}

// Check is a slow audit for tests and debugging; see [systems.Check].
func (e *Engine) Check() error { return systems.Check(e.World) }

// Hash returns a digest of the engine's components, and of the game's own that
// are listed, of every live entity. Machines whose hashes differ are out of sync.
func (e *Engine) Hash(own ...donburi.IComponentType) uint64 {
	return e.World.Hash(append(components.All(), own...)...)
}
