package store

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/internal/scratch"
)

// Table is one Donburi archetype: the entities that have the same components.
type Table struct {
	archetype *archetype
	cells     []*cellStore // One for each component, in the archetype's order.
	columns   []column     // Likewise; nil where the component is not packed.

	// owners holds, by slot, the entity whose values were last put there. No
	// pointer aims at a slot past its end.
	owners []donburi.Entity
	// sentinel is any one column, or nil if there is none. An entity that
	// comes or goes behind the engine's back displaces a row in all of them.
	sentinel  column
	displaced atomic.Bool // Some row is known not to be at its slot.

	vacated []int32 // Rows given to the last entity, in order, whose values are yet to follow.
}

// Index returns the table's place among the world's.
func (t *Table) Index() int { return t.archetype.index }

// Entities returns the entity of each row.
func (t *Table) Entities() []donburi.Entity { return t.archetype.entities }

// Components returns the table's component types.
func (t *Table) Components() []donburi.IComponentType { return t.archetype.layout.componentTypes }

// Has reports whether the table's entities have a component.
func (t *Table) Has(component donburi.IComponentType) bool { return t.position(component) >= 0 }

// Cells returns the address of each row's value, or nil if the table lacks the component.
func (t *Table) Cells(component donburi.IComponentType) []unsafe.Pointer {
	i := t.position(component)
	if i < 0 {
		return nil
	}
	return t.cells[i].storages[t.archetype.index]
}

func (t *Table) position(component donburi.IComponentType) int {
	return slices.Index(t.Components(), component)
}

// Tables returns every table, the empty ones too.
func (w *World) Tables() []*Table {
	if len(w.tables) < len(w.raw.archetypes) {
		w.addTables()
	}
	return w.tables
}

// RowOf returns the one row of an entity that exists.
func (w *World) RowOf(e donburi.Entity) Span {
	at := w.locate(e)
	return Span{Table: w.Tables()[at.Archetype], From: at.Component, To: at.Component + 1}
}

func (w *World) addTables() {
	for _, a := range w.raw.archetypes[len(w.tables):] {
		t := &Table{archetype: a, columns: make([]column, len(a.layout.componentTypes))}
		for _, component := range t.Components() {
			t.cells = append(t.cells, w.cellsOf(component))
		}
		w.tables = append(w.tables, t)
		if t.Has(Packed) {
			w.packed = append(w.packed, t)
			w.addColumns(t)
		}
	}
}

func (w *World) addColumns(t *Table) {
	for i, component := range t.Components() {
		if k := w.packable[component]; k != nil && t.columns[i] == nil {
			t.columns[i] = k.newColumn(t.cells[i], t.archetype.index)
			t.sentinel = t.columns[i]
			t.displaced.Store(true)
		}
	}
}

// repack brings packed values back to their slots. With scan it looks for
// every table that needs it; without, it takes those that are known to.
func (w *World) repack(scan bool) {
	w.Tables()
	for _, t := range w.packed {
		if t.sentinel == nil {
			continue
		}
		rows := len(t.Entities())
		if t.displaced.Load() || rows != len(t.owners) || scan && !t.sentinel.inPlace(0, rows) {
			w.evictLeavers(t)
			t.repack()
		}
	}
}

// evictLeavers gives entities that have moved to another table cells of their
// own, before their old slots are written to.
func (w *World) evictLeavers(t *Table) {
	entities := t.Entities()
	for slot, owner := range t.owners {
		if slot < len(entities) && entities[slot] == owner || !w.Exists(owner) {
			continue
		}
		if at := w.locate(owner); at.Archetype != t.archetype.index {
			for _, c := range t.columns {
				if c != nil {
					c.evict(slot, at)
				}
			}
		}
	}
}

func (t *Table) repack() {
	used := len(t.owners)
	t.owners = scratch.Resize(t.owners, len(t.Entities()))
	copy(t.owners, t.Entities())
	for _, c := range t.columns {
		if c != nil {
			c.repack(used)
		}
	}
	t.displaced.Store(false)
}

// dropCells moves pointers as World.release has moved one entity, and leaves
// packed values for the next repack.
func (t *Table) dropCells(row int) {
	last := len(t.Entities())
	for _, store := range t.cells {
		cells := store.storages[t.archetype.index]
		cells[row], cells[last] = cells[last], nil
		store.storages[t.archetype.index] = cells[:last]
	}
}

// closeGaps moves values as World.release has moved their entities.
func (t *Table) closeGaps() {
	for i, store := range t.cells {
		cells := &store.storages[t.archetype.index]
		switch {
		case t.columns[i] != nil:
			t.columns[i].closeGaps(t.vacated)
		case t.Components()[i].Typ().Size() > 0:
			swapRemove(*cells, t.vacated)
		}
		clear((*cells)[len(t.Entities()):]) // Dead pointers would pin their values.
		*cells = (*cells)[:len(t.Entities())]
	}
	if t.sentinel != nil {
		swapRemove(t.owners, t.vacated)
		t.owners = scratch.Trim(t.owners[:len(t.Entities())])
	}
	t.vacated = scratch.Reset(t.vacated)
}

func swapRemove[T any](s []T, rows []int32) {
	for i, row := range rows {
		s[row] = s[len(s)-1-i]
	}
}
