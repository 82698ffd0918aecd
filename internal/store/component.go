package store

import (
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/internal/kernel"
)

// Component reads one component type in one world. Its methods change nothing,
// so many goroutines may call them at once.
type Component[T any] struct {
	Type  *donburi.ComponentType[T]
	world *World
	store *cellStore
}

// Access returns the reader of a component type.
func Access[T any](w *World, component *donburi.ComponentType[T]) Component[T] {
	return Component[T]{component, w, w.cellsOf(component)}
}

// Pack is Access, and from now on keeps the component in columns where entities
// are tagged Packed.
func Pack[T any](w *World, component *donburi.ComponentType[T]) Component[T] {
	if w.packable[component] == nil && component.Typ().Size() > 0 {
		w.packable[component] = typedKind[T]{component}
		for _, t := range w.packed {
			w.addColumns(t)
		}
	}
	return Access(w, component)
}

// Cells returns the address of each row's value, or nil if the table lacks the component.
func (c Component[T]) Cells(t *Table) []*T {
	if t.archetype.index >= len(c.store.storages) {
		return nil
	}
	return *typed[T](&c.store.storages[t.archetype.index])
}

// In is Cells, for the rows of a span.
func (c Component[T]) In(s Span) []*T {
	if cells := c.Cells(s.Table); len(cells) > 0 {
		return cells[s.From:s.To]
	}
	return nil
}

// Dense returns the values of a span, which is within a page and not empty, as
// one slice, or nil if they are not stored so.
func (c Component[T]) Dense(s Span) []T {
	packed := c.column(s.Table)
	if packed == nil {
		return nil
	}
	if !packed.inPlace(s.From, s.To) {
		s.Table.displaced.Store(true)
		return nil
	}
	return packed.run(s.From, s.To)
}

// Prefetch starts loading some rows of a span that is within a page: their
// cells and, where they are packed, the slots that those will most likely lead to.
func (c Component[T]) Prefetch(s Span, rows []uint32) {
	if cells := c.In(s); cells != nil {
		kernel.PrefetchElements(cells, rows)
	}
	if packed := c.column(s.Table); packed != nil && s.To <= packed.capacity() {
		kernel.PrefetchElements(packed.run(s.From, s.To), rows)
	}
}

func (c Component[T]) column(t *Table) *typedColumn[T] {
	i := t.position(c.Type)
	if i < 0 {
		return nil
	}
	packed, _ := t.columns[i].(*typedColumn[T])
	return packed
}

// Of returns e's value, or nil if e is not alive or lacks the component.
func (c Component[T]) Of(e donburi.Entity) *T {
	if at := c.world.locate(e); at != nil && c.world.Current(e) {
		return cellAt[T](c.store, at)
	}
	return nil
}

// Place is where an entity's values are, until the next structural change.
type Place struct{ at *location }

// Find returns the place of an entity that exists, for several look-ups in a row.
func (w *World) Find(e donburi.Entity) Place { return Place{w.raw.entities.LocationMap[e.Id()]} }

// At returns the value at a place, or nil if its entity lacks the component.
func (c Component[T]) At(p Place) *T { return cellAt[T](c.store, p.at) }

// Stored is Of, but also for an entity that is despawned and not yet removed.
func (c Component[T]) Stored(e donburi.Entity) *T {
	if !c.world.Exists(e) {
		return nil
	}
	return cellAt[T](c.store, c.world.locate(e))
}

func cellAt[T any](store *cellStore, at *location) *T {
	if at.Archetype < len(store.storages) && at.Component < len(store.storages[at.Archetype]) {
		return (*T)(store.storages[at.Archetype][at.Component])
	}
	return nil
}

// Lookup is Access(w, component).Stored(e), without Access's writes to the world.
func Lookup[T any](w *World, e donburi.Entity, component *donburi.ComponentType[T]) *T {
	stores := w.raw.components.storages
	if id := int(component.Id()); id < len(stores) && stores[id] != nil {
		return Component[T]{component, w, stores[id]}.Stored(e)
	}
	return nil
}
