package systems

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/store"
	"github.com/volley2d/volley/spatial"
)

// The Tag of a collider's item holds the lower half of its entity, which leaves
// the top seven bits for these.
const (
	tagSwept      = 1 << (25 + iota)
	tagProjectile // Also swept.
	tagStatic
	tagSolid
	tagOneWay

	tagEntity = tagSwept - 1
)

const (
	badCollider = "its position or collider is not finite, or its collider's size is negative"
	twoShapes   = "it has both an AABB and a Circle"
)

func hasCollider() filter.LayoutFilter {
	return filter.And(filter.Contains(c.Transform), anyOf(c.AABB, c.Circle))
}

func entityOf(it *bvh.Item) donburi.Entity {
	return donburi.Entity(it.ID)<<32 | donburi.Entity(it.Tag&tagEntity)
}

// colliders reads the colliders of the rows of a span.
type colliders struct {
	entities   []donburi.Entity
	transforms []*c.TransformData
	boxes      []*c.AABBData
	circles    []*c.CircleData
	layers     []*c.LayersData
	solids     []*c.SolidData
	tag        uint32
}

func (r *readers) collidersIn(span store.Span) colliders {
	all := colliders{
		entities: span.Entities(), transforms: r.transform.In(span), boxes: r.aabb.In(span),
		circles: r.circle.In(span), layers: r.layers.In(span), solids: r.solid.In(span),
	}
	if all.circles != nil {
		all.tag |= collider.Round
	}
	if all.solids != nil {
		all.tag |= tagSolid
	}
	switch {
	case span.Table.Has(c.Static):
		all.tag |= tagStatic
	case span.Table.Has(c.Projectile):
		all.tag |= tagSwept | tagProjectile
	case span.Table.Has(c.Swept):
		all.tag |= tagSwept
	}
	return all
}

// read fills the item of a row, with no move. If the row's data is bad, it
// returns why, and the item is absent.
func (all *colliders) read(row int, it *bvh.Item) (fault string) {
	e, position := all.entities[row], all.transforms[row].Position
	var sized bool
	if all.circles == nil {
		box := all.boxes[row]
		it.Box, sized = box.At(position), box.Size.X >= 0 && box.Size.Y >= 0
	} else {
		it.Box, sized = all.circles[row].At(position), all.circles[row].Radius >= 0
	}
	if !sized || !it.Box.Size().Finite() {
		*it = bvh.Absent()
		return badCollider
	}
	if all.circles != nil && all.boxes != nil {
		*it = bvh.Absent()
		return twoShapes
	}
	var layers spatial.Layers
	if all.layers != nil {
		layers = spatial.Layers(*all.layers[row])
	}
	layers = layers.Resolved()
	it.Move, it.Is, it.Hits = geom.Vec2{}, uint32(layers.Is), uint32(layers.Hits)
	it.Tag, it.ID = all.tag|uint32(e), uint32(e.Id())
	if all.solids != nil && all.solids[row].OneWay {
		it.Tag |= tagOneWay
	}
	return ""
}
