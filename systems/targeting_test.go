package systems_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

const (
	friends spatial.Layer = 1 << iota
	foes
)

func seeking(layers spatial.Layer, reach float64) ecs.Value {
	return ecs.With(c.Target, c.TargetData{Layers: layers, Range: reach})
}

func autoFiring(reach float64, tolerance geom.Angle) ecs.Value {
	return ecs.With(c.AutoFire, c.AutoFireData{Range: reach, Tolerance: tolerance})
}

func (a arena) wantTarget(e, want donburi.Entity) {
	a.t.Helper()
	if got := ecs.Get(a.World, e, c.Target).Entity; got != want {
		a.t.Errorf("%v has target %v, want %v", e, got, want)
	}
}

// hitsOn takes n steps and counts the hits on a target.
func (a arena) hitsOn(target donburi.Entity, n int, dt float64) (hits int) {
	a.t.Helper()
	for range n {
		a.steps(1, dt)
		for hit := range a.Hits() {
			if hit.Target == target {
				hits++
			}
		}
	}
	return hits
}

func TestTargetsEqualABruteForceSearch(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		random := rand.New(rand.NewPCG(2, 2))
		layers := []spatial.Layer{0, friends, foes, friends | foes, spatial.Unlayered}
		var entities []donburi.Entity
		for range 400 { // On a lattice, so that there are ties and targets at exactly the range.
			entities = append(entities, a.place(xy(float64(random.IntN(40)), float64(random.IntN(40))),
				onLayers(layers[random.IntN(4)], 0), seeking(layers[random.IntN(5)], float64(random.IntN(4)))))
		}
		a.step()
		for _, e := range entities {
			rule, best, least := ecs.Get(a.World, e, c.Target), donburi.Null, infinity
			for _, other := range entities {
				distance := a.position(e).Distance(*a.position(other))
				is := spatial.Layers(*ecs.Get(a.World, other, c.Layers)).Resolved().Is
				if other != e && is&rule.Layers != 0 && distance < least && (rule.Range == 0 || distance <= rule.Range) {
					best, least = other, distance
				}
			}
			a.wantTarget(e, best)
		}
	})
}

func TestATargetIsDroppedWhenItDiesOrLeavesTheRange(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		near, far := a.place(xy(10, 0), onLayers(foes, 0)), a.place(xy(0, 20), onLayers(foes, 0))
		e := a.place(xy(0, 0), seeking(foes, 50))
		a.step()
		a.wantTarget(e, near)
		a.Despawn(near)
		a.step()
		a.wantTarget(e, far)
		*a.position(far) = xy(0, 51)
		a.step()
		a.wantTarget(e, donburi.Null)
	})
}

func TestATurretTargetsNothingInItsOwnHierarchy(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		hull, rival := a.place(xy(0, 0), onLayers(foes, 0)), a.place(xy(90, 0), onLayers(foes, 0))
		a.place(xy(1, 0), onLayers(foes, 0), mountedOn(hull, xy(1, 0), 0))
		turret := a.place(xy(2, 0), seeking(foes, 0), mountedOn(hull, xy(2, 0), 0))
		a.step()
		a.wantTarget(turret, rival)
	})
}

func TestABadRangeNamesTheSeeker(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		foe, good := a.place(xy(1e300, 0), onLayers(foes, 0)), a.place(xy(0, 0), seeking(foes, infinity))
		a.place(xy(nan, 0), onLayers(foes, 0))
		for _, reach := range []float64{-1, nan} {
			e := a.place(xy(0, 0), seeking(foes, reach))
			a.stepBlaming(e)
			a.wantTarget(good, foe)
			a.Despawn(e)
		}
	})
}

