package kernel

import (
	"math"
	"math/bits"
)

// Probe is a query against the lanes of nodes that are on its Layers.
type Probe struct {
	Box
	InverseMove Vec // For Entering: 1/move, large but finite where that is 0.
	Layers      uint32
}

// Overlapping lists in out the entries of some of a level's nodes, at most Lanes
// of them, that overlap the probe's box. It returns their count.
func Overlapping(out *[Lanes * Lanes]uint32, some []uint32, level []Node, p *Probe) int {
	if useAVX2 {
		return overlappingAVX2(out, some[:min(len(some), Lanes)], level, p)
	}
	return overlappingGo(out, some, level, p)
}

func overlappingGo(out *[Lanes * Lanes]uint32, some []uint32, level []Node, p *Probe) (count int) {
	for _, node := range some {
		for mask := level[node].touching(&p.Box, 0, p.Layers); mask != 0; mask &= mask - 1 {
			out[count] = node*Lanes + uint32(bits.TrailingZeros32(mask))
			count++
		}
	}
	return count
}

// Ranks orders the lanes of a node. Each holds the bits of a score, which is not
// negative and so orders as they do, with its lane in the lowest three; or Unranked.
type Ranks [Lanes]int64

// Unranked is above every rank, and its score is NaN.
const Unranked = math.MaxInt64

// Take removes the best lane and returns it, with a score that is no more than its own.
func (r *Ranks) Take() (lane int, score float64) {
	best := uint64(least(least(least(r[0], r[1]), least(r[2], r[3])), least(least(r[4], r[5]), least(r[6], r[7]))))
	r[best%Lanes] = Unranked
	return int(best % Lanes), math.Float64frombits(best &^ (Lanes - 1))
}

// least is min for numbers that are not negative. The compiler would make a
// branch of min here, as the result picks an address.
func least(a, b int64) int64 { return b + (a-b)&((a-b)>>63) }

func (r *Ranks) set(lane int, score float64, passes uint32) {
	r[lane] = int64((math.Float64bits(score)&^(Lanes-1) | uint64(lane) | (uint64(passes) - 1)) &^ signBit)
}

// Entering ranks the lanes that the probe's box enters by the fraction of its move at which it does.
func Entering(r *Ranks, n *Node, p *Probe) {
	if useAVX2 {
		enteringAVX2(r, n, p)
	} else {
		enteringGo(r, n, p)
	}
}

func enteringGo(r *Ranks, n *Node, p *Probe) {
	for lane := range Lanes {
		x0, x1 := (n.MinX[lane]-p.Max.X)*p.InverseMove.X, (n.MaxX[lane]-p.Min.X)*p.InverseMove.X
		y0, y1 := (n.MinY[lane]-p.Max.Y)*p.InverseMove.Y, (n.MaxY[lane]-p.Min.Y)*p.InverseMove.Y
		enter := max(min(x0, x1), min(y0, y1), 0)
		r.set(lane, enter, bit(enter <= min(max(x0, x1), max(y0, y1)))&bit(n.Is[lane]&p.Layers != 0))
	}
}

// Near ranks the lanes by their squared distance from the probe's box.
func Near(r *Ranks, n *Node, p *Probe) {
	if useAVX2 {
		nearAVX2(r, n, p)
	} else {
		nearGo(r, n, p)
	}
}

func nearGo(r *Ranks, n *Node, p *Probe) {
	for lane := range Lanes {
		x := max(n.MinX[lane]-p.Max.X, p.Min.X-n.MaxX[lane], 0)
		y := max(n.MinY[lane]-p.Max.Y, p.Min.Y-n.MaxY[lane], 0)
		r.set(lane, float64(x*x)+float64(y*y), bit(n.Is[lane]&p.Layers != 0))
	}
}
