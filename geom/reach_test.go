package geom_test

import (
	"math"
	"testing"

	"github.com/volley2d/volley/geom"
)

func TestTimeAndSpeedToReach(t *testing.T) {
	for _, c := range []struct {
		name                 string
		solve                func(distance, given float64) (float64, bool)
		distance, given, ans float64
		ok                   bool
	}{
		{"speed", geom.SpeedToReach, 800, 2, 400, true},
		{"speed backward", geom.SpeedToReach, -800, 2, -400, true},
		{"speed with no time", geom.SpeedToReach, 800, 0, 0, false},
		{"speed with negative time", geom.SpeedToReach, 800, -1, 0, false},
		{"speed when there", geom.SpeedToReach, 0, 0, 0, true},
		{"time", geom.TimeToReach, 600, 300, 2, true},
		{"time backward", geom.TimeToReach, -600, -300, 2, true},
		{"time at a standstill", geom.TimeToReach, 600, 0, 0, false},
		{"time moving away", geom.TimeToReach, 600, -300, 0, false},
		{"time at NaN", geom.TimeToReach, 600, math.NaN(), 0, false},
		{"time when there", geom.TimeToReach, 0, 0, 0, true},
	} {
		got, ok := c.solve(c.distance, c.given)
		same(t, c.name, got, c.ans)
		same(t, c.name+": ok", ok, c.ok)
	}
}

func TestInterceptInEveryDirection(t *testing.T) {
	for _, c := range []struct {
		name             string
		target, velocity geom.Vec2
		time             float64
		ok               bool
	}{
		{"crossing", vec(100, 0), vec(0, 30), 2.5, true},
		{"fleeing faster", vec(100, 0), vec(60, 0), 0, false},
		{"fleeing as fast", vec(100, 0), vec(50, 0), 0, false},
		{"fleeing aslant as fast", vec(100, 0), vec(30, 40), 0, false},
		{"crossing faster", vec(100, 0), vec(0, 60), 0, false},
		{"charging as fast", vec(100, 0), vec(-50, 0), 1, true},
		{"charging faster", vec(100, 0), vec(-150, 0), 0.5, true},
		{"on the spot", vec(0, 0), vec(90, 0), 0, true},
	} {
		for degrees := range 360 {
			turn := geom.Deg(float64(degrees))
			point, time, ok := geom.Intercept(geom.Vec2{}, 50, c.target.Rotate(turn), c.velocity.Rotate(turn))
			same(t, c.name+": ok", ok, c.ok)
			near(t, c.name+": time", time, c.time, exact)
			if ok {
				nearVec(t, c.name+": point", point, c.target.Add(c.velocity.Scale(c.time)).Rotate(turn), exact)
			}
		}
	}
}

func TestInterceptIsTheFirstRootOfTheQuadratic(t *testing.T) {
	d := newDice()
	for range 5000 {
		from, target, velocity, speed := d.vec(100), d.vec(100), d.vec(60), d.between(0, 80)
		offset := target.Sub(from)
		a, b, c := velocity.Dot(velocity)-speed*speed, offset.Dot(velocity), offset.Dot(offset)
		want := (-b - math.Sqrt(b*b-a*c)) / a
		_, time, ok := geom.Intercept(from, speed, target, velocity)
		same(t, "ok", ok, want > 0)
		if ok {
			near(t, "time", time, want, want*exact)
		}
	}
}
