package kernel

import "math/bits"

// LinkBatch is how many links one call of Descend takes. The lists of a whole
// walk then stay in the first- and second-level caches.
const LinkBatch = 128

// Links pairs entries of one level with nodes of another.
type Links struct {
	Entry, Node [LinkBatch * Lanes]uint32
}

// AnyGap lets Descend keep every lane.
const AnyGap = -1 << 30

// setLanes lists the set bits of each mask, lowest first, a byte each.
var setLanes = func() (lists [256]uint64) {
	for mask := 1; mask < len(lists); mask++ {
		lists[mask] = lists[mask&(mask-1)]<<8 | uint64(bits.TrailingZeros(uint(mask)))
	}
	return lists
}()

// Descend tests links [from, to) of in: each one's entry of probes against the
// lanes of its node. For every lane that overlaps the entry, meets its layers,
// and whose own index is at least gap above the entry's, it puts a link in out
// with the roles swapped: the lane is the entry, and the old entry the node. Two
// calls so take pairs of boxes one level down. It returns the count in out.
func Descend(out, in *Links, from, to int, probes, nodes []Node, gap int) int {
	if useAVX2 {
		return descendAVX2(out, in, from, to, probes, nodes, gap)
	}
	return descendGo(out, in, from, to, probes, nodes, gap)
}

func descendGo(out, in *Links, from, to int, probes, nodes []Node, gap int) int {
	count := 0
	for i := from; i < to; i++ {
		entry, first := in.Entry[i], in.Node[i]*Lanes
		p, lane := &probes[entry/Lanes], entry%Lanes
		box := Box{Vec{p.MinX[lane], p.MinY[lane]}, Vec{p.MaxX[lane], p.MaxY[lane]}}
		skipped := min(max(int(entry)+gap-int(first), 0), Lanes)
		mask := nodes[in.Node[i]].touching(&box, p.Is[lane], p.Hits[lane]) >> skipped << skipped
		for ; mask != 0; mask &= mask - 1 {
			out.Entry[count], out.Node[count] = first+uint32(bits.TrailingZeros32(mask)), entry
			count++
		}
	}
	return count
}

// touching returns the lanes that overlap a box and meet its layers.
func (n *Node) touching(b *Box, is, hits uint32) (mask uint32) {
	for lane := Lanes - 1; lane >= 0; lane-- {
		mask = mask<<1 | bit(n.MinX[lane] <= b.Max.X)&bit(b.Min.X <= n.MaxX[lane])&
			bit(n.MinY[lane] <= b.Max.Y)&bit(b.Min.Y <= n.MaxY[lane])&bit(n.Is[lane]&hits|n.Hits[lane]&is != 0)
	}
	return mask
}

// bit compiles to no branch, where && would be mispredicted half of the time.
func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
