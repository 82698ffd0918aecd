package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/volley2d/volley/geom"
)

// Camera maps the world to the screen. The zero value puts the world's origin
// in the middle of the screen, at one unit per pixel.
type Camera struct {
	Center   geom.Vec2  // The point in the middle of the view, before Bounds apply.
	Zoom     float64    // Above 1 magnifies. 0 means 1.
	Rotation geom.Angle // Of the camera: the world appears turned the other way.

	// Size is how much of the world the view shows at zoom 1. The view is scaled
	// to fit the screen, with bars where their shapes differ. If zero, the view
	// fills the screen, at one unit per device-independent pixel.
	Size geom.Vec2

	// Bounds is the part of the world that the view stays inside. Along an axis
	// where the view is the larger, it is centred. If zero, there is no bound.
	Bounds geom.Rect

	screen       image.Rectangle
	displayScale float64 // Screen pixels per device-independent pixel. 0 means 1.
}

// Layout is an [ebiten.Game]'s Layout that draws at the display's own
// resolution. A game with another Layout need not call it.
func (c *Camera) Layout(outsideWidth, outsideHeight int) (width, height int) {
	if monitor := ebiten.Monitor(); monitor != nil {
		c.displayScale = monitor.DeviceScaleFactor()
	}
	pixels := func(outside int) int { return max(1, int(math.Ceil(float64(outside)*orOne(c.displayScale)))) }
	width, height = pixels(outsideWidth), pixels(outsideHeight)
	c.SetScreen(image.Rect(0, 0, width, height))
	return width, height
}

// SetScreen gives the camera the bounds of the image that it draws to.
// [Camera.Layout] and [Renderer.Draw] call it. Until then the screen is taken
// to be Size.
func (c *Camera) SetScreen(bounds image.Rectangle) { c.screen = bounds }

// Viewport returns the pixels of the screen that show the world: all but the bars.
func (c *Camera) Viewport() image.Rectangle {
	area := c.lens().viewport
	round := func(x float64) int { return int(math.Round(x)) }
	return image.Rect(round(area.Min.X), round(area.Min.Y), round(area.Max.X), round(area.Max.Y))
}

// clip returns the viewport of screen as an image.
func (c *Camera) clip(screen *ebiten.Image) *ebiten.Image {
	c.SetScreen(screen.Bounds())
	if viewport := c.Viewport(); viewport != c.screen {
		return screen.SubImage(viewport).(*ebiten.Image)
	}
	return screen
}

// Visible returns the smallest rectangle of the world that holds the view.
func (c *Camera) Visible() geom.Rect {
	l := c.lens()
	return geom.RectFromCenter(l.center, l.extent())
}

// ToScreen returns where a point of the world is drawn, in pixels.
func (c *Camera) ToScreen(point geom.Vec2) geom.Vec2 {
	l := c.lens()
	return l.toScreen(point)
}

// ToWorld returns the point of the world that is drawn at a pixel.
func (c *Camera) ToWorld(pixel geom.Vec2) geom.Vec2 {
	l := c.lens()
	return l.center.Add(l.toWorldOffset(pixel.Sub(l.middle)))
}

// Cursor returns the point of the world under the mouse. It changes when the
// camera moves, so read it after moving the camera.
func (c *Camera) Cursor() geom.Vec2 {
	x, y := ebiten.CursorPositionF()
	return c.ToWorld(geom.Vec2{X: x, Y: y})
}

// GeoM returns the transform from the world to the screen, for a game's own drawing.
func (c *Camera) GeoM() ebiten.GeoM {
	l := c.lens()
	var m ebiten.GeoM
	m.Translate(-l.center.X, -l.center.Y)
	m.Rotate(-float64(c.Rotation))
	m.Scale(l.scale, l.scale)
	m.Translate(l.middle.X, l.middle.Y)
	return m
}

// Follow moves the camera toward target for dt seconds. It closes 63% of the
// gap in lag seconds, at any step rate, and all of it at once if lag is 0. A
// target that is not finite leaves the camera where it is.
func (c *Camera) Follow(target geom.Vec2, lag, dt float64) {
	if !(lag >= 0 && dt >= 0) {
		panic("render: Follow needs a lag and a dt of 0 or more")
	}
	if !target.Finite() {
		return
	}
	from := c.lens().center
	c.moveTo(target)
	if lag > 0 {
		c.moveTo(from.Lerp(c.Center, -math.Expm1(-dt/lag)))
	}
}

// Pan drags the world across the screen by so many pixels.
func (c *Camera) Pan(pixels geom.Vec2) {
	l := c.lens()
	c.moveTo(l.center.Sub(l.toWorldOffset(pixels)))
}

// ZoomAt multiplies Zoom by factor, and keeps the point under pixel in its place
// as far as Bounds allow.
func (c *Camera) ZoomAt(pixel geom.Vec2, factor float64) {
	if !(factor > 0) {
		panic("render: ZoomAt needs a factor above 0")
	}
	anchor := c.ToWorld(pixel)
	c.Zoom = orOne(c.Zoom) * factor
	c.Pan(pixel.Sub(c.ToScreen(anchor)))
}

// moveTo sets Center as near to point as Bounds allow.
func (c *Camera) moveTo(point geom.Vec2) {
	c.Center = point
	c.Center = c.lens().center
}

// orOne reads a factor whose zero value means 1.
func orOne(factor float64) float64 {
	if factor == 0 {
		return 1
	}
	return factor
}
