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

// chain links n new entities, one unit apart, in an order that has nothing to do
// with their ids, and returns them from the root down.
func (a arena) chain(n int) []donburi.Entity {
	links := a.AppendSpawn(nil, a.prefab(ecs.Has(c.Transform), ecs.Has(c.Rotation), ecs.Has(c.Child)), n)
	rand.New(rand.NewPCG(4, 4)).Shuffle(n, func(i, j int) { links[i], links[j] = links[j], links[i] })
	for i, e := range links[1:] {
		*ecs.Get(a.World, e, c.Child) = c.ChildData{Parent: links[i], Offset: xy(1, 0)}
	}
	return links
}

func TestAShotLeavesATurretOnAHullThatTurnedInTheSameStep(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		hull := a.place(xy(200, 100), headed(0))
		turret := a.place(xy(0, 0), headed(0), mountedOn(hull, xy(10, 0), math.Pi/6),
			armedWith(c.WeaponData{Prefab: a.prefab(), Muzzle: xy(8, 2), Speed: 300}), ecs.Has(c.Trigger))
		a.step()
		*a.heading(hull), a.trigger(turret).Once = math.Pi/2, true
		shot := a.shotsOver(1, tick)[0]
		wantNearVec(t, "the turret", *a.position(turret), xy(200, 110))
		wantDigits(t, "the muzzle's x", shot.Position.X, 194.267949)
		wantDigits(t, "the muzzle's y", shot.Position.Y, 115.928203)
		wantDigits(t, "the velocity's x", a.velocity(shot.Projectile).X, -150)
		wantDigits(t, "the velocity's y", a.velocity(shot.Projectile).Y, 259.807621)
	})
}

func TestAShotLeavesTheMuzzleOfATurretThatAimedInTheSameStep(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		turret := a.place(xy(0, 0), headed(0), facing(c.FacePoint(xy(0, 100))))
		muzzle := a.gunner(1, mountedOn(turret, xy(8, 0), 0), ecs.Has(c.Trigger)) // It has no Rotation.
		a.step()
		ecs.Get(a.World, turret, c.Facing).Point, a.trigger(muzzle).Once = xy(-100, 0), true
		shot := a.shotsOver(1, tick)[0]
		wantNearVec(t, "the muzzle", shot.Position, xy(-8, 0))
		wantNearVec(t, "the velocity", *a.velocity(shot.Projectile), xy(-100, 0))
	})
}

func TestChildrenFollowInTheSameStepAtAnyDepth(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		links := a.chain(3000)
		a.Add(links[0], movingBy(xy(5, 0)))
		a.Add(links[0], facing(c.FacePoint(xy(5, 100))))
		a.step()
		for depth, e := range links {
			wantNearVec(t, "the position", *a.position(e), xy(5, float64(depth)))
			a.wantHeading(e, geom.Down)
		}
	})
}

func TestAChildWithNoRotationPassesTheHeadingOn(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		joint := a.place(xy(0, 0), mountedOn(a.place(xy(0, 0), headed(geom.Down)), xy(1, 0), geom.Down))
		tip := a.place(xy(0, 0), headed(0), mountedOn(joint, xy(2, 0), 1))
		a.step()
		wantNearVec(t, "the tip", *a.position(tip), xy(-2, 1))
		a.wantHeading(tip, math.Pi+1)
	})
}

func TestAChildAimsOnItsOwnAndCarriesItsChildren(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		hull := a.place(xy(0, 0), headed(0), spinning(6))
		aim := facing(c.FacePoint(xy(0, -100)))
		quick, slow := a.place(xy(0, 0), headed(0), mountedOn(hull, xy(0, 0), 0), aim), a.place(xy(0, 0), headed(0), mountedOn(hull, xy(0, 0), 0), aim, turningAt(9))
		radar := a.place(xy(0, 0), headed(0), mountedOn(hull, xy(0, 0), 0), spinning(12))
		tip := a.place(xy(0, 0), mountedOn(quick, xy(8, 0), 0))
		for step := geom.Angle(1); step <= 10; step++ {
			a.step()
			a.wantHeading(quick, geom.Up)
			a.wantHeading(slow, -0.05*step) // The hull carries it 0.1 one way, and it turns 0.15 the other.
			a.wantHeading(radar, 0.3*step)
			wantNearVec(t, "the tip", *a.position(tip), xy(0, -8))
			wantNear(t, "the local angle", float64(ecs.Get(a.World, slow, c.Child).Angle), float64(-0.15*step))
		}
	})
}

