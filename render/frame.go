package render

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scratch"
)

// frame gathers the visible sprites of one Draw, and draws them in order.
type frame struct {
	lens     lens
	reach    geom.Vec2 // From the viewport's middle to its edges.
	rotation geom.Angle

	quads  []quad
	ranks  []rank // One for each quad.
	sheets []*ebiten.Image
	sorter sorter
	batch  batch
}

func (f *frame) begin(c *Camera) {
	f.lens, f.rotation = c.lens(), c.Rotation
	f.reach = f.lens.viewport.Size().Scale(0.5)
	clear(f.sheets)
	f.quads, f.ranks, f.sheets = scratch.Reset(f.quads), scratch.Reset(f.ranks), scratch.Reset(f.sheets)
}

// subject is a sprite with the pose to draw it in.
type subject struct {
	sprite   *SpriteData
	image    *ebiten.Image
	position geom.Vec2
	heading  geom.Angle
	rank     rank
}

// add makes a quad of each subject that is in view.
func (f *frame) add(subjects []subject) {
	n := len(f.quads)
	quads, ranks := slices.Grow(f.quads, len(subjects)), slices.Grow(f.ranks, len(subjects))
	quads, ranks = quads[:n+len(subjects)], ranks[:n+len(subjects)]
	for i := range subjects {
		it, s := &subjects[i], subjects[i].sprite
		source := it.image.Bounds()
		u, v := float32(source.Min.X), float32(source.Min.Y)
		width, height := float32(source.Dx()), float32(source.Dy())
		angle := it.heading - s.Forward - f.rotation
		if s.Directions > 0 {
			width /= float32(s.Directions)
			u += width * float32(angle.Frame(int(s.Directions)))
		}
		if s.Upright || s.Directions > 0 {
			angle = 0
		}

		q := &quads[n]
		q.left, q.right = extend(width, s.Pivot.X, orOne(s.Scale.X)*f.lens.scale, s.FlipX)
		q.top, q.bottom = extend(height, s.Pivot.Y, orOne(s.Scale.Y)*f.lens.scale, s.FlipY)
		at := f.lens.fromMiddle(it.position)
		if !f.within(at, 0) && !f.within(at, q.radius()) {
			continue
		}
		q.x, q.y = float32(at.X+f.lens.middle.X), float32(at.Y+f.lens.middle.Y)
		q.u0, q.v0, q.u1, q.v1 = u, v, u+width, v+height
		q.color = rgba{s.Tint.R(), s.Tint.G(), s.Tint.B(), s.Tint.A()}
		q.turn, q.sheet = turnOf(angle), f.sheetIndex(sheetOf(it.image))
		ranks[n] = it.rank
		n++
	}
	f.quads, f.ranks = quads[:n], ranks[:n]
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
	quads, sheets := f.quads, f.sheets
	for order := f.sorter.sort(f.ranks); len(order) > 0; {
		// Finding the run in a short loop of its own overlaps the cache misses.
		sheet, n := sheets[quads[order[0]].sheet], 1
		for n < min(len(order), batchQuads) && sheets[quads[order[n]].sheet] == sheet {
			n++
		}
		f.batch.expand(quads, order[:n])
		f.batch.draw(dst, n, sheet, options)
		order = order[n:]
	}
}
