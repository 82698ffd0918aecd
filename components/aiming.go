package components

import (
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

// Facing turns an entity's [Rotation] toward something. While that is gone, or
// gives no direction, the heading stays.
var Facing = register[FacingData]("Facing")

// FacingData is made by [FacePoint], [FaceEntity], [FaceVelocity] or
// [FaceTarget]. The zero value leaves the heading alone.
type FacingData struct {
	Point  geom.Vec2
	Entity donburi.Entity
	Mode   FacingMode
	Lead   bool // See [FacingData.Leading].
}

// FacingMode is the kind of thing that a [Facing] turns toward.
type FacingMode uint8

// The modes, one for each constructor of [FacingData].
const (
	FacingOff FacingMode = iota
	FacingPoint
	FacingEntity
	FacingVelocity
	FacingTarget
)

// FacePoint faces a point in the world.
func FacePoint(p geom.Vec2) FacingData { return FacingData{Mode: FacingPoint, Point: p} }

// FaceEntity faces the position of another entity.
func FaceEntity(e donburi.Entity) FacingData { return FacingData{Mode: FacingEntity, Entity: e} }

// FaceVelocity faces the way that the entity moves.
func FaceVelocity() FacingData { return FacingData{Mode: FacingVelocity} }

// FaceTarget faces what the entity's [Target] has acquired.
func FaceTarget() FacingData { return FacingData{Mode: FacingTarget} }

// Leading returns f, aimed ahead of the entity that it faces, where a shot from
// the facing entity's own [Weapon] would meet it. With no weapon, or if no shot
// can catch it, the aim is straight at it.
func (f FacingData) Leading() FacingData {
	f.Lead = true
	return f
}

// TurnRate limits how fast [Facing] turns an entity. Without it the entity
// turns at once.
var TurnRate = register[TurnRateData]("TurnRate")

// TurnRateData is the data of [TurnRate].
type TurnRateData struct {
	PerSecond geom.Angle // At 0 the entity cannot turn.
}

// Target acquires, in every step, the nearest other entity on some layers.
// Distance is between positions, and a tie goes to the lower id. It passes over
// the entity's own hierarchy, a [Projectile]'s owner, and their projectiles.
var Target = register[TargetData]("Target")

// TargetData is the data of [Target].
type TargetData struct {
	Entity donburi.Entity // Written by the engine; Null if nothing is in range.
	Range  float64        // 0 is any distance.
	Layers spatial.Layer  // 0 acquires nothing.
}