func TestDespawningAParentTakesItsDescendantsAtOnce(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		links := a.chain(3000)
		a.step()
		ecs.Get(a.World, links[2000], c.Child).Parent = links[0]
		a.Despawn(links[10])
		for depth, e := range links {
			if a.Alive(e) != (depth < 10 || depth >= 2000) {
				t.Fatalf("at depth %d, Alive is %v", depth, a.Alive(e))
			}
		}
		if a.step(); a.Donburi().Len() != 1010 {
			t.Errorf("%d entities are left, want 1010", a.Donburi().Len())
		}
	})
}

func TestAnExpiringParentTakesItsChildren(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		child := a.place(xy(0, 0), mountedOn(a.place(xy(0, 0), lasting(tick)), xy(1, 0), 0))
		if a.step(); a.Alive(child) {
			t.Error("the child outlived its parent")
		}
	})
}

func TestTheHeirOfAParentsIDAdoptsNobody(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for steps := range 2 {
			links := a.chain(50)
			a.steps(steps, tick)
			a.Donburi().Remove(links[0])
			heir := a.place(xy(500, 500))
			own := a.place(xy(0, 0), mountedOn(heir, xy(1, 0), 0))
			a.step()
			if heir.Id() != links[0].Id() || slices.ContainsFunc(links, a.Alive) {
				t.Error("want the id reused, and all orphans despawned")
			}
			wantNearVec(t, "the heir's own child", *a.position(own), xy(501, 500))
		}
	})
}

func TestACycleIsRefusedAndAllOthersFollow(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, length := range []int{1, 2, 7} {
			links, sound := a.chain(length+2), a.chain(2)
			ecs.Get(a.World, links[0], c.Child).Parent = links[length-1]
			a.Add(links[length], seeking(foes, 0))
			a.wantCulprits(links)
			wantNearVec(t, "a child in the cycle", *a.position(links[1]), xy(0, 0))
			wantNearVec(t, "a sound child", *a.position(sound[1]), xy(1, 0))
			if a.Despawn(links[0]); slices.ContainsFunc(links, a.Alive) {
				t.Error("some of the cycle outlived it")
			}
		}
	})
}

func TestABadChildStaysPutAndStillCarriesItsOwn(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		root := a.place(xy(0, 0))
		for _, link := range []ecs.Value{mountedOn(root, xy(nan, 0), 0), mountedOn(root, xy(0, 0), geom.Angle(infinity)), mountedOn(a.Spawn(ecs.NoPrefab, ecs.Has(plain)), xy(0, 0), 0)} {
			bad := a.place(xy(3, 3), headed(geom.Down), link)
			below := a.place(xy(0, 0), mountedOn(bad, xy(1, 0), 0))
			a.stepBlaming(bad)
			wantNearVec(t, "the bad child", *a.position(bad), xy(3, 3))
			wantNearVec(t, "its child", *a.position(below), xy(3, 4))
			a.Despawn(bad)
		}
	})
}

func TestShotsLeaveATurretFromWhereItsHullWasAtThatMoment(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, rate := range stepRates {
			hull := a.place(xy(0, 0), flying(xy(30, 0)), pulledBy(xy(0, 200)))
			a.gunner(0.013, mountedOn(hull, xy(5, 0), 0))
			for i, shot := range a.shotsOver(rate, 1/float64(rate)) {
				time := 0.013 * float64(i)
				wantNearVec(t, "the muzzle", shot.Position, xy(5+30*time, 100*time*time))
			}
			a.Despawn(hull)
		}
	})
}
