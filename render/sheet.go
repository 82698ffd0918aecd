package render

import (
	"reflect"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"
)

// originalOffset locates the private field in which a sub-image names the image
// that it was cut from. Ebitengine has no call that tells, and without it
// neighbours from one sprite sheet would each cost a draw call.
var originalOffset = func() uintptr {
	field, ok := reflect.TypeFor[ebiten.Image]().FieldByName("original")
	if !ok || field.Type != reflect.TypeFor[*ebiten.Image]() {
		panic("render: this version of Ebitengine lays out its Image differently; use the one in Volley's go.mod")
	}
	return field.Offset
}()

// sheetOf returns the image that img is a sub-image of, or else img. Both have
// the same coordinates.
func sheetOf(img *ebiten.Image) *ebiten.Image {
	if original := *(**ebiten.Image)(unsafe.Add(unsafe.Pointer(img), originalOffset)); original != nil {
		return original
	}
	return img
}
