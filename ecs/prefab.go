package ecs

import (
	"fmt"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/internal/store"
)

// Value is a component with a value for it, made by [With] or [Has].
type Value store.Value

// With pairs a component with a value. Each entity gets a shallow copy.
func With[T any](component *donburi.ComponentType[T], value T) Value {
	return Value(store.NewValue(component, &value))
}

// Has pairs a component, or a tag, with its default value.
func Has[T any](component *donburi.ComponentType[T]) Value {
	return Value(store.NewValue(component, (*T)(component.New())))
}

func stored(values []Value) []store.Value {
	return unsafe.Slice((*store.Value)(unsafe.SliceData(values)), len(values))
}

// PrefabID names a prefab of one world. Ids count up from 1 in the order that
// prefabs are made.
type PrefabID uint32

// NoPrefab has no components. Spawn it to make an entity from values alone.
const NoPrefab PrefabID = 0

// NewPrefab returns a template for entities. Of two values for one component,
// the later counts.
func (w *World) NewPrefab(values ...Value) PrefabID {
	return PrefabID(w.store().AddPrefab(stored(values)))
}

// Spawn creates an entity from a prefab, at once. The values replace the
// prefab's or add to them. It is safe inside any loop, and the world's OnCreate
// callbacks see the finished entity.
func (w *World) Spawn(prefab PrefabID, values ...Value) donburi.Entity {
	s := w.store()
	e := s.Spawn(s.Merged(w.prefab(prefab), stored(values)), 1).Entities()[0]
	s.Announce(e)
	return e
}

// AppendSpawn creates n entities from a prefab, much faster than n calls to
// Spawn, and appends them to dst.
func (w *World) AppendSpawn(dst []donburi.Entity, prefab PrefabID, n int) []donburi.Entity {
	dst = append(dst, w.store().Spawn(w.prefab(prefab), n).Entities()...)
	for _, e := range dst[len(dst)-n:] {
		w.store().Announce(e)
	}
	return dst
}

func (w *World) prefab(id PrefabID) *store.Prefab {
	prefab := w.store().Prefab(uint32(id))
	if prefab == nil {
		panic(fmt.Sprintf("ecs: prefab %d was not made by this world's NewPrefab", id))
	}
	return prefab
}
