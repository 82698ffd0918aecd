package ecs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
)

var (
	health = donburi.NewComponentType[int]().SetName("Health")
	mana   = donburi.NewComponentType[int]().SetName("Mana")
	gold   = donburi.NewComponentType[int]().SetName("Gold")
	unit   = donburi.NewTag("Unit")
)

// game is a world with a schedule, which closes with the test. Health is packed.
type game struct {
	*ecs.World
	t        *testing.T
	raw      donburi.World
	schedule *ecs.Schedule
}

const onlyStage ecs.Stage = "update"

func newGame(t *testing.T) *game { return wrap(t, donburi.NewWorld()) }

func wrap(t *testing.T, raw donburi.World) *game {
	w := ecs.NewWorld(raw, 1)
	t.Cleanup(w.Close)
	ecs.Pack(w, health)
	return &game{w, t, raw, ecs.NewSchedule(w, onlyStage)}
}

// eachStorage runs a test with the tag that makes its entities plain, then packed.
func eachStorage(t *testing.T, test func(t *testing.T, g *game, storage ecs.Value)) {
	t.Run("plain", func(t *testing.T) { test(t, newGame(t), ecs.Has(unit)) })
	t.Run("packed", func(t *testing.T) { test(t, newGame(t), ecs.Has(ecs.Packed)) })
}

func (g *game) step() {
	g.t.Helper()
	if err := g.schedule.Step(1); err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) everyStep(run func()) {
	g.schedule.Add(onlyStage, "test", ecs.SystemFunc(func(float64) error { run(); return nil }))
}

// numbered spawns n entities whose healths are 0, 1, 2 and so on.
func (g *game) numbered(n int, storage ecs.Value) []donburi.Entity {
	entities := g.AppendSpawn(nil, g.NewPrefab(ecs.Has(health), storage), n)
	for i, e := range entities {
		*ecs.Get(g.World, e, health) = i
	}
	return entities
}

func (g *game) wantHealth(e donburi.Entity, want int) {
	g.t.Helper()
	if got := ecs.Get(g.World, e, health); got == nil {
		g.t.Fatalf("%v has no health, want %d", e, want)
	} else if *got != want || health.Get(g.raw.Entry(e)) != got {
		g.t.Fatalf("%v has health %d, and %d by Donburi, want %d", e, *got, health.GetValue(g.raw.Entry(e)), want)
	}
}

func wantPanic(t *testing.T, words string, run func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if message := fmt.Sprint(recover()); !strings.HasPrefix(message, "ecs: ") || !strings.Contains(message, words) {
			t.Errorf("panicked with %q, want a message from ecs about %q", message, words)
		}
	}()
	run()
}
