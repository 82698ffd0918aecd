package store

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// slabRows is how many plain values of a batch share an allocation, and so how
// many dead ones a survivor can pin.
const slabRows = 64

// Value is a component type with a value for it.
type Value struct {
	kind kind
	data unsafe.Pointer
}

// NewValue pairs a component type with a value, which must not change later.
func NewValue[T any](component *donburi.ComponentType[T], value *T) Value {
	return Value{typedKind[T]{component}, unsafe.Pointer(value)}
}

// kind is what the store does with a component type that needs its Go type.
type kind interface {
	component() donburi.IComponentType
	newColumn(store *cellStore, archetype int) column
	// push appends n copies of a value to a table's i-th component.
	push(t *Table, i int, value unsafe.Pointer, n int, inColumn bool)
	assign(dst, src unsafe.Pointer)
}

type typedKind[T any] struct{ componentType *donburi.ComponentType[T] }

func (k typedKind[T]) component() donburi.IComponentType { return k.componentType }

func (typedKind[T]) assign(dst, src unsafe.Pointer) { *(*T)(dst) = *(*T)(src) }

func (typedKind[T]) newColumn(store *cellStore, archetype int) column {
	return &typedColumn[T]{store: store, archetype: archetype}
}

func (typedKind[T]) push(t *Table, i int, value unsafe.Pointer, n int, inColumn bool) {
	table := typed[T](&t.cells[i].storages[t.archetype.index])
	from, end := len(*table), len(*table)+n
	*table = slices.Grow(*table, n)[:end]
	packed, _ := t.columns[i].(*typedColumn[T])
	if inColumn = inColumn && packed != nil; inColumn && packed.grow(end) {
		t.displaced.Store(true)
	}
	for v := *(*T)(value); from < end; {
		var homes []T
		if inColumn {
			homes = packed.run(from, end)
		} else {
			homes = make([]T, min(end-from, slabRows))
		}
		cells := (*table)[from:][:len(homes)]
		for row := range homes {
			homes[row] = v
			cells[row] = &homes[row]
		}
		from += len(homes)
	}
}

// Prefab is a set of values from which entities are spawned.
type Prefab struct {
	values []Value
	table  *Table // Nil until the first spawn, which puts values in its order.
}

// With returns a prefab that also has values; they replace those of p.
func (p *Prefab) With(values ...Value) *Prefab {
	merged := &Prefab{}
	merged.set(p.values, values)
	return merged
}

// Over returns p, with the defaults for the components that it lacks.
func (p *Prefab) Over(defaults ...Value) *Prefab {
	return (&Prefab{values: defaults}).With(p.values...)
}

func (p *Prefab) set(base, overrides []Value) {
	p.values, p.table = append(p.values[:0], base...), nil
	for _, value := range overrides {
		value.mustBeMade()
		if i := slices.IndexFunc(p.values, func(v Value) bool { return v.kind == value.kind }); i >= 0 {
			p.values[i] = value
		} else {
			p.values = append(p.values, value)
		}
	}
}

func (v Value) mustBeMade() {
	if v.kind == nil {
		panic("ecs: a Value must be made by With or Has")
	}
}

// AddPrefab stores a prefab and returns its id.
func (w *World) AddPrefab(values []Value) uint32 {
	w.prefabs = append(w.prefabs, w.prefabs[0].With(values...))
	return uint32(len(w.prefabs) - 1)
}

// Prefab returns the prefab with an id, or nil if there is none. Prefab 0 is empty.
func (w *World) Prefab(id uint32) *Prefab {
	if uint64(id) >= uint64(len(w.prefabs)) {
		return nil
	}
	return w.prefabs[id]
}

// Merged is p.With(values), good until the next call.
func (w *World) Merged(p *Prefab, values []Value) *Prefab {
	if len(values) == 0 {
		return p
	}
	w.merged.set(p.values, values)
	return &w.merged
}

// Spawn adds n entities and returns their rows. It moves no other entity's
// data. The caller passes them to Announce once their values are final.
func (w *World) Spawn(p *Prefab, n int) Span {
	w.mustBeOpen()
	if n < 0 {
		panic(fmt.Sprintf("ecs: cannot spawn %d entities", n))
	}
	if p.table == nil {
		w.findTable(p)
	}
	t, first := p.table, len(p.table.Entities())
	inColumns := t.sentinel != nil && len(t.owners) == first
	for i, value := range p.values {
		value.kind.push(t, i, value.data, n, inColumns)
	}
	entities := w.issue(t.archetype, n)
	if inColumns {
		t.owners = append(t.owners, entities...)
	} else {
		t.displaced.Store(true)
	}
	return Span{Table: t, From: first, To: first + n}
}

// Announce runs the world's OnCreate callbacks for a spawned entity. Unlike
// Donburi's Create, it holds no lock while they run.
func (w *World) Announce(e donburi.Entity) { w.notify(w.raw.createCallbacks, e) }

// Announces reports whether Announce has anything to do.
func (w *World) Announces() bool { return len(w.raw.createCallbacks) > 0 }

// notify runs callbacks for as long as none of them removes e.
func (w *World) notify(callbacks []func(donburi.World, donburi.Entity), e donburi.Entity) {
	for _, callback := range callbacks {
		if w.Exists(e) {
			callback(w.donburi, e)
		}
	}
}

func (w *World) findTable(p *Prefab) {
	if len(p.values) == 0 {
		panic("ecs: an entity needs at least one component")
	}
	var key uint64 // The same for any order of the same components.
	for _, value := range p.values {
		key += Mix(uint64(value.kind.component().Id()))
	}
	t := w.layouts[key]
	if t == nil || !p.fits(t) {
		components := make([]donburi.IComponentType, len(p.values))
		for i, value := range p.values {
			components[i] = value.kind.component()
		}
		w.donburi.CreateMany(0, components...) // Makes the archetype.
		t = w.Tables()[slices.IndexFunc(w.Tables(), p.fits)]
		w.layouts[key] = t
	}
	for i := range p.values {
		for home := t.position(p.values[i].kind.component()); home != i; home = t.position(p.values[i].kind.component()) {
			p.values[i], p.values[home] = p.values[home], p.values[i]
		}
	}
	p.table = t
}

func (p *Prefab) fits(t *Table) bool {
	return len(p.values) == len(t.Components()) &&
		!slices.ContainsFunc(p.values, func(v Value) bool { return !t.Has(v.kind.component()) })
}
