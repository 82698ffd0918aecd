package render

import (
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"
)

// batchQuads is the most quads in one draw call. Ebitengine passes over the
// vertices several times, so they should stay in the second-level cache.
const batchQuads = 1024

// quadIndices cuts every quad of a batch into two triangles.
var quadIndices = func() []uint32 {
	indices := make([]uint32, 0, 6*batchQuads)
	for v := uint32(0); v < 4*batchQuads; v += 4 {
		indices = append(indices, v, v+1, v+2, v+1, v+2, v+3)
	}
	return indices
}()

// batch holds the vertices of one draw call.
type batch struct{ quads [batchQuads]corners }

// draw draws the first n quads.
func (b *batch) draw(dst *ebiten.Image, n int, src *ebiten.Image, options ebiten.DrawTrianglesOptions) {
	options.ColorScaleMode = ebiten.ColorScaleModePremultipliedAlpha
	// Ebitengine measures every triangle to find the least shrunken one's mipmap
	// level, which doubles its work. One that is half size or more settles it.
	options.DisableMipmaps = options.Filter != ebiten.FilterLinear || b.anyAtHalfSize(n)
	dst.DrawTriangles32(unsafe.Slice(&b.quads[0][0], 4*n), quadIndices[:6*n], src, &options)
}

// anyAtHalfSize reports whether one of the first n quads is at least half as wide as its art.
func (b *batch) anyAtHalfSize(n int) bool {
	for i := range n {
		left, right := &b.quads[i][0], &b.quads[i][1]
		x, y, art := right.DstX-left.DstX, right.DstY-left.DstY, right.SrcX-left.SrcX
		if 4*(x*x+y*y) >= art*art {
			return true
		}
	}
	return false
}

// corners is a quad's vertices: top left, top right, bottom left, bottom right.
type corners [4]ebiten.Vertex

// rgba is a premultiplied colour, laid out as in an ebiten.Vertex.
type rgba [4]float32

// paint colours the four vertices, with one store each where the fields would take four.
func (c *corners) paint(color *rgba) {
	*(*rgba)(unsafe.Pointer(&c[0].ColorR)) = *color
	*(*rgba)(unsafe.Pointer(&c[1].ColorR)) = *color
	*(*rgba)(unsafe.Pointer(&c[2].ColorR)) = *color
	*(*rgba)(unsafe.Pointer(&c[3].ColorR)) = *color
}
