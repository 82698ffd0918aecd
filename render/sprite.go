package render

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
)

// Sprite draws an image at an entity's Transform, turned by its Rotation if it
// has one.
var Sprite = donburi.NewComponentType[SpriteData]().SetName("Sprite")

// SpriteData is the data of [Sprite]. Only Image is needed.
type SpriteData struct {
	Image *ebiten.Image // Any image or sub-image. Nil draws nothing.

	// Pivot is the point of the art that sits on the entity's position, and that
	// it scales, flips and turns about, in image pixels from the art's centre.
	Pivot geom.Vec2
	Scale geom.Vec2 // World units per image pixel. A 0 means 1.

	// Forward is the way that the art points, once flipped: geom.Up, say.
	Forward geom.Angle

	Tint  ebiten.ColorScale // Multiplies the art's colour; see [Tint].
	Order int32             // Higher is on top. Within one order, so is the higher entity id.

	// Directions, if above 0, makes Image a row of so many frames of one width.
	// The first points Forward and the rest go anticlockwise on screen. The
	// heading then picks a frame, which is drawn upright.
	Directions uint8

	FlipX, FlipY bool // Mirror the art's own axes.
	Upright      bool // Stay upright on screen, whatever the heading and the camera's rotation.
}

// Tint returns the tint that turns white art into c.
func Tint(c color.Color) ebiten.ColorScale {
	var tint ebiten.ColorScale
	tint.ScaleWithColor(c)
	return tint
}
