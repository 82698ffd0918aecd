package systems_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/systems"
)

// shotSteps takes n steps and returns the step of each shot.
func (a arena) shotSteps(n int) (steps []int) {
	a.t.Helper()
	for step := range n {
		a.step()
		for range a.Shots() {
			steps = append(steps, step)
		}
	}
	return steps
}

// shotsOver takes n steps and returns their shots.
func (a arena) shotsOver(n int, dt float64) (shots []systems.Shot) {
	a.t.Helper()
	for range n {
		a.steps(1, dt)
		shots = slices.AppendSeq(shots, a.Shots())
	}
	return shots
}

func (a arena) gunner(interval float64, more ...ecs.Value) donburi.Entity {
	weapon := armedWith(c.WeaponData{Prefab: a.prefab(lasting(2)), Interval: interval, Speed: 100})
	return a.place(xy(0, 0), append([]ecs.Value{weapon, triggerHeld}, more...)...)
}

func TestTheRateOfFireIsNotRoundedToSteps(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		a.gunner(0.07)
		if steps := a.shotSteps(600); len(steps) != 143 || !slices.Equal(steps[:7], []int{0, 4, 8, 12, 16, 21, 25}) {
			t.Errorf("%d shots, on steps %v", len(steps), steps)
		}
	})
}

func TestAnIntervalOfWholeStepsNeverDrifts(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		a.gunner(0.1)
		steps := a.shotSteps(12_000)
		for i := range 2000 {
			if len(steps) != 2000 || steps[i] != 6*i {
				t.Fatalf("shot %d of %d is on step %d", i, len(steps), steps[i])
			}
		}
	})
}

func TestShotsWithinAStepAreInTheSamePlacesAtAnyStepRate(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, rate := range stepRates {
			e := a.gunner(0.005)
			shots := a.shotsOver(rate, 1/float64(rate))
			if len(shots) != 200 {
				t.Fatalf("%d shots at %d steps a second, want 200", len(shots), rate)
			}
			for i, shot := range shots {
				age := 1 - 0.005*float64(i)
				wantNearVec(t, "the position", *a.position(shot.Projectile), xy(100*age, 0))
				wantNear(t, "the lifetime", ecs.Get(a.World, shot.Projectile, c.Lifetime).Remaining, 2-age)
			}
			a.Despawn(e)
		}
	})
}

func TestShotsLeaveAFallingShooterFromWhereItWasAtThatMoment(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		weapon := c.WeaponData{Prefab: a.prefab(), Interval: 0.013, Speed: 100, Muzzle: xy(5, 0), InheritVelocity: true}
		for _, rate := range stepRates {
			e := a.place(xy(0, 0), flying(xy(30, 0)), pulledBy(xy(0, 200)), armedWith(weapon), triggerHeld)
			for i, shot := range a.shotsOver(rate, 1/float64(rate)) {
				time := 0.013 * float64(i)
				wantNearVec(t, "the muzzle", shot.Position, xy(5+30*time, 100*time*time))
				wantNearVec(t, "the velocity", *a.velocity(shot.Projectile), xy(130, 200*time))
				a.wantHeading(shot.Projectile, xy(130, 200*time).Angle())
			}
			a.Despawn(e)
		}
	})
}

func TestAnIdleWeaponSavesUpNoBurst(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		e := a.gunner(0.1)
		a.step()
		a.trigger(e).Held = false
		idle := a.shotSteps(300)
		a.trigger(e).Held = true
		if steps := a.shotSteps(7); len(idle) > 0 || !slices.Equal(steps, []int{0, 6}) {
			t.Errorf("shots on steps %v while idle, then on %v; want none, then 0 and 6", idle, steps)
		}
	})
}

func TestOnceFiresOneShotAsSoonAsTheWeaponIsReady(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		e := a.gunner(0.1, triggerOnce)
		a.steps(1, 0) // No time passes, so the shot waits.
		first := a.shotSteps(2)
		a.trigger(e).Once = true
		if second := a.shotSteps(30); !slices.Equal(first, []int{0}) || !slices.Equal(second, []int{4}) || a.trigger(e).Shots != 2 {
			t.Errorf("shots on steps %v, then %v; want 0, then 4", first, second)
		}
	})
}

var payload = donburi.NewComponentType[int]().SetName("Payload")

