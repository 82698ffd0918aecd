package kernel

import "unsafe"

// Contiguous reports whether cells point at consecutive values of stride bytes,
// starting with first.
func Contiguous(cells []unsafe.Pointer, first unsafe.Pointer, stride uintptr) bool {
	return contiguousGo(cells, uintptr(first), stride)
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
