package systems_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

func driving(speed float64) ecs.Value { return ecs.With(c.Drive, c.DriveData{Speed: speed}) }

func chasing(quarry donburi.Entity, speed, distance float64) ecs.Value {
	return ecs.With(c.Chase, c.ChaseData{Entity: quarry, Speed: speed, Distance: distance})
}

func TestSpinIsTheSameAtAnyStepRateAndWraps(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		for _, rate := range stepRates {
			right, left := a.place(xy(0, 0), headed(1), spinning(10)), a.place(xy(0, 0), headed(1), spinning(-10))
			a.second(rate)
			a.wantHeading(right, 11)
			a.wantHeading(left, -9)
		}
	})
}

func TestDriveLeavesNoSidewaysSlip(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, speed := range []float64{150, 0, -150} {
			e := a.place(xy(0, 0), flying(xy(500, -500)), headed(1.3), driving(speed))
			a.second(60)
			wantDigits(t, "x", a.position(e).X, 40.124824*speed/150)
			wantDigits(t, "y", a.position(e).Y, 144.533728*speed/150)
		}
	})
}

func TestATurningCarConvergesOnItsCircle(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, rate := range []int{30, 300, 3000} {
			e := a.place(xy(0, 0), ecs.Has(c.Velocity), headed(0), driving(100*math.Pi), spinning(math.Pi))
			a.second(rate)
			if miss := a.position(e).Distance(xy(0, 200)); miss > 320/float64(rate) {
				t.Errorf("at %d steps a second, it ends %v from the far side of the circle", rate, miss)
			}
		}
	})
}

func TestAChaserClosesInAndStopsAtItsDistance(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, rate := range stepRates {
			for _, s := range symmetries {
				quarry := a.place(s.vec(90, 120))
				e := a.place(xy(0, 0), ecs.Has(c.Velocity), chasing(quarry, 100, 10))
				a.second(rate)
				wantNearVec(t, "the position on the way", *a.position(e), s.vec(60, 80))
				a.second(rate)
				wantNearVec(t, "the last position", *a.position(e), s.vec(84, 112))
				wantNearVec(t, "the last velocity", *a.velocity(e), xy(0, 0))
			}
		}
	})
}

func TestAChaserStopsWhenItsQuarryIsGoneAndIgnoresTheHeirOfItsID(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		quarry := a.place(xy(100, 0))
		e := a.place(xy(0, 0), ecs.Has(c.Velocity), chasing(quarry, 60, 0))
		a.steps(1, 0)
		a.step()
		a.Donburi().Remove(quarry)
		a.place(xy(0, 100))
		a.step()
		wantNearVec(t, "the position", *a.position(e), xy(1, 0))
	})
}

func TestAChaserWithNoEntityFollowsItsTarget(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		a.place(xy(0, -100), onLayers(foes, 0))
		e := a.place(xy(0, 0), ecs.Has(c.Velocity), chasing(donburi.Null, 60, 0), seeking(foes, 0))
		idle := a.place(xy(0, 0), flying(xy(60, 0)), ecs.Has(c.Chase), seeking(foes, 0))
		a.step()
		wantNearVec(t, "the chaser", *a.position(e), xy(0, -1))
		wantNearVec(t, "the one whose Chase is off", *a.position(idle), xy(1, 0))
	})
}

func TestBadSteeringNamesTheEntityAndSpreadsNoNaN(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		quarry := a.place(xy(9, 9))
		for _, bad := range []ecs.Value{
			spinning(geom.Angle(nan)), spinning(geom.Angle(infinity)), driving(infinity),
			chasing(quarry, -1, 0), chasing(quarry, nan, 0), chasing(quarry, 1, nan),
		} {
			e := a.place(xy(0, 0), flying(xy(60, 0)), headed(1), bad)
			a.stepBlaming(e)
			a.wantHeading(e, 1)
			wantNearVec(t, "the velocity", *a.velocity(e), xy(60, 0))
			a.Despawn(e)
		}
	})
}
