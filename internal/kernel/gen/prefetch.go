package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func prefetchPointees() {
	Implement("prefetchPointeesAVX2")
	cells, lastByte, i := base("cells"), param("lastByte"), zero()
	loop("cells", i, count("cells"), 1, func() {
		value := deref(cells, i, 0)
		PREFETCHT0(value)
		PREFETCHT0(value.Idx(lastByte, 1))
	})
	Label("done")
	RET()
}

func prefetchElements() {
	Implement("prefetchElementsAVX2")
	values, stride, indices, i := param("values"), param("stride"), base("indices"), zero()
	loop("indices", i, count("indices"), 1, func() {
		offset := GP64()
		MOVL(Mem{Base: indices, Index: i, Scale: 4}, offset.As32())
		IMULQ(stride, offset)
		PREFETCHT0(Mem{Base: values, Index: offset, Scale: 1})
	})
	Label("done")
	RET()
}
