package render_test

import (
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/render"
)

// side is the width and height of the tests' screen, in pixels.
const side = 96

// newRenderer returns a world and a renderer whose world coordinates are those of the screen.
func newRenderer(t *testing.T) (*ecs.World, *render.Renderer) {
	w := ecs.NewWorld(donburi.NewWorld(), 1)
	t.Cleanup(w.Close)
	r := render.New(w)
	r.Center = vec(side/2, side/2)
	return w, r
}

func heading(a geom.Angle) ecs.Value {
	return ecs.With(components.Rotation, components.RotationData{Angle: a})
}

func sprite(s render.SpriteData) ecs.Value { return ecs.With(render.Sprite, s) }

func TestOnlySpritesThatCanReachTheViewAreDrawn(t *testing.T) {
	art, screen := ebiten.NewImage(10, 10), ebiten.NewImage(side, side)
	for name, c := range map[string]struct {
		beyond float64 // The edge of the view.
		sprite render.SpriteData
		drawn  int
	}{
		"overlapping the edge": {4, render.SpriteData{Image: art}, 4},
		"well outside":         {20, render.SpriteData{Image: art}, 0},
		"scaled into view":     {20, render.SpriteData{Image: art, Scale: vec(-5, 5)}, 4},
		"pivoted into view":    {200, render.SpriteData{Image: art, Pivot: vec(200, 0)}, 4},
		"with no image":        {-20, render.SpriteData{}, 0},
		"at NaN":               {math.NaN(), render.SpriteData{Image: art}, 0},
		"at infinity":          {math.Inf(1), render.SpriteData{Image: art}, 0},
	} {
		w, r := newRenderer(t)
		for _, way := range []geom.Angle{geom.Right, geom.Down, geom.Left, geom.Up} {
			w.Spawn(ecs.NoPrefab, components.At(r.Center.Add(geom.Polar(side/2+c.beyond, way))), heading(way), sprite(c.sprite))
		}
		if r.Draw(screen); r.Drawn() != c.drawn {
			t.Errorf("%s: drew %d, want %d", name, r.Drawn(), c.drawn)
		}
	}
}

func TestADespawnedEntityIsNotDrawn(t *testing.T) {
	w, r := newRenderer(t)
	prefab := w.NewPrefab(components.At(r.Center), sprite(render.SpriteData{Image: ebiten.NewImage(4, 4)}))
	entities := w.AppendSpawn(nil, prefab, 5)
	w.Despawn(entities[1])
	w.Donburi().Remove(entities[3])
	if r.Draw(ebiten.NewImage(side, side)); r.Drawn() != 3 {
		t.Errorf("drew %d, want 3", r.Drawn())
	}
}
