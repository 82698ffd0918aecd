package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// bear sets each goal to the arctangent of its direction, or to NaN if it has
// none. It stops at a vector that is huge or not finite. One loop folds the
// directions into an eighth of a turn, and another sums the series and unfolds.
func bear() {
	Implement("bearAVX2")
	const faceRows = 128
	goals, from, to, row := base("goals"), base("from"), base("to"), zero()
	column := func() Mem { return AllocLocal(8*faceRows).Idx(row, 8) }
	folds, steep, backward, upward, goal := column(), column(), column(), column(), Mem{Base: goals, Index: row, Scale: 8}

	loopThen("fold", "folded", row, count("goals"), 4, func() {
		direction := func(i int) VecVirtual { // Of rows i and i+2.
			return sub(loadHalves(deref(to, row, i), deref(to, row, i+2)), loadHalves(deref(from, row, i), deref(from, row, i+2)))
		}
		even, odd := direction(0), direction(1)
		x, y := apply(VUNPCKLPD, even, odd), apply(VUNPCKHPD, even, odd)
		ax, ay := abs(x), abs(y)
		tooLong := compare(add(ax, ay), notLessOrEqual, constant(0x1p1022))
		VTESTPD(tooLong, tooLong)
		JNZ(LabelRef("folded"))
		low, high := minimum(ax, ay), maximum(ax, ay)
		folded := compare(low, greater, mul(high, constant(math.Sqrt2-1)))
		VMOVUPD(apply(VDIVPD, sub(low, and(high, folded)), add(high, and(low, folded))), goal)
		VMOVUPD(and(folded, constant(math.Pi/4)), folds)
		VMOVUPD(compare(ay, greater, ax), steep)
		VMOVUPD(compare(x, less, constant(0)), backward)
		VMOVUPD(and(compare(y, less, constant(0)), signBits()), upward)
	})
	Label("folded")
	rows := GP64()
	MOVQ(row, rows)
	XORL(row.As32(), row.As32())
	var series [8]VecVirtual
	for i := range series {
		series[i] = broadcast(variable("atanSeries").Offset(8 * i))
	}
	pi := load(constant(math.Pi))
	loop("unfold", row, rows, 4, func() {
		line := func(a, b, x VecVirtual) VecVirtual { return add(a, mul(b, x)) }
		t := load(goal)
		z := mul(t, t)
		zz := mul(z, z)
		pair := func(i int) VecVirtual { return line(series[i], series[i+1], z) }
		sum := line(line(pair(0), pair(2), zz), line(pair(4), pair(6), zz), mul(zz, zz))
		angle := add(line(t, mul(t, z), sum), folds)
		angle = choose(load(steep), sub(load(constant(math.Pi/2)), angle), angle)
		angle = choose(load(backward), sub(pi, angle), angle)
		VMOVUPD(xor(angle, and(compare(angle, less, pi), upward)), goal)
	})
	Label("done")
	finish(row)
}

func turn() {
	Implement("turnAVX2")
	headings, goals, rates, rows := base("headings"), param("goals"), base("rates"), count("headings")
	dt, row := floatParam("dt"), zero()
	turnAll := func(label string, limited bool) {
		loop(label, row, rows, 4, func() {
			heading, goal := gather(headings, row), load(Mem{Base: goals, Index: row, Scale: 8})
			still := compare(goal, unordered, goal)
			if limited {
				goal = turnToward(heading, goal, gather(rates, row), dt)
			}
			scatter(choose(still, heading, goal), headings, row)
		})
	}
	TESTQ(rates, rates)
	JZ(LabelRef("unlimited"))
	turnAll("gradually", true)
	Label("unlimited")
	turnAll("atOnce", false)
	Label("done")
	finish(row)
}

func gather(table, row Register) VecVirtual {
	v := broadcast(deref(table, row, 0))
	for lane := 1; lane < 4; lane++ {
		VBLENDPD(U8(1<<lane), broadcast(deref(table, row, lane)), v, v)
	}
	return v
}

func scatter(v VecVirtual, table, row Register) {
	high := XMM()
	VEXTRACTF128(U8(1), v, high)
	for i, half := range []Register{v.AsX(), high} {
		VMOVLPD(half, deref(table, row, 2*i))
		VMOVHPD(half, deref(table, row, 2*i+1))
	}
}

// turnToward stops the loop at a heading or rate that needs the twin's care.
func turnToward(heading, goal, rate, dt VecVirtual) VecVirtual {
	unwrapped := or(compare(heading, notLessOrEqual, constant(math.Pi)), compare(heading, lessOrEqual, constant(-math.Pi)))
	stopIfAny(or(or(unwrapped, rate), compare(rate, notLessOrEqual, constant(math.MaxFloat64))))
	limit, turn := mul(rate, dt), wrapOnce(sub(goal, heading))
	partway := wrapOnce(add(heading, or(abs(limit), and(turn, signBits()))))
	return choose(compare(abs(turn), lessOrEqual, limit), goal, partway)
}

func wrapOnce(a VecVirtual) VecVirtual {
	above := and(compare(a, greater, constant(math.Pi)), constant(2*math.Pi))
	below := and(compare(a, lessOrEqual, constant(-math.Pi)), constant(-2*math.Pi))
	return sub(a, or(above, below))
}
