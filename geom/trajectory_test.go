package geom_test

import (
	"math"
	"testing"

	"github.com/volley2d/volley/geom"
)

// flyInSteps returns the flight after time seconds, taken in so many steps.
func flyInSteps(flight geom.Trajectory, time float64, steps int) geom.Trajectory {
	for range steps {
		flight.Position, flight.Velocity = flight.At(time / float64(steps))
	}
	return flight
}

// trajectory returns a flight under gravity of any direction; half of them have drag.
func (d dice) trajectory() geom.Trajectory {
	return geom.Trajectory{Position: d.vec(100), Velocity: d.vec(300), Acceleration: d.vec(200), Drag: max(d.between(-2, 2), 0)}
}

func TestFlightIsTheSameAtAnyStepRate(t *testing.T) {
	thrown := geom.Trajectory{Velocity: vec(120, -300), Acceleration: vec(0, 600)}
	slowed := geom.Trajectory{Velocity: vec(200, 0), Drag: geom.DragKeeping(0.25)}
	for _, steps := range []int{1, 30, 60, 120, 144} {
		nearVec(t, "steady", flyInSteps(geom.Trajectory{Velocity: vec(300, 0)}, 2, steps).Position, vec(600, 0), exact)
		nearVec(t, "thrown, at 0.5 s", flyInSteps(thrown, 0.5, steps).Position, vec(60, -75), exact)
		nearVec(t, "thrown, at 1 s", flyInSteps(thrown, 1, steps).Position, vec(120, 0), exact)
		near(t, "speed under drag", flyInSteps(slowed, 1, steps).Velocity.X, 50, exact)
		near(t, "distance under drag", flyInSteps(slowed, 1, steps).Position.X, 108.202128, sixDigits)
	}
}

func TestFlightUnderDragAgreesWithTheClosedForm(t *testing.T) {
	d := newDice()
	for range 1000 {
		flight, time := d.trajectory(), d.between(0, 10)
		flight.Drag += 0.1
		terminal := flight.Acceleration.Scale(1 / flight.Drag)
		excess, kept := flight.Velocity.Sub(terminal), math.Exp(-flight.Drag*time)
		position, velocity := flight.At(time)
		nearVec(t, "velocity", velocity, terminal.Add(excess.Scale(kept)), exact)
		nearVec(t, "position", position, flight.Position.Add(terminal.Scale(time)).Add(excess.Scale((1-kept)/flight.Drag)), exact)
	}
}

func TestDragKeepingAgreesWithPackageMath(t *testing.T) {
	same(t, "keeping everything", geom.DragKeeping(1), 0)
	d := newDice()
	for exponent := range 1000 {
		for _, share := range []float64{d.Float64(), math.Ldexp(d.between(0.5, 1), -exponent), 1 - math.Ldexp(0.5, -exponent%50)} {
			near(t, "drag over -math.Log", geom.DragKeeping(share)/-math.Log(share), 1, 1e-14)
		}
	}
	for _, share := range []float64{0, -0.5, 1.5, math.NaN()} {
		panics(t, "DragKeeping", func() { geom.DragKeeping(share) })
	}
}

func TestArcWithYUpOrDown(t *testing.T) {
	for _, up := range []float64{1, -1} {
		for _, ahead := range []float64{1, -1} {
			shot := geom.Trajectory{Position: vec(0, 2*up), Velocity: vec(ahead, up).WithLength(20), Acceleration: vec(0, -9.81*up)}
			point, _, _ := shot.AtX(10 * ahead)
			nearVec(t, "point at distance 10", point, vec(10*ahead, 9.5475*up), exact)

			point, time, _ := shot.Landing(2 * up)
			near(t, "range", point.X, 40.774720*ahead, sixDigits)
			near(t, "flight time", time, 20*math.Sqrt2/9.81, exact)

			apex, apexTime := shot.Apex()
			nearVec(t, "apex", apex, vec(point.X/2, (2+100/9.81)*up), exact)
			near(t, "time of the apex", apexTime, time/2, exact)

			_, _, ok := shot.Landing(13 * up)
			same(t, "lands above its apex", ok, false)
			_, _, ok = shot.AtX(-ahead)
			same(t, "passes behind its start", ok, false)
		}
	}
}

