// Package prefetch asks the CPU to start loading memory that a loop will need a
// little later. It changes no result, and does nothing where there is no assembly.
package prefetch

import "unsafe"

// Pointees prefetches both ends of each value that cells point at.
func Pointees[T any](cells []*T) {
	var value T
	pointees(unsafe.Pointer(unsafe.SliceData(cells)), len(cells), unsafe.Sizeof(value)-1)
}

// Elements prefetches the start of values[i] for each of indices.
func Elements[T any](values []T, indices []uint32) {
	var value T
	elements(unsafe.Pointer(unsafe.SliceData(values)), unsafe.Sizeof(value), indices)
}
