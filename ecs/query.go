package ecs

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley/internal/store"
)

// blockRows keeps a block's columns in the first-level cache.
const blockRows = store.PageRows / 2

const shrunk = "ecs: Donburi removed or moved an entity inside a query's loop; use the World's Despawn, Add and Remove there"

// Query iterates over the live entities that pass its filters and have all of
// its fields. Make it once and keep it. Loops may nest. They go in storage order,
// which is repeatable but not by id, and may visit entities that they spawn.
type Query struct {
	world  *store.World
	tables *store.Query
	dense  []func(store.Span) bool // For each field: are these rows one slice?
}

// NewQuery returns a query with any of Donburi's filters.
func NewQuery(w *World, filters ...filter.LayoutFilter) *Query {
	return &Query{world: w.store(), tables: w.store().Query(filters...)}
}

// Count returns how many entities a loop would visit.
func (q *Query) Count() int {
	if len(q.world.Doomed()) == 0 {
		return q.tables.Rows()
	}
	count := 0
	for range q.Rows() {
		count++
	}
	return count
}

// Row is one entity of a loop, good until the loop goes on.
type Row struct {
	Entity donburi.Entity
	table  int
	index  int
}

// Rows visits one entity at a time.
func (q *Query) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		w := q.world
		for _, t := range q.tables.Matching() {
			entities, table := t.Entities(), t.Index()
			for i, e := range entities {
				if len(t.Entities()) < len(entities) {
					panic(shrunk)
				}
				if (len(w.Doomed()) == 0 || w.Current(e)) && !yield(Row{e, table, i}) {
					return
				}
			}
		}
	}
}

// Block is a run of entities whose values lie side by side in memory.
type Block struct {
	Entities []donburi.Entity
	first    cell
}

// cell is where a block starts. It is small so that a Block fits in registers.
type cell struct{ table, index uint32 }

// Blocks visits entities in runs, for loops over plain slices. Runs are long
// where entities are tagged [Packed] and every field is packed (see [Pack]).
// Elsewhere each holds one entity, and Rows is faster.
func (q *Query) Blocks() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		w := q.world
		for _, t := range q.tables.Matching() {
			entities, table, dense := t.Entities(), t.Index(), false
			var to int
			for from := 0; from < len(entities); from = to {
				if from%blockRows == 0 {
					dense = q.isDense(store.Span{Table: t, From: from, To: min(from+blockRows, len(entities))})
				}
				if to = from + 1; len(w.Doomed()) > 0 && !w.Current(entities[from]) {
					continue
				}
				if dense {
					to = q.liveUntil(entities[:min(from-from%blockRows+blockRows, len(entities))], to)
				}
				if !yield(Block{entities[from:to:to], cell{uint32(table), uint32(from)}}) {
					return
				}
				if len(t.Entities()) < len(entities) {
					panic(shrunk)
				}
			}
		}
	}
}

func (q *Query) isDense(s store.Span) bool {
	return !slices.ContainsFunc(q.dense, func(dense func(store.Span) bool) bool { return !dense(s) })
}

// liveUntil returns the row of the first despawned entity from a row on, or the end.
func (q *Query) liveUntil(entities []donburi.Entity, row int) int {
	if len(q.world.Doomed()) == 0 {
		return len(entities)
	}
	for row < len(entities) && q.world.Current(entities[row]) {
		row++
	}
	return row
}

// Field reads one component in the loops of the query that it was made for.
type Field[T any] struct{ cells store.Cells[T] }

// NewField narrows q to entities that have a component, and returns its reader.
func NewField[T any](q *Query, component *donburi.ComponentType[T]) Field[T] {
	access := store.Access(q.world, component)
	q.tables.Narrow(filter.Contains(component))
	if component.Typ().Size() > 0 {
		q.dense = append(q.dense, func(s store.Span) bool { return access.Dense(s) != nil })
	}
	return Field[T]{access.AllCells()}
}

// At returns the value of a row's entity.
func (f Field[T]) At(row Row) *T { return (*f.cells)[row.table][row.index] }

// Column returns the values of a block's entities: the values themselves, not copies.
func (f Field[T]) Column(block Block) []T {
	return unsafe.Slice((*f.cells)[block.first.table][block.first.index], len(block.Entities))
}
