package kernel

import "math"

// Rounding may have moved an edge by SlackShare·(magnitude + SlackFloor).
const (
	SlackShare = 0x1p-51
	SlackFloor = 256
)

// EntityBits are the bits of an Item's Tag that are not flags.
const EntityBits = 1<<25 - 1

// Overlap describes how two boxes lie, for the contact between them.
type Overlap struct {
	Depth Vec // Along each axis; negative where they are apart.
	Side  Vec // Positive where the second is best pushed forward.
}

// NewOverlap returns how b lies to a, and a bound on the slack of both that
// holds where they nearly touch: no edge is then further from a's corner than
// both sizes.
func NewOverlap(aMin, aMax, bMin, bMax Vec) (o Overlap, margin float64) {
	forward, backward := Vec{aMax.X - bMin.X, aMax.Y - bMin.Y}, Vec{bMax.X - aMin.X, bMax.Y - aMin.Y}
	extent := (math.Abs(aMin.X) + (forward.X + backward.X)) + (math.Abs(aMin.Y) + (forward.Y + backward.Y))
	return Overlap{Vec{min(forward.X, backward.X), min(forward.Y, backward.Y)}, Vec{backward.X - forward.X, backward.Y - forward.Y}},
		(extent + 2*SlackFloor) * (4 * SlackShare)
}

// Plain reports whether the boxes overlap so clearly that no slack has a say.
func (o Overlap) Plain(margin float64) bool {
	return min(o.Depth.X, o.Depth.Y, math.Abs(o.Depth.Y-o.Depth.X)) > margin
}

// Normal returns the unit vector that parts the boxes along x, or along y if
// lead is negative. In a crowd both choices are as good as random, so it makes
// them without a branch.
func (o Overlap) Normal(lead float64) Vec {
	const one = 0x3ff << 52
	alongY := -(math.Float64bits(lead) >> 63)
	return Vec{
		math.Float64frombits((math.Float64bits(o.Side.X)&signBit | one) &^ alongY),
		math.Float64frombits((math.Float64bits(o.Side.Y)&signBit | one) & alongY),
	}
}

// Separation is the way to part two items, and the layers that they are on.
type Separation struct {
	Normal   Vec
	Depth    float64
	IsA, IsB uint32
}

// Doubt is a pair that Separate could not decide: its index, and the one kept for it in the output.
type Doubt struct{ In, Out uint16 }

// Separate turns pairs of items, at most 65,536, into the entities and
// separations of those that overlap. It drops pairs that are plainly apart. For
// a near tie, or another pair with one of the given flags, it writes the entities and
// layers, and lists the pair in doubts. It returns the counts of both.
func Separate(entities [][2]uint64, out []Separation, doubts []Doubt, pairs [][2]*Item, flags uint32) (kept, doubted int) {
	if useAVX2 {
		return separateAVX2(entities[:len(pairs)], out[:len(pairs)], doubts[:len(pairs)], pairs, flags)
	}
	return separateGo(entities, out, doubts, pairs, flags)
}

func separateGo(entities [][2]uint64, out []Separation, doubts []Doubt, pairs [][2]*Item, flags uint32) (kept, doubted int) {
	for i, pair := range pairs {
		a, b := pair[0], pair[1]
		o, margin := NewOverlap(a.Min, a.Max, b.Min, b.Max)
		depth := min(o.Depth.X, o.Depth.Y)
		if depth < -margin {
			continue
		}
		entities[kept] = [2]uint64{uint64(a.ID)<<32 | uint64(a.Tag&EntityBits), uint64(b.ID)<<32 | uint64(b.Tag&EntityBits)}
		out[kept] = Separation{o.Normal(o.Depth.Y - o.Depth.X), depth, a.Is, b.Is}
		if (a.Tag|b.Tag)&flags != 0 || !o.Plain(margin) {
			doubts[doubted] = Doubt{uint16(i), uint16(kept)}
			doubted++
		}
		kept++
	}
	return kept, doubted
}
