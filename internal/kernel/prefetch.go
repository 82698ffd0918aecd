package kernel

import "unsafe"

// These ask the CPU to start loading memory that a loop will need a little
// later. They change no result, and so have no twins.

// PrefetchPointees fetches both ends of each value that cells point at.
func PrefetchPointees[T any](cells []*T) {
	if useAVX2 {
		prefetchPointeesAVX2(unsafe.Slice((*unsafe.Pointer)(unsafe.Pointer(unsafe.SliceData(cells))), len(cells)), unsafe.Sizeof(*cells[0])-1)
	}
}

// PrefetchElements fetches the start of values[i] for each of indices.
func PrefetchElements[T any](values []T, indices []uint32) {
	if useAVX2 {
		prefetchElementsAVX2((*byte)(unsafe.Pointer(unsafe.SliceData(values))), unsafe.Sizeof(values[0]), indices)
	}
}
