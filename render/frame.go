package render

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/scratch"
)

// frame gathers the visible sprites of one Draw, and draws them in order.
type frame struct {
	lens     lens
	reach    geom.Vec2 // From the viewport's middle to its edges.
	rotation geom.Angle

	count  int // Of quads in use.
	quads  []quad
	ranks  []rank // One for each quad.
	sheets []*ebiten.Image
	sorter sorter
	batch  batch
}

// begin empties the frame, and makes room for so many sprites.
func (f *frame) begin(c *Camera, sprites int) {
	f.lens, f.rotation = c.lens(), c.Rotation
	f.reach = f.lens.viewport.Size().Scale(0.5)
	clear(f.sheets)
	f.quads, f.ranks = scratch.Resize(f.quads, sprites), scratch.Resize(f.ranks, sprites)
	f.count, f.sheets = 0, scratch.Reset(f.sheets)
}

// add makes a quad of a sprite, unless it is out of view.
func (f *frame) add(e donburi.Entity, s *SpriteData, position geom.Vec2, heading geom.Angle) {
	source := s.Image.Bounds()
	u, v := float32(source.Min.X), float32(source.Min.Y)
	width, height := float32(source.Dx()), float32(source.Dy())
	angle := heading - s.Forward - f.rotation
	if s.Directions > 0 {
		width /= float32(s.Directions)
		u += width * float32(angle.Frame(int(s.Directions)))
	}
	if s.Upright || s.Directions > 0 {
		angle = 0
	}

	q := &f.quads[f.count]
	q.left, q.right = extend(width, s.Pivot.X, orOne(s.Scale.X)*f.lens.scale, s.FlipX)
	q.top, q.bottom = extend(height, s.Pivot.Y, orOne(s.Scale.Y)*f.lens.scale, s.FlipY)
	at := f.lens.fromMiddle(position)
	if !f.within(at, 0) && !f.within(at, q.radius()) {
		return
	}
	q.x, q.y = float32(at.X+f.lens.middle.X), float32(at.Y+f.lens.middle.Y)
	q.u0, q.v0, q.u1, q.v1 = u, v, u+width, v+height
	q.color[0], q.color[1], q.color[2], q.color[3] = s.Tint.R(), s.Tint.G(), s.Tint.B(), s.Tint.A()
	q.turn, q.sheet = turnOf(angle), f.sheetIndex(sheetOf(s.Image))
	f.ranks[f.count] = rank{s.Order, uint32(e.Id())}
	f.count++
}

// extend returns where art of some length starts and ends along one of its
// axes, in screen pixels from the pivot.
func extend(length float32, pivot, scale float64, flip bool) (start, end float32) {
	if flip {
		scale = -scale
	}
	return (-0.5*length - float32(pivot)) * float32(scale), (0.5*length - float32(pivot)) * float32(scale)
}

// within reports whether a point, in pixels from the viewport's middle, is at
// most margin outside the viewport. NaN is not.
func (f *frame) within(at geom.Vec2, margin float64) bool {
	x, y := f.reach.X+margin, f.reach.Y+margin
	return at.X*at.X <= x*x && at.Y*at.Y <= y*y
}

// sheetIndex lists a sheet once for each run of quads that use it.
func (f *frame) sheetIndex(sheet *ebiten.Image) uint32 {
	if len(f.sheets) == 0 || f.sheets[len(f.sheets)-1] != sheet {
		f.sheets = append(f.sheets, sheet)
	}
	return uint32(len(f.sheets) - 1)
}

// draw makes one draw call for each run of quads from one sheet, or each batch of it.
func (f *frame) draw(dst *ebiten.Image, options ebiten.DrawTrianglesOptions) {
	quads, sheets, order := f.quads, f.sheets, f.sorter.sort(f.ranks[:f.count])
	for next := 0; next < len(order); {
		sheet, n := sheets[quads[order[next]].sheet], 0
		for ; n < batchQuads && next < len(order); n, next = n+1, next+1 {
			if next%stride == 0 {
				kernel.PrefetchElements(quads, ahead(order, next))
			}
			q := &quads[order[next]]
			if sheets[q.sheet] != sheet {
				break
			}
			q.expand(&f.batch.quads[n])
		}
		f.batch.draw(dst, n, sheet, options)
	}
}

// A large frame does not fit in the caches. So once in every stride items, its
// loops prefetch the stride that is lead items further on.
const (
	stride = 8
	lead   = 32
)

// ahead returns the items to prefetch at item i.
func ahead[T any](items []T, i int) []T {
	return items[min(i+lead, len(items)):min(i+lead+stride, len(items))]
}
