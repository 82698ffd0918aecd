package kernel

import "math"

const (
	// TileBits is the length of a tile's side, in bits of a unit.
	TileBits = 12
	halfBits = TileBits / 2

	// SizeClasses is the number of classes for each of width and height.
	SizeClasses = 8
)

// curve maps an orientation and halfBits of y and of x to the position along
// the Hilbert curve, times four, plus the orientation of the curve in that cell.
var curve = func() (table [4<<(2*halfBits) + 1]uint16) {
	const swapped, mirrored = 1, 2
	for i := range len(table) - 1 { // The last is for the AVX2 form, which reads two at a time.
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

// Grid numbers the cells of a row of square tiles, each filled by a Hilbert curve
// that ends where the next begins. Items with a side above 1/PerLarge get cells
// past the curve instead, one for each class of width and height.
type Grid struct {
	Origin, Scale Vec // From twice a centre to units.
	Last          Vec // The greatest unit on each axis. It is below 2^31.
	PerLarge      Vec
	Coarsen       uint64 // A cell is 2^Coarsen units of the curve long.
	Cells         uint64 // On the curve.
	Vertical      bool   // The row runs along y.
}

// Place returns twice the centre of an item's whole move, and the size of its bounds.
func (it *Item) Place() (center2, size Vec) {
	return Vec{it.Min.X + it.Max.X - it.Move.X, it.Min.Y + it.Max.Y - it.Move.Y},
		Vec{it.Max.X - it.Min.X + math.Abs(it.Move.X), it.Max.Y - it.Min.Y + math.Abs(it.Move.Y)}
}

// Number sets the upper half of each key to the cell of the item in its lower half.
func Number(keys []uint64, items []Item, g *Grid) {
	done := 0
	if useAVX2 {
		done = numberAVX2(keys, items, g)
	}
	numberGo(keys[done:], items, g)
}

func numberGo(keys []uint64, items []Item, g *Grid) {
	const halfMask = 1<<halfBits - 1
	for i, key := range keys {
		center, size := items[uint32(key)].Place()
		along, across := unit((center.X-g.Origin.X)*g.Scale.X, g.Last.X), unit((center.Y-g.Origin.Y)*g.Scale.Y, g.Last.Y)
		if g.Vertical {
			along, across = across, along
		}
		coarse := uint64(curve[across&(halfMask<<halfBits)|along>>halfBits&halfMask])
		fine := uint64(curve[coarse&3<<TileBits|across&halfMask<<halfBits|along&halfMask])
		cell := (along>>TileBits<<(2*TileBits) | coarse>>2<<TileBits | fine>>2) >> (g.Coarsen & 63)
		if class := sizeClass(size.X*g.PerLarge.X)*SizeClasses + sizeClass(size.Y*g.PerLarge.Y); class != 0 {
			cell = g.Cells + class
		}
		keys[i] = cell<<32 | uint64(uint32(key))
	}
}

// unit clamps x to [0, last]; NaN is 0.
func unit(x, last float64) uint64 {
	if !(x > 0) {
		return 0
	}
	if x > last {
		x = last
	}
	return uint64(int64(x))
}

// sizeClass is 0 for a ratio below 1, and one more for each factor of 4.
func sizeClass(ratio float64) uint64 {
	const quarter = 1021 // The biased exponent of 1/4.
	exponent := math.Float64bits(ratio) << 1 >> 53
	return min((max(exponent, quarter)-quarter)/2, SizeClasses-1)
}
