package store

import (
	"fmt"
	"math"
	"reflect"

	"github.com/yohamta/donburi"
)

// Mix scrambles x so that each bit of it affects every bit of the result. It is
// the output function of SplitMix64.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Hash digests the given components of every live entity. It adds up one term
// for each value, so it depends on no row.
func (w *World) Hash(components []donburi.IComponentType) uint64 {
	var sum uint64
	for i, component := range components {
		for _, t := range w.Tables() {
			for row, cell := range t.Cells(component) {
				if e := t.Entities()[row]; w.Current(e) {
					sum += digest(Mix(Mix(uint64(e))+uint64(i)), reflect.NewAt(component.Typ(), cell).Elem())
				}
			}
		}
	}
	return sum
}

// digest goes field by field, since padding and word size differ between machines.
func digest(h uint64, v reflect.Value) uint64 {
	switch kind := v.Kind(); {
	case v.CanFloat():
		if math.IsNaN(v.Float()) { // Machines disagree on the bits of a NaN.
			return Mix(h ^ math.MaxUint64)
		}
		return Mix(h ^ math.Float64bits(v.Float()))
	case v.CanUint():
		return Mix(h ^ v.Uint())
	case v.CanInt():
		return Mix(h ^ uint64(v.Int()))
	case kind == reflect.Bool:
		if v.Bool() {
			h ^= 1
		}
		return Mix(h)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			h = digest(h, v.Field(i))
		}
		return h
	case kind == reflect.Array || kind == reflect.Slice || kind == reflect.String:
		h = Mix(h ^ uint64(v.Len()))
		for i := range v.Len() {
			h = digest(h, v.Index(i))
		}
		return h
	default:
		panic(fmt.Sprintf("ecs: Hash takes plain data (numbers, strings, and structs and slices of them), not a %v", v.Type()))
	}
}
