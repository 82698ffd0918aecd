//go:build !purego

package prefetch

import "unsafe"

//go:noescape
func pointees(cells unsafe.Pointer, n int, lastByte uintptr)

//go:noescape
func elements(values unsafe.Pointer, stride uintptr, indices []uint32)
