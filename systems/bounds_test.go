package systems_test

import (
	"testing"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

func confined(edge c.Edge, area geom.Rect) ecs.Value {
	return ecs.With(c.Bounds, c.BoundsData{Area: area, Edge: edge})
}

func TestEachEdgeActsOnEverySide(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, want := range []struct {
			edge           c.Edge
			move, x, after float64 // From x = 90 with a radius of 2, between 0 and 100.
		}{
			{c.EdgeOpen, 30, 120, 30},
			{c.EdgeWrap, 9, 99, 9}, {c.EdgeWrap, 30, 20, 30}, {c.EdgeWrap, 1030, 20, 1030},
			{c.EdgeClamp, 5, 95, 5}, {c.EdgeClamp, 30, 98, 0},
			{c.EdgeBounce, 30, 76, -30}, {c.EdgeBounce, 110, 8, 110}, {c.EdgeBounce, 222, 76, -222},
		} {
			for _, s := range symmetries {
				e := a.place(s.vec(90, 10), movingBy(s.vec(want.move, 1)), rounded(2), confined(want.edge, s.rect(0, 0, 100, 50)))
				a.step()
				wantNearVec(t, "the position", *a.position(e), s.vec(want.x, 11))
				wantNearVec(t, "the next move", a.velocity(e).Scale(tick), s.vec(want.after, 1))
				a.Despawn(e)
			}
		}
	})
}

func TestWrappingAndBouncingAreTheSameAtAnyStepRate(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, rate := range append([]int{1}, stepRates...) {
			wrapper := a.place(xy(10, 10), flying(xy(333, -217)), confined(c.EdgeWrap, corners(0, 0, 100, 50)))
			bouncer := a.place(xy(10, 10), flying(xy(333, -217)), confined(c.EdgeBounce, corners(0, 0, 100, 50)))
			a.second(rate)
			wantNearVec(t, "the wrapper", *a.position(wrapper), xy(43, 43))
			wantNearVec(t, "the bouncer", *a.position(bouncer), xy(57, 7))
		}
	})
}

func TestClampingGoesByTheBoxAndItsOffset(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		e := a.place(xy(-50, 500), ecs.With(c.AABB, c.AABBData{Size: xy(10, 80), Offset: xy(3, 1)}), confined(c.EdgeClamp, corners(0, 0, 100, 50)))
		a.step()
		wantNearVec(t, "a box that is too tall", a.bounds(e).Center(), xy(5, 25))
	})
}

func TestAnEntityIsDespawnedOnceWhollyOutside(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, s := range symmetries {
			e := a.place(s.vec(98, 10), movingBy(s.vec(3, 0)), rounded(2), confined(c.EdgeDespawn, s.rect(0, 0, 100, 50)))
			if a.step(); !a.Alive(e) {
				t.Error("it was despawned while partly inside")
			}
			if a.step(); a.Alive(e) {
				t.Error("it is alive outside")
			}
		}
	})
}

func TestAProjectileKeepsTheHitsOnItsWayOutOfBounds(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, s := range symmetries {
			foe := a.place(s.vec(95, 10), rounded(2))
			bullet := a.place(s.vec(80, 10), movingBy(s.vec(50, 0)), rounded(1), confined(c.EdgeDespawn, s.rect(0, 0, 100, 50)),
				ecs.With(c.Projectile, c.ProjectileData{Pierce: -1}))
			if hits := a.hitsOn(foe, 2, tick); hits != 1 || a.Alive(bullet) {
				t.Errorf("%d hits, and Alive is %v; want 1, and false", hits, a.Alive(bullet))
			}
			a.Despawn(foe)
		}
	})
}

func TestAWrapHitsNothingBetweenTheEdges(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, s := range symmetries {
			middle := a.place(s.vec(50, 10), rounded(2))
			e := a.place(s.vec(95, 10), movingBy(s.vec(10, 0)), rounded(1), ecs.Has(c.Swept), confined(c.EdgeWrap, s.rect(0, 0, 100, 50)))
			if hits := a.hitsOn(middle, 1, tick); hits != 0 {
				t.Errorf("%d hits", hits)
			}
			a.Despawn(e)
			a.Despawn(middle)
		}
	})
}

func TestBadBoundsNameTheEntity(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, bad := range []ecs.Value{confined(c.EdgeWrap, corners(9, 9, 0, 0)), confined(c.EdgeClamp, corners(0, 0, nan, 9)), confined(99, corners(0, 0, 9, 9))} {
			e := a.place(xy(20, 20), bad)
			a.stepBlaming(e)
			wantNearVec(t, "the position", *a.position(e), xy(20, 20))
			a.Despawn(e)
		}
	})
}
