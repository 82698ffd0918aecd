package store

import (
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/internal/scratch"
)

// change adds a value to an entity or, if it has none, removes the component.
type change struct {
	entity    donburi.Entity
	component donburi.IComponentType
	value     Value
}

// Add gives e a value at the next flush.
func (w *World) Add(e donburi.Entity, value Value) {
	value.mustBeMade()
	w.changes = append(w.changes, change{e, value.kind.component(), value})
}

// Remove takes a component from e at the next flush.
func (w *World) Remove(e donburi.Entity, component donburi.IComponentType) {
	w.changes = append(w.changes, change{entity: e, component: component})
}

func (w *World) applyChanges() {
	for _, c := range w.changes {
		if w.Alive(c.entity) {
			w.apply(c)
		}
	}
	clear(w.changes)
	w.changes = scratch.Reset(w.changes)
}

func (w *World) apply(c change) {
	from, entry := w.RowOf(c.entity).Table, w.donburi.Entry(c.entity)
	adding := c.value.kind != nil
	if adding != from.Has(c.component) {
		if !adding && len(from.Components()) == 1 {
			w.Despawn(c.entity) // Donburi has no entity without components.
			return
		}
		w.cellsOf(c.component)
		for _, component := range from.Components() {
			w.cellsOf(component)
		}
		if adding {
			entry.AddComponent(c.component)
		} else {
			entry.RemoveComponent(c.component)
		}
		for _, t := range [...]*Table{from, w.RowOf(c.entity).Table} {
			w.countRows(t.archetype)
			t.displaced.Store(true)
		}
	}
	if adding {
		c.value.kind.assign(entry.Component(c.component), c.value.data)
	}
}
