package art

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/render"
)

var ember = donburi.NewComponentType[struct{}]().SetName("Ember")

// Embers cools a world's sparks from white through red to nothing.
type Embers struct {
	query    *ecs.Query
	sprite   ecs.Field[render.SpriteData]
	lifetime ecs.Field[components.LifetimeData]
}

// NewEmbers returns the embers of a world.
func NewEmbers(w *ecs.World) *Embers {
	query := ecs.NewQuery(w, filter.Contains(ember))
	return &Embers{query, ecs.NewField(query, render.Sprite), ecs.NewField(query, components.Lifetime)}
}

// Fade tints each spark by the time that it has left.
func (e *Embers) Fade() {
	for row := range e.query.Rows() {
		heat := float32(clamp(e.lifetime.At(row).Remaining / 0.45))
		var tint ebiten.ColorScale
		tint.Scale(heat, heat*heat, heat*heat*heat, heat*lightAlpha)
		e.sprite.At(row).Tint = tint
	}
}
