//go:build window && (linux || darwin)

package render_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
	"golang.org/x/sys/unix"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/windowtest"
	"github.com/volley2d/volley/render"
)

const (
	sprites = 100_000
	side    = 8 // Of each picture, in pixels.
)

func TestMain(m *testing.M) { windowtest.Main(m.Run) }

type crowd struct {
	name     string
	packed   bool
	pictures int // Sub-images of one sheet, given out at random.
	orders   int
	churn    int // Rounds of replacing a random 2%, which part storage order from draw order.
	filter   ebiten.Filter
}

// BenchmarkSprites draws the same visible, rotated, tinted sprites both ways, in
// alternate frames, and reports the medians. It counts the CPU time of the
// game's Draw, Ebitengine's share included. What the graphics driver then does
// with the vertices, which are the same both ways, is on other threads.
func BenchmarkSprites(b *testing.B) {
	for _, c := range []crowd{
		{"packed", true, 1, 1, 0, ebiten.FilterNearest},
		{"plain", false, 1, 1, 0, ebiten.FilterNearest},
		{"packed-mixed", true, 16, 4, 100, ebiten.FilterNearest},
		{"plain-mixed", false, 16, 4, 100, ebiten.FilterNearest},
		{"packed-linear", true, 1, 1, 0, ebiten.FilterLinear},
	} {
		b.Run(c.name, func(b *testing.B) {
			world := ecs.NewWorld(donburi.NewWorld(), 1)
			defer world.Close()
			renderer := render.New(world)
			renderer.Filter = c.filter
			c.populate(b, world)
			oneByOne := drawEach(world.Donburi(), &renderer.Camera, c.filter)
			for range 3 { // Ebitengine's buffers grow to size.
				cpuTime(b, renderer.Draw)
				cpuTime(b, oneByOne)
			}

			var ours, theirs []float64
			for b.Loop() {
				ours = append(ours, cpuTime(b, renderer.Draw))
				theirs = append(theirs, cpuTime(b, oneByOne))
			}
			if renderer.Drawn() != sprites {
				b.Fatalf("only %d sprites are visible", renderer.Drawn())
			}
			b.ReportMetric(median(ours), "ns/op")
			b.ReportMetric(median(ours)/sprites, "ns/sprite")
			b.ReportMetric(median(theirs)/sprites, "DrawImage-ns/sprite")
			b.ReportMetric(median(theirs)/median(ours), "x-faster")
		})
	}
}

func (c crowd) populate(b *testing.B, world *ecs.World) {
	sheet := ebiten.NewImage(side*c.pictures, side)
	sheet.Fill(color.White)
	var kind []ecs.Value
	if c.packed {
		kind = append(kind, ecs.Has(ecs.Packed))
	}
	prefab := world.NewPrefab(kind...)
	r := rand.New(rand.NewPCG(1, 0))
	spawn := func() donburi.Entity {
		x := side * r.IntN(c.pictures)
		return world.Spawn(prefab,
			components.At(geom.Vec2{
				X: (r.Float64() - 0.5) * windowtest.Width, Y: (r.Float64() - 0.5) * windowtest.Height,
			}),
			ecs.With(components.Rotation, components.RotationData{Angle: geom.Deg(360 * r.Float64())}),
			ecs.With(render.Sprite, render.SpriteData{
				Image: sheet.SubImage(image.Rect(x, 0, x+side, side)).(*ebiten.Image),
				Scale: geom.Vec2{X: 0.5, Y: 0.5}.Scale(1 + r.Float64()),
				Tint:  render.Tint(color.Gray{Y: uint8(r.IntN(256))}),
				Order: int32(r.IntN(c.orders)),
			}))
	}
	entities := make([]donburi.Entity, sprites)
	for i := range entities {
		entities[i] = spawn()
	}
	schedule := ecs.NewSchedule(world)
	step := func() {
		if err := schedule.Step(0); err != nil {
			b.Fatal(err)
		}
	}
	for range c.churn {
		replaced := r.Perm(sprites)[:sprites/50]
		for _, i := range replaced {
			world.Despawn(entities[i])
		}
		step()
		for _, i := range replaced {
			entities[i] = spawn()
		}
	}
	step()
}

// drawEach is the Draw that a Donburi game writes by hand. It neither sorts nor culls.
func drawEach(world donburi.World, camera *render.Camera, sampling ebiten.Filter) func(*ebiten.Image) {
	query := donburi.NewQuery(filter.Contains(render.Sprite, components.Transform, components.Rotation))
	return func(screen *ebiten.Image) {
		view := camera.GeoM()
		options := ebiten.DrawImageOptions{Filter: sampling}
		query.Each(world, func(e *donburi.Entry) {
			sprite, position := render.Sprite.Get(e), components.Transform.Get(e).Position
			options.GeoM.Reset()
			options.GeoM.Translate(-side/2, -side/2)
			options.GeoM.Scale(sprite.Scale.X, sprite.Scale.Y)
			options.GeoM.Rotate(float64(components.Rotation.Get(e).Angle))
			options.GeoM.Translate(position.X, position.Y)
			options.GeoM.Concat(view)
			options.ColorScale = sprite.Tint
			screen.DrawImage(sprite.Image, &options)
		})
	}
}

// cpuTime returns the nanoseconds of CPU that draw takes in a frame of its own.
func cpuTime(b *testing.B, draw func(*ebiten.Image)) (ns float64) {
	now := func() int64 {
		var t unix.Timespec
		if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t); err != nil {
			b.Fatal(err)
		}
		return t.Nano()
	}
	windowtest.Frame(func(screen *ebiten.Image) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		start := now()
		draw(screen)
		ns = float64(now() - start)
	})
	return ns
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
