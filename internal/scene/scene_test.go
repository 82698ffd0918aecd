package scene_test

import (
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scene"
)

var roleOf = donburi.NewComponentType[scene.Role]()

func open(t *testing.T, name string, config scene.Config) *scene.Scene {
	t.Helper()
	s, err := scene.New(name, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// labelled opens a scene whose entities carry their roles.
func labelled(t *testing.T, name string, seed uint64) *scene.Scene {
	t.Helper()
	return open(t, name, scene.Config{Entities: 500, Seed: seed, Dress: func(role scene.Role, _ float64) []ecs.Value {
		return []ecs.Value{ecs.With(roleOf, role)}
	}})
}

func playing(s *scene.Scene, role scene.Role) (found []donburi.Entity) {
	for row := range ecs.NewQuery(s.Engine.World, filter.Contains(roleOf)).Rows() {
		if *get(s, row.Entity, roleOf) == role {
			found = append(found, row.Entity)
		}
	}
	return found
}

func play(t *testing.T, s *scene.Scene, steps int, input func() scene.Input) {
	t.Helper()
	for range steps {
		if err := s.Step(input()); err != nil {
			t.Fatalf("step %d: %v", s.Ticks, err)
		}
	}
}

func hold(in scene.Input) func() scene.Input { return func() scene.Input { return in } }

func get[T any](s *scene.Scene, e donburi.Entity, c *donburi.ComponentType[T]) *T {
	return ecs.Get(s.Engine.World, e, c)
}

func position(s *scene.Scene, e donburi.Entity) geom.Vec2 {
	return get(s, e, components.Transform).Position
}

// offAim returns how many degrees e's heading is off a point.
func offAim(s *scene.Scene, e donburi.Entity, point geom.Vec2) float64 {
	off := get(s, e, components.Rotation).Angle.TurnTo(position(s, e).AngleTo(point)).Degrees()
	return max(off, -off)
}

func TestUnknownSceneIsRefusedWithTheChoices(t *testing.T) {
	if _, err := scene.New("pong", scene.Config{}); err == nil || !strings.Contains(err.Error(), "asteroids") {
		t.Errorf("got %v", err)
	}
}

func TestScriptsPlayTheGameAndPassTheAudit(t *testing.T) {
	for _, name := range scene.Names() {
		s, scored := labelled(t, name, 1), false
		for range 600 {
			play(t, s, 1, s.Script)
			scored = scored || s.Score > 0
		}
		if err := s.Engine.Check(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if !scored && name != "swarm" {
			t.Errorf("%s: the script never scored", name)
		}
	}
}

func TestSeedChangesTheOutcomeAndDressDoesNot(t *testing.T) {
	for _, name := range scene.Names() {
		bare, dressed, other := open(t, name, scene.Config{Entities: 500, Seed: 3}), labelled(t, name, 3), labelled(t, name, 4)
		for _, s := range []*scene.Scene{bare, dressed, other} {
			play(t, s, 100, s.Script)
		}
		if bare.Hash() != dressed.Hash() || bare.Hash() == other.Hash() {
			t.Errorf("%s: bare %x, dressed %x, other seed %x", name, bare.Hash(), dressed.Hash(), other.Hash())
		}
	}
}
