// Package art paints the sandbox's sprites and backdrops, so that it needs no
// image files.
package art

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scene"
	"github.com/volley2d/volley/render"
)

// Each picture has a cell of the sheet, wide enough that its neighbours do not
// bleed into it when it is drawn small.
const cellSide, cellsAcross = 160, 6

// lightAlpha is below the colours that it goes with, so lights add to what is under them.
const lightAlpha = 0.4

// Sheet holds every picture in one image, so that any mix of sprites is one batch.
type Sheet struct{ image *ebiten.Image }

// NewSheet paints the pictures.
func NewSheet() *Sheet {
	canvas := image.NewRGBA(image.Rect(0, 0, cellsAcross*cellSide, cell(scene.Role(len(pictures)-1)).Max.Y))
	for role, p := range pictures {
		paint(canvas, cell(scene.Role(role)), 1/p.detail, p.coats)
	}
	return &Sheet{ebiten.NewImageFromImage(canvas)}
}

func cell(role scene.Role) image.Rectangle {
	corner := image.Pt(int(role)%cellsAcross, int(role)/cellsAcross).Mul(cellSide)
	return image.Rect(0, 0, cellSide, cellSide).Add(corner)
}

// Dress is a [scene.Config.Dress] that gives each role its sprite.
func (s *Sheet) Dress(role scene.Role, width float64) []ecs.Value {
	values := []ecs.Value{ecs.With(render.Sprite, s.sprite(role, width))}
	if role == scene.Spark {
		values = append(values, ecs.Has(ember))
	}
	return values
}

// Stamp draws a role's picture at a point of the world, with no entity behind it.
func (s *Sheet) Stamp(screen *ebiten.Image, camera *render.Camera, role scene.Role, width float64, at geom.Vec2) {
	sprite := s.sprite(role, width)
	size := sprite.Image.Bounds().Size()
	op := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	op.GeoM.Translate(-float64(size.X)/2, -float64(size.Y)/2)
	op.GeoM.Scale(sprite.Scale.X, sprite.Scale.Y)
	op.GeoM.Translate(at.X, at.Y)
	op.GeoM.Concat(camera.GeoM())
	screen.SubImage(camera.Viewport()).(*ebiten.Image).DrawImage(sprite.Image, &op)
}

func (s *Sheet) sprite(role scene.Role, width float64) render.SpriteData {
	p := pictures[role]
	middle := cell(role).Min.Add(image.Pt(cellSide/2, cellSide/2))
	half := image.Pt(int(p.extent.X*p.detail), int(p.extent.Y*p.detail))
	scale := width / 2 / p.detail
	var tint ebiten.ColorScale
	if p.order == lights {
		tint.SetA(lightAlpha)
	}
	return render.SpriteData{
		Tint:  tint,
		Image: s.image.SubImage(image.Rectangle{middle.Sub(half), middle.Add(half)}).(*ebiten.Image),
		Scale: geom.Vec2{X: scale, Y: scale},
		Order: p.order,
	}
}
