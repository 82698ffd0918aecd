package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Predicates of VCMPPD.
const (
	unordered         = U8(0x03)
	less              = U8(0x11)
	lessOrEqual       = U8(0x12)
	notLessOrEqual    = U8(0x16)
	notGreaterOrEqual = U8(0x19)
	greaterOrEqual    = U8(0x1d)
	greater           = U8(0x1e)
)

// These turn three-operand instructions into expressions. b may be in memory.

func apply(instruction func(...Op), a VecVirtual, b Op) VecVirtual {
	result := YMM()
	instruction(b, a, result)
	return result
}

func add(a VecVirtual, b Op) VecVirtual     { return apply(VADDPD, a, b) }
func sub(a VecVirtual, b Op) VecVirtual     { return apply(VSUBPD, a, b) }
func mul(a VecVirtual, b Op) VecVirtual     { return apply(VMULPD, a, b) }
func minimum(a VecVirtual, b Op) VecVirtual { return apply(VMINPD, a, b) }
func maximum(a VecVirtual, b Op) VecVirtual { return apply(VMAXPD, a, b) }
func and(a VecVirtual, b Op) VecVirtual     { return apply(VANDPD, a, b) }
func or(a VecVirtual, b Op) VecVirtual      { return apply(VORPD, a, b) }
func xor(a VecVirtual, b Op) VecVirtual     { return apply(VXORPD, a, b) }

func compare(a VecVirtual, predicate U8, b Op) VecVirtual {
	return apply(func(ops ...Op) { VCMPPD(append([]Op{predicate}, ops...)...) }, a, b)
}

// choose is yes where the sign bit of mask is set, and no elsewhere.
func choose(mask VecVirtual, yes Op, no VecVirtual) VecVirtual {
	result := YMM()
	VBLENDVPD(mask, yes, no, result)
	return result
}

func load(m Mem) VecVirtual {
	v := YMM()
	VMOVUPD(m, v)
	return v
}

func broadcast(m Op) VecVirtual {
	v := YMM()
	VBROADCASTSD(m, v)
	return v
}

func broadcastVec(m Mem) VecVirtual {
	v := YMM()
	VBROADCASTF128(m, v)
	return v
}

func broadcast32(m Op) VecVirtual {
	v := YMM()
	VPBROADCASTD(m, v)
	return v
}

// loadHalves joins two 16-byte values. It writes the whole register first, or
// avo would hold the upper half live from the start of the function.
func loadHalves(low, high Mem) VecVirtual {
	v := broadcastVec(low)
	VINSERTF128(U8(1), high, v, v)
	return v
}

var constants = map[uint64]Mem{}

// constant returns x in all four lanes, in memory.
func constant(x float64) Mem {
	bits := math.Float64bits(x)
	if _, ok := constants[bits]; !ok {
		constants[bits] = GLOBL(fmt.Sprintf("x%016x", bits), RODATA|NOPTR)
		for lane := range 4 {
			DATA(8*lane, U64(bits))
		}
	}
	return constants[bits]
}

func signBits() Mem { return constant(math.Copysign(0, -1)) }

func abs(v VecVirtual) VecVirtual { return and(v, constant(math.Float64frombits(math.MaxInt64))) }

// variable returns the address of one of the kernel package's variables.
func variable(name string) Mem { return NewDataAddr(Symbol{Name: "·" + name}, 0) }

func param(name string) Register  { return Load(Param(name), GP64()) }
func base(slice string) Register  { return Load(Param(slice).Base(), GP64()) }
func count(slice string) Register { return Load(Param(slice).Len(), GP64()) }

// floatParam avoids Load, whose SSE move stalls some CPUs in the midst of AVX code.
func floatParam(name string) VecVirtual { return broadcast(address(Param(name))) }

func address(c gotypes.Component) Mem {
	resolved, err := c.Resolve()
	must(err)
	return resolved.Addr
}

func zero() GPVirtual {
	r := GP64()
	XORL(r.As32(), r.As32())
	return r
}

// deref returns what cell row+i of a pointer table points at.
func deref(table, row Register, i int) Mem {
	pointer := GP64()
	MOVQ(Mem{Base: table, Index: row, Scale: 8, Disp: 8 * i}, pointer)
	return Mem{Base: pointer}
}

// loop runs body while a whole group of rows is left below end, then jumps to "done".
func loop(label string, row, end Register, group int, body func()) {
	loopThen(label, "done", row, end, group, body)
}

func loopThen(label, then string, row, end Register, group int, body func()) {
	last := GP64()
	LEAQ(Mem{Base: end, Disp: -group}, last)
	CMPQ(row, last)
	JG(LabelRef(then))
	Label(label)
	body()
	ADDQ(U8(group), row)
	CMPQ(row, last)
	JLE(LabelRef(label))
	JMP(LabelRef(then))
}

// stream prefetches what a loop that walks through memory will soon reach. The
// hardware would stop at the end of each page, and wait for the next.
func stream(at Mem, bytes int) {
	const lead = 4096
	for line := 0; line < bytes; line += 64 {
		PREFETCHT0(at.Offset(lead + line))
	}
}

// stopIfAny jumps to "done" if any lane of mask is set.
func stopIfAny(mask VecVirtual) {
	VTESTPD(mask, mask)
	JNZ(LabelRef("done"))
}

func finish(result Register) {
	Store(result, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
