package bvh

import (
	"math"
	"math/bits"
	"slices"

	"github.com/volley2d/volley/geom"
)

const (
	// A side of a tile has up to 2^curveBits cells, looked up half of the bits at a time.
	curveBits = 12
	halfBits  = curveBits / 2

	// Items much larger than the rest get cells of their own past the curve, one
	// for each class of width and height, and so leaves of their own.
	sizeClasses = 8

	boundsSamples = 384
	sizeSamples   = 15
)

// curve maps an orientation and halfBits of y and of x to the position along
// the Hilbert curve, times four, plus the orientation of the curve in that cell.
var curve = func() (table [4 << (2 * halfBits)]uint16) {
	const swapped, mirrored = 1, 2
	for i := range table {
		orientation, position := i>>(2*halfBits), 0
		for bit := halfBits - 1; bit >= 0; bit-- {
			x, y := i>>bit&1, i>>(halfBits+bit)&1
			if orientation&swapped != 0 {
				x, y = y, x
			}
			if orientation&mirrored != 0 {
				x, y = 1-x, 1-y
			}
			quadrant := 3*x ^ y
			position = position<<2 | quadrant
			orientation ^= [4]int{swapped, 0, 0, swapped | mirrored}[quadrant]
		}
		table[i] = uint16(position<<2 | orientation)
	}
	return table
}()

// grid numbers the cells of a row of square tiles, each filled by a Hilbert
// curve that ends where the next begins. The row lies along the longer extent of
// the items, so a square crowd gets one tile and a line a plain sort.
type grid struct {
	origin, scale geom.Vec2 // From twice a centre to 2^curveBits units a tile.
	last          [2]uint64 // The greatest unit along and across the row.
	vertical      bool
	coarsen       int // Bits of the finest curve that a cell spans.
	cells         uint64
	large         geom.Vec2 // Sides above which an item is in a size class.
}

// place returns twice the centre of an item's whole move, and the size of its bounds.
func (it *Item) place() (center2, size geom.Vec2) {
	return it.Box.Min.Add(it.Box.Max).Sub(it.Move), it.Box.Size().Add(geom.Vec2{X: math.Abs(it.Move.X), Y: math.Abs(it.Move.Y)})
}

// survey estimates the bounds of the centres, doubled, and the median size. What
// the sample misses lands in the border cells, which are ordered again if full.
func survey(items []Item, keys []uint64) (centers geom.Rect, typical geom.Vec2, ok bool) {
	var widths, heights [sizeSamples]float64
	centers = Absent().Box
	found := 0
	for i := range min(len(keys), boundsSamples) {
		// Steps of the golden ratio fall in with no period of a tile map.
		pick := uint64(uint32(i)*0x9e3779b9) * uint64(len(keys)) >> 32
		center, size := items[uint32(keys[pick])].place()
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

func newGrid(centers geom.Rect, typical geom.Vec2, count int) (g grid) {
	const tiny, huge = 1e-100, 1e100 // Keep the arithmetic finite.
	n := float64(count)
	extent := geom.Rect{Min: geom.Vec2{X: tiny, Y: tiny}, Max: geom.Vec2{X: huge, Y: huge}}.Clamp(centers.Size())
	spacing := max(math.Sqrt(extent.X*extent.Y/n), max(extent.X, extent.Y)/n) / 2
	g.large = geom.Vec2{X: max(3*typical.X, 3*spacing), Y: max(3*typical.Y, 3*spacing)}

	// Cells take the shape of the items, so that long walls lie side by side.
	along, across := extent.X/min(typical.X+spacing, huge), extent.Y/min(typical.Y+spacing, huge)
	if g.vertical = across > along; g.vertical {
		along, across = across, along
	}
	tiles := uint64(min(along/across+0.5, n))
	sideBits := min(max(bits.Len64(uint64(count)/tiles)-1, 0)/2, curveBits)
	g.coarsen, g.cells = 2*(curveBits-sideBits), tiles<<(2*sideBits)
	g.last = [2]uint64{tiles<<curveBits - 1, 1<<curveBits - 1}
	units := geom.Vec2{X: float64(g.last[0]), Y: float64(g.last[1])}
	if g.vertical {
		units.X, units.Y = units.Y, units.X
	}
	g.origin = centers.Center().Sub(extent.Scale(0.5))
	g.scale = geom.Vec2{X: units.X / extent.X, Y: units.Y / extent.Y}
	return g
}

// keyBits returns how many bits a cell number takes.
func (g *grid) keyBits() int { return bits.Len64(g.cells + sizeClasses*sizeClasses - 1) }

// number sets the upper half of each key to the cell of the item in its lower half.
func (g *grid) number(items []Item, keys []uint64) {
	const halfMask = 1<<halfBits - 1
	coarsen := g.coarsen & 63
	for i, key := range keys {
		center, size := items[uint32(key)].place()
		// A conversion out of range gives any number, which the clamps make a cell.
		x, y := int64((center.X-g.origin.X)*g.scale.X), int64((center.Y-g.origin.Y)*g.scale.Y)
		if g.vertical {
			x, y = y, x
		}
		along, across := min(uint64(x&^(x>>63)), g.last[0]), min(uint64(y&^(y>>63)), g.last[1])
		coarse := uint64(curve[across&(halfMask<<halfBits)|along>>halfBits&halfMask])
		fine := uint64(curve[coarse&3<<curveBits|across&halfMask<<halfBits|along&halfMask])
		cell := (along>>curveBits<<(2*curveBits) | coarse>>2<<curveBits | fine>>2) >> coarsen
		if size.X > g.large.X || size.Y > g.large.Y {
			cell = g.cells + sizeClass(size.X/g.large.X)*sizeClasses + sizeClass(size.Y/g.large.Y)
		}
		keys[i] = cell<<32 | uint64(uint32(key))
	}
}

// sizeClass is 0 for a ratio below 1, and one more for each factor of 8.
func sizeClass(ratio float64) uint64 {
	exponent := int(math.Float64bits(ratio)>>52&0x7ff) - 1023
	return uint64(min(max(exponent+3, 0)/3, sizeClasses-1))
}
