package render

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/kernel"
	"github.com/volley2d/volley/internal/store"
)

// Renderer draws the live entities that have a [Sprite] and a Transform. A game
// that embeds one has the Draw and Layout of an [ebiten.Game].
type Renderer struct {
	Camera

	Background color.Color   // Fills the viewport first, unless nil.
	Filter     ebiten.Filter // The zero value, nearest, suits pixel art.
	Blend      ebiten.Blend

	world     *store.World
	query     *store.Query
	sprite    store.Component[SpriteData]
	transform store.Component[components.TransformData]
	rotation  store.Component[components.RotationData]
	frame     frame
}

// New returns a renderer for a world. A world may have several, as for a split screen.
func New(world *ecs.World) *Renderer {
	w := (*store.World)(world)
	return &Renderer{
		world:     w,
		query:     w.Query(filter.Contains(Sprite, components.Transform)),
		sprite:    store.Pack(w, Sprite),
		transform: store.Access(w, components.Transform),
		rotation:  store.Access(w, components.Rotation),
	}
}

// Poser knows where an entity was a fraction alpha of the way through the last
// step. An engine made with the Interpolate option is one.
type Poser interface {
	Pose(e donburi.Entity, alpha float64) (position geom.Vec2, heading geom.Angle)
}

// Draw draws the sprites where they are now. It touches no pixel outside the
// camera's viewport, and screen may be a sub-image.
func (r *Renderer) Draw(screen *ebiten.Image) { r.DrawInterpolated(screen, nil, 1) }

// DrawInterpolated is Draw, with the sprites where poser puts them at alpha: 0
// is the start of the last step and 1 its end.
func (r *Renderer) DrawInterpolated(screen *ebiten.Image, poser Poser, alpha float64) {
	viewport := r.clip(screen)
	if r.Background != nil {
		viewport.Fill(r.Background)
	}
	r.frame.begin(&r.Camera, r.query.Rows())
	for _, t := range r.query.Tables() {
		r.gather(t, poser, alpha)
	}
	r.frame.draw(viewport, ebiten.DrawTrianglesOptions{Filter: r.Filter, Blend: r.Blend})
}

// Drawn returns how many sprites the last Draw did not cull.
func (r *Renderer) Drawn() int { return r.frame.count }

// gather adds the live sprites of a table to the frame.
func (r *Renderer) gather(t *store.Table, poser Poser, alpha float64) {
	sprites, transforms, rotations := r.sprite.Cells(t), r.transform.Cells(t), r.rotation.Cells(t)
	allAlive := len(r.world.Doomed()) == 0
	for row, e := range t.Entities() {
		if row%stride == 0 {
			kernel.PrefetchPointees(ahead(sprites, row))
			kernel.PrefetchPointees(ahead(transforms, row))
			kernel.PrefetchPointees(ahead(rotations, row))
		}
		s := sprites[row]
		if s.Image == nil || !allAlive && !r.world.Current(e) {
			continue
		}
		position, heading := transforms[row].Position, s.Forward // With no heading, art stays as painted.
		switch {
		case poser != nil && len(rotations) > 0:
			position, heading = poser.Pose(e, alpha)
		case poser != nil:
			position, _ = poser.Pose(e, alpha)
		case len(rotations) > 0:
			heading = rotations[row].Angle
		}
		r.frame.add(e, s, position, heading)
	}
}
