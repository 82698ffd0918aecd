// Package components holds the engine's data, as ordinary Donburi component
// types. Distances are in world units, times in seconds and angles in radians.
//
//   - Where it is and how it moves: [Transform], [Rotation], [Velocity],
//     [Acceleration], [Thrust], [Drag], [SpeedLimit], [Bounds]
//   - Steering: [Spin], [Drive], [MoveTo], [Chase]
//   - Aiming: [Facing], [TurnRate], [Target]
//   - Firing: [Weapon], [Trigger], [AutoFire], [Projectile], [Lifetime]
//   - Colliding: [AABB], [Circle], [Layers], [Swept], [Static], [Solid], [Body]
//   - Hierarchy: [Child]
package components

import "github.com/yohamta/donburi"

// All returns every component type of this package, in a fixed order.
func All() []donburi.IComponentType {
	return []donburi.IComponentType{
		Transform, Rotation, Velocity, Acceleration, Thrust, Drag, SpeedLimit, Bounds,
		Spin, Drive, MoveTo, Chase, Facing, TurnRate, Target,
		Weapon, Trigger, AutoFire, Projectile, Lifetime,
		AABB, Circle, Layers, Swept, Static, Solid, Body, Child,
	}
}

func register[T any](name string) *donburi.ComponentType[T] {
	return donburi.NewComponentType[T]().SetName(name)
}