func TestArcQueriesFindPointsOfTheFlight(t *testing.T) {
	d := newDice()
	for range 500 {
		flight, time := d.trajectory(), d.between(0, 3)
		apex, apexTime := flight.Apex()
		if _, velocity := flight.At(apexTime); flight.Velocity.Y*flight.Acceleration.Y < 0 {
			near(t, "climb at the apex", velocity.Y, 0, exact)
		} else {
			same(t, "apex of a falling body", apex, flight.Position)
		}

		falling, _ := flight.At(apexTime + time)
		point, got, _ := flight.Landing(falling.Y)
		nearVec(t, "landing", point, falling, 1e-6+exact*falling.Length())
		near(t, "flight time", got, apexTime+time, 1e-6)

		passed, _ := flight.At(time)
		point, got, ok := flight.AtX(passed.X)
		same(t, "x is reached no later than it is passed", ok && got <= time+exact, true)
		passed, _ = flight.At(got)
		nearVec(t, "point at x", point, passed, exact)
	}
}

func TestDragStopsAShotShort(t *testing.T) {
	shot := geom.Trajectory{Velocity: vec(100, 0), Acceleration: vec(0, 10), Drag: 2}
	for x, want := range map[float64]bool{0: true, 49.9: true, 50.1: false, math.NaN(): false} {
		_, _, ok := shot.AtX(x)
		same(t, "reached", ok, want)
	}
}

func TestLaunchAnglesOnLevelGround(t *testing.T) {
	for _, up := range []float64{1, -1} {
		launch := func(x float64) (low, high geom.Angle, ok bool) {
			return geom.LaunchAngles(geom.Vec2{}, vec(x, 0), 20, vec(0, -9.81*up), 0)
		}
		low, high, _ := launch(30)
		nearVec(t, "degrees to 30", vec(low.Degrees(), high.Degrees()), vec(23.685314, 66.314686).Scale(up), sixDigits)
		low, high, _ = launch(-30)
		nearVec(t, "degrees to -30", vec(low.Degrees(), high.Degrees()), vec(156.314686, 113.685314).Scale(up), sixDigits)
		low, high, _ = launch(400 / 9.81)
		nearVec(t, "degrees to the greatest range", vec(low.Degrees(), high.Degrees()), vec(45, 45).Scale(up), 1e-5)
		for _, x := range []float64{41, math.NaN(), math.Inf(1)} {
			_, _, ok := launch(x)
			same(t, "in reach", ok, false)
		}
	}
}

func TestLaunchAnglesWithoutGravityAimStraight(t *testing.T) {
	for _, drag := range []float64{0, 1} {
		low, high, _ := geom.LaunchAngles(vec(5, 5), vec(5, -5), 20, geom.Vec2{}, drag)
		same(t, "headings", [2]geom.Angle{low, high}, [2]geom.Angle{geom.Up, geom.Up})
	}
	_, _, ok := geom.LaunchAngles(vec(5, 5), vec(5, -5), 20, geom.Vec2{}, 3)
	same(t, "in reach against heavy drag", ok, false)
}

func TestBothLaunchAnglesHitAndOneIsTheShotThatWasFired(t *testing.T) {
	d := newDice()
	for range 500 {
		shot := d.trajectory()
		shot.Acceleration.X = 0 // So that a shot passes each x once.
		fired, speed := shot.Velocity.Angle(), shot.Velocity.Length()
		target, _ := shot.At(d.between(0.1, 3))
		low, high, ok := geom.LaunchAngles(shot.Position, target, speed, shot.Acceleration, shot.Drag)
		same(t, "in reach", ok, true)
		near(t, "turn to the shot fired", min(math.Abs(float64(low.TurnTo(fired))), math.Abs(float64(high.TurnTo(fired)))), 0, 1e-6)

		// The high arc ends falling almost straight, so it is measured at the target's level.
		shot.Velocity = geom.Polar(speed, low)
		point, lowTime, _ := shot.AtX(target.X)
		nearVec(t, "end of the low arc", point, target, 1e-6)
		shot.Velocity = geom.Polar(speed, high)
		point, highTime, _ := shot.Landing(target.Y)
		nearVec(t, "end of the high arc", point, target, 1e-6)
		same(t, "the low arc arrives first", lowTime <= highTime, true)
	}
}
