package scene_test

import (
	"testing"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scene"
)

func TestSwarmKeepsItsPopulationExactly(t *testing.T) {
	for _, n := range []int{1, 2, 50, 51, 137, 1000} {
		s := open(t, "swarm", scene.Config{Entities: n})
		for range 150 {
			if got := s.Population(); got != n {
				t.Fatalf("%d entities after step %d, want %d", got, s.Ticks, n)
			}
			play(t, s, 1, s.Script)
		}
	}
}

func TestSwarmKeepsItsLoad(t *testing.T) {
	const n = 5001
	s := open(t, "swarm", scene.Config{Entities: n, Seed: 1})
	for range 10 {
		play(t, s, 60, s.Script)
		c := s.Last
		if c.Shots != n/50 || c.Contacts < n*4/10 || c.Contacts > n*6/10 || c.Begins == 0 || c.Ends == 0 || c.Hits == 0 {
			t.Fatalf("step %d: %+v", s.Ticks, c)
		}
	}
}

func TestSwarmShipsLoopAndAimAtTheCursor(t *testing.T) {
	s, cursor := labelled(t, "swarm", 1), geom.Vec2{X: 2000, Y: -900}
	ships := playing(s, scene.Fighter)
	var homes []geom.Vec2
	for _, ship := range ships {
		homes = append(homes, position(s, ship))
	}
	for _, leg := range []struct{ near, far float64 }{{20, 200}, {0, 1e-6}} {
		play(t, s, 120, hold(scene.Input{Cursor: cursor}))
		for i, ship := range ships {
			if away := position(s, ship).Distance(homes[i]); away < leg.near || away > leg.far || offAim(s, ship, cursor) > 1e-6 {
				t.Fatalf("step %d: a ship is %g from home and %g° off", s.Ticks, away, offAim(s, ship, cursor))
			}
		}
	}
}
