package systems_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
)

// These are about motion that other systems make before or after Solids has run.

func TestAFiredBodyIsBlockedInItsFirstStep(t *testing.T) {
	r := newRig(t)
	r.tile(corners(10, -50, 11, 50))
	grenade := r.NewPrefab(
		ecs.With(components.AABB, components.AABBData{Size: xy(2, 2)}),
		ecs.With(components.Body, components.BodyData{Response: components.Bounce, Restitution: 1}),
		ecs.With(components.Projectile, components.ProjectileData{Pierce: -1}))
	r.Spawn(ecs.NoPrefab, ecs.Has(components.Transform),
		ecs.With(components.Weapon, components.WeaponData{Prefab: grenade, Speed: 1800}),
		ecs.With(components.Trigger, components.TriggerData{Once: true}))
	r.step()
	shots := slices.Collect(r.Shots())
	if len(shots) != 1 {
		t.Fatalf("%d shots", len(shots))
	}
	// A swept body's step ends where it bounces.
	if got := *r.position(shots[0].Projectile); got.Distance(xy(9, 0)) > 1e-9 {
		t.Errorf("it is at %v, want (9, 0)", got)
	}
}

func TestAPlatformThatBouncesOffItsBoundsKeepsItsRider(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		r := newRig(t)
		lift := r.solid(corners(-20, 0, 20, 4), components.Moving(xy(37, 100)), ecs.With(components.Solid, components.SolidData{OneWay: oneWay}),
			ecs.With(components.Bounds, components.BoundsData{Area: corners(-45, -30, 45, 31), Edge: components.EdgeBounce}))
		rider := r.body(corners(-2, -4, 2, 0), solidGravity)
		for step := range 200 {
			r.step()
			if got := r.position(rider).Sub(*r.position(lift)); got.Distance(xy(0, -4)) > 1e-9 || !r.bodyState(rider).OnFloor {
				t.Fatalf("one way %t, step %d: the rider is at %v from the lift", oneWay, step, got)
			}
		}
	}
}

func TestABodyThatWrapsIsBlockedOnTheFarSide(t *testing.T) {
	r := newRig(t)
	r.tile(corners(3, -50, 30, 50))
	body := r.body(corners(98, -1, 100, 1), components.Moving(xy(600, 0)),
		ecs.With(components.Bounds, components.BoundsData{Area: corners(0, -99, 100, 99), Edge: components.EdgeWrap}))
	r.step()
	if got := *r.position(body); got.Distance(xy(2, 0)) > 1e-9 {
		t.Errorf("it is at %v, want (2, 0)", got)
	}
}

func TestABouncingProjectileHitsWhatIsOnItsWayToTheWall(t *testing.T) {
	r := newRig(t)
	r.tile(corners(50, -50, 60, 50))
	enemy := r.Spawn(ecs.NoPrefab, components.At(xy(30, 0)), ecs.With(components.AABB, components.AABBData{Size: xy(4, 4)}))
	r.body(corners(-1, -1, 1, 1), components.Moving(xy(5400, 0)), ecs.Has(components.Projectile),
		ecs.With(components.Body, components.BodyData{Response: components.Bounce, Restitution: 1}))
	r.step()
	var hit []donburi.Entity
	for h := range r.Hits() {
		hit = append(hit, h.Target)
	}
	if len(hit) != 1 || hit[0] != enemy {
		t.Errorf("it hit %v, want %v", hit, enemy)
	}
}

func TestARiderThatPushesAgainstItsBoundsStaysOnItsLift(t *testing.T) {
	r := newRig(t)
	lift := r.solid(corners(-20, 0, 20, 4), components.Moving(xy(0, -100)))
	rider := r.body(corners(-2, -4, 2, 0), solidGravity,
		ecs.With(components.Bounds, components.BoundsData{Area: corners(-9, -999, 2, 999), Edge: components.EdgeClamp}))
	for step := range 20 {
		ecs.Get(r.World, rider, components.Velocity).X = 60
		r.step()
		if got := r.position(rider).Sub(*r.position(lift)); got.Distance(xy(0, -4)) > 1e-9 || !r.bodyState(rider).OnFloor {
			t.Fatalf("step %d: the rider is at %v from the lift", step, got)
		}
	}
}
