package store

import (
	"unsafe"

	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/scratch"
)

// column is the dense home of one component's values in a packed table.
// Donburi's pointers stay the truth: a row is in place when its pointer aims at
// the slot with its own index, and one that is not is only slower.
type column interface {
	inPlace(from, to int) bool
	// evict moves the value in a slot to a cell of its own, if the entity at a
	// location still uses it.
	evict(slot int, at *location)
	repack()
	// closeGaps fills each vacated row, in turn, from the last row.
	closeGaps(vacated []int32)
}

type typedColumn[T any] struct {
	store     *cellStore
	archetype int
	slots     []T // At its full capacity.
	strays    []stray[T]
}

type stray[T any] struct {
	row   int
	value T
}

func (c *typedColumn[T]) cells() []*T { return *typed[T](&c.store.storages[c.archetype]) }

func (c *typedColumn[T]) inPlace(from, to int) bool {
	return from == to || to <= len(c.slots) && kernel.Contiguous(
		c.store.storages[c.archetype][from:to], unsafe.Pointer(&c.slots[from]), unsafe.Sizeof(c.slots[0]))
}

func (c *typedColumn[T]) evict(slot int, at *location) {
	if slot < len(c.slots) && cellAt[T](c.store, at) == &c.slots[slot] {
		value := c.slots[slot]
		c.store.storages[at.Archetype][at.Component] = unsafe.Pointer(&value)
	}
}

func (c *typedColumn[T]) repack() {
	cells := c.cells()
	if len(cells) > len(c.slots) || scratch.Oversized(len(c.slots), len(cells)) {
		c.slots, c.strays = make([]T, scratch.Room(len(cells))), nil
		clear(cells[len(cells):cap(cells)]) // Dead pointers would pin the old slots.
		for row, cell := range cells {
			c.slots[row] = *cell
			cells[row] = &c.slots[row]
		}
		return
	}
	// A stray may sit in another stray's slot, so read all before writing any.
	const stretch = 32 // Rows that are cleared of suspicion by one vector scan.
	for from := 0; from < len(cells); from += stretch {
		to := min(from+stretch, len(cells))
		if c.inPlace(from, to) {
			continue
		}
		for row := from; row < to; row++ {
			if cells[row] != &c.slots[row] {
				c.strays = append(c.strays, stray[T]{row, *cells[row]})
			}
		}
	}
	for i := range c.strays {
		row := c.strays[i].row
		c.slots[row] = c.strays[i].value
		cells[row] = &c.slots[row]
	}
	if c.strays = c.strays[:0]; scratch.Oversized(cap(c.strays), len(cells)/32) {
		c.strays = nil
	}
}

func (c *typedColumn[T]) closeGaps(vacated []int32) {
	cells := c.cells()
	for i, row := range vacated {
		slot := &c.slots[row]
		*slot = *cells[len(cells)-1-i]
		if cells[row] != slot {
			cells[row] = slot
		}
	}
	clear(c.slots[len(cells)-len(vacated) : len(cells)])
}

// claim returns the slots for n new rows. When they do not fit, it starts a
// larger column and leaves the old rows where they are, for the next repack:
// the system that spawns may hold pointers to them.
func (c *typedColumn[T]) claim(t *Table, n int) []T {
	first := len(t.owners)
	if first+n > len(c.slots) {
		clear(c.cells()[first:cap(c.cells())])
		c.slots = make([]T, scratch.Room(first+n))
		t.displaced.Store(t.displaced.Load() || first > 0)
	}
	return c.slots[first : first+n]
}
