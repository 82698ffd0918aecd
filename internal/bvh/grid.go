package bvh

import (
	"math"
	"math/bits"
	"slices"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/kernel"
)

const (
	boundsSamples = 384
	sizeSamples   = 15
	maxTiles      = 1 << (31 - kernel.TileBits)
)

// survey estimates the bounds of the centres, doubled, and the median size. What
// the sample misses lands in the border cells, which are ordered again if full.
func survey(items []kernel.Item, keys []uint64) (centers geom.Rect, typical geom.Vec2, ok bool) {
	var widths, heights [sizeSamples]float64
	centers = Absent().Box
	found := 0
	for i := range min(len(keys), boundsSamples) {
		// Steps of the golden ratio fall in with no period of a tile map.
		pick := uint64(uint32(i)*0x9e3779b9) * uint64(len(keys)) >> 32
		middle, size := items[uint32(keys[pick])].Place()
		center := geom.Vec2(middle)
		if !center.Finite() {
			continue
		}
		centers = centers.Union(geom.Rect{Min: center, Max: center})
		if found < sizeSamples {
			widths[found], heights[found] = size.X, size.Y
			found++
		}
	}
	slices.Sort(widths[:found])
	slices.Sort(heights[:found])
	return centers, geom.Vec2{X: widths[found/2], Y: heights[found/2]}, found > 0
}

// newGrid lays a row of tiles along the longer extent of some items, so that a
// square crowd gets one tile and a line a plain sort. A cell holds one to four.
// Items much larger than the rest get cells, and so leaves, of their own.
func newGrid(centers geom.Rect, typical geom.Vec2, count int) (g kernel.Grid) {
	const tiny, huge = 1e-100, 1e100 // Keep the arithmetic finite.
	n := float64(count)
	extent := geom.Rect{Min: geom.Vec2{X: tiny, Y: tiny}, Max: geom.Vec2{X: huge, Y: huge}}.Clamp(centers.Size())
	spacing := float64(max(math.Sqrt(extent.X*extent.Y/n), max(extent.X, extent.Y)/n) / 2)
	g.PerLarge = kernel.Vec{X: 1 / (3 * max(typical.X, spacing)), Y: 1 / (3 * max(typical.Y, spacing))}

	// Cells take the shape of the items, so that long walls lie side by side.
	along, across := extent.X/min(typical.X+spacing, huge), extent.Y/min(typical.Y+spacing, huge)
	if g.Vertical = across > along; g.Vertical {
		along, across = across, along
	}
	tiles := uint64(min(along/across+0.5, n, maxTiles))
	sideBits := min(max(bits.Len64(uint64(count)/tiles)-1, 0)/2, kernel.TileBits)
	g.Coarsen, g.Cells = uint64(2*(kernel.TileBits-sideBits)), tiles<<(2*sideBits)
	g.Last = kernel.Vec{X: float64(tiles<<kernel.TileBits - 1), Y: 1<<kernel.TileBits - 1}
	if g.Vertical {
		g.Last.X, g.Last.Y = g.Last.Y, g.Last.X
	}
	g.Origin = kernel.Vec(centers.Center().Sub(extent.Scale(0.5)))
	g.Scale = kernel.Vec{X: g.Last.X / extent.X, Y: g.Last.Y / extent.Y}
	return g
}
