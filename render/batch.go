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

// draw draws quads [from, to), whose colours are premultiplied.
func (b *batch) draw(dst *ebiten.Image, from, to int, src *ebiten.Image, options ebiten.DrawTrianglesOptions) {
	options.ColorScaleMode = ebiten.ColorScaleModePremultipliedAlpha
	dst.DrawTriangles32(b.vertices[4*from:4*to], quadIndices[:6*(to-from)], src, &options)
}
