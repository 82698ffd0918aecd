// Gen writes the AVX2 forms of the kernels. Each follows its plain twin
// operation for operation, and uses no fused multiply-add.
//
// Operands are in Go's order: VSUBPD(b, a, d) is d = a - b, and
// VCMPPD(less, b, a, d) is d = a < b.
package main

import (
	"log"
	"os"
	"regexp"

	. "github.com/mmcloughlin/avo/build"
)

func main() {
	// The signatures come from the kernel package, which is in another module.
	here, err := os.Getwd()
	must(err)
	must(os.Chdir(".."))
	Package(".")
	must(os.Chdir(here))

	ConstraintExpr("!purego")
	contiguous()
	integrate("integrateAVX2", false)
	integrate("integrateDenseAVX2", true)
	bear()
	turn()
	countdown()
	countdownDense()
	collect()
	number()
	separate()
	approach()
	fill()
	enclose()
	descend()
	siblings()
	overlapping()
	entering()
	near()
	prefetchPointees()
	prefetchElements()
	Generate()

	// Short of registers, avo takes those of AVX-512 without a word.
	code, err := os.ReadFile("../avx2_amd64.s")
	must(err)
	if register := regexp.MustCompile(`\b[XY](1[6-9]|[23][0-9])\b`).Find(code); register != nil {
		log.Fatalf("AVX2 has no register %s", register)
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
