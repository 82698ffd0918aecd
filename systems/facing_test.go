package systems_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

func TestFacingMovingToAndFiringAtOnesOwnPositionKeepsTheHeading(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		here := xy(12, 34)
		for _, what := range []c.FacingData{c.FacePoint(here), c.FaceEntity(a.place(here)).Leading(), c.FaceVelocity(), c.FaceTarget(), {}} {
			e := a.place(here, headed(1.25), facing(what), ecs.Has(c.Velocity), boundFor(here, 100),
				armedWith(c.WeaponData{Prefab: a.prefab(), Speed: 10}), triggerOnce)
			a.step()
			shot := slices.Collect(a.Shots())[0]
			a.wantHeading(e, 1.25)
			wantNearVec(t, "the position", *a.position(e), here)
			wantNearVec(t, "the shot's velocity", *a.velocity(shot.Projectile), xy(10*math.Cos(1.25), 10*math.Sin(1.25)))
		}
	})
}

func TestALimitedTurnGoesTheShortWayAndStopsOnItsGoal(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, side := range []float64{1, -1} {
			e := a.place(xy(0, 0), headed(geom.Angle(3*side)), turningAt(3), facing(c.FacePoint(geom.Polar(100, geom.Angle(-3*side)))))
			for _, want := range []float64{3.05, 3.1, -3.133185, -3.083185, -3.033185, -3, -3} {
				a.step()
				wantDigits(t, "the heading", float64(*a.heading(e)), want*side)
			}
		}
	})
}

func TestATurnRateOfZeroCannotTurn(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		e := a.place(xy(0, 0), headed(1), turningAt(0), facing(c.FacePoint(xy(-5, 0))))
		a.step()
		a.wantHeading(e, 1)
	})
}

func TestTheHeirOfAFacedEntitysIDIsNotTracked(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, remove := range []func(donburi.Entity){a.Donburi().Remove, func(e donburi.Entity) { a.Despawn(e); a.step() }} {
			target := a.place(xy(0, 50))
			e := a.place(xy(0, 0), headed(0), facing(c.FaceEntity(target)))
			a.step()
			remove(target)
			if heir := a.place(xy(-50, 0)); heir.Id() != target.Id() {
				t.Fatal("the id was not reused")
			}
			a.step()
			a.wantHeading(e, geom.Down)
		}
	})
}

func TestShotsGoAlongTheHeadingThatFacingGaveInTheSameStep(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		e := a.place(xy(10, 10), headed(0), facing(c.FacePoint(xy(-20, 50))), armedWith(c.WeaponData{Prefab: a.prefab(), Speed: 1}), triggerOnce)
		a.step()
		wantDigits(t, "the heading", float64(*a.heading(e)), 2.214297)
		wantDigits(t, "the turn of art that points up", float64(geom.Up.TurnTo(*a.heading(e))), -2.498092)
		wantNearVec(t, "the shot's velocity", *a.velocity(slices.Collect(a.Shots())[0].Projectile), xy(-0.6, 0.8))
	})
}

func TestACrowdOfMixedFacingsEachTurnsItsOwnWay(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		random := rand.New(rand.NewPCG(1, 1))
		somewhere := func() geom.Vec2 { return xy(random.Float64()*200-100, random.Float64()*200-100) }
		marks := []donburi.Entity{a.place(xy(30, 0), movingBy(xy(10, 0))), a.place(xy(0, -70), onLayers(foes, 0))}
		ends := []geom.Vec2{xy(40, 0), xy(0, -70)}
		want := map[donburi.Entity]geom.Angle{}
		for range 3000 {
			from, velocity, point, mark := somewhere(), somewhere(), somewhere(), random.IntN(2)
			to := from.Add(velocity.Scale(tick))
			choices := []struct {
				what c.FacingData
				way  geom.Vec2
			}{
				{c.FacePoint(point), point.Sub(to)}, {c.FaceEntity(marks[mark]), ends[mark].Sub(to)}, {c.FaceTarget(), ends[1].Sub(to)},
				{c.FaceVelocity(), velocity}, {c.FacingData{}, xy(1, 0)}, {c.FaceEntity(donburi.Null), xy(1, 0)},
			}
			choice := choices[random.IntN(len(choices))]
			e := a.place(from, flying(velocity), headed(0), seeking(foes, 0), facing(choice.what))
			want[e] = geom.Angle(math.Atan2(choice.way.Y, choice.way.X))
		}
		a.step()
		for e, heading := range want {
			a.wantHeading(e, heading)
		}
	})
}

func TestBadFacingNamesTheEntityAndAllOthersTurn(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		prefab := a.prefab(c.At(xy(0, 0)), headed(0), turningAt(6), facing(c.FacePoint(xy(0, 1))))
		for _, bad := range []ecs.Value{c.At(xy(nan, 0)), facing(c.FacePoint(xy(0, infinity))), turningAt(-1), turningAt(geom.Angle(nan))} {
			others := a.AppendSpawn(nil, prefab, 5)
			culprit := a.Spawn(prefab, bad)
			others = a.AppendSpawn(others, prefab, 5)
			a.stepBlaming(culprit)
			a.wantHeading(culprit, 0)
			for _, e := range others {
				a.wantHeading(e, 0.1)
			}
			a.Despawn(culprit)
		}
	})
}
