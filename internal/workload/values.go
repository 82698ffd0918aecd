package workload

import (
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

// Placed returns the body's position as a component.
func (b Body) Placed() []ecs.Value {
	return []ecs.Value{components.At(b.Position)}
}

// Moving returns the components of a body that flies straight.
func (b Body) Moving() []ecs.Value {
	return append(b.Placed(), components.Moving(b.Velocity))
}

// Accelerating returns the components of a body under constant acceleration.
func (b Body) Accelerating() []ecs.Value {
	return append(b.Moving(), ecs.With(components.Acceleration, components.AccelerationData{Vec2: b.Acceleration}))
}

// Colliding returns the components of a box that flies straight.
func (b Body) Colliding() []ecs.Value {
	return append(b.Moving(), ecs.With(components.AABB, components.AABBData{Size: b.Size}))
}

// Turned returns the components of a still body with a heading.
func (b Body) Turned() []ecs.Value {
	return append(b.Placed(), ecs.With(components.Rotation, components.RotationData{Angle: b.Heading}))
}

// Armed returns the components of a still body that fires shot without pause.
func (b Body) Armed(shot ecs.PrefabID) []ecs.Value {
	return append(b.Turned(),
		ecs.With(components.Weapon, components.WeaponData{
			Muzzle: geom.Vec2{X: Muzzle}, Interval: FireInterval, Speed: ShotSpeed, Prefab: shot,
		}),
		ecs.With(components.Trigger, components.TriggerData{Cooldown: b.Cooldown, Held: true}))
}

// Shot returns the components of the projectile for [Body.Armed].
func Shot() []ecs.Value {
	return []ecs.Value{
		ecs.With(components.AABB, components.AABBData{Size: geom.Vec2{X: ShotSize, Y: ShotSize}}),
		ecs.With(components.Lifetime, components.LifetimeData{Remaining: ShotLifetime}),
	}
}

// Reverse turns round each of the entities that has a velocity.
func Reverse(w *ecs.World, entities []donburi.Entity) {
	for _, e := range entities {
		if v := ecs.Get(w, e, components.Velocity); v != nil {
			v.Vec2 = v.Scale(-1)
		}
	}
}

// Health is a component that stands for a game's own.
var Health = donburi.NewComponentType[HealthData]()

// HealthData is the data of [Health].
type HealthData struct{ Points float64 }

// Tire is the work of a game's own system for one step: moving costs health.
func (h *HealthData) Tire(v *components.VelocityData) { h.Points -= float64(v.Dot(v.Vec2) * DT) }
