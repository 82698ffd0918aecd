package kernel

// Extent has the layout of components.AABBData.
type Extent struct{ Size, Offset Vec }

// Disc has the layout of components.CircleData.
type Disc struct {
	Radius float64
	Offset Vec
}

// Layers has the layout of spatial.Layers.
type Layers struct{ Is, Hits uint32 }

// Unlayered is the layer of what names none.
const Unlayered = 1 << 31

// Resolved returns l with its defaults filled in.
func (l Layers) Resolved() Layers {
	if l == (Layers{}) {
		l.Hits = 1<<32 - 1
	}
	if l.Is == 0 {
		l.Is = Unlayered
	}
	return l
}

// Colliders is rows of entities that have either Boxes or Discs. Layers may be nil.
type Colliders struct {
	Entities  []uint64
	Positions []*Vec
	Boxes     []*Extent
	Discs     []*Disc
	Layers    []*Layers
	Flags     uint32 // For each item's Tag, beside the lower half of its entity.
}

// Read makes the item of a row, with no move. It changes nothing, and reports
// false, if the collider is not finite or has a negative size.
func (c *Colliders) Read(row int, it *Item) bool {
	var e Extent
	if c.Discs != nil {
		disc := c.Discs[row]
		e = Extent{Vec{disc.Radius + disc.Radius, disc.Radius + disc.Radius}, disc.Offset}
	} else {
		e = *c.Boxes[row]
	}
	p := c.Positions[row]
	center, half := Vec{p.X + e.Offset.X, p.Y + e.Offset.Y}, Vec{float64(e.Size.X * 0.5), float64(e.Size.Y * 0.5)}
	box := Box{Vec{center.X - half.X, center.Y - half.Y}, Vec{center.X + half.X, center.Y + half.Y}}
	if !(e.Size.X >= 0 && e.Size.Y >= 0 && Vec{box.Max.X - box.Min.X, box.Max.Y - box.Min.Y}.finite()) {
		return false
	}
	var layers Layers
	if c.Layers != nil {
		layers = *c.Layers[row]
	}
	layers = layers.Resolved()
	entity := c.Entities[row]
	*it = Item{box, Vec{}, layers.Is, layers.Hits, uint32(entity) | c.Flags, uint32(entity >> 32)}
	return true
}

// Collect reads the rows from row on into items, and sets each one's slot, by
// ID, to first plus its row. It returns the first row that it cannot read, or
// their number.
func Collect(items []Item, slots []uint32, first uint32, c *Colliders, row int) int {
	if useAVX2 {
		row = collectAVX2(items[:len(c.Entities)], slots, first, c, row)
	}
	return collectGo(items, slots, first, c, row)
}

func collectGo(items []Item, slots []uint32, first uint32, c *Colliders, row int) int {
	for ; row < len(c.Entities) && c.Read(row, &items[row]); row++ {
		slots[items[row].ID] = first + uint32(row)
	}
	return row
}
