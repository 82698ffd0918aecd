package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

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

// add adds a sprite, unless it is out of view.
func (f *frame) add(e donburi.Entity, s *SpriteData, position geom.Vec2, heading geom.Angle) {
	source := s.Image.Bounds()
	width, height := float64(source.Dx()), float64(source.Dy())
	u, v := float64(source.Min.X), float64(source.Min.Y)
	angle := heading - s.Forward - f.rotation
	if s.Directions > 0 {
		width /= float64(s.Directions)
		u += width * float64(angle.Frame(int(s.Directions)))
		angle = 0
	}
	if s.Upright {
		angle = 0
	}

	scaleX, scaleY := orOne(s.Scale.X)*f.lens.scale, orOne(s.Scale.Y)*f.lens.scale
	if s.FlipX {
		scaleX = -scaleX
	}
	if s.FlipY {
		scaleY = -scaleY
	}
	left, top := (-0.5*width-s.Pivot.X)*scaleX, (-0.5*height-s.Pivot.Y)*scaleY
	right, bottom := left+width*scaleX, top+height*scaleY

	// However it turns, the sprite stays within radius of its pivot. The test is
	// written so that NaN fails it.
	at := f.lens.fromMiddle(position)
	radius := math.Abs(left) + math.Abs(top) + math.Abs(right) + math.Abs(bottom)
	if !(math.Abs(at.X) <= f.reach.X+radius && math.Abs(at.Y) <= f.reach.Y+radius) {
		return
	}

	if sheet := sheetOf(s.Image); len(f.sheets) == 0 || f.sheets[len(f.sheets)-1] != sheet {
		f.sheets = append(f.sheets, sheet)
	}
	f.ranks = append(f.ranks, rank{s.Order, uint32(e.Id())})
	f.quads = append(f.quads, quad{})
	q := &f.quads[len(f.quads)-1]
	q.x, q.y = float32(at.X+f.lens.middle.X), float32(at.Y+f.lens.middle.Y)
	q.left, q.top, q.right, q.bottom = float32(left), float32(top), float32(right), float32(bottom)
	q.u0, q.v0, q.u1, q.v1 = float32(u), float32(v), float32(u+width), float32(v+height)
	q.tint, q.turn, q.sheet = s.Tint, turnOf(angle), uint32(len(f.sheets)-1)
}

// draw makes one draw call for each run of quads from one sheet, or each batch of it.
func (f *frame) draw(dst *ebiten.Image, options ebiten.DrawTrianglesOptions) {
	for order := f.sorter.sort(f.ranks); len(order) > 0; {
		sheet, n := f.sheets[f.quads[order[0]].sheet], 0
		for _, i := range order[:min(len(order), batchQuads)] {
			q := &f.quads[i]
			if f.sheets[q.sheet] != sheet {
				break
			}
			q.expand(f.batch.quad(n))
			n++
		}
		f.batch.draw(dst, n, sheet, options)
		order = order[n:]
	}
}
