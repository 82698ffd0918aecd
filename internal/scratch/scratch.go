// Package scratch sizes the buffers that the engine reuses from step to step,
// so that a steady step allocates nothing and memory falls again after a peak.
package scratch

// small is the capacity below which a buffer is not worth giving back.
const small = 1024

// Oversized reports whether a buffer is far larger than its content needs.
func Oversized(capacity, length int) bool { return capacity > small && capacity/4 > length }

// Room returns the capacity to allocate for a length that will vary a little.
func Room(length int) int { return length + length/8 + 16 }

// Resize returns a slice of length n whose content is unspecified.
func Resize[T any](s []T, n int) []T {
	if n > cap(s) || Oversized(cap(s), n) {
		return make([]T, n, Room(n))
	}
	return s[:n]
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
