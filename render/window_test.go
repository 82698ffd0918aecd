//go:build window

package render_test

import (
	"cmp"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/windowtest"
	"github.com/volley2d/volley/render"
)

var (
	blank = color.RGBA{}
	white = color.RGBA{0xff, 0xff, 0xff, 0xff}
	red   = color.RGBA{R: 0xff, A: 0xff}
	green = color.RGBA{G: 0xff, A: 0xff}
	blue  = color.RGBA{B: 0xff, A: 0xff}
)

func TestMain(m *testing.M) { windowtest.Main(m.Run) }

// picture returns what draw leaves on an empty screen.
func picture(draw func(screen *ebiten.Image)) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, side, side))
	windowtest.Frame(func(*ebiten.Image) {
		screen := ebiten.NewImage(side, side)
		defer screen.Deallocate()
		draw(screen)
		screen.ReadPixels(pixels.Pix)
	})
	return pixels
}

func wantPixel(t *testing.T, p *image.RGBA, x, y int, want color.RGBA) {
	t.Helper()
	if got := p.RGBAAt(x, y); got != want {
		t.Errorf("pixel (%d,%d) = %v, want %v", x, y, got, want)
	}
}

// compare counts the pixels that differ by more than rounding, and those that b covers.
func compare(a, b *image.RGBA) (differing, covered int) {
	for i := 0; i < len(a.Pix); i += 4 {
		if !slices.EqualFunc(a.Pix[i:i+4], b.Pix[i:i+4], func(x, y uint8) bool { return max(x, y)-min(x, y) <= 1 }) {
			differing++
		}
		if b.Pix[i+3] > 0 {
			covered++
		}
	}
	return differing, covered
}

func part(sheet *ebiten.Image, x, y, width, height int) *ebiten.Image {
	return sheet.SubImage(image.Rect(x, y, x+width, y+height)).(*ebiten.Image)
}

func swatch(width, height int, c color.Color) *ebiten.Image {
	img := ebiten.NewImage(width, height)
	img.Fill(c)
	return img
}

// quartered returns art with no symmetry, cut from a magenta sheet that does not start at the origin.
func quartered(width, height int) *ebiten.Image {
	sheet := ebiten.NewImageWithOptions(image.Rect(-20, 10, 60, 70), nil)
	sheet.Fill(color.RGBA{R: 0xff, B: 0xff, A: 0xff})
	art := part(sheet, -5, 20, width, height)
	art.Fill(white)
	part(art, -5, 20, width/2, height/2).Fill(red)
	part(art, -5+width/2, 20, width, height/2).Fill(green)
	part(art, -5, 20+height/2, width/2, height).Fill(blue)
	return art
}

func TestSpritesLookAsDrawImageDrawsThem(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	sign := map[bool]float64{false: 1, true: -1}
	art := quartered(24, 17)
	for range 40 {
		w, r := newRenderer(t)
		r.Center, r.Zoom, r.Rotation = vec(1e9, -1e9), between(1, 1.5), geom.Deg(between(0, 360))
		s := render.SpriteData{
			Image: art, Pivot: vec(between(-6, 6), between(-6, 6)), Scale: vec(between(1, 2), between(1, 2)),
			Forward: geom.Deg(between(0, 360)), FlipX: random.IntN(2) == 0, FlipY: random.IntN(2) == 0,
			Tint: render.Tint(color.NRGBA{0xff, 0xc0, 0x80, uint8(between(100, 255))}),
		}
		position, angle := r.Center.Add(vec(between(-30, 30), between(-30, 30))), geom.Angle(between(-1000, 1000))
		w.Spawn(ecs.NoPrefab, components.At(position), heading(angle), sprite(s))

		got := picture(r.Draw)
		want := picture(func(screen *ebiten.Image) {
			options := ebiten.DrawImageOptions{ColorScale: s.Tint}
			options.GeoM.Translate(-12-s.Pivot.X, -8.5-s.Pivot.Y)
			options.GeoM.Scale(s.Scale.X*sign[s.FlipX], s.Scale.Y*sign[s.FlipY])
			options.GeoM.Rotate(float64(angle - s.Forward))
			options.GeoM.Translate(position.X, position.Y)
			options.GeoM.Concat(r.GeoM())
			screen.DrawImage(art, &options)
		})
		// DrawImage moves each corner to a third of a pixel, which changes a few pixels along edges.
		if differing, covered := compare(got, want); covered < 100 || differing > covered/20 {
			t.Errorf("%+v at heading %v: %d of %d pixels differ", s, angle, differing, covered)
		}
	}
}

