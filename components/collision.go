package components

import (
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

// AABB gives an entity with a [Transform] a box to collide with. Neither the
// box nor its offset rotates.
var AABB = register[AABBData]("AABB")

// AABBData is a box centred on position + Offset.
type AABBData struct{ Size, Offset geom.Vec2 }

// At returns the box of an entity at position.
func (b AABBData) At(position geom.Vec2) geom.Rect {
	return geom.RectFromCenter(position.Add(b.Offset), b.Size)
}

// Circle gives an entity with a [Transform] a disc to collide with, in place of
// an [AABB]. Having both is an error.
var Circle = register[CircleData]("Circle")

// CircleData is a disc centred on position + Offset. The offset does not rotate.
type CircleData struct {
	Radius float64
	Offset geom.Vec2
}

// At returns the square around the disc of an entity at position.
func (c CircleData) At(position geom.Vec2) geom.Rect {
	return geom.RectFromCenter(position.Add(c.Offset), geom.Vec2{X: c.Radius, Y: c.Radius}.Scale(2))
}

// Layers says what an entity is and what it hits. Without it, an entity is on
// [spatial.Unlayered] and hits everything.
var Layers = register[LayersData]("Layers")

// LayersData has the fields Is and Hits; see [spatial.Layers].
type LayersData spatial.Layers

// Swept is a tag that asks for an entity's hits along its whole motion, as a
// [Projectile] gets them. Its hits neither stop nor spend it.
var Swept = register[SweptData]("Swept")

// SweptData is empty.
type SweptData struct{}

// Static is a tag for colliders that stay put, such as tiles. They cost almost
// nothing per step, and two of them are never in contact. The engine reads one
// once, when it first sees it: after changing its position, shape, layers or
// [Solid], call UpdateStatic.
var Static = register[StaticData]("Static")

// StaticData is empty.
type StaticData struct{}

// Solid makes an entity's [AABB] block every [Body] that its layers meet. A
// solid that moves pushes bodies and carries its riders. A [Circle] cannot be
// solid.
var Solid = register[SolidData]("Solid")

// SolidData is the data of [Solid].
type SolidData struct {
	OneWay bool // Block only bodies that come down on its top.
}

// Body makes solids block an entity that has a [Velocity] and a collider. Solids
// see a round body as the square around it.
var Body = register[BodyData]("Body")

// BodyData is the data of [Body].
type BodyData struct {
	Restitution float64 // For Bounce: the share of the speed into a solid that comes back.
	Response    Response
	DropThrough bool // Ignore one-way solids.

	// The engine writes the rest in every step.

	OnFloor, OnWall, OnCeiling bool
	Crushed                    bool           // It was squeezed between solids, and put in the nearest free place.
	Normal                     geom.Vec2      // Out of the last solid that blocked it in this step, or zero.
	Floor                      donburi.Entity // The solid that it stands on, or Null.
}

// Response is what a [Body] does when a solid blocks it.
type Response uint8

// The kinds of [Response].
const (
	Slide  Response = iota // Lose the motion into the solid and keep the rest.
	Stop                   // Lose all motion.
	Bounce                 // Reflect the motion into the solid.
)
