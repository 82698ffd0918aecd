package main

import (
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
