package kernel

import "math/bits"

// LinkBatch is how many links one call of Descend takes. The lists of a whole
// walk then stay in the first- and second-level caches.
const LinkBatch = 128

// Links pairs entries of one level with nodes of another.
type Links struct {
	Entry, Node [LinkBatch * Lanes]uint32
}

// SiblingBatch is how many nodes one call of Siblings takes: each may give 28 links.
const SiblingBatch = 32

// Descend tests links [from, to) of in: each one's entry of probes against the
// lanes of its node. For every lane that overlaps the entry and meets its layers,
// it puts a link in out with the roles swapped: the lane is the entry, and the
// old entry the node. Two calls so take pairs of boxes one level down. It returns
// the count in out.
func Descend(out, in *Links, from, to int, probes, nodes []Node) int {
	if useAVX2 {
		return descendAVX2(out, in, from, to, probes, nodes)
	}
	return descendGo(out, in, from, to, probes, nodes)
}

func descendGo(out, in *Links, from, to int, probes, nodes []Node) (count int) {
	for i := from; i < to; i++ {
		entry, node := in.Entry[i], in.Node[i]
		count = out.add(count, node, nodes[node].touchingLane(&probes[entry/Lanes], entry%Lanes), entry)
	}
	return count
}

// Siblings links the lanes of each node in [from, to) that overlap and meet each
// other, as Descend would have, and returns the count in out.
func Siblings(out *Links, nodes []Node, from, to int) int {
	if useAVX2 {
		return siblingsAVX2(out, nodes[:to], from, to)
	}
	return siblingsGo(out, nodes, from, to)
}

func siblingsGo(out *Links, nodes []Node, from, to int) (count int) {
	for node := uint32(from); node < uint32(to); node++ {
		for lane := range uint32(Lanes - 1) {
			later := nodes[node].touchingLane(&nodes[node], lane) >> (lane + 1) << (lane + 1)
			count = out.add(count, node, later, node*Lanes+lane)
		}
	}
	return count
}

// add links some lanes of a node with other, and returns the new count.
func (l *Links) add(count int, node, lanes, other uint32) int {
	for ; lanes != 0; lanes &= lanes - 1 {
		l.Entry[count], l.Node[count] = node*Lanes+uint32(bits.TrailingZeros32(lanes)), other
		count++
	}
	return count
}

func (n *Node) touchingLane(p *Node, lane uint32) uint32 {
	return n.touching(&Box{Vec{p.MinX[lane], p.MinY[lane]}, Vec{p.MaxX[lane], p.MaxY[lane]}}, p.Is[lane], p.Hits[lane])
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
