package systems

import (
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/store"
)

// The Tag of a collider's item holds the lower half of its entity, which leaves
// the top seven bits for these.
const (
	tagSwept      = (kernel.EntityBits + 1) << iota
	tagProjectile // Also swept.
	tagFresh      // A projectile that was fired after the step began.
	tagStatic
	tagSolid
	tagOneWay
)

func hasCollider() filter.LayoutFilter {
	return filter.And(filter.Contains(c.Transform), anyOf(c.AABB, c.Circle))
}

func entityOf(it *bvh.Item) donburi.Entity { return entityFrom(it.ID, it.Tag) }

func entityFrom(id, tag uint32) donburi.Entity {
	return donburi.Entity(id)<<32 | donburi.Entity(tag&kernel.EntityBits)
}

// colliders reads the colliders of the rows of a span.
type colliders struct {
	entities   []donburi.Entity
	transforms []*c.TransformData
	boxes      []*c.AABBData
	circles    []*c.CircleData
	solids     []*c.SolidData
	rows       kernel.Colliders
}

func (r *readers) collidersIn(span store.Span) colliders {
	all := colliders{
		entities: span.Entities(), transforms: r.transform.In(span), boxes: r.aabb.In(span),
		circles: r.circle.In(span), solids: r.solid.In(span),
	}
	all.rows = kernel.Colliders{
		Entities: as[uint64](all.entities), Positions: as[*kernel.Vec](all.transforms), Boxes: as[*kernel.Extent](all.boxes),
		Discs: as[*kernel.Disc](all.circles), Layers: as[*kernel.Layers](r.layers.In(span)),
	}
	if all.circles != nil {
		all.rows.Flags |= collider.Round
	}
	if all.solids != nil {
		all.rows.Flags |= tagSolid
	}
	switch {
	case span.Table.Has(c.Static):
		all.rows.Flags |= tagStatic
	case span.Table.Has(c.Projectile):
		all.rows.Flags |= tagSwept | tagProjectile
	case span.Table.Has(c.Swept):
		all.rows.Flags |= tagSwept
	}
	return all
}

// read fills the item of a row, with no move. If the row's data is bad, it
// returns why, and the item is absent.
func (all *colliders) read(row int, it *bvh.Item) (fault string) {
	if all.twoShapes() || !all.rows.Read(row, (*kernel.Item)(unsafe.Pointer(it))) {
		*it = bvh.Absent()
		if all.twoShapes() {
			return "it has both an AABB and a Circle"
		}
		return "its position or collider is not finite, or its collider's size is negative"
	}
	if all.solids != nil && all.solids[row].OneWay {
		it.Tag |= tagOneWay
	}
	return ""
}

func (all *colliders) twoShapes() bool { return all.circles != nil && all.boxes != nil }
