//go:build !purego

#include "textflag.h"

// func pointees(cells unsafe.Pointer, n int, lastByte uintptr)
TEXT ·pointees(SB), NOSPLIT, $0-24
	MOVQ cells+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ lastByte+16(FP), DX
	JMP  test

next:
	MOVQ       (SI), AX
	PREFETCHT0 (AX)
	PREFETCHT0 (AX)(DX*1)
	ADDQ       $8, SI

test:
	DECQ CX
	JGE  next
	RET

// func elements(values unsafe.Pointer, stride uintptr, indices []uint32)
TEXT ·elements(SB), NOSPLIT, $0-40
	MOVQ values+0(FP), BX
	MOVQ stride+8(FP), DX
	MOVQ indices_base+16(FP), SI
	MOVQ indices_len+24(FP), CX
	JMP  test

next:
	MOVL       (SI), AX
	IMULQ      DX, AX
	PREFETCHT0 (BX)(AX*1)
	ADDQ       $4, SI

test:
	DECQ CX
	JGE  next
	RET
