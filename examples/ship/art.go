package main

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/render"
)

var (
	night   = color.RGBA{0x0f, 0x17, 0x2a, 0xff}
	shipArt = polygon(color.RGBA{0x7d, 0xd3, 0xfc, 0xff}, 2, [][2]float32{{16, 0}, {-12, 11}, {-6, 0}, {-12, -11}})
	shotArt = polygon(color.RGBA{0xfd, 0xe0, 0x47, 0xff}, 1, [][2]float32{{3, 0}, {0, 2}, {-10, 0}, {0, -2}})
	rockArt = polygon(color.RGBA{0xa8, 0xa2, 0x9e, 0xff}, 0, [][2]float32{
		{18, -3}, {15, 11}, {4, 14}, {-3, 19}, {-16, 10}, {-18, -5}, {-10, -9}, {-7, -17}, {9, -16},
	})
)

// polygon stands in for loading a picture. It paints at twice the size, to stay
// sharp in a large window.
func polygon(fill color.Color, order int32, corners [][2]float32) render.SpriteData {
	const side = 80
	var path vector.Path
	for _, corner := range corners {
		path.LineTo(side/2+2*corner[0], side/2+2*corner[1])
	}
	path.Close()
	img := ebiten.NewImage(side, side)
	vector.FillPath(img, &path, nil, &vector.DrawPathOptions{AntiAlias: true, ColorScale: render.Tint(fill)})
	return render.SpriteData{Image: img, Scale: geom.Vec2{X: 0.5, Y: 0.5}, Order: order}
}
