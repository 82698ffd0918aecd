package store

import (
	"unsafe"

	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/scratch"
)

// PageRows is how many packed values lie side by side. Columns grow and shrink
// by pages, so they never copy for it and have little room to spare.
const PageRows = 1024

// column is the dense home of one component's values in a packed table.
// Donburi's pointers stay the truth: a row is in place when its pointer aims at
// the slot with its own index, and one that is not is only slower.
type column interface {
	inPlace(from, to int) bool
	// evict moves the value in a slot to a cell of its own, if the entity at a
	// location still uses it.
	evict(slot int, at *location)
	// repack puts every row in place, and empties the other slots below used.
	repack(used int)
	// closeGaps fills each vacated row, in turn, from the last row.
	closeGaps(vacated []int32)
}

type typedColumn[T any] struct {
	store     *cellStore
	archetype int
	pages     [][]T // A lone page may be short.
	strays    []stray[T]
}

type stray[T any] struct {
	row   int
	value T
}

func (c *typedColumn[T]) cells() []*T { return *typed[T](&c.store.storages[c.archetype]) }

func (c *typedColumn[T]) slot(row int) *T { return &c.pages[uint(row)/PageRows][uint(row)%PageRows] }

// run returns the slots from one row up to another, or to the end of its page.
func (c *typedColumn[T]) run(from, to int) []T {
	page := c.pages[from/PageRows][from%PageRows:]
	return page[:min(len(page), to-from)]
}

func (c *typedColumn[T]) capacity() int {
	if len(c.pages) == 1 {
		return len(c.pages[0])
	}
	return len(c.pages) * PageRows
}

func (c *typedColumn[T]) inPlace(from, to int) bool {
	if to > c.capacity() {
		return false
	}
	for cells := c.store.storages[c.archetype]; from < to; {
		slots := c.run(from, to)
		if !kernel.Contiguous(cells[from:][:len(slots)], unsafe.Pointer(&slots[0]), unsafe.Sizeof(slots[0])) {
			return false
		}
		from += len(slots)
	}
	return true
}

func (c *typedColumn[T]) evict(slot int, at *location) {
	if slot < c.capacity() && cellAt[T](c.store, at) == c.slot(slot) {
		value := *c.slot(slot)
		c.store.storages[at.Archetype][at.Component] = unsafe.Pointer(&value)
	}
}

// grow makes room for so many rows. It moves no value, since the system that
// spawns may hold pointers to them, and reports whether it displaced any.
func (c *typedColumn[T]) grow(rows int) (displaced bool) {
	if room := c.capacity(); room < min(rows, PageRows) {
		c.pages, displaced = append(c.pages[:0], make([]T, min(2*rows, PageRows))), room > 0
	}
	for c.capacity() < rows {
		c.pages = append(c.pages, make([]T, PageRows))
	}
	return displaced
}

// shrink frees pages, but keeps enough that a varying population allocates none.
func (c *typedColumn[T]) shrink(rows int) {
	keep := scratch.Room(rows)/PageRows + 1
	if len(c.pages) <= keep {
		return
	}
	cells := c.cells()
	clear(cells[len(cells):min(cap(cells), c.capacity())]) // Dead pointers would pin the pages.
	clear(c.pages[keep:])
	c.pages = c.pages[:keep]
}

func (c *typedColumn[T]) repack(used int) {
	cells := c.cells()
	c.grow(len(cells))
	// A stray may sit in another stray's slot, so read all before writing any.
	for from := 0; from < len(cells); from += PageRows {
		slots := c.run(from, len(cells))
		if c.inPlace(from, from+len(slots)) {
			continue
		}
		for i, cell := range cells[from:][:len(slots)] {
			if cell != &slots[i] {
				c.strays = append(c.strays, stray[T]{from + i, *cell})
			}
		}
	}
	for i := range c.strays {
		slot := c.slot(c.strays[i].row)
		*slot, cells[c.strays[i].row] = c.strays[i].value, slot
	}
	c.empty(len(cells), min(used, c.capacity()))
	clear(c.strays)
	c.strays = scratch.Resize(c.strays, min(cap(c.strays), len(cells)/32))[:0]
	c.shrink(len(cells))
}

func (c *typedColumn[T]) closeGaps(vacated []int32) {
	cells := c.cells()
	rows := len(cells) - len(vacated)
	for i, row := range vacated {
		slot := c.slot(int(row))
		*slot = *cells[len(cells)-1-i]
		if cells[row] != slot {
			cells[row] = slot
		}
	}
	c.empty(rows, len(cells))
	c.shrink(rows)
}

// empty zeroes slots, whose dead values would pin what they point at.
func (c *typedColumn[T]) empty(from, to int) {
	for from < to {
		slots := c.run(from, to)
		clear(slots)
		from += len(slots)
	}
}
