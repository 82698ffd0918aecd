package spatial

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/parallel"
)

// Box is a rectangle on some layers.
type Box struct {
	Rect   geom.Rect
	Layers Layers
}

// Pair is two boxes in contact. A is less than B.
type Pair struct{ A, B int }

// Hit is where a ray or a cast meets a box.
type Hit struct {
	Index int
	geom.Impact
}

// Index finds boxes by place, and names each by its position in the slice given
// to Build. Boxes that touch count as overlapping, as in [geom.Shape.Touch].
//
// Its zero value is empty, and it must not be copied after Build. Queries
// allocate nothing and may run in many goroutines at once; Build and AppendPairs
// run alone. In a query, layers of 0 means all of them, a tie goes to the lower
// index, and an argument that is not finite panics.
type Index struct {
	set    collider.Set
	finder bvh.Finder
	pool   *parallel.Pool
}

// Build replaces the index's content, and is fast enough for every frame. If a
// box is not finite or has a negative side, it says which and changes nothing.
func (ix *Index) Build(boxes []Box) error {
	if i := slices.IndexFunc(boxes, func(b Box) bool { return !b.Rect.Valid() }); i >= 0 {
		return fmt.Errorf("spatial: box %d is not finite or has a negative side: %v", i, boxes[i].Rect)
	}
	if ix.pool == nil {
		ix.pool = parallel.New(1)
	}
	ix.set.Resize(len(boxes), len(boxes))
	for i := range boxes {
		layers := boxes[i].Layers.Resolved()
		*ix.set.Place(i, uint32(i)) = bvh.Item{Box: boxes[i].Rect, Is: uint32(layers.Is), Hits: uint32(layers.Hits), ID: uint32(i)}
	}
	ix.set.Tree.Build(ix.set.Items, ix.pool)
	return nil
}

// AppendPairs appends every pair of boxes in contact whose layers meet, in order.
func (ix *Index) AppendPairs(dst []Pair) []Pair {
	if ix.pool == nil {
		return dst
	}
	items := ix.set.Items
	pairs, _ := ix.finder.Find(&ix.set.Tree, nil, len(items), math.MaxInt, ix.pool)
	for _, pair := range pairs {
		a, b := pair.IDs()
		if _, _, ok := geom.Box(items[a].Box).Touch(geom.Box(items[b].Box)); ok {
			dst = append(dst, Pair{int(a), int(b)})
		}
	}
	return dst
}

// AppendAt appends the boxes that hold a point, in order.
func (ix *Index) AppendAt(dst []int, point geom.Vec2, layers Layer) []int {
	return ix.AppendInRadius(dst, point, 0, layers)
}

// AppendInRect appends the boxes that overlap an area, in order.
func (ix *Index) AppendInRect(dst []int, area geom.Rect, layers Layer) []int {
	return collider.AppendNear(dst, ix.query(layers), area, 0, indexOf)
}

// AppendInRadius appends the boxes that reach within radius of center, in order.
func (ix *Index) AppendInRadius(dst []int, center geom.Vec2, radius float64, layers Layer) []int {
	return collider.AppendNear(dst, ix.query(layers), geom.Rect{Min: center, Max: center}, radius, indexOf)
}

// Nearest returns the box nearest to a point, if one is within maxDistance.
func (ix *Index) Nearest(point geom.Vec2, maxDistance float64, layers Layer) (index int, distance float64, ok bool) {
	it, distance := ix.query(layers).Nearest(point, maxDistance)
	if it == nil {
		return 0, 0, false
	}
	return indexOf(it), distance, true
}

// Ray returns the first box on the way from one point to another.
func (ix *Index) Ray(from, to geom.Vec2, layers Layer) (Hit, bool) {
	return ix.CastBox(geom.Rect{Min: from, Max: from}, to.Sub(from), layers)
}

// AppendRay appends every box on the way from one point to another, nearest first.
func (ix *Index) AppendRay(dst []Hit, from, to geom.Vec2, layers Layer) []Hit {
	first := len(dst)
	ix.query(layers).All(geom.Rect{Min: from, Max: from}, to.Sub(from), func(it *bvh.Item, impact geom.Impact) {
		dst = append(dst, Hit{indexOf(it), impact})
	})
	slices.SortFunc(dst[first:], func(a, b Hit) int { return cmp.Or(cmp.Compare(a.Time, b.Time), a.Index-b.Index) })
	return dst
}

// CastBox returns the first box that a moving one touches.
func (ix *Index) CastBox(box geom.Rect, move geom.Vec2, layers Layer) (Hit, bool) {
	it, impact := ix.query(layers).First(box, move)
	if it == nil {
		return Hit{}, false
	}
	return Hit{indexOf(it), impact}, true
}

func (ix *Index) query(layers Layer) *collider.Query {
	return &collider.Query{Sets: []*collider.Set{&ix.set}, Layers: uint32(layers.OrAll())}
}

func indexOf(it *bvh.Item) int { return int(it.ID) }
