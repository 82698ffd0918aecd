package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func overlapping() {
	Implement("overlappingAVX2")
	out, some, level, p := param("out"), base("some"), base("level"), Mem{Base: param("p")}
	b, layers := broadcastBox(p, 8), broadcast32(p.Offset(probeLayers))
	i, found, lists := zero(), zero(), laneLists()
	loop("nodes", i, count("some"), 1, func() {
		index, at := Mem{Base: some, Index: i, Scale: 4}, GP64()
		MOVL(index, at.As32())
		node := nodeAt(level, at)
		mask := passing(and(layers, node.Offset(nodeIs)), func(offset int) VecVirtual { return b.overlaps(node.Offset(offset)) })
		emitLanes(out, found, lists, mask, shifted(VPSLLD, broadcast32(index), 3))
	})
	Label("done")
	finish(found)
}

// rank writes a kernel that ranks the lanes of a node, four at a time. failed may be nil.
func rank(name string, test func(b box, p, lanes Mem) (score, failed VecVirtual)) {
	Implement(name)
	ranks, node, p := Mem{Base: param("r")}, Mem{Base: param("n")}, Mem{Base: param("p")}
	b := broadcastBox(p, 8)
	unlayered := apply(VPCMPEQD, and(broadcast32(p.Offset(probeLayers)), node.Offset(nodeIs)), constant(0))
	for half := range 2 {
		words, out, lanes := XMM(), YMM(), YMM()
		VEXTRACTI128(U8(half), unlayered, words)
		VPMOVSXDQ(words, out)
		score, failed := test(b, p, node.Offset(half*halfNode))
		if failed != nil {
			out = or(out, failed)
		}
		VPMOVZXBQ(variable("setLanes").Offset(8*0xff+4*half), lanes)
		VMOVDQU(abs(or(or(and(score, whole(math.MaxInt64&^7)), lanes), out)), ranks.Offset(half*halfNode))
	}
	VZEROUPPER()
	RET()
}

func entering() {
	rank("enteringAVX2", func(b box, p, lanes Mem) (enter, failed VecVirtual) {
		enter, exit := load(constant(0)), load(constant(math.Inf(1)))
		for axis, field := range []int{minX, minY} {
			inverse := broadcast(p.Offset(probeInverse + 8*axis))
			t0 := mul(sub(load(lanes.Offset(field)), b[axis+2]), inverse)
			t1 := mul(sub(load(lanes.Offset(field+maxX)), b[axis]), inverse)
			enter, exit = maximum(minimum(t0, t1), enter), minimum(maximum(t0, t1), exit)
		}
		return enter, compare(enter, notLessOrEqual, exit)
	})
}

func near() {
	rank("nearAVX2", func(b box, _, lanes Mem) (square, _ VecVirtual) {
		var squares [2]VecVirtual
		for axis, field := range []int{minX, minY} {
			gap := maximum(sub(load(lanes.Offset(field)), b[axis+2]), sub(b[axis], lanes.Offset(field+maxX)))
			gap = maximum(gap, constant(0))
			squares[axis] = mul(gap, gap)
		}
		return add(squares[0], squares[1]), nil
	})
}
