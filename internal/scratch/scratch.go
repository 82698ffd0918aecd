// Package scratch sizes the buffers that the engine reuses from step to step,
// so that a steady step allocates nothing and memory falls again after a peak.
package scratch

import (
	"slices"
	"unsafe"
)

// smallBytes is the size below which a buffer is not worth giving back, so that
// a game that works in bursts does not allocate for each.
const smallBytes = 128 << 10

func oversized[T any](s []T, length int) bool {
	return cap(s)/4 > length && uintptr(cap(s))*unsafe.Sizeof(s[0]) > smallBytes
}

// Room returns the capacity to allocate for a length that will vary a little.
func Room(length int) int { return length + length/16 + min(length, 256) + 16 }

// Resize returns a slice of length n whose content is unspecified.
func Resize[T any](s []T, n int) []T {
	if n > cap(s) || oversized(s, n) {
		return make([]T, n, Room(n))
	}
	return s[:n]
}

// Trim returns s, copied if it is far smaller than its capacity.
func Trim[T any](s []T) []T {
	if oversized(s, len(s)) {
		return slices.Clone(s)
	}
	return s
}

// Reset empties s, keeping room for about as much as it held.
func Reset[T any](s []T) []T { return Resize(s, len(s))[:0] }

// Reach returns s, lengthened with zeros if index i is past its end.
func Reach[T any](s []T, i int) []T {
	if i < len(s) {
		return s
	}
	return append(s, make([]T, i+1-len(s))...)
}