func TestUnturnedArtIsPixelExactAtAnyFractionOfAPixel(t *testing.T) {
	art := quartered(7, 5)
	for _, fraction := range []float64{0, 0.25, 0.5, 0.75} {
		w, r := newRenderer(t)
		w.Spawn(ecs.NoPrefab, components.At(vec(20+fraction, 30+fraction)), sprite(render.SpriteData{Image: art, Forward: geom.Up}))
		want := picture(func(screen *ebiten.Image) {
			var options ebiten.DrawImageOptions
			options.GeoM.Translate(16.5+fraction, 27.5+fraction)
			screen.DrawImage(art, &options)
		})
		if differing, covered := compare(picture(r.Draw), want); differing > 0 || covered != 35 {
			t.Errorf("at +%v, %d of %d pixels differ", fraction, differing, covered)
		}
	}
}

func TestTilesLeaveNoSeamAtAnyZoom(t *testing.T) {
	w, r := newRenderer(t)
	tile := sprite(render.SpriteData{Image: part(quartered(16, 16), 3, 28, 8, 8)})
	for i := range 40 * 40 {
		w.Spawn(ecs.NoPrefab, components.At(vec(float64(i%40*8-120), float64(i/40*8-120))), tile)
	}
	want := picture(func(screen *ebiten.Image) { screen.Fill(white) })
	for _, r.Zoom = range []float64{0.37, 0.5, 1, 1.1, 1.5, 2.7} {
		r.Pan(vec(0.5, 0.3))
		if differing, _ := compare(picture(r.Draw), want); differing > 0 {
			t.Errorf("at zoom %v, %d pixels are not the tile's", r.Zoom, differing)
		}
	}
}

func TestTheLinearFilterAveragesShrunkenArt(t *testing.T) {
	stripes := swatch(64, 64, color.Black)
	for x := 0; x < 64; x += 8 {
		part(stripes, x, 0, 2, 64).Fill(white)
	}
	w, r := newRenderer(t)
	r.Filter = ebiten.FilterLinear
	w.Spawn(ecs.NoPrefab, components.At(r.Center), sprite(render.SpriteData{Image: stripes}))
	wantPixel(t, picture(r.Draw), 48, 48, white)
	r.Zoom = 1.0 / 16
	if got := picture(r.Draw).RGBAAt(48, 48); got.R < 60 || got.R > 68 {
		t.Errorf("shrunken stripes = %v, want a quarter white", got)
	}
}

func TestArtThatPointsUpIsTurnedToItsHeading(t *testing.T) {
	w, r := newRenderer(t)
	needle := render.SpriteData{Image: swatch(4, 40, red), Pivot: vec(0, 20), Forward: geom.Up}
	w.Spawn(ecs.NoPrefab, components.At(vec(50, 10)), heading(2.214297), sprite(needle))
	p := picture(r.Draw)
	wantPixel(t, p, 50-21, 10+28, red) // 35 pixels along (-0.6, 0.8).
	wantPixel(t, p, 53, 6, blank)
}

func TestTheHeadingOnScreenPicksAnUprightFrame(t *testing.T) {
	strip := swatch(8*10, 10, blue)
	shade := func(frame int) color.RGBA { return color.RGBA{R: uint8(30 * frame), A: 0xff} }
	for frame := range 8 {
		part(strip, 10*frame, 0, 10, 5).Fill(shade(frame))
	}
	for frame := range 8 {
		w, r := newRenderer(t)
		r.Rotation = geom.Deg(70 * float64(frame))
		w.Spawn(ecs.NoPrefab, components.At(r.Center), heading(geom.Up+r.Rotation-geom.Deg(45*float64(frame)+20)),
			sprite(render.SpriteData{Image: strip, Directions: 8, Forward: geom.Up}))
		p := picture(r.Draw)
		wantPixel(t, p, 43, 43, shade(frame))
		wantPixel(t, p, 52, 43, shade(frame))
		wantPixel(t, p, 52, 52, blue)
		wantPixel(t, p, 53, 48, blank)
	}
}

