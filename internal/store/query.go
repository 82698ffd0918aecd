package store

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// Query finds the tables whose components pass a filter.
type Query struct {
	world    *World
	filter   filter.LayoutFilter
	seen     int
	matching []*Table
	filled   []*Table
	spans    []Span
}

// Span is a run of rows in one table.
type Span struct {
	Table    *Table
	From, To int
	Offset   int // How many rows the query's earlier spans hold.
}

// Entities returns the entity of each row.
func (s Span) Entities() []donburi.Entity { return s.Table.Entities()[s.From:s.To] }

// Query returns a query for the tables that pass every filter.
func (w *World) Query(filters ...filter.LayoutFilter) *Query {
	return &Query{world: w, filter: filter.And(filters...)}
}

// Narrow adds a filter.
func (q *Query) Narrow(f filter.LayoutFilter) { *q = *q.world.Query(q.filter, f) }

// Matching returns the matching tables, empty ones too. Later calls only append.
func (q *Query) Matching() []*Table {
	for tables := q.world.Tables(); q.seen < len(tables); q.seen++ {
		if t := tables[q.seen]; q.filter.MatchesLayout(t.Components()) {
			q.matching = append(q.matching, t)
		}
	}
	return q.matching
}

// Tables returns the matching tables that have entities, until the next call.
func (q *Query) Tables() []*Table {
	q.filled = q.filled[:0]
	for _, t := range q.Matching() {
		if len(t.Entities()) > 0 {
			q.filled = append(q.filled, t)
		}
	}
	return q.filled
}

// Rows returns the number of matching entities, despawned ones included.
func (q *Query) Rows() int {
	rows := 0
	for _, t := range q.Matching() {
		rows += len(t.Entities())
	}
	return rows
}

// Spans cuts the matching rows into spans of at most size, until the next call.
func (q *Query) Spans(size int) (spans []Span, rows int) {
	q.spans = q.spans[:0]
	for _, t := range q.Matching() {
		for from, end := 0, len(t.Entities()); from < end; from += size {
			to := min(from+size, end)
			q.spans = append(q.spans, Span{t, from, to, rows})
			rows += to - from
		}
	}
	return q.spans, rows
}
