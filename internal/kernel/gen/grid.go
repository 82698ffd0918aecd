package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// whole returns n in all four lanes, as an integer.
func whole(n uint64) Mem { return constant(math.Float64frombits(n)) }

func shifted(instruction func(...Op), v VecVirtual, by U8) VecVirtual {
	result := YMM()
	instruction(by, v, result)
	return result
}

func number() {
	Implement("numberAVX2")
	g := Dereference(Param("grid"))
	vec := func(name string) VecVirtual { return broadcastVec(address(g.Field(name).Field("X"))) }
	origin, scale, last, perLarge := vec("Origin"), vec("Scale"), vec("Last"), vec("PerLarge")
	coarsen, cells := broadcast(address(g.Field("Coarsen"))), broadcast(address(g.Field("Cells")))
	vertical := YMM()
	VPBROADCASTB(address(g.Field("Vertical")), vertical)
	vertical = shifted(VPSLLQ, vertical, 63)
	keys, items, table, lanes := base("keys"), base("items"), GP64(), AllocLocal(64)
	LEAQ(variable("curve"), table)
	left := func(v VecVirtual, by U8) VecVirtual { return shifted(VPSLLQ, v, by) }
	right := func(v VecVirtual, by U8) VecVirtual { return shifted(VPSRLQ, v, by) }

	i := zero()
	loop("keys", i, count("keys"), 4, func() {
		four := Mem{Base: keys, Index: i, Scale: 8}
		var units, classes [2]VecVirtual // Of items 0 and 2, then of 1 and 3.
		for j := range units {
			a, b := itemAt(items, four.Offset(8*j)), itemAt(items, four.Offset(8*j+16))
			stream(a, 1)
			stream(b, 1)
			field := func(offset int) VecVirtual { return loadHalves(a.Offset(offset), b.Offset(offset)) }
			low, high, move := field(0), field(16), field(itemMove)
			unit := minimum(maximum(mul(sub(sub(add(low, high), move), origin), scale), constant(0)), last)
			// Adding 2^52 to a whole number leaves it in the low bits.
			VROUNDPD(U8(0b1011), unit, unit)
			units[j] = xor(add(unit, constant(0x1p52)), constant(0x1p52))
			exponent := right(left(mul(add(sub(high, low), abs(move)), perLarge), 1), 53)
			classes[j] = apply(VPMINUW, right(apply(VPSUBUSW, exponent, whole(1021)), 1), whole(7))
		}
		x, y := apply(VUNPCKLPD, units[0], units[1]), apply(VUNPCKHPD, units[0], units[1])
		along, across := choose(vertical, y, x), choose(vertical, x, y)
		class := or(left(apply(VUNPCKLPD, classes[0], classes[1]), 3), apply(VUNPCKHPD, classes[0], classes[1]))
		VMOVDQU(or(and(across, whole(63<<6)), and(right(along, 6), whole(63))), lanes)
		VMOVDQU(or(left(and(across, whole(63)), 6), and(along, whole(63))), lanes.Offset(32))

		// Gather instructions are slower than plain loads on many CPUs.
		var coarse, fine VecVirtual
		for lane := range 4 {
			index, orientation := GP64(), GP64()
			MOVL(lanes.Offset(8*lane), index.As32())
			first := Mem{Base: table, Index: index, Scale: 2}
			MOVBLZX(first, orientation.As32())
			ANDL(U8(3), orientation.As32())
			SHLL(U8(12), orientation.As32())
			ORL(lanes.Offset(32+8*lane), orientation.As32())
			c, f := broadcast32(first), broadcast32(Mem{Base: table, Index: orientation, Scale: 2})
			if lane == 0 {
				coarse, fine = c, f
				continue
			}
			VBLENDPD(U8(1<<lane), c, coarse, coarse)
			VBLENDPD(U8(1<<lane), f, fine, fine)
		}
		position := or(left(and(coarse, whole(0xfffc)), 10), right(and(fine, whole(0xfffc)), 2))
		cell := apply(VPSRLVQ, or(left(right(along, 12), 24), position), coarsen)
		cell = choose(apply(VPCMPEQQ, class, whole(0)), cell, apply(VPADDQ, class, cells))
		VPBLENDD(U8(0b01010101), four, left(cell, 32), cell)
		VMOVDQU(cell, four)
	})
	Label("done")
	finish(i)
}
