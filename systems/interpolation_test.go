package systems_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

func (a arena) wantPose(e donburi.Entity, alpha float64, position geom.Vec2, heading geom.Angle) {
	a.t.Helper()
	gotPosition, gotHeading := a.Pose(e, alpha)
	wantNearVec(a.t, "the drawn position", gotPosition, position)
	wantNear(a.t, "the error of the drawn heading", float64(gotHeading.TurnTo(heading)), 0)
}

func TestAPoseLiesWithinTheLastStepAndTurnsTheShortWay(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		mover, spinner := a.place(xy(0, 0), movingBy(xy(8, -4)), headed(3), spinning(24)), a.place(xy(1, 1), headed(3), spinning(24))
		a.steps(1, 0)
		a.step()
		for alpha, share := range map[float64]float64{-1: 0, 0: 0, 0.25: 0.25, 0.75: 0.75, 1: 1, 2: 1, nan: 1} {
			a.wantPose(mover, alpha, xy(8, -4).Scale(share), geom.Angle(3+0.4*share))
			a.wantPose(spinner, alpha, xy(1, 1), geom.Angle(3+0.4*share))
		}
		a.wantPose(donburi.Null, 0.5, xy(0, 0), 0)
	}, volley.Interpolate())
}

func TestTeleportsAndSpawnsAreNotSmearedAndHitNothing(t *testing.T) {
	for _, stage := range []ecs.Stage{volley.Input, volley.Move, volley.React, "between steps"} {
		t.Run(string(stage), func(t *testing.T) {
			eachStorage(t, func(t *testing.T, a arena) {
				wall, doomed := a.place(xy(300, 50), rounded(20)), a.place(xy(0, 0), movingBy(xy(9, 9)), headed(2))
				e := a.place(xy(700, 50), ecs.Has(c.Velocity), rounded(1), ecs.Has(c.Swept))
				a.step()
				var spawned donburi.Entity
				jump := func(float64) error {
					*a.position(e) = xy(20, 50)
					a.Donburi().Remove(doomed) // The spawn takes its id.
					spawned = a.place(xy(400, 200), ecs.Has(c.Velocity), headed(1))
					return nil
				}
				if stage == "between steps" {
					_ = jump(0)
				} else if a.AddSystem(stage, "jump", ecs.SystemFunc(jump)); a.hitsOn(wall, 1, tick) > 0 {
					t.Error("the teleport hit a wall")
				}
				a.wantPose(e, 0.25, xy(20, 50), 0)
				a.wantPose(spawned, 0.25, xy(400, 200), 1)
			}, volley.Interpolate())
		})
	}
}

func TestAWrapIsNotSmearedAcrossTheWorld(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		e := a.place(xy(88, 10), movingBy(xy(8, 0)), confined(c.EdgeWrap, corners(0, 0, 100, 50)))
		child := a.place(xy(0, 0), mountedOn(e, xy(0, 3), 0))
		a.steps(2, tick)
		a.wantPose(e, 0.5, xy(2, 10), 0)
		a.wantPose(child, 0.5, xy(2, 13), 0)
	}, volley.Interpolate())
}

func TestAChildIsDrawnWithItsParentFromItsFirstStepAndThroughTeleports(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		hull := a.place(xy(100, 0), movingBy(xy(8, 0)), headed(math.Pi/2))
		turret := a.place(xy(0, 0), headed(0), mountedOn(hull, xy(3, 0), 0))
		a.step()
		a.wantPose(turret, 0.25, xy(102, 3), math.Pi/2)
		*a.position(hull) = xy(500, 0)
		a.step()
		a.wantPose(turret, 0.25, xy(502, 3), math.Pi/2)
	}, volley.Interpolate())
}

func TestAShotIsDrawnAtItsMuzzleUntilItLeaves(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		a.place(xy(50, 0), headed(geom.Down), armedWith(c.WeaponData{Prefab: a.prefab(), Speed: 480}),
			ecs.With(c.Trigger, c.TriggerData{Once: true, Cooldown: tick / 2}))
		shot := a.shotsOver(1, tick)[0].Projectile
		a.wantPose(shot, 0.25, xy(50, 0), geom.Down)
		a.wantPose(shot, 0.75, xy(50, 2), geom.Down)
		a.step()
		a.wantPose(shot, 0.25, xy(50, 6), geom.Down)
	}, volley.Interpolate())
}
