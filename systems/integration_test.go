package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

func TestSteadyMotionIsTheSameAtAnyStepRate(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, rate := range stepRates {
			e := a.place(xy(0, 0), flying(xy(300, 0)))
			a.steps(2*rate, 1/float64(rate))
			wantNearVec(t, "the position", *a.position(e), xy(600, 0))
		}
		e := a.place(xy(0, 0), flying(xy(300, 0)))
		for _, dt := range []float64{0.013, 0.7, 0, 0.287, 1} {
			a.steps(1, dt)
		}
		wantNearVec(t, "the position after uneven steps", *a.position(e), xy(600, 0))
	})
}

func TestConstantAccelerationIsExactAtAnyStepRate(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, rate := range []int{2, 30, 60, 144} {
			for _, s := range symmetries {
				e := a.place(xy(0, 0), flying(s.vec(120, -300)), pulledBy(s.vec(0, 600)))
				a.steps(rate/2, 1/float64(rate))
				wantNearVec(t, "the position at 0.5 s", *a.position(e), s.vec(60, -75))
				a.steps(rate/2, 1/float64(rate))
				wantNearVec(t, "the position at 1 s", *a.position(e), s.vec(120, 0))
				wantNearVec(t, "the velocity at 1 s", *a.velocity(e), s.vec(120, 300))
			}
		}
	})
}

func TestDragIsExactAtAnyStepRate(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, rate := range []int{1, 30, 60, 120} {
			coasting := a.place(xy(0, 0), flying(xy(200, 0)), dragged(geom.DragKeeping(0.25)))
			falling := a.place(xy(0, 0), flying(xy(0, 0)), dragged(2), pulledBy(xy(0, 100)))
			a.second(rate)
			wantNearVec(t, "the velocity", *a.velocity(coasting), xy(50, 0))
			wantDigits(t, "the distance", a.position(coasting).X, 108.202128)
			wantNear(t, "the falling speed", a.velocity(falling).Y, 50*(1-math.Exp(-2)))
			wantNear(t, "the fall", a.position(falling).Y, 50-25*(1-math.Exp(-2)))
		}
	})
}

func TestThrustAddsToAccelerationAlongTheHeading(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, forward := range []float64{100, 0, -100} {
			e := a.place(xy(0, 0), flying(xy(0, 0)), pulledBy(xy(10, 0)), headed(geom.Down), ecs.With(c.Thrust, c.ThrustData{Forward: forward}))
			a.second(60)
			wantNearVec(t, "the position", *a.position(e), xy(5, forward/2))
			wantNearVec(t, "the acceleration", ecs.Get(a.World, e, c.Acceleration).Vec2, xy(10, 0))
		}
	})
}

func TestASpeedLimitCapsSpeedAndDistanceInEveryDirection(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		limit := ecs.With(c.SpeedLimit, c.SpeedLimitData{Max: 50})
		for _, s := range symmetries {
			thrown := a.place(xy(0, 0), flying(s.vec(300, 400)), limit)
			pushed := a.place(xy(0, 0), flying(xy(0, 0)), pulledBy(s.vec(60, 80)), limit)
			free := a.place(xy(0, 0), flying(s.vec(300, 400)), ecs.Has(c.SpeedLimit))
			a.second(60)
			wantNearVec(t, "the thrown position", *a.position(thrown), s.vec(30, 40))
			wantNearVec(t, "the pushed velocity", *a.velocity(pushed), s.vec(30, 40))
			wantNearVec(t, "the pushed position", *a.position(pushed), s.vec(22.5, 30))
			wantNearVec(t, "the position with no limit", *a.position(free), s.vec(300, 400))
		}
	})
}

