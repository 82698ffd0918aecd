package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Byte offsets in the kernel package's types.
const (
	minX, minY, maxX, maxY = 0, 64, 128, 192 // Node
	nodeIs, nodeHits       = 256, 288
	nodeSize               = 320
	halfNode               = 32 // From a lane of a coordinate to the one four on.

	itemMove, itemIs, itemHits, itemTag, itemID = 32, 48, 52, 56, 60
	itemShift                                   = 6 // An Item is 64 bytes.

	probeInverse, probeLayers = 32, 48
	linkNodes                 = 4 * 128 * 8
)

// transpose turns four rows of four numbers into four columns.
func transpose(r [4]VecVirtual) (columns [4]VecVirtual) {
	for i, unpack := range []func(...Op){VUNPCKLPD, VUNPCKHPD} {
		top, bottom := apply(unpack, r[0], r[1]), apply(unpack, r[2], r[3])
		columns[i], columns[i+2] = YMM(), YMM()
		VPERM2F128(U8(0x20), bottom, top, columns[i])
		VPERM2F128(U8(0x31), bottom, top, columns[i+2])
	}
	return columns
}

func copy32(from, to Mem) {
	word := GP32()
	MOVL(from, word)
	MOVL(word, to)
}

// itemAt returns the item that the lower half of a key stands for.
func itemAt(items Register, key Mem) Mem {
	offset := GP64()
	MOVL(key, offset.As32())
	SHLQ(U8(itemShift), offset)
	return Mem{Base: items, Index: offset, Scale: 1}
}

func fill() {
	Implement("fillAVX2")
	// Items are read in an order that the hardware cannot foresee.
	const prefetchLanes = 48
	node, ids, items, order := Mem{Base: base("nodes")}, Mem{Base: base("ids")}, base("items"), Mem{Base: base("order")}
	lastAhead := GP64()
	LEAQ(Mem{Base: order.Base, Index: count("order"), Scale: 8, Disp: -8 * 8}, lastAhead)

	done := zero()
	loop("nodes", done, count("nodes"), 1, func() {
		stream(node, nodeSize)
		ahead := GP64()
		LEAQ(order.Offset(8*prefetchLanes), ahead)
		CMPQ(ahead, lastAhead)
		CMOVQHI(lastAhead, ahead)
		for half := range 2 {
			var boxes [4]VecVirtual
			for i := range boxes {
				lane := 4*half + i
				PREFETCHT0(itemAt(items, Mem{Base: ahead, Disp: 8 * lane}))
				it := itemAt(items, order.Offset(8*lane))
				end := load(it)
				start := sub(end, broadcastVec(it.Offset(itemMove)))
				boxes[i] = YMM()
				VBLENDPD(U8(0b1100), maximum(end, start), minimum(end, start), boxes[i])
				copy32(it.Offset(itemIs), node.Offset(nodeIs+4*lane))
				copy32(it.Offset(itemHits), node.Offset(nodeHits+4*lane))
				copy32(it.Offset(itemID), ids.Offset(4*lane))
			}
			sides := transpose(boxes)
			for axis, field := range []int{minX, minY} {
				low, high := sides[axis], sides[axis+2]
				pad := mul(add(maximum(xor(low, signBits()), high), constant(256)), constant(0x1p-48))
				VMOVUPD(sub(low, pad), node.Offset(field+half*halfNode))
				VMOVUPD(add(high, pad), node.Offset(field+maxX+half*halfNode))
			}
		}
		ADDQ(U32(nodeSize), node.Base)
		ADDQ(U8(4*8), ids.Base)
		ADDQ(U8(8*8), order.Base)
	})
	Label("done")
	finish(done)
}

func enclose() {
	Implement("encloseAVX2")
	parent, children := Mem{Base: base("parents")}, Mem{Base: base("children")}
	done := zero()
	loop("parents", done, count("parents"), 1, func() {
		for half := range 2 {
			for field := minX; field <= maxY; field += minY {
				extreme := minimum
				if field >= maxX {
					extreme = maximum
				}
				var folded [4]VecVirtual
				for i := range folded {
					child := children.Offset((4*half+i)*nodeSize + field)
					folded[i] = extreme(load(child), child.Offset(halfNode))
				}
				c := transpose(folded)
				VMOVUPD(extreme(extreme(c[0], c[1]), extreme(c[2], c[3])), parent.Offset(field+half*halfNode))
			}
		}
		for lane := range 8 {
			child := children.Offset(lane * nodeSize)
			// Is in the lower half and Hits in the upper, folded to one word each.
			layers := or(loadHalves(child.Offset(nodeIs), child.Offset(nodeHits)), loadHalves(child.Offset(nodeIs+16), child.Offset(nodeHits+16)))
			for _, swap := range []U8{0b01001110, 0b10110001} {
				swapped := YMM()
				VPSHUFD(swap, layers, swapped)
				layers = or(layers, swapped)
			}
			hits := XMM()
			VEXTRACTF128(U8(1), layers, hits)
			VMOVD(layers.AsX(), parent.Offset(nodeIs+4*lane))
			VMOVD(hits, parent.Offset(nodeHits+4*lane))
		}
		ADDQ(U32(nodeSize), parent.Base)
		ADDQ(U32(8*nodeSize), children.Base)
	})
	Label("done")
	finish(done)
}

