package components

import (
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

// Transform is where an entity is. Writing to it is a teleport: nothing on the
// way is hit.
var Transform = register[TransformData]("Transform")

// TransformData is the data of [Transform].
type TransformData struct {
	Position geom.Vec2 // Always in world space.
}

// At returns a [Transform], for a prefab or a spawn.
func At(position geom.Vec2) ecs.Value { return ecs.With(Transform, TransformData{position}) }

// Rotation is an entity's heading. Which way its art points belongs to the sprite.
var Rotation = register[RotationData]("Rotation")

// RotationData is the data of [Rotation].
type RotationData struct {
	Angle geom.Angle // In world space. The engine writes it in (-π, π].
}

// Velocity moves an entity that has a [Transform].
var Velocity = register[VelocityData]("Velocity")

// VelocityData is in units per second.
type VelocityData struct{ geom.Vec2 }

// Moving returns a [Velocity], for a prefab or a spawn.
func Moving(velocity geom.Vec2) ecs.Value { return ecs.With(Velocity, VelocityData{velocity}) }

// Acceleration changes an entity's [Velocity]. The engine only reads it.
var Acceleration = register[AccelerationData]("Acceleration")

// AccelerationData is in units per second squared.
type AccelerationData struct{ geom.Vec2 }

// Thrust accelerates an entity along its [Rotation], on top of its [Acceleration].
var Thrust = register[ThrustData]("Thrust")

// ThrustData is the data of [Thrust].
type ThrustData struct {
	Forward float64 // Units per second squared; negative pushes backward.
}

// Drag slows an entity in proportion to its [Velocity].
var Drag = register[DragData]("Drag")

// DragData is the data of [Drag].
type DragData struct {
	// Rate is per second: t seconds leave e^(-Rate·t) of the speed.
	// [geom.DragKeeping] gives the rate that keeps a given share each second.
	Rate float64
}

// SpeedLimit caps the length of an entity's [Velocity].
var SpeedLimit = register[SpeedLimitData]("SpeedLimit")

// SpeedLimitData is the data of [SpeedLimit].
type SpeedLimitData struct {
	Max float64 // Units per second. 0 is no limit.
}

// Bounds keeps an entity within a rectangle of the world.
var Bounds = register[BoundsData]("Bounds")

// BoundsData is the data of [Bounds]. The zero value is no bound.
type BoundsData struct {
	Area geom.Rect
	Edge Edge
}

// Edge is what happens to an entity at the edge of its [Bounds].
type Edge uint8

// The kinds of [Edge]. EdgeDespawn takes a [Projectile] or a [Swept] entity one
// step late, so that it keeps the hits on its way out.
const (
	EdgeOpen    Edge = iota // Nothing happens.
	EdgeWrap                // Its position comes back in on the far side, as a teleport.
	EdgeBounce              // Its collider, or else its position, is reflected.
	EdgeClamp               // Its collider, or else its position, stops at the edge.
	EdgeDespawn             // It is despawned once its collider, or else its position, is wholly outside.
)
