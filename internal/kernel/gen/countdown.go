package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// timers reads and writes the four timers from a row on.
type timers func(row Register) (values VecVirtual, store func(VecVirtual))

// counter returns a function that writes a loop of the countdown, and the count of rows listed.
func counter() (write func(label string, at timers), found Register) {
	rows, dt, floor := base("rows"), floatParam("dt"), floatParam("floor")
	row, lists, first := zero(), laneLists(), load(constant(0))
	found = zero()
	return func(label string, at timers) {
		loop(label, row, count("rows"), 4, func() {
			timer, store := at(row)
			running, mask, lanes := compare(timer, greater, floor), GP64(), XMM()
			store(choose(running, sub(timer, dt), timer))
			VMOVMSKPD(running, mask.As32())
			XORL(U8(0b1111), mask.As32())
			VPMOVZXBD(Mem{Base: lists, Index: mask, Scale: 8}, lanes)
			VPOR(first.AsX(), lanes, lanes)
			VMOVDQU(lanes, Mem{Base: rows, Index: found, Scale: 4})
			POPCNTQ(mask, mask)
			ADDQ(mask, found)
			VPADDD(whole(4<<32|4), first, first)
		})
	}, found
}

func countdown() {
	Implement("countdownAVX2")
	cells := base("timers")
	write, found := counter()
	write("scattered", func(row Register) (VecVirtual, func(VecVirtual)) {
		return gather(cells, row), func(v VecVirtual) { scatter(v, cells, row) }
	})
	Label("done")
	finish(found)
}

func countdownDense() {
	Implement("countdownDenseAVX2")
	words := base("words")
	write, found := counter()
	CMPQ(param("stride"), U8(1))
	JNE(LabelRef("paired"))
	write("singles", func(row Register) (VecVirtual, func(VecVirtual)) {
		at := Mem{Base: words, Index: row, Scale: 8}
		return load(at), func(v VecVirtual) { VMOVUPD(v, at) }
	})
	Label("paired")
	write("pairs", func(row Register) (VecVirtual, func(VecVirtual)) {
		at := locate(words, row, true)[0]
		inOrder := func(v VecVirtual) VecVirtual { return shifted(VPERMPD, v, 0b11011000) }
		low, high := load(at), load(at.Offset(32))
		return inOrder(apply(VUNPCKLPD, low, high)), func(v VecVirtual) {
			v, rest := inOrder(v), apply(VUNPCKHPD, low, high)
			VMOVUPD(apply(VUNPCKLPD, v, rest), at)
			VMOVUPD(apply(VUNPCKHPD, v, rest), at.Offset(32))
		}
	})
	Label("done")
	finish(found)
}
