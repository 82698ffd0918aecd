package art

import (
	"image"
	"image/color"
	"math"

	"github.com/volley2d/volley/geom"
)

// shape is the distance from a point to a shape's edge, negative inside.
type shape func(p geom.Vec2) float64

func disc(x, y, radius float64) shape {
	return func(p geom.Vec2) float64 { return p.Distance(geom.Vec2{X: x, Y: y}) - radius }
}

// slab is a rectangle with rounded corners.
func slab(left, top, right, bottom, rounding float64) shape {
	return func(p geom.Vec2) float64 {
		x, y := max(left-p.X, p.X-right)+rounding, max(top-p.Y, p.Y-bottom)+rounding
		return math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - rounding
	}
}

// polygon joins corners given as x, y, x, y and so on.
func polygon(corners ...float64) shape {
	return func(p geom.Vec2) float64 {
		nearest, sign := math.Inf(1), 1.0
		a := geom.Vec2{X: corners[len(corners)-2], Y: corners[len(corners)-1]}
		for i := 0; i < len(corners); i += 2 {
			b := geom.Vec2{X: corners[i], Y: corners[i+1]}
			edge, toP := b.Sub(a), p.Sub(a)
			nearest = min(nearest, toP.Distance(edge.Scale(clamp(toP.Dot(edge)/edge.Dot(edge)))))
			if (a.Y > p.Y) != (b.Y > p.Y) && (edge.Cross(toP) > 0) == (edge.Y > 0) {
				sign = -sign
			}
			a = b
		}
		return sign * nearest
	}
}

// mirrored adds the reflection of the half of s that is below the x axis.
func (s shape) mirrored() shape {
	return func(p geom.Vec2) float64 { return s(geom.Vec2{X: p.X, Y: math.Abs(p.Y)}) }
}

// repeated repeats s along x.
func (s shape) repeated(period float64) shape {
	return func(p geom.Vec2) float64 { return s(geom.Vec2{X: math.Remainder(p.X, period), Y: p.Y}) }
}

// within is the part of s that is inside t.
func (s shape) within(t shape) shape { return func(p geom.Vec2) float64 { return max(s(p), t(p)) } }

// rim is a band just inside the edge of s.
func (s shape) rim(width float64) shape {
	return func(p geom.Vec2) float64 { return math.Abs(s(p)+width/2) - width/2 }
}

// rgb is a colour written as 0xRRGGBB.
type rgb uint32

// coat is one layer of paint. It returns its colour at a point and how much it
// covers there, given the size of a pixel.
type coat func(p geom.Vec2, pixel float64) (rgb, float64)

func fill(s shape, c rgb) coat {
	return func(p geom.Vec2, pixel float64) (rgb, float64) { return c, clamp(0.5 - s(p)/pixel) }
}

// glow covers s, and fades to nothing at reach from it.
func glow(s shape, c rgb, reach float64) coat {
	return func(p geom.Vec2, _ float64) (rgb, float64) {
		strength := clamp(1 - s(p)/reach)
		return c, strength * strength
	}
}

func (c coat) faint(opacity float64) coat {
	return func(p geom.Vec2, pixel float64) (rgb, float64) {
		ink, cover := c(p, pixel)
		return ink, cover * opacity
	}
}

// paint lays the coats in order on an area of dst, with the origin at its centre.
func paint(dst *image.RGBA, area image.Rectangle, pixel float64, coats []coat) {
	center := geom.Vec2{X: float64(area.Min.X+area.Max.X-1) / 2, Y: float64(area.Min.Y+area.Max.Y-1) / 2}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := geom.Vec2{X: float64(x), Y: float64(y)}.Sub(center).Scale(pixel)
			var r, g, b, a float64
			for _, layer := range coats {
				ink, cover := layer(p, pixel)
				r += (float64(ink>>16) - r) * cover
				g += (float64(ink>>8&0xff) - g) * cover
				b += (float64(ink&0xff) - b) * cover
				a += (255 - a) * cover
			}
			dst.SetRGBA(x, y, color.RGBA{uint8(r + 0.5), uint8(g + 0.5), uint8(b + 0.5), uint8(a + 0.5)})
		}
	}
}

func clamp(x float64) float64 { return min(max(x, 0), 1) }
