//go:build !purego

package kernel

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"
)

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// setLanes lists the set bits of each mask, lowest first, a byte each.
var setLanes = func() (lists [256]uint64) { //nolint:unused // The assembly reads it.
	for mask := 1; mask < len(lists); mask++ {
		lists[mask] = lists[mask&(mask-1)]<<8 | uint64(bits.TrailingZeros(uint(mask)))
	}
	return lists
}()

// Each form that returns a count of rows may stop early, at a tail or a row that
// needs care, and leaves the rest to its twin. None checks bounds.

//go:noescape
func contiguousAVX2(cells []unsafe.Pointer, want, stride uintptr) int

//go:noescape
func integrateAVX2(p, v, a []*Vec, dt float64) int

//go:noescape
func integrateDenseAVX2(p, v, a []Vec, dt float64) int

//go:noescape
func bearAVX2(goals []float64, from, to []*Vec) int

//go:noescape
func turnAVX2(headings []*float64, goals *[faceRows]float64, rates []*float64, dt float64) int

//go:noescape
func countdownDenseAVX2(rows []uint32, words []float64, stride int, dt, floor float64) int

//go:noescape
func collectAVX2(items []Item, slots []uint32, first uint32, c *Colliders, row int) int

//go:noescape
func numberAVX2(keys []uint64, items []Item, grid *Grid) int

//go:noescape
func separateAVX2(entities [][2]uint64, out []Separation, doubts []Doubt, pairs [][2]*Item, flags uint32) (kept, doubted int)

//go:noescape
func approachAVX2(out []Encounter, pairs [][2]*Item, swept, unclear uint32) int

//go:noescape
func fillAVX2(nodes []Node, ids []uint32, items []Item, order []uint64) int

//go:noescape
func encloseAVX2(parents, children []Node) int

//go:noescape
func descendAVX2(out, in *Links, from, to int, probes, nodes []Node) int

//go:noescape
func siblingsAVX2(out *Links, nodes []Node, from, to int) int

//go:noescape
func overlappingAVX2(out *[Lanes * Lanes]uint32, some []uint32, level []Node, p *Probe) int

//go:noescape
func enteringAVX2(r *Ranks, n *Node, p *Probe)

//go:noescape
func nearAVX2(r *Ranks, n *Node, p *Probe)

//go:noescape
func countdownAVX2(rows []uint32, timers []*float64, dt, floor float64) int

//go:noescape
func prefetchPointeesAVX2(cells []unsafe.Pointer, lastByte uintptr)

//go:noescape
func prefetchElementsAVX2(values *byte, stride uintptr, indices []uint32)