func TestAProjectileIsItsPrefabWithAnOwnerAndALifetime(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		prefab := a.prefab(ecs.With(payload, 7), ecs.With(c.Projectile, c.ProjectileData{Pierce: 3}))
		e := a.place(xy(1, 1), headed(geom.Down), flying(xy(60, 0)), armedWith(c.WeaponData{Prefab: prefab, Speed: 60, Muzzle: xy(4, 1)}), triggerOnce)
		var announced []geom.Vec2
		a.Donburi().OnCreate(func(_ donburi.World, born donburi.Entity) { announced = append(announced, *a.position(born)) })
		shot := a.shotsOver(1, tick)[0]
		wantNearVec(t, "the muzzle", shot.Position, xy(0, 5))
		wantNearVec(t, "the position that OnCreate saw", announced[0], xy(0, 6))
		wantNear(t, "the lifetime", ecs.Get(a.World, shot.Projectile, c.Lifetime).Remaining, c.DefaultLifetime-tick)
		a.wantHeading(shot.Projectile, geom.Down)
		got := *ecs.Get(a.World, shot.Projectile, c.Projectile)
		if got != (c.ProjectileData{Owner: e, Pierce: 3}) || *ecs.Get(a.World, shot.Projectile, payload) != 7 || shot.Shooter != e || shot.Heading != geom.Down {
			t.Errorf("got %+v from %+v", got, shot)
		}
	})
}

func TestShotsComeByShooterThenByTime(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		first, second, third := a.gunner(0.01, headed(0)), a.gunner(0.01), a.gunner(0.01, headed(0))
		a.Despawn(a.gunner(0.01))
		var shooters []donburi.Entity
		for _, shot := range a.shotsOver(1, tick) {
			shooters = append(shooters, shot.Shooter)
		}
		if want := []donburi.Entity{first, first, second, second, third, third}; !slices.Equal(shooters, want) {
			t.Errorf("the shooters are %v, want %v", shooters, want)
		}
	})
}

func TestFansAndRingsAreEvenlySpaced(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, pattern := range []struct {
			fan     float64
			degrees []float64
		}{{40, []float64{0}}, {40, []float64{-20, 20}}, {90, []float64{-45, -22.5, 0, 22.5, 45}}, {0, []float64{0, 0}}, {360, []float64{0, 90, 180, 270}}} {
			weapon := c.WeaponData{Prefab: a.prefab(), Speed: 50, Fan: geom.Deg(pattern.fan), Count: uint16(len(pattern.degrees))}
			a.place(xy(0, 0), headed(3), armedWith(weapon), triggerOnce)
			shots := a.shotsOver(1, tick)
			if len(shots) != len(pattern.degrees) {
				t.Fatalf("%d projectiles, want %d", len(shots), len(pattern.degrees))
			}
			for i, shot := range shots {
				want := 3 + geom.Deg(pattern.degrees[i])
				a.wantHeading(shot.Projectile, want)
				wantNearVec(t, "the velocity", *a.velocity(shot.Projectile), geom.Polar(50, want))
			}
		}
	})
}

func TestSpreadFillsItsConeAndFollowsFromTheSeed(t *testing.T) {
	headings := func(seed uint32, rate int, storage ecs.Value) (angles []geom.Angle) {
		a := arena{newRig(t), storage}
		a.place(xy(0, 0), armedWith(c.WeaponData{Prefab: a.prefab(), Interval: 0.001, Count: 2, Spread: 0.4, Seed: seed}), triggerHeld)
		for _, shot := range a.shotsOver(rate, 1/float64(rate)) {
			angles = append(angles, shot.Heading)
		}
		return angles
	}
	angles := headings(1, 60, ecs.Has(plain))
	if !slices.Equal(angles, headings(1, 144, ecs.Has(ecs.Packed))) || slices.Equal(angles, headings(2, 60, ecs.Has(plain))) {
		t.Error("the draws must change with the seed, and not with the step rate or storage")
	}
	var quarters [4]int
	for _, angle := range angles {
		if math.Abs(float64(angle)) >= 0.2 {
			t.Fatalf("a shot strays by %v", angle)
		}
		quarters[int((angle+0.2)*10)]++
	}
	if slices.Min(quarters[:]) < 430 || slices.Max(quarters[:]) > 570 {
		t.Errorf("the quarters of the cone have %v shots, want about 500 each", quarters)
	}
}

