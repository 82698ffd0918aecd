package geom_test

import (
	"math"
	"testing"

	"github.com/volley2d/volley/geom"
)

func TestFramesCountAnticlockwiseFromTheRight(t *testing.T) {
	same(t, "upper right", vec(1, -1).Angle().Frame(8), 1)
	same(t, "up", geom.Up.Frame(8), 2)
	same(t, "a left turn from 7", (geom.FrameAngle(7, 8) - geom.Deg(45)).Frame(8), 0)
	same(t, "a right turn from 0", (geom.FrameAngle(0, 8) + geom.Deg(45)).Frame(8), 7)
	same(t, "the frame of NaN", geom.Angle(math.NaN()).Frame(8), 0)
}

func TestEveryHeadingGetsTheNearestFrame(t *testing.T) {
	d := newDice()
	for count := 1; count <= 36; count++ {
		for frame := -2 * count; frame <= 2*count; frame++ {
			same(t, "frame of a frame's angle", geom.FrameAngle(frame, count).Frame(count), (frame+2*count)%count)
		}
		for _, heading := range []geom.Angle{math.Pi, -math.Pi, d.angle(), d.angle(), 20 * d.angle()} {
			frame := heading.Frame(count)
			same(t, "frame in range", frame >= 0 && frame < count, true)
			near(t, "turn to the frame", heading.TurnTo(geom.FrameAngle(frame, count)), 0, math.Pi/float64(count)+exact)
		}
	}
}

func TestASpriteNeedsAFrame(t *testing.T) {
	panics(t, "Frame", func() { geom.Up.Frame(0) })
	panics(t, "FrameAngle", func() { geom.FrameAngle(1, 0) })
}

func TestSnapIsTheSameOnBothSidesOfZero(t *testing.T) {
	for pixel := -3.0; pixel <= 3; pixel++ {
		same(t, "pixel", vec(pixel-0.5, pixel+0.49).Snap(1), vec(pixel, pixel))
		same(t, "tile", vec(16*pixel-8, 16*pixel+7).Snap(16), vec(16*pixel, 16*pixel))
	}
	same(t, "just under a half", vec(math.Nextafter(0.5, 0), 0).Snap(1), vec(0, 0))
	same(t, "no grid", vec(0.3, -0.7).Snap(0), vec(0.3, -0.7))
}

func TestScalingKeepsProportions(t *testing.T) {
	same(t, "to height 720", vec(640, 480).ScaleToHeight(720), vec(960, 720))
	same(t, "to width 320", vec(640, 480).ScaleToWidth(320), vec(320, 240))
	same(t, "an empty size", geom.Vec2{}.ScaleToHeight(720), geom.Vec2{})
}

func TestLetterboxCentresTheLargestFit(t *testing.T) {
	for _, c := range []struct {
		content, window, offset geom.Vec2
		scale                   float64
	}{
		{vec(640, 480), vec(1280, 720), vec(160, 0), 1.5},
		{vec(640, 480), vec(320, 720), vec(0, 240), 0.5},
		{vec(640, 480), vec(0, 0), vec(0, 0), 0},
		{vec(0, 0), vec(100, 50), vec(50, 25), 0},
	} {
		scale, offset := geom.Letterbox(c.content, c.window)
		same(t, "scale", scale, c.scale)
		same(t, "offset", offset, c.offset)
	}
	same(t, "fit in a panel", rect(10, 20, 1290, 740).Fit(vec(640, 480)), rect(170, 20, 1130, 740))
}
