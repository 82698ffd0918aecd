package store

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// This file alone knows the layout of Donburi's private types. Each type below
// mirrors one of them field for field, and view compares the two by reflection
// before anything is read.

type donburiWorld struct {
	id              int
	index           unsafe.Pointer
	entities        *locationMap
	components      *componentStore
	archetypes      []*archetype
	destroyed       []donburi.Entity // The free list; the last is reused first.
	entries         []*entry
	nextEntityId    uint32 //nolint:revive,staticcheck // The name is Donburi's.
	removeCallbacks []func(donburi.World, donburi.Entity)
	createCallbacks []func(donburi.World, donburi.Entity)
}

type locationMap struct {
	LocationMap []*location // By entity id. The first is nil.
	Len         int
}

type location struct {
	Archetype int
	Component int // The row.
	Valid     bool
}

type componentStore struct {
	storages         []*cellStore // By component type id.
	componentIndices map[int]int  // By archetype: its last row.
}

type cellStore struct {
	storages [][]unsafe.Pointer // By archetype, then by row: the value.
}

// archetype leaves out the last field, a mutex. The engine never allocates one.
type archetype struct {
	index    int
	entities []donburi.Entity
	layout   *layout
}

type layout struct {
	componentTypes []donburi.IComponentType
}

type entry struct {
	World  unsafe.Pointer
	id     uint32
	entity donburi.Entity
	loc    *location
}

// readyBit is set in the lower half of every entity that Donburi hands out.
const readyBit = 1 << 24

// view returns the private state of a world.
func view(world donburi.World) *donburiWorld {
	// Donburi's world type is private, but an entry has a field of that type.
	actual := reflect.TypeFor[donburi.Entry]().Field(0).Type
	if reflect.TypeOf(world) != actual {
		panic(fmt.Sprintf("ecs: the world must be the one that donburi.NewWorld returned, not a %T", world))
	}
	if err := sameLayout(reflect.TypeFor[*donburiWorld](), actual); err != nil {
		panic(fmt.Sprintf("ecs: this version of Donburi is not supported (v1.15.7 is): %v", err))
	}
	return (*donburiWorld)(reflect.ValueOf(world).UnsafePointer())
}

func sameLayout(mirror, actual reflect.Type) error {
	if mirror == actual || mirror.Kind() == reflect.UnsafePointer && actual.Kind() == reflect.Pointer {
		return nil
	}
	if mirror.Kind() != actual.Kind() {
		return fmt.Errorf("%v is not a %v", actual, mirror.Kind())
	}
	switch mirror.Kind() {
	case reflect.Map:
		if err := sameLayout(mirror.Key(), actual.Key()); err != nil {
			return err
		}
		return sameLayout(mirror.Elem(), actual.Elem())
	case reflect.Pointer, reflect.Slice:
		return sameLayout(mirror.Elem(), actual.Elem())
	case reflect.Struct:
		return sameFields(mirror, actual)
	default:
		return nil
	}
}

func sameFields(mirror, actual reflect.Type) error {
	want := mirror.NumField()
	if mirror == reflect.TypeFor[archetype]() {
		want++
	}
	if actual.NumField() != want {
		return fmt.Errorf("%v has %d fields, not %d", actual, actual.NumField(), want)
	}
	for i := range mirror.NumField() {
		ours, theirs := mirror.Field(i), actual.Field(i)
		if ours.Name != theirs.Name || ours.Offset != theirs.Offset {
			return fmt.Errorf("%v has no field %s at offset %d", actual, ours.Name, ours.Offset)
		}
		if err := sameLayout(ours.Type, theirs.Type); err != nil {
			return err
		}
	}
	return nil
}

// cellsOf returns the pointer tables of a component type, with room for one
// more archetype than exists. Donburi itself only ever doubles them once, and so
// panics on a type's first use in archetype 512 or above.
func (w *World) cellsOf(component donburi.IComponentType) *cellStore {
	cells := (*cellStore)(unsafe.Pointer(w.donburi.StorageAccessor().Components.Storage(component)))
	for len(cells.storages) <= len(w.raw.archetypes) {
		cells.storages = append(cells.storages, make([][]unsafe.Pointer, len(cells.storages))...)
	}
	return cells
}

// typed views a pointer table as pointers to its component's Go type.
func typed[T any](cells *[]unsafe.Pointer) *[]*T { return (*[]*T)(unsafe.Pointer(cells)) }

// countRows sets Donburi's own row counter, which its Create trusts. Donburi
// leaves it off by one in an archetype that was first filled by a move.
func (w *World) countRows(a *archetype) {
	w.raw.components.componentIndices[a.index] = len(a.entities) - 1
}

// locate returns where the holder of e's id is, or nil if it has none.
func (w *World) locate(e donburi.Entity) *location {
	locations := w.raw.entities.LocationMap
	if id := uint64(e.Id()); id != 0 && id < uint64(len(locations)) && locations[id].Valid {
		return locations[id]
	}
	return nil
}

// issue adds n rows to an archetype, with the ids that Donburi would have
// issued, and returns them. The caller adds their values.
func (w *World) issue(a *archetype, n int) []donburi.Entity {
	raw, first := w.raw, len(a.entities)
	reused := min(n, len(raw.destroyed))
	for i := range reused {
		e := raw.destroyed[len(raw.destroyed)-1-i].Ready()
		*raw.entities.LocationMap[e.Id()] = location{a.index, len(a.entities), true}
		a.entities = append(a.entities, e)
	}
	raw.destroyed = raw.destroyed[:len(raw.destroyed)-reused]

	// Donburi never frees an entry or a location, so a batch can share memory.
	entries, locations := make([]entry, n-reused), make([]location, n-reused)
	for i := range entries {
		e := (donburi.Entity(raw.nextEntityId) << 32).Ready()
		locations[i] = location{a.index, len(a.entities), true}
		entries[i] = entry{unsafe.Pointer(raw), raw.nextEntityId, e, &locations[i]}
		raw.entities.LocationMap = append(raw.entities.LocationMap, &locations[i])
		raw.entries = append(raw.entries, &entries[i])
		a.entities = append(a.entities, e)
		raw.nextEntityId++
	}
	raw.entities.Len += n
	w.countRows(a)
	return a.entities[first:]
}

// release frees the id of the entity at a location, and gives its row to the
// archetype's last entity. The caller moves the values and calls countRows.
func (w *World) release(at *location) {
	raw, a := w.raw, w.raw.archetypes[at.Archetype]
	last := len(a.entities) - 1
	raw.destroyed = append(raw.destroyed, a.entities[at.Component].IncVersion())
	raw.entities.LocationMap[a.entities[last].Id()].Component = at.Component
	a.entities[at.Component] = a.entities[last]
	a.entities = a.entities[:last]
	at.Valid = false
	raw.entities.Len--
}

// Cells holds the address of every value of one component, by table, then by row.
type Cells[T any] = *[][]*T

// AllCells returns Donburi's own tables, which stay current as the world changes.
func (c Component[T]) AllCells() Cells[T] { return Cells[T](unsafe.Pointer(&c.store.storages)) }
