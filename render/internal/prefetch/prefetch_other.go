//go:build !amd64 || purego

package prefetch

import "unsafe"

func pointees(unsafe.Pointer, int, uintptr) {}

func elements(unsafe.Pointer, uintptr, []uint32) {}
