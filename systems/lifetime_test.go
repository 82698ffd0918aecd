package systems_test

import (
	"testing"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
)

func TestALifetimeEndsOnTimeAtAnyStepRate(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		for _, rate := range stepRates {
			e, immortal := a.place(xy(0, 0), lasting(1)), a.place(xy(0, 0), lasting(infinity))
			if a.steps(rate-1, 1/float64(rate)); !a.Alive(e) {
				t.Errorf("at %d steps a second, it ended early", rate)
			}
			if a.steps(1, 1/float64(rate)); a.Alive(e) || ecs.Get(a.World, e, c.Lifetime) == nil {
				t.Errorf("at %d steps a second, want it despawned and still readable", rate)
			}
			if a.step(); a.Donburi().Valid(e) || !a.Alive(immortal) {
				t.Errorf("at %d steps a second, want it removed and the immortal alive", rate)
			}
		}
	})
}

func TestAnExpiringProjectileKeepsTheHitsOfItsLastStep(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		foe := a.place(xy(10, 0), rounded(1))
		bullet := a.place(xy(0, 0), movingBy(xy(20, 0)), rounded(1), lasting(tick), ecs.With(c.Projectile, c.ProjectileData{Pierce: -1}))
		if hits := a.hitsOn(foe, 1, tick); hits != 1 || a.Alive(bullet) {
			t.Errorf("%d hits, and Alive is %v; want 1, and false", hits, a.Alive(bullet))
		}
	})
}

func TestANaNLifetimeNamesTheEntity(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		bad, spent := a.place(xy(0, 0), lasting(nan)), a.place(xy(0, 0), lasting(-1))
		if a.stepBlaming(bad); !a.Alive(bad) || a.Alive(spent) {
			t.Error("want the bad entity left alone, and the spent one despawned")
		}
	})
}
