package render

import (
	"image/color"
	"iter"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/store"
	"github.com/volley2d/volley/systems"
)

var (
	movingColor     = color.RGBA{0x4a, 0xde, 0x80, 0xff}
	staticColor     = color.RGBA{0x94, 0xa3, 0xb8, 0xff}
	solidColor      = color.RGBA{0x60, 0xa5, 0xfa, 0xff}
	projectileColor = color.RGBA{0xfb, 0x92, 0x3c, 0xff}
	contactColor    = color.RGBA{0xfd, 0xe0, 0x47, 0xff}
	hitColor        = color.RGBA{0xf8, 0x44, 0x44, 0xff}
	rayColor        = color.RGBA{0xe8, 0x79, 0xf9, 0xff}
)

// Overlay shows what the collision system sees. In a game's Draw, after the
// renderer's, its methods queue lines in the world, and [Overlay.Draw] draws them.
// Lines and marks keep their size on screen at any zoom.
type Overlay struct {
	camera *Camera
	pen    pen

	world     *store.World
	colliders *store.Query
	transform store.Component[components.TransformData]
	box       store.Component[components.AABBData]
	circle    store.Component[components.CircleData]

	// A loop body handed to an unknown iterator is allocated, so these are made once.
	markContact func(systems.Contact) bool
	markHit     func(systems.Hit) bool
}

// NewOverlay returns an overlay of a world, as a camera sees it.
func NewOverlay(world *ecs.World, camera *Camera) *Overlay {
	w := (*store.World)(world)
	o := &Overlay{
		camera: camera,
		world:  w,
		colliders: w.Query(filter.Contains(components.Transform),
			filter.Or(filter.Contains(components.AABB), filter.Contains(components.Circle))),
		transform: store.Access(w, components.Transform),
		box:       store.Access(w, components.AABB),
		circle:    store.Access(w, components.Circle),
	}
	o.markContact = func(c systems.Contact) bool {
		if point, ok := o.contactPoint(c); ok {
			o.pen.mark(point, c.Normal, contactColor)
		}
		return true
	}
	o.markHit = func(h systems.Hit) bool {
		o.pen.mark(h.Point, h.Normal, hitColor)
		return true
	}
	return o
}

// Colliders outlines every box and circle: solids in blue, other static
// colliders in grey, projectiles in orange and the rest in green.
func (o *Overlay) Colliders() {
	o.pen.aim(o.camera)
	for _, t := range o.colliders.Tables() {
		ink, transforms, boxes, circles := colliderColor(t), o.transform.Cells(t), o.box.Cells(t), o.circle.Cells(t)
		for row, e := range t.Entities() {
			if !o.world.Current(e) {
				continue
			}
			if len(boxes) > 0 {
				o.pen.outline(geom.Box(boxes[row].At(transforms[row].Position)), ink)
			}
			if len(circles) > 0 {
				o.pen.outline(geom.Shape{Bounds: circles[row].At(transforms[row].Position), Round: true}, ink)
			}
		}
	}
}

func colliderColor(t *store.Table) color.RGBA {
	switch {
	case t.Has(components.Solid):
		return solidColor
	case t.Has(components.Static):
		return staticColor
	case t.Has(components.Projectile):
		return projectileColor
	default:
		return movingColor
	}
}

// Contacts marks each contact in yellow, with its normal from A to B.
func (o *Overlay) Contacts(contacts iter.Seq[systems.Contact]) {
	o.pen.aim(o.camera)
	contacts(o.markContact)
}

// contactPoint returns the middle of the overlap.
func (o *Overlay) contactPoint(c systems.Contact) (geom.Vec2, bool) {
	a, b := o.transform.Of(c.A), o.transform.Of(c.B)
	if a == nil || b == nil {
		return geom.Vec2{}, false
	}
	if disc := o.circle.Of(c.A); disc != nil {
		return a.Position.Add(disc.Offset).Add(c.Normal.Scale(disc.Radius - c.Depth/2)), true
	}
	if disc := o.circle.Of(c.B); disc != nil {
		return b.Position.Add(disc.Offset).Sub(c.Normal.Scale(disc.Radius - c.Depth/2)), true
	}
	boxA, boxB := o.box.Of(c.A), o.box.Of(c.B)
	if boxA == nil || boxB == nil {
		return geom.Vec2{}, false
	}
	first, second := boxA.At(a.Position), boxB.At(b.Position)
	return first.Clamp(second.Min).Lerp(first.Clamp(second.Max), 0.5), true
}

// Hits marks each hit in red, with its normal.
func (o *Overlay) Hits(hits iter.Seq[systems.Hit]) {
	o.pen.aim(o.camera)
	hits(o.markHit)
}

// Ray shows a ray with the results of casting it. If ok, it ends at a marked hit.
func (o *Overlay) Ray(from, to geom.Vec2, hit systems.CastHit, ok bool) {
	if ok {
		to = hit.Point
	}
	o.Line(from, to, rayColor)
	if ok {
		o.pen.mark(hit.Point, hit.Normal, hitColor)
	}
}

// Line shows a line between two points of the world.
func (o *Overlay) Line(from, to geom.Vec2, c color.RGBA) {
	o.pen.aim(o.camera)
	o.pen.line(from, to, c)
}

// Shape outlines a box or a disc of the world.
func (o *Overlay) Shape(shape geom.Shape, c color.RGBA) {
	o.pen.aim(o.camera)
	o.pen.outline(shape, c)
}

// Draw draws what was queued, and empties the queue.
func (o *Overlay) Draw(screen *ebiten.Image) {
	viewport := o.camera.clip(screen)
	o.pen.aim(o.camera)
	o.pen.draw(viewport)
}
