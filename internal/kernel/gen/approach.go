package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Byte offsets in kernel.Encounter.
const (
	encounterPoint, encounterNormal, encounterPair, encounterVerdict = 8, 24, 40, 44
	encounterSize                                                    = 48
)

// flagsOf returns -1 if neither item of a pair has one of the flags in a parameter, and otherwise 0.
func flagsOf(a, b Register, flags string) GPVirtual {
	none := GP32()
	MOVL(Mem{Base: a, Disp: itemTag}, none)
	ORL(Mem{Base: b, Disp: itemTag}, none)
	ANDL(address(Param(flags)), none)
	CMPL(none, U8(1))
	SBBL(none, none)
	return none
}

// course is two pairs' boxes at the start of the step, and their relative moves.
type course struct {
	a, b         [2]Register
	aMin, aMax   VecVirtual
	bMin, bMax   VecVirtual
	move, bMoves VecVirtual
}

func loadCourse(pairs Register, indices [2]GPVirtual) (c course) {
	for half, index := range indices {
		offset := GP64()
		LEAQ(Mem{Base: index, Index: index, Scale: 1}, offset)
		c.a[half], c.b[half] = deref(pairs, offset, 0).Base, deref(pairs, offset, 1).Base
	}
	field := func(items [2]Register, offset int) VecVirtual {
		return loadHalves(Mem{Base: items[0], Disp: offset}, Mem{Base: items[1], Disp: offset})
	}
	aMoves := field(c.a, itemMove)
	c.bMoves = field(c.b, itemMove)
	c.aMin, c.aMax = sub(field(c.a, 0), aMoves), sub(field(c.a, 16), aMoves)
	c.bMin, c.bMax = sub(field(c.b, 0), c.bMoves), sub(field(c.b, 16), c.bMoves)
	c.move = sub(aMoves, c.bMoves)
	return c
}

// bothAxes returns x + y in the place of each.
func bothAxes(v VecVirtual) VecVirtual { return add(v, swapXY(v)) }

// crossed returns a.x·b.y - a.y·b.x in the place of x, and its negation in that of y.
func crossed(a, b VecVirtual) VecVirtual {
	products := mul(a, swapXY(b))
	return sub(products, swapXY(products))
}

// approach goes in three short loops, two pairs at a time, each over what the
// last has left: it lists the swept pairs, judges them, and works out impacts.
func approach() {
	Implement("approachAVX2")
	out, pairs := base("out"), base("pairs")
	i, listed := zero(), zero()
	at := func(index Register) Mem {
		offset := GP64()
		IMUL3Q(U32(encounterSize), index, offset)
		return Mem{Base: out, Index: offset, Scale: 1}
	}
	loopThen("list", "listed", i, count("pairs"), 1, func() {
		offset := GP64()
		LEAQ(Mem{Base: i, Index: i, Scale: 1}, offset)
		none := flagsOf(deref(pairs, offset, 0).Base, deref(pairs, offset, 1).Base, "swept")
		MOVL(i.As32(), at(listed).Offset(encounterPair))
		MOVL(none, offset.As32())
		INCL(offset.As32())
		ADDQ(offset, listed)
	})
	Label("listed")

	// twoAtATime takes the last one twice if the count is odd.
	twoAtATime := func(label string, end Register, body func(records, indices [2]GPVirtual)) {
		XORL(i.As32(), i.As32())
		loopThen(label, label+"Done", i, end, 1, func() {
			records, indices := [2]GPVirtual{i, GP64()}, [2]GPVirtual{GP64(), GP64()}
			LEAQ(Mem{Base: i, Disp: 1}, records[1])
			CMPQ(records[1], end)
			CMOVQEQ(i, records[1])
			for half := range records {
				MOVL(at(records[half]).Offset(encounterPair), indices[half].As32())
			}
			body(records, indices)
			INCQ(i)
		})
		Label(label + "Done")
	}

	kept := zero()
	twoAtATime("judge", listed, func(records, indices [2]GPVirtual) {
		c := loadCourse(pairs, indices)
		low, high, speed := sub(c.bMin, c.aMax), sub(c.bMax, c.aMin), abs(c.move)
		center2, size := add(low, high), sub(high, low)
		reach := add(size, speed)
		margin := mul(add(bothAxes(add(abs(c.aMin), reach)), constant(2*256)), constant(16*0x1p-51))
		lineMargin := mul(margin, bothAxes(speed))
		within := sub(reach, abs(sub(center2, c.move)))
		across := sub(bothAxes(mul(size, swapXY(speed))), abs(crossed(center2, c.move)))
		misses := or(compare(across, less, xor(lineMargin, signBits())), compare(within, less, xor(margin, signBits())))
		gap := maximum(low, xor(high, signBits()))
		strikes := and(and(compare(across, greater, lineMargin), compare(abs(crossed(gap, speed)), greater, lineMargin)),
			and(compare(within, greater, margin), compare(maximum(gap, swapXY(gap)), greater, margin)))
		misses, strikes = or(misses, swapXY(misses)), and(strikes, swapXY(strikes))

		// The second of an odd last two counts as a miss.
		SUBQ(i, records[1])
		for half := range records {
			certain, miss, strike := flagsOf(c.a[half], c.b[half], "unclear"), GP64(), GP32()
			VMOVMSKPD(misses, miss.As32())
			VMOVMSKPD(strikes, strike)
			if half == 1 {
				SHRL(U8(2), miss.As32())
				SHRL(U8(2), strike)
			}
			ANDL(U8(1), certain)
			ANDL(certain, strike)
			ANDL(certain, miss.As32())
			XORL(U8(1), miss.As32())
			if half == 1 {
				ANDQ(records[1], miss)
			}
			record := at(kept)
			MOVL(indices[half].As32(), record.Offset(encounterPair))
			MOVL(strike, record.Offset(encounterVerdict))
			ADDQ(miss, kept)
		}
	})

	twoAtATime("strike", kept, func(records, indices [2]GPVirtual) {
		c := loadCourse(pairs, indices)
		gap, speed := maximum(sub(c.bMin, c.aMax), xor(sub(c.bMax, c.aMin), signBits())), abs(c.move)
		sideways := crossed(gap, speed) // Negative on the axis that is not struck.
		time := apply(VDIVPD, choose(sideways, swapXY(gap), gap), choose(sideways, swapXY(speed), speed))
		shift := mul(c.move, time)
		middle := add(mul(maximum(add(c.aMin, shift), c.bMin), constant(0.5)), mul(minimum(add(c.aMax, shift), c.bMax), constant(0.5)))
		point := add(choose(sideways, middle, choose(c.move, c.bMax, c.bMin)), mul(c.bMoves, time))
		normal := choose(sideways, constant(0), xor(and(c.move, signBits()), constant(-1)))

		first, second, upper := at(records[0]), at(records[1]), XMM()
		VMOVSD(time.AsX(), first)
		VEXTRACTF128(U8(1), time, upper)
		VMOVSD(upper, second)
		twoRows{first.Offset(encounterPoint), second.Offset(encounterPoint)}.store(point)
		twoRows{first.Offset(encounterNormal), second.Offset(encounterNormal)}.store(normal)
	})
	finish(kept)
}
