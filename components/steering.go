package components

import (
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
)

// Spin turns an entity's [Rotation] at a steady rate.
var Spin = register[SpinData]("Spin")

// SpinData is the data of [Spin].
type SpinData struct {
	PerSecond geom.Angle
}

// Drive points an entity's [Velocity] along its [Rotation], like a car with no
// sideways slip.
var Drive = register[DriveData]("Drive")

// DriveData is the data of [Drive].
type DriveData struct {
	Speed float64 // Units per second; negative reverses.
}

// MoveTo takes an entity with a [Velocity] straight to a goal and stops it
// exactly there. While it is on, acceleration, thrust and drag have no effect.
var MoveTo = register[MoveToData]("MoveTo")

// MoveToData is the data of [MoveTo].
type MoveToData struct {
	Goal    geom.Vec2
	Speed   float64 // Units per second. 0 turns MoveTo off.
	Arrived bool    // Written by the engine: the entity stands on Goal.
}

// Chase points an entity's [Velocity] at another entity, and stops it while
// there is none.
var Chase = register[ChaseData]("Chase")

// ChaseData is the data of [Chase].
type ChaseData struct {
	Entity   donburi.Entity // Null chases what the entity's [Target] has acquired.
	Speed    float64        // Units per second. 0 turns Chase off.
	Distance float64        // It comes no closer than this.
}
