//go:build !amd64 || purego

package kernel

import "unsafe"

const useAVX2 = false

// Every call to these is behind useAVX2, so they only serve the type checker.
var (
	contiguousAVX2       func([]unsafe.Pointer, uintptr, uintptr) int
	integrateAVX2        func(_, _, _ []*Vec, _ float64) int
	integrateDenseAVX2   func(_, _, _ []Vec, _ float64) int
	bearAVX2             func(_ []float64, _, _ []*Vec) int
	turnAVX2             func([]*float64, *[faceRows]float64, []*float64, float64) int
	countdownDenseAVX2   func(_ []uint32, _ []float64, _ int, _, _ float64) int
	collectAVX2          func([]Item, []uint32, uint32, *Colliders, int) int
	numberAVX2           func([]uint64, []Item, *Grid) int
	separateAVX2         func([][2]uint64, []Separation, []Doubt, [][2]*Item, uint32) (int, int)
	prefetchPointeesAVX2 func([]unsafe.Pointer, uintptr)
	prefetchElementsAVX2 func(*byte, uintptr, []uint32)
	approachAVX2         func(_ []Encounter, _ [][2]*Item, _, _ uint32) int
	fillAVX2             func([]Node, []uint32, []Item, []uint64) int
	encloseAVX2          func(_, _ []Node) int
	descendAVX2          func(_, _ *Links, _, _ int, _, _ []Node) int
	siblingsAVX2         func(_ *Links, _ []Node, _, _ int) int
	overlappingAVX2      func(*[Lanes * Lanes]uint32, []uint32, []Node, *Probe) int
	enteringAVX2         func(*Ranks, *Node, *Probe)
	nearAVX2             func(*Ranks, *Node, *Probe)
	countdownAVX2        func(_ []uint32, _ []*float64, _, _ float64) int
)
