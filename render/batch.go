package render

import "github.com/hajimehoshi/ebiten/v2"

// batchQuads is the most quads in one draw call. Ebitengine passes over the
// vertices several times, so they should stay in the second-level cache.
const batchQuads = 512

// corners is a quad's vertices: top left, top right, bottom left, bottom right.
type corners = [4]ebiten.Vertex

// batch holds the vertices of one draw call.
type batch struct {
	vertices [4 * batchQuads]ebiten.Vertex
}

// quadIndices cuts every quad of a batch into two triangles.
var quadIndices = func() []uint32 {
	indices := make([]uint32, 0, 6*batchQuads)
	for v := uint32(0); v < 4*batchQuads; v += 4 {
		indices = append(indices, v, v+1, v+2, v+1, v+2, v+3)
	}
	return indices
}()

func (b *batch) quad(i int) *corners { return (*corners)(b.vertices[4*i:]) }

// draw draws the first n quads, whose colours are premultiplied.
func (b *batch) draw(dst *ebiten.Image, n int, src *ebiten.Image, options ebiten.DrawTrianglesOptions) {
	options.ColorScaleMode = ebiten.ColorScaleModePremultipliedAlpha
	dst.DrawTriangles32(b.vertices[:4*n], quadIndices[:6*n], src, &options)
}

// paint gives all four vertices one colour.
func paint(c *corners, tint *ebiten.ColorScale) {
	r, g, b, a := tint.R(), tint.G(), tint.B(), tint.A()
	c[0].ColorR, c[0].ColorG, c[0].ColorB, c[0].ColorA = r, g, b, a
	c[1].ColorR, c[1].ColorG, c[1].ColorB, c[1].ColorA = r, g, b, a
	c[2].ColorR, c[2].ColorG, c[2].ColorB, c[2].ColorA = r, g, b, a
	c[3].ColorR, c[3].ColorG, c[3].ColorB, c[3].ColorA = r, g, b, a
}
