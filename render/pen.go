package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scratch"
)

// Sizes on screen, in device-independent pixels.
const (
	lineWidth    = 1
	markRadius   = 2
	normalLength = 12
)

// pen queues the lines of the world that are in view, and draws them in batches.
type pen struct {
	camera  Camera // As it was when the next three were worked out.
	lens    lens
	pixel   float64   // World units per device-independent pixel.
	visible geom.Rect // With room for a mark that reaches in from outside.

	strokes []stroke
	white   *ebiten.Image
	batch   batch
}

type stroke struct {
	from, to geom.Vec2
	ink      color.RGBA
}

// aim readies the pen for a camera's view.
func (p *pen) aim(c *Camera) {
	if p.camera == *c && p.pixel != 0 {
		return
	}
	p.camera, p.lens = *c, c.lens()
	p.pixel = orOne(c.displayScale) / p.lens.scale
	p.visible = c.Visible().Grow(geom.Vec2{X: normalLength, Y: normalLength}.Scale(p.pixel))
}

// line queues the part of a line that is in view: vertices are float32, so a
// far end would bend it.
func (p *pen) line(from, to geom.Vec2, ink color.RGBA) {
	if !p.visible.Contains(from) || !p.visible.Contains(to) {
		if !to.Sub(from).Finite() {
			return
		}
		start, crosses := p.entry(from, to)
		end, crossesBack := p.entry(to, from)
		if !crosses || !crossesBack {
			return
		}
		from, to = start, end
	}
	p.strokes = append(p.strokes, stroke{from, to, ink})
}

// entry returns the first point of a line that is in view.
func (p *pen) entry(from, to geom.Vec2) (geom.Vec2, bool) {
	impact, ok := geom.Box(geom.Rect{Min: from, Max: from}).Sweep(to.Sub(from), geom.Box(p.visible))
	return impact.Point, ok
}

func (p *pen) outline(shape geom.Shape, ink color.RGBA) {
	switch box := shape.Bounds; {
	case !box.Overlaps(p.visible):
	case shape.Round:
		p.circle(box.Center(), box.Size().X/2, ink)
	default:
		topRight, bottomLeft := geom.Vec2{X: box.Max.X, Y: box.Min.Y}, geom.Vec2{X: box.Min.X, Y: box.Max.Y}
		p.line(box.Min, topRight, ink)
		p.line(topRight, box.Max, ink)
		p.line(box.Max, bottomLeft, ink)
		p.line(bottomLeft, box.Min, ink)
	}
}

func (p *pen) circle(center geom.Vec2, radius float64, ink color.RGBA) {
	// n sides stray from a circle of r pixels by r·π²/2n², which this keeps to a quarter of a pixel.
	sides := int(min(4+math.Pi*math.Sqrt(2*math.Abs(radius)/p.pixel), 1024))
	step, spoke := geom.Polar(1, 2*math.Pi/geom.Angle(sides)), geom.Vec2{X: radius}
	for range sides {
		next := spoke.Along(step)
		p.line(center.Add(spoke), center.Add(next), ink)
		spoke = next
	}
}

// mark queues a cross at a point, and its normal.
func (p *pen) mark(point, normal geom.Vec2, ink color.RGBA) {
	if !p.visible.Contains(point) {
		return
	}
	r := markRadius * p.pixel
	for _, arm := range [...]geom.Vec2{{X: r, Y: r}, {X: r, Y: -r}} {
		p.line(point.Sub(arm), point.Add(arm), ink)
	}
	p.line(point, point.Add(normal.Scale(normalLength*p.pixel)), ink)
}

func (p *pen) draw(dst *ebiten.Image) {
	if p.white == nil {
		// Only the middle texel is used, so that no edge is ever sampled.
		p.white = ebiten.NewImageWithOptions(image.Rect(-1, -1, 2, 2), nil)
		p.white.Fill(color.White)
	}
	halfWidth := lineWidth * orOne(p.camera.displayScale) / 2
	for strokes := range slices.Chunk(p.strokes, batchQuads) {
		for i, s := range strokes {
			p.batch.quads[i].span(p.lens.toScreen(s.from), p.lens.toScreen(s.to), halfWidth)
			p.batch.quads[i].paint(&rgba{float32(s.ink.R) / 0xff, float32(s.ink.G) / 0xff, float32(s.ink.B) / 0xff, float32(s.ink.A) / 0xff})
		}
		p.batch.draw(dst, len(strokes), p.white, ebiten.DrawTrianglesOptions{})
	}
	p.strokes = scratch.Reset(p.strokes)
}

// span places the corners around a line with square caps.
func (c *corners) span(from, to geom.Vec2, halfWidth float64) {
	along := geom.Vec2{X: halfWidth}
	if length := from.Distance(to); length > 0 {
		along = to.Sub(from).Scale(halfWidth / length)
	}
	across := geom.Vec2{X: -along.Y, Y: along.X}
	from, to = from.Sub(along), to.Add(along)
	for i, corner := range [...]geom.Vec2{from.Sub(across), to.Sub(across), from.Add(across), to.Add(across)} {
		c[i].DstX, c[i].DstY = float32(corner.X), float32(corner.Y)
	}
}