func TestAHomingMissileTurnsRoundAndHitsAnyoneButItsOwner(t *testing.T) {
	for name, side := range map[string]spatial.Layer{"teams": friends, "free for all": foes} {
		t.Run(name, func(t *testing.T) {
			eachStorage(t, func(t *testing.T, a arena) {
				missile := a.prefab(rounded(1), onLayers(side, foes), seeking(foes, 0), facing(c.FaceTarget()), turningAt(6), driving(300))
				for _, s := range symmetries {
					foe := a.place(s.vec(-300, 100), flying(s.vec(20, 60)), rounded(8), onLayers(foes, 0))
					e := a.place(xy(0, 0), headed(s.x.Angle()), rounded(8), onLayers(side, 0),
						armedWith(c.WeaponData{Prefab: missile, Speed: 300}), triggerOnce)
					if hits := a.hitsOn(foe, 180, tick); hits != 1 {
						t.Fatalf("%d hits, want 1", hits)
					}
					a.Despawn(foe)
					a.Despawn(e)
				}
			})
		})
	}
}

func TestEveryLeadingShotHitsATinyMovingTarget(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		random := rand.New(rand.NewPCG(3, 3))
		anyWay := func(length float64) geom.Vec2 { return geom.Polar(length, geom.Deg(random.Float64()*360)) }
		bullet := a.prefab(rounded(0.001))
		for trial := range 24 {
			rate := stepRates[trial%3]
			weapon := c.WeaponData{Prefab: bullet, Speed: 900, Interval: 0.11, Muzzle: xy(random.Float64()*20, 0), InheritVelocity: trial%2 == 0}
			foe := a.place(anyWay(400), flying(anyWay(150)), rounded(0.001))
			shooter := a.place(xy(0, 0), flying(anyWay(100)))
			gun := shooter
			if trial%4 >= 2 {
				gun = a.place(xy(0, 0), mountedOn(shooter, anyWay(10), 0))
				a.step()
			}
			for _, value := range []ecs.Value{headed(0), facing(c.FaceEntity(foe).Leading()), armedWith(weapon), triggerHeld} {
				a.Add(gun, value)
			}
			hits := a.hitsOn(foe, rate, 1/float64(rate))
			a.Despawn(shooter)
			if hits += a.hitsOn(foe, 2*rate, 1/float64(rate)); hits != 10 {
				t.Errorf("trial %d: %d of 10 shots hit", trial, hits)
			}
			a.Despawn(foe)
		}
	})
}

func TestLeadingAimsStraightAtWhatNoShotCanCatch(t *testing.T) {
	eachStorage(t, func(_ *testing.T, a arena) {
		lead := facing(c.FaceEntity(a.place(xy(100, -1), flying(xy(0, 60)))).Leading())
		slow, unarmed := a.place(xy(0, 0), headed(1), lead, armedWith(c.WeaponData{Speed: 50})), a.place(xy(0, 0), headed(1), lead)
		a.step()
		a.wantHeading(slow, 0)
		a.wantHeading(unarmed, 0)
	})
}

func TestAutoFireWaitsUntilTheTargetIsLinedUpAndInRange(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		wantShots := func(when string, steps int, want ...int) {
			t.Helper()
			if got := a.shotSteps(steps); !slices.Equal(got, want) {
				t.Errorf("%s: shots on steps %v, want %v", when, got, want)
			}
		}
		a.gunner(tick, headed(1), turningAt(6), seeking(foes, 0), facing(c.FaceTarget()), autoFiring(100, 0.25))
		wantShots("with no target", 3)
		foe := a.place(xy(100, 0), onLayers(foes, 0))
		wantShots("while turning", 10, 7, 8, 9)
		a.position(foe).X = 101
		wantShots("out of range", 3)
		a.position(foe).X = 50
		wantShots("in range again", 2, 0, 1)
		a.Despawn(foe)
		wantShots("after its death", 3)
	})
}

func TestAMuzzleAutoFiresByItsTurretsAim(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		turret := a.place(xy(0, 0), headed(0.3), turningAt(6), facing(c.FacePoint(xy(100, 0))))
		a.gunner(tick, headed(0), mountedOn(turret, xy(8, 0), 0), ecs.Has(c.AutoFire))
		if got := a.shotSteps(4); !slices.Equal(got, []int{2, 3}) {
			t.Errorf("shots on steps %v, want 2 and 3", got)
		}
	})
}
