package art

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/volley2d/volley/geom"
)

// Backdrop is what lies behind a scene. It is drawn in units of half its height.
type Backdrop struct {
	coats []coat
	image *ebiten.Image
}

// The backdrops.
var (
	Void  = &Backdrop{coats: []coat{fill(everywhere, 0x05060f), haze(0, 0, 0x1a1440, 2.2)}}
	Stars = &Backdrop{coats: []coat{
		fill(everywhere, 0x070916), haze(-0.9, 0.6, 0x35195c, 1.7), haze(1.1, -0.5, 0x0e3a5c, 1.6), stars(2),
	}}
	Grid = &Backdrop{coats: []coat{fill(everywhere, 0x0c1222), haze(0, 0, 0x1b2b4a, 2.6), gridLines}}
	Dusk = &Backdrop{coats: []coat{
		fill(everywhere, 0x12143a), stars(0.1), glow(slab(-9, 0.55, 9, 9, 0), 0x8a3f8f, 1.9), glow(slab(-9, 0.5, 9, 9, 0), 0xff9a6b, 0.8),
		glow(disc(0.55, 0.1, 0.16), 0xffd9a0, 0.5).faint(0.5), fill(disc(0.55, 0.1, 0.17), 0xffe9c2),
		ridge(0.25, 2.1, 0x74407f), ridge(0.42, 3.3, 0x523270), ridge(0.6, 4.7, 0x3a2a5e),
	}}
)

// Image returns the backdrop, which it paints on first use.
func (b *Backdrop) Image() *ebiten.Image {
	if b.image == nil {
		canvas := image.NewRGBA(image.Rect(0, 0, 1280, 720))
		paint(canvas, canvas.Rect, 2/float64(canvas.Rect.Dy()), b.coats)
		b.image = ebiten.NewImageFromImage(canvas)
	}
	return b.image
}

func haze(x, y float64, c rgb, reach float64) coat { return glow(disc(x, y, 0), c, reach) }

// stars scatters one star in each cell of a grid. They fade out toward y = horizon.
func stars(horizon float64) coat {
	const cell = 0.11
	return func(p geom.Vec2, pixel float64) (rgb, float64) {
		column, row := math.Floor(p.X/cell), math.Floor(p.Y/cell)
		var source rand.PCG
		source.Seed(math.Float64bits(column), uint64(row+100))
		draw := func() float64 { return float64(source.Uint64()>>11) / (1 << 53) }
		star := geom.Vec2{X: column + 0.1 + 0.8*draw(), Y: row + 0.1 + 0.8*draw()}.Scale(cell)
		size := draw()
		return 0xdfe6ff, clamp(0.7+size*size-p.Distance(star)/pixel) * size * clamp(horizon-p.Y)
	}
}

func gridLines(p geom.Vec2, pixel float64) (rgb, float64) {
	const spacing = 1.0 / 9
	nearest := min(math.Abs(math.Remainder(p.X, spacing)), math.Abs(math.Remainder(p.Y, spacing)))
	return cyan, 0.07 * clamp(1-nearest/pixel)
}

// ridge is a range of mountains whose foot is at y = base.
func ridge(base, frequency float64, c rgb) coat {
	return fill(func(p geom.Vec2) float64 {
		peaks := func(x float64) float64 { return math.Abs(math.Remainder(x, 2)) }
		x := p.X*frequency*0.6 + frequency
		return base - p.Y + 0.1 - 0.16*peaks(x) - 0.06*peaks(2.3*x+1) - 0.02*peaks(5.9*x)
	}, c)
}
