package components

import (
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
)

// Child makes an entity's [Transform] and [Rotation] follow another's, and
// despawns it with that parent. A child with a [Facing] or a [Spin] turns on its
// own, and the engine keeps Angle up to date.
var Child = register[ChildData]("Child")

// ChildData is the data of [Child].
type ChildData struct {
	Parent donburi.Entity // Null leaves the entity where it is.
	Offset geom.Vec2      // x ahead of the parent, y to its right.
	Angle  geom.Angle     // Added to the parent's heading.
}