func TestMoveToStopsExactlyOnItsGoalAndArrivesOnce(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, s := range symmetries {
			e := a.place(xy(0, 0), ecs.Has(c.Velocity), pulledBy(xy(0, 500)), boundFor(s.vec(25, 0), 420))
			for step, x := range []float64{7, 14, 21, 25, 25, 25} {
				a.step()
				wantNearVec(t, "the position", *a.position(e), s.vec(x, 0))
				if arrivals := slices.Collect(a.Arrivals()); slices.Contains(arrivals, e) != (step == 3) || len(arrivals) > 1 {
					t.Errorf("step %d has arrivals %v", step, arrivals)
				}
			}
			if *a.position(e) != s.vec(25, 0) || *a.velocity(e) != xy(0, 0) || !ecs.Get(a.World, e, c.MoveTo).Arrived {
				t.Errorf("it is at %v with velocity %v, want it arrived and at rest", *a.position(e), *a.velocity(e))
			}
		}
	})
}

func TestEachNewGoalGetsItsOwnArrival(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		e := a.place(xy(0, 0), ecs.Has(c.Velocity), boundFor(xy(0, 0), 6))
		for i, steps := range []int{1, 30, 1} { // The goals are a whole number of steps apart.
			ecs.Get(a.World, e, c.MoveTo).Goal.X += 0.1 * float64(steps)
			a.steps(steps, tick)
			if !slices.Equal(slices.Collect(a.Arrivals()), []donburi.Entity{e}) {
				t.Errorf("goal %d: no arrival after %d steps", i, steps)
			}
		}
	})
}

func TestAMoverThatIsHeldBackDoesNotArrive(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		e := a.place(xy(9, 5), ecs.Has(c.Velocity), boundFor(xy(11, 5), 600), confined(c.EdgeClamp, corners(0, 0, 10, 10)))
		a.step()
		if arrivals := slices.Collect(a.Arrivals()); len(arrivals) > 0 || *a.position(e) != xy(10, 5) {
			t.Errorf("it is at %v with arrivals %v", *a.position(e), arrivals)
		}
	})
}

func TestBadMotionNamesTheEntityAndAllOthersMove(t *testing.T) {
	for name, bad := range map[string]ecs.Value{
		"NaN position":          c.At(xy(nan, 0)),
		"infinite position":     c.At(xy(0, -infinity)),
		"NaN velocity":          flying(xy(0, nan)),
		"infinite acceleration": pulledBy(xy(infinity, 0)),
		"negative drag":         dragged(-1),
		"NaN drag":              dragged(nan),
		"NaN thrust":            ecs.With(c.Thrust, c.ThrustData{Forward: nan}),
		"negative limit":        ecs.With(c.SpeedLimit, c.SpeedLimitData{Max: -1}),
		"NaN goal":              boundFor(xy(nan, 0), 1),
		"negative errand":       boundFor(xy(9, 0), -1),
	} {
		t.Run(name, func(t *testing.T) {
			eachStorage(t, func(t *testing.T, a arena) {
				// The culprit takes every place in and after a vector's worth of rows.
				for culprit := range 11 {
					prefab := a.prefab(c.At(xy(1, 2)), flying(xy(60, 0)), pulledBy(xy(0, 0)))
					entities := a.AppendSpawn(nil, prefab, culprit)
					entities = append(entities, a.Spawn(prefab, bad))
					entities = a.AppendSpawn(entities, prefab, 10-culprit)
					a.stepBlaming(entities[culprit])
					for i, e := range entities {
						if moved := a.position(e).Within(1e-9, xy(2, 2)); moved == (i == culprit) {
							t.Errorf("entity %d is at %v, and %d is the bad one", i, *a.position(e), culprit)
						}
						a.Despawn(e)
					}
				}
			})
		})
	}
}

func TestOneErrorNamesTheLowestOfManyBadEntities(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		entities := a.AppendSpawn(nil, a.prefab(ecs.Has(c.Transform), flying(xy(nan, 0))), 20_000)
		a.Despawn(entities[0])
		a.wantCulprits(entities[1:])
	})
}
