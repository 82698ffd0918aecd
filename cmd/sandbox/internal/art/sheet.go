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
	p := pictures[role]
	middle := cell(role).Min.Add(image.Pt(cellSide/2, cellSide/2))
	half := image.Pt(int(p.extent.X*p.detail), int(p.extent.Y*p.detail))
	scale := width / 2 / p.detail
	values := []ecs.Value{ecs.With(render.Sprite, render.SpriteData{
		Image: s.image.SubImage(image.Rectangle{middle.Sub(half), middle.Add(half)}).(*ebiten.Image),
		Scale: geom.Vec2{X: scale, Y: scale},
		Order: p.order,
	})}
	if role == scene.Spark {
		values = append(values, ecs.Has(ember))
	}
	return values
}
