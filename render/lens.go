package render

import (
	"fmt"
	"image"
	"math"

	"github.com/volley2d/volley/geom"
)

// lens is a camera with its defaults, letterbox and bounds worked out.
type lens struct {
	viewport geom.Rect // Pixels.
	middle   geom.Vec2 // Of the viewport.
	center   geom.Vec2 // The point of the world drawn at middle.
	scale    float64   // Pixels per unit.
	east     geom.Vec2 // The world's +x, one unit long, in pixels.
}

func (c *Camera) lens() lens {
	c.mustBeValid()
	l := lens{viewport: toRect(c.screen), center: c.Center, scale: orOne(c.displayScale)}
	if c.Size != (geom.Vec2{}) {
		if c.screen.Empty() {
			l.viewport = geom.Rect{Max: c.Size}
		}
		l.viewport = l.viewport.Fit(c.Size)
		l.scale = l.viewport.Size().X / c.Size.X
	}
	l.middle = l.viewport.Center()
	l.scale *= orOne(c.Zoom)
	l.east = geom.Polar(l.scale, -c.Rotation)

	if c.Bounds != (geom.Rect{}) {
		room := c.Bounds.Size().Sub(l.extent())
		room = geom.Vec2{X: max(room.X, 0), Y: max(room.Y, 0)}
		l.center = geom.RectFromCenter(c.Bounds.Center(), room).Clamp(c.Center)
	}
	return l
}

// mustBeValid panics on a camera that would show nothing, with no hint why.
func (c *Camera) mustBeValid() {
	switch {
	case !(c.Zoom >= 0) || math.IsInf(c.Zoom, 0):
		panic(fmt.Sprintf("render: a camera's Zoom must be finite and not negative, not %v", c.Zoom))
	case c.Size != (geom.Vec2{}) && (c.Size.X <= 0 || c.Size.Y <= 0 || !c.Size.Finite()):
		panic(fmt.Sprintf("render: a camera's Size must be zero, or finite and positive, not %v", c.Size))
	case !c.Bounds.Valid():
		panic(fmt.Sprintf("render: a camera's Bounds must be finite, with Min before Max, not %v", c.Bounds))
	}
}

func (l *lens) toScreen(point geom.Vec2) geom.Vec2 { return l.fromMiddle(point).Add(l.middle) }

// fromMiddle returns the pixels from the viewport's middle to a point. It
// subtracts first, so that a view far from the origin keeps its precision.
func (l *lens) fromMiddle(point geom.Vec2) geom.Vec2 {
	x, y := point.X-l.center.X, point.Y-l.center.Y
	return geom.Vec2{X: x*l.east.X - y*l.east.Y, Y: x*l.east.Y + y*l.east.X}
}

// toWorldOffset converts a displacement in pixels to one in the world.
func (l *lens) toWorldOffset(pixels geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: pixels.Dot(l.east), Y: l.east.Cross(pixels)}.Scale(1 / (l.scale * l.scale))
}

// extent returns the size of the world's rectangle around the view.
func (l *lens) extent() geom.Vec2 {
	size := l.viewport.Size()
	a, b := l.toWorldOffset(geom.Vec2{X: size.X}), l.toWorldOffset(geom.Vec2{Y: size.Y})
	return geom.Vec2{X: math.Abs(a.X) + math.Abs(b.X), Y: math.Abs(a.Y) + math.Abs(b.Y)}
}

func toRect(r image.Rectangle) geom.Rect {
	return geom.Rect{
		Min: geom.Vec2{X: float64(r.Min.X), Y: float64(r.Min.Y)},
		Max: geom.Vec2{X: float64(r.Max.X), Y: float64(r.Max.Y)},
	}
}
