package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func contiguous() {
	Implement("contiguousAVX2")
	const group = 16
	cells, next, stride := base("cells"), param("want"), param("stride")
	first := AllocLocal(32)
	for lane := range 4 {
		MOVQ(next, first.Offset(8*lane))
		ADDQ(stride, next)
	}
	want := load(first)
	SHLQ(U8(2), stride)
	MOVQ(stride, first)
	step := broadcast(first)
	twoSteps, second := apply(VPADDQ, step, step), apply(VPADDQ, want, step)

	row := zero()
	loop("rows", row, count("cells"), group, func() {
		var wrong []VecVirtual
		stream(Mem{Base: cells, Index: row, Scale: 8}, 8*group)
		for i := range group / 4 {
			next := []VecVirtual{want, second}[i%2]
			wrong = append(wrong, xor(next, Mem{Base: cells, Index: row, Scale: 8, Disp: 32 * i}))
			VPADDQ(twoSteps, next, next)
		}
		all := or(or(wrong[0], wrong[1]), or(wrong[2], wrong[3]))
		VPTEST(all, all)
		JNZ(LabelRef("done"))
	})
	Label("done")
	finish(row)
}

// twoRows is where the vectors of two rows are: side by side, or each behind a pointer.
type twoRows []Mem

func locate(table, row Register, dense bool) twoRows {
	if dense {
		twice := GP64()
		LEAQ(Mem{Base: row, Index: row, Scale: 1}, twice)
		at := Mem{Base: table, Index: twice, Scale: 8}
		PREFETCHT0(at.Offset(1024)) // Less than stream's lead, as a column's page is soon over.
		return twoRows{at}
	}
	return twoRows{deref(table, row, 0), deref(table, row, 1)}
}

func (r twoRows) load() VecVirtual {
	if len(r) == 1 {
		return load(r[0])
	}
	return loadHalves(r[0], r[1])
}

func (r twoRows) store(v VecVirtual) {
	if len(r) == 1 {
		VMOVUPD(v, r[0])
		return
	}
	VMOVUPD(v.AsX(), r[0])
	VEXTRACTF128(U8(1), v, r[1])
}

func integrate(name string, dense bool) {
	Implement(name)
	p, v, a, rows := base("p"), base("v"), base("a"), count("p")
	dt := floatParam("dt")
	drop := mul(mul(dt, dt), constant(0.5))
	row := zero()
	TESTQ(a, a)
	JZ(LabelRef("unaccelerated"))

	loop("accelerate", row, rows, 2, func() {
		positions, velocities := locate(p, row, dense), locate(v, row, dense)
		velocity, acceleration := velocities.load(), locate(a, row, dense).load()
		position := add(positions.load(), add(mul(velocity, dt), mul(acceleration, drop)))
		velocity = add(velocity, mul(acceleration, dt))
		stopIfAny(compare(sub(position, position), unordered, sub(velocity, velocity)))
		positions.store(position)
		velocities.store(velocity)
	})

	Label("unaccelerated")
	loop("drift", row, rows, 2, func() {
		positions := locate(p, row, dense)
		position := add(positions.load(), mul(locate(v, row, dense).load(), dt))
		stopIfAny(compare(sub(position, position), unordered, dt))
		positions.store(position)
	})
	Label("done")
	finish(row)
}

// bear sets a goal to NaN where there is no direction.
func bear() {
	Implement("bearAVX2")
	goals, from, to, row := base("goals"), base("from"), base("to"), zero()
	loop("rows", row, count("goals"), 4, func() {
		direction := func(i int) VecVirtual { // Of rows i and i+2.
			return sub(loadHalves(deref(to, row, i), deref(to, row, i+2)), loadHalves(deref(from, row, i), deref(from, row, i+2)))
		}
		even, odd := direction(0), direction(1)
		VMOVUPD(atan2(apply(VUNPCKHPD, even, odd), apply(VUNPCKLPD, even, odd)), Mem{Base: goals, Index: row, Scale: 8})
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

// atan2 is NaN for the origin. It stops the loop at a vector that is huge or not finite.
func atan2(y, x VecVirtual) VecVirtual {
	ax, ay := abs(x), abs(y)
	stopIfAny(compare(add(ax, ay), notLessOrEqual, constant(0x1p1022)))
	low, high := minimum(ax, ay), maximum(ax, ay)
	steep := compare(ay, greater, ax)
	folded := compare(low, greater, mul(high, constant(math.Sqrt2-1)))
	t := apply(VDIVPD, sub(low, and(high, folded)), add(high, and(low, folded)))

	line := func(a, b, x VecVirtual) VecVirtual { return add(a, mul(b, x)) }
	z := mul(t, t)
	zz := mul(z, z)
	pair := func(i int) VecVirtual {
		series := variable("atanSeries")
		return line(broadcast(series.Offset(8*i)), broadcast(series.Offset(8*i+8)), z)
	}
	series := line(line(pair(0), pair(2), zz), line(pair(4), pair(6), zz), mul(zz, zz))
	angle := add(and(folded, constant(math.Pi/4)), line(t, mul(t, z), series))
	angle = choose(steep, sub(load(constant(math.Pi/2)), angle), angle)
	angle = choose(compare(x, less, constant(0)), sub(load(constant(math.Pi)), angle), angle)
	negative := and(compare(y, less, constant(0)), compare(angle, less, constant(math.Pi)))
	return xor(angle, and(negative, signBits()))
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