// box is minX, minY, maxX and maxY, each in all lanes.
type box [4]VecVirtual

func broadcastBox(at Mem, stride int) (b box) {
	for i := range b {
		b[i] = broadcast(at.Offset(i * stride))
	}
	return b
}

func (b box) overlaps(lanes Mem) VecVirtual {
	return and(
		and(compare(b[0], lessOrEqual, lanes.Offset(maxX)), compare(b[1], lessOrEqual, lanes.Offset(maxY))),
		and(compare(b[2], greaterOrEqual, lanes.Offset(minX)), compare(b[3], greaterOrEqual, lanes.Offset(minY))))
}

// passing returns the mask of a node's lanes that pass a test of four lanes, and
// whose word of layers is not 0.
func passing(layers VecVirtual, test func(offset int) VecVirtual) GPVirtual {
	both, missed := YMM(), YMM()
	VSHUFPS(U8(0b10001000), test(halfNode), test(0), both)
	VPERMPD(U8(0b11011000), both, both)
	VPCMPEQD(constant(0), layers, missed)
	VANDNPS(both, missed, both)
	mask := GP64()
	VMOVMSKPS(both, mask.As32())
	return mask
}

func laneLists() Register {
	lists := GP64()
	LEAQ(variable("setLanes"), lists)
	return lists
}

// emitLanes appends to out the lanes in mask, of the node whose first entry is in
// all lanes of first. Eight words are stored, and found moves past those that matter.
func emitLanes(out, found, lists Register, mask GPVirtual, first VecVirtual) {
	lanes := YMM()
	VPMOVZXBD(Mem{Base: lists, Index: mask, Scale: 8}, lanes)
	VMOVDQU(or(lanes, first), Mem{Base: out, Index: found, Scale: 4})
	POPCNTQ(mask, mask)
	ADDQ(mask, found)
}

// emit is emitLanes for links, each of which pairs its lane with node.
func emit(out, found, lists Register, mask GPVirtual, first, node VecVirtual) {
	VMOVDQU(node, Mem{Base: out, Index: found, Scale: 4, Disp: linkNodes})
	emitLanes(out, found, lists, mask, first)
}

func nodeAt(level Register, index GPVirtual) Mem {
	IMUL3Q(U32(nodeSize), index, index)
	ADDQ(level, index)
	return Mem{Base: index}
}

// meeting returns, for each lane of a node, the layers by which it meets those at an entry.
func meeting(entry, node Mem) VecVirtual {
	return or(and(broadcast32(entry.Offset(nodeIs)), node.Offset(nodeHits)), and(broadcast32(entry.Offset(nodeHits)), node.Offset(nodeIs)))
}

// descend tests in one loop and emits in another: each then has chains short
// enough for the CPU to overlap many links.
func descend() {
	Implement("descendAVX2")
	out, in, probes, nodes, end := param("out"), param("in"), base("probes"), base("nodes"), param("to")
	masks, i := AllocLocal(linkNodes/4), param("from")
	entry, index := Mem{Base: in, Index: i, Scale: 4}, Mem{Base: in, Index: i, Scale: 4, Disp: linkNodes}
	loopThen("test", "tested", i, end, 1, func() {
		lane, probe, node := GP64(), GP64(), GP64()
		MOVL(entry, probe.As32())
		MOVL(probe.As32(), lane.As32())
		ANDL(U8(7), lane.As32())
		SHRL(U8(3), probe.As32())
		MOVL(index, node.As32())
		p, n := nodeAt(probes, probe), nodeAt(nodes, node)
		b := broadcastBox(p.Idx(lane, 8), minY)
		mask := passing(meeting(p.Idx(lane, 4), n), func(offset int) VecVirtual { return b.overlaps(n.Offset(offset)) })
		MOVB(mask.As8(), masks.Idx(i, 1))
	})
	Label("tested")
	Load(Param("from"), i)
	found, lists := zero(), laneLists()
	loop("emit", i, end, 1, func() {
		mask := GP64()
		MOVBLZX(masks.Idx(i, 1), mask.As32())
		emit(out, found, lists, mask, shifted(VPSLLD, broadcast32(index), 3), broadcast32(entry))
	})
	Label("done")
	finish(found)
}

func siblings() {
	Implement("siblingsAVX2")
	out, i, found, lists, word := param("out"), param("from"), zero(), laneLists(), AllocLocal(8)
	at := GP64()
	MOVQ(i, at)
	node := nodeAt(base("nodes"), at)
	MOVQ(i, word)
	first := shifted(VPSLLD, broadcast32(word), 3)
	loop("nodes", i, param("to"), 1, func() {
		stream(node, nodeSize)
		var masks [7]GPVirtual
		for lane := range masks {
			b := broadcastBox(node.Offset(8*lane), minY)
			masks[lane] = passing(meeting(node.Offset(4*lane), node), func(offset int) VecVirtual {
				if offset == 0 && lane >= 3 { // No later lane is in this half.
					return b[0]
				}
				return b.overlaps(node.Offset(offset))
			})
			ANDL(U32(0xfe<<lane&0xff), masks[lane].As32())
		}
		for lane, mask := range masks {
			emit(out, found, lists, mask, first, or(first, whole(uint64(lane)<<32|uint64(lane))))
		}
		VPADDD(whole(8<<32|8), first, first)
		ADDQ(U32(nodeSize), at)
	})
	Label("done")
	finish(found)
}