func TestAShellFollowsItsTrajectoryAndPointsAlongIt(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		gravity := xy(0, 300)
		for _, drag := range []float64{0, 0.4} {
			for _, rate := range stepRates {
				low, high, _ := geom.LaunchAngles(xy(0, 0), xy(200, -20), 400, gravity, drag)
				weapon := c.WeaponData{Prefab: a.prefab(pulledBy(gravity), dragged(drag), facing(c.FaceVelocity())), Speed: 400}
				for _, heading := range []geom.Angle{low, high} {
					const delay = 0.003
					a.place(xy(0, 0), headed(heading), armedWith(weapon), ecs.With(c.Trigger, c.TriggerData{Once: true, Cooldown: delay}))
					path := geom.Trajectory{Velocity: geom.Polar(400, heading), Acceleration: gravity, Drag: drag}
					_, flight, _ := path.AtX(200)
					dt := (flight + delay) / float64(rate)
					shell := a.shotsOver(1, dt)[0].Projectile
					for step := 1; step < rate; step++ {
						position, velocity := path.At(float64(step)*dt - delay)
						wantNearVec(t, "the shell", *a.position(shell), position)
						a.wantHeading(shell, velocity.Angle())
						a.steps(1, dt)
					}
					wantNearVec(t, "the end of the flight", *a.position(shell), xy(200, -20))
				}
			}
		}
	})
}

func TestTooManyShotsAreAnErrorAndTheRestOfTheStepHappens(t *testing.T) {
	wantLimit := func(a arena, limit int) {
		a.t.Helper()
		mover, entities := a.place(xy(0, 0), movingBy(xy(1, 0))), a.Donburi().Len()
		var exceeded *ecs.LimitError
		if err := a.Step(tick); !errors.As(err, &exceeded) || *exceeded != (ecs.LimitError{What: "shots", Limit: limit}) {
			a.t.Fatalf("got %v, want the limit of %d shots", err, limit)
		}
		if len(slices.Collect(a.Shots())) > 0 || a.Donburi().Len() != entities {
			a.t.Error("some shots were fired")
		}
		wantNearVec(a.t, "a mover", *a.position(mover), xy(1, 0))
	}
	eachStorage(t, func(_ *testing.T, a arena) {
		for _, interval := range []float64{1e-9, math.SmallestNonzeroFloat64} {
			e := a.gunner(interval)
			wantLimit(a, systems.DefaultMaxShots)
			a.Despawn(e)
			a.step()
		}
	})
	eachStorage(t, func(t *testing.T, a arena) {
		a.gunner(0.01)
		a.gunner(0.01)
		last := a.gunner(1)
		wantLimit(a, 4)
		a.Despawn(last)
		if shots := a.shotsOver(1, tick); len(shots) != 4 {
			t.Errorf("%d shots at the limit, want 4", len(shots))
		}
	}, volley.MaxShots(4))
}

func TestABadWeaponNamesItsShooterAndAllOthersFire(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		good, prefab := a.gunner(tick), a.prefab()
		for i, bad := range [][]ecs.Value{
			{armedWith(c.WeaponData{Prefab: 999, Interval: 1})},
			{armedWith(c.WeaponData{Prefab: prefab})},
			{armedWith(c.WeaponData{Prefab: prefab, Interval: -1}), triggerOnce},
			{armedWith(c.WeaponData{Prefab: prefab, Interval: nan})},
			{armedWith(c.WeaponData{Prefab: prefab, Interval: 1, Speed: infinity})},
			{armedWith(c.WeaponData{Prefab: prefab, Interval: 1, Muzzle: xy(0, nan)})},
			{armedWith(c.WeaponData{Prefab: prefab, Interval: 1, InheritVelocity: true}), flying(xy(nan, 0))},
			{c.At(xy(nan, 0))},
			{headed(geom.Angle(infinity))},
			{ecs.With(c.Trigger, c.TriggerData{Held: true, Cooldown: nan})},
		} {
			e := a.gunner(1, bad...)
			a.stepBlaming(e)
			if shots := slices.Collect(a.Shots()); len(shots) != 1 || shots[0].Shooter != good {
				t.Fatalf("case %d has shots %v, want one from the good weapon", i, shots)
			}
			a.Despawn(e)
		}
		a.place(xy(0, 0), ecs.Has(c.Weapon), triggerHeld) // The zero weapon fires nothing, and is no error.
		a.step()
	})
}