func TestAnUprightSpriteIgnoresHeadingAndCamera(t *testing.T) {
	w, r := newRenderer(t)
	r.Rotation = 2
	w.Spawn(ecs.NoPrefab, components.At(r.Center), heading(1), sprite(render.SpriteData{Image: quartered(20, 20), Upright: true}))
	p := picture(r.Draw)
	wantPixel(t, p, 38, 38, red)
	wantPixel(t, p, 57, 38, green)
}

func TestDrawOrderIsByOrderThenIDWhateverTheStorage(t *testing.T) {
	w, r := newRenderer(t)
	random := rand.New(rand.NewPCG(4, 0))
	sheet := swatch(16, 8, white)
	images := []*ebiten.Image{part(sheet, 0, 0, 8, 8), part(sheet, 8, 0, 8, 8), sheet, swatch(6, 6, green)}
	orders := []int32{-1 << 31, -300, -1, 0, 1, 256, 70_000, 1<<31 - 1}
	kinds := []ecs.Value{ecs.Has(ecs.Packed), heading(0), ecs.Has(components.Velocity)}
	var entities []donburi.Entity
	for round := range 4 {
		for range 1500 {
			entities = append(entities, w.Spawn(ecs.NoPrefab, kinds[random.IntN(len(kinds))],
				components.At(vec(float64(random.IntN(side)), float64(random.IntN(side)))),
				sprite(render.SpriteData{
					Image: images[random.IntN(1+round)], Order: orders[random.IntN(len(orders))],
					Tint: render.Tint(color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), 0x80, 0xff}),
				})))
		}
		entities = slices.DeleteFunc(entities, func(e donburi.Entity) bool {
			if random.IntN(4) == 0 {
				w.Donburi().Remove(e)
			}
			return !w.Alive(e)
		})

		slices.SortFunc(entities, func(a, b donburi.Entity) int {
			return cmp.Or(cmp.Compare(ecs.Get(w, a, render.Sprite).Order, ecs.Get(w, b, render.Sprite).Order), cmp.Compare(a.Id(), b.Id()))
		})
		want := picture(func(screen *ebiten.Image) {
			for _, e := range entities {
				s, p := ecs.Get(w, e, render.Sprite), ecs.Get(w, e, components.Transform).Position
				options := ebiten.DrawImageOptions{ColorScale: s.Tint}
				options.GeoM.Translate(p.X-float64(s.Image.Bounds().Dx()/2), p.Y-float64(s.Image.Bounds().Dy()/2))
				screen.DrawImage(s.Image, &options)
			}
		})
		if differing, _ := compare(picture(r.Draw), want); differing > 0 {
			t.Errorf("round %d: %d pixels differ", round, differing)
		}
	}
}

func TestNothingIsDrawnOnTheBarsOrOutsideASubImage(t *testing.T) {
	w, r := newRenderer(t)
	r.Size, r.Background = vec(24, 12), blue
	w.Spawn(ecs.NoPrefab, components.At(r.Center), sprite(render.SpriteData{Image: swatch(4, 500, red)}))
	p := picture(func(screen *ebiten.Image) { r.Draw(part(screen, 48, 0, 48, side)) })
	wantPixel(t, p, 72, 35, blank)
	wantPixel(t, p, 72, 36, red)
	wantPixel(t, p, 68, 59, red)
	wantPixel(t, p, 72, 60, blank)
	wantPixel(t, p, 67, 48, blue)
	wantPixel(t, p, 47, 48, blank)
}

func TestLayoutDrawsAtTheDisplaysResolution(t *testing.T) {
	var c render.Camera
	width, height := c.Layout(640, 360)
	if scale := ebiten.Monitor().DeviceScaleFactor(); float64(width) != 640*scale || float64(height) != 360*scale {
		t.Errorf("screen = %dx%d at scale %v", width, height, scale)
	}
	wantNear(t, "visible size", c.Visible().Size(), vec(640, 360))
}
