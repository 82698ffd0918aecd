package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// swapXY exchanges the two numbers of each half.
func swapXY(v VecVirtual) VecVirtual {
	swapped := YMM()
	VPERMILPD(U8(0b0101), v, swapped)
	return swapped
}

func collect() {
	Implement("collectAVX2")
	c := Dereference(Param("c"))
	table := func(name string) Register { return Load(c.Field(name).Base(), GP64()) }
	entities, positions, layers := table("Entities"), table("Positions"), table("Layers")
	shapes, discs, flags := table("Boxes"), table("Discs"), GP64()
	Load(c.Field("Flags"), flags.As32())
	row, rows, slots, item := param("row"), count("items"), base("slots"), GP64()
	MOVQ(row, item)
	SHLQ(U8(itemShift), item)
	ADDQ(base("items"), item)

	halves := YMM() // (-½, -½, ½, ½)
	VBLENDPD(U8(0b1100), constant(0.5), load(constant(-0.5)), halves)
	rowsOf := func(label string, round bool) {
		loop(label, row, rows, 1, func() {
			shape := deref(shapes, row, 0)
			position := deref(positions, row, 0)
			stream(shape, 1)
			stream(position, 1)
			stream(Mem{Base: item}, 1)
			var size, offset VecVirtual
			if round {
				radius := broadcast(shape)
				size, offset = add(radius, radius), broadcastVec(shape.Offset(8))
			} else {
				size, offset = broadcastVec(shape), broadcastVec(shape.Offset(16))
			}
			box, flipped := add(add(broadcastVec(position), offset), mul(size, halves)), YMM()
			VPERMPD(U8(0b01001110), box, flipped)
			span := sub(box, flipped)
			// A span that is not finite turns the size into NaN.
			stopIfAny(compare(add(size, sub(span, span)), notGreaterOrEqual, constant(0)))
			VMOVUPD(box, Mem{Base: item})
			VMOVUPD(load(constant(0)).AsX(), Mem{Base: item, Disp: itemMove})

			word, other := GP64(), GP64()
			MOVQ(U64(0xffffffff_80000000), word)
			TESTQ(layers, layers)
			JZ(LabelRef(label + "Resolved"))
			MOVQ(Mem{Base: layers, Index: row, Scale: 8}, other)
			MOVQ(Mem{Base: other}, other)
			TESTQ(other, other)
			CMOVQNE(other, word)
			BTSQ(U8(31), other)
			TESTL(word.As32(), word.As32())
			CMOVQEQ(other, word)
			Label(label + "Resolved")
			MOVQ(word, Mem{Base: item, Disp: itemIs})

			MOVQ(Mem{Base: entities, Index: row, Scale: 8}, word)
			ORQ(flags, word)
			MOVQ(word, Mem{Base: item, Disp: itemTag})
			SHRQ(U8(32), word)
			Load(Param("first"), other.As32())
			ADDL(row.(GPVirtual).As32(), other.As32())
			MOVL(other.As32(), Mem{Base: slots, Index: word, Scale: 4})
			ADDQ(U8(1<<itemShift), item)
		})
	}
	TESTQ(discs, discs)
	JNZ(LabelRef("round"))
	rowsOf("boxes", false)
	Label("round")
	MOVQ(discs, shapes)
	rowsOf("discs", true)
	Label("done")
	finish(row)
}

func separate() {
	Implement("separateAVX2")
	const prefetchPairs = 40
	entities, out, doubts, pairs, rows := base("entities"), base("out"), base("doubts"), base("pairs"), count("pairs")
	i, kept, doubted := zero(), zero(), zero()
	loop("pairs", i, rows, 1, func() {
		a, b := GP64(), GP64()
		pair := func(index GPVirtual) {
			ADDQ(index, index)
			MOVQ(Mem{Base: pairs, Index: index, Scale: 8, Disp: 8}, b)
			MOVQ(Mem{Base: pairs, Index: index, Scale: 8}, a)
		}
		LEAQ(Mem{Base: i, Disp: prefetchPairs}, a)
		CMPQ(a, rows)
		CMOVQGE(i, a)
		pair(a)
		PREFETCHT0(Mem{Base: a})
		PREFETCHT0(Mem{Base: b})
		MOVQ(i, a)
		pair(a)

		// Only the lower halves matter.
		aMin := broadcastVec(Mem{Base: a})
		forward, backward := sub(broadcastVec(Mem{Base: a, Disp: 16}), Mem{Base: b}), sub(broadcastVec(Mem{Base: b, Disp: 16}), aMin)
		extents := add(abs(aMin), add(forward, backward))
		margin := mul(add(add(extents, swapXY(extents)), constant(2*256)), constant(4*0x1p-51))
		depths := minimum(forward, backward)
		others := swapXY(depths)
		depth, lead := minimum(depths, others), sub(others, depths)
		// lead is y's depth less x's, and its negation. A tie is doubted anyway.
		normal := choose(lead, constant(0), or(and(sub(backward, forward), signBits()), constant(1)))

		at, word := GP64(), GP64()
		MOVQ(kept, at)
		SHLQ(U8(4), at)
		stream(Mem{Base: entities, Index: at, Scale: 1}, 1)
		stream(Mem{Base: out, Index: at, Scale: 2}, 1)
		for side, item := range []GPVirtual{a, b} {
			MOVQ(U64(math.MaxUint64&^0xfe000000), word)
			ANDQ(Mem{Base: item, Disp: itemTag}, word)
			MOVQ(word, Mem{Base: entities, Index: at, Scale: 1, Disp: 8 * side})
			copy32(Mem{Base: item, Disp: itemIs}, Mem{Base: out, Index: at, Scale: 2, Disp: 24 + 4*side})
		}
		VMOVUPD(normal.AsX(), Mem{Base: out, Index: at, Scale: 2})
		VMOVSD(depth.AsX(), Mem{Base: out, Index: at, Scale: 2, Disp: 16})
		MOVW(i.As16(), Mem{Base: doubts, Index: doubted, Scale: 4})
		MOVW(kept.As16(), Mem{Base: doubts, Index: doubted, Scale: 4, Disp: 2})

		// A pair is kept unless it is apart, and doubted unless it is apart or is unflagged and plain.
		plain, apart := at, word
		VMOVMSKPD(compare(minimum(depth, abs(lead)), greater, margin), plain.As32())
		VMOVMSKPD(compare(depth, less, xor(margin, signBits())), apart.As32())
		ANDL(flagsOf(a, b, "flags"), plain.As32())
		ORL(apart.As32(), plain.As32())
		for _, step := range [][2]GPVirtual{{apart, kept}, {plain, doubted}} {
			NOTL(step[0].As32())
			ANDL(U8(1), step[0].As32())
			ADDQ(step[0], step[1])
		}
	})
	Label("done")
	Store(doubted, ReturnIndex(1))
	finish(kept)
}
