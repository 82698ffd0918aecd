package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// probe writes a kernel that tests a probe against one node, four lanes at a time.
func probe(name string, test func(b box, p, lanes Mem, offset int) VecVirtual) {
	Implement(name)
	node, p := Mem{Base: param("n")}, Mem{Base: param("p")}
	b := broadcastBox(p, 8)
	layers := and(broadcast32(p.Offset(probeLayers)), node.Offset(nodeIs))
	finish(passing(layers, func(offset int) VecVirtual { return test(b, p, node.Offset(offset), offset) }).As32())
}

func overlapping() {
	probe("overlappingAVX2", func(b box, _, lanes Mem, _ int) VecVirtual { return b.overlaps(lanes) })
}

func entering() {
	probe("enteringAVX2", func(b box, p, lanes Mem, offset int) VecVirtual {
		enter, exit := load(constant(0)), floatParam("limit")
		for axis, field := range []int{minX, minY} {
			inverse := broadcast(p.Offset(probeInverse + 8*axis))
			t0 := mul(sub(load(lanes.Offset(field)), b[axis+2]), inverse)
			t1 := mul(sub(load(lanes.Offset(field+maxX)), b[axis]), inverse)
			enter, exit = maximum(minimum(t0, t1), enter), minimum(maximum(t0, t1), exit)
		}
		VMOVUPD(enter, Mem{Base: param("times"), Disp: offset})
		return compare(enter, lessOrEqual, exit)
	})
}

func near() {
	probe("nearAVX2", func(b box, _, lanes Mem, offset int) VecVirtual {
		var squares [2]VecVirtual
		for axis, field := range []int{minX, minY} {
			gap := maximum(sub(load(lanes.Offset(field)), b[axis+2]), sub(b[axis], lanes.Offset(field+maxX)))
			gap = maximum(gap, constant(0))
			squares[axis] = mul(gap, gap)
		}
		square := add(squares[0], squares[1])
		VMOVUPD(square, Mem{Base: param("squares"), Disp: offset})
		return compare(square, lessOrEqual, floatParam("limit"))
	})
}
