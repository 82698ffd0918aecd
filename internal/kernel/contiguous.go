package kernel

import "unsafe"

// Contiguous reports whether cells point at consecutive values of stride bytes,
// starting with first.
func Contiguous(cells []unsafe.Pointer, first unsafe.Pointer, stride uintptr) bool {
	done := 0
	if useAVX2 {
		done = contiguousAVX2(cells, uintptr(first), stride)
	}
	return contiguousGo(cells[done:], uintptr(first)+uintptr(done)*stride, stride)
}

func contiguousGo(cells []unsafe.Pointer, want, stride uintptr) bool {
	for _, cell := range cells {
		if uintptr(cell) != want {
			return false
		}
		want += stride
	}
	return true
}
