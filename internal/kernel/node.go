package kernel

import "math"

// Lanes is the number of boxes in a Node.
const Lanes = 8

// Box has the layout of geom.Rect.
type Box struct{ Min, Max Vec }

// Item has the layout of bvh.Item, which documents it.
type Item struct {
	Box
	Move     Vec
	Is, Hits uint32
	Tag, ID  uint32
}

// Node holds the boxes of one node of a tree, lane by lane. Entry i of a level
// is lane i%Lanes of node i/Lanes, and bounds node i of the level below. A lane
// with no layers is empty.
type Node struct {
	MinX, MinY, MaxX, MaxY [Lanes]float64
	Is, Hits               [Lanes]uint32
}

// Nowhere is the box that overlaps nothing and adds nothing to a union.
func Nowhere() Box { return Box{Vec{math.Inf(1), math.Inf(1)}, Vec{math.Inf(-1), math.Inf(-1)}} }

func (n *Node) set(lane int, b Box, is, hits uint32) {
	n.MinX[lane], n.MinY[lane], n.MaxX[lane], n.MaxY[lane] = b.Min.X, b.Min.Y, b.Max.X, b.Max.Y
	n.Is[lane], n.Hits[lane] = is, hits
}

// Pad returns the interval [low, high], widened by eight times its slack, so that
// no test of shapes accepts a pair that a tree has turned down.
func Pad(low, high float64) (paddedLow, paddedHigh float64) {
	pad := float64((max(-low, high) + SlackFloor) * (8 * SlackShare))
	return low - pad, high + pad
}

// Fill makes leaves of items, taken in the order of the lower halves of order.
// Each lane bounds its item's whole move, and ids gets the item's ID.
func Fill(nodes []Node, ids []uint32, items []Item, order []uint64) {
	done := 0
	if useAVX2 {
		done = fillAVX2(nodes[:len(order)/Lanes], ids[:len(order)], items, order)
	}
	fillGo(nodes, ids, items, order, done)
}

func fillGo(nodes []Node, ids []uint32, items []Item, order []uint64, done int) {
	for i := done * Lanes; i < len(nodes)*Lanes; i++ {
		if i >= len(order) {
			nodes[i/Lanes].set(i%Lanes, Nowhere(), 0, 0)
			continue
		}
		it := &items[uint32(order[i])]
		var b Box
		b.Min.X, b.Max.X = Pad(min(it.Min.X, it.Min.X-it.Move.X), max(it.Max.X, it.Max.X-it.Move.X))
		b.Min.Y, b.Max.Y = Pad(min(it.Min.Y, it.Min.Y-it.Move.Y), max(it.Max.Y, it.Max.Y-it.Move.Y))
		nodes[i/Lanes].set(i%Lanes, b, it.Is, it.Hits)
		ids[i] = it.ID
	}
}

// Enclose makes the level above children.
func Enclose(parents, children []Node) {
	done := 0
	if useAVX2 {
		done = encloseAVX2(parents[:len(children)/Lanes], children)
	}
	encloseGo(parents, children, done)
}

func encloseGo(parents, children []Node, done int) {
	for i := done * Lanes; i < len(parents)*Lanes; i++ {
		b := Nowhere()
		var is, hits uint32
		if i < len(children) {
			c := &children[i]
			for lane := range Lanes {
				b.Min = Vec{min(b.Min.X, c.MinX[lane]), min(b.Min.Y, c.MinY[lane])}
				b.Max = Vec{max(b.Max.X, c.MaxX[lane]), max(b.Max.Y, c.MaxY[lane])}
				is, hits = is|c.Is[lane], hits|c.Hits[lane]
			}
		}
		parents[i/Lanes].set(i%Lanes, b, is, hits)
	}
}
