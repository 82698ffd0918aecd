package volley_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

// stepLength is in seconds.
const stepLength = 1.0 / 60

func openEngine(t *testing.T, options ...volley.Option) *volley.Engine {
	engine := volley.New(donburi.NewWorld(), options...)
	t.Cleanup(engine.Close)
	return engine
}

func mustStep(t *testing.T, engine *volley.Engine) {
	t.Helper()
	if err := engine.Step(stepLength); err != nil {
		t.Fatal(err)
	}
}

// createBox makes, by Donburi's calls alone, a box of side 10 that moves 5 units a step along x.
func createBox(world donburi.World, x float64) *donburi.Entry {
	e := world.Entry(world.Create(components.Transform, components.Velocity, components.AABB))
	components.Transform.Get(e).Position.X = x
	components.Velocity.SetValue(e, components.VelocityData{Vec2: geom.Vec2{X: 300}})
	components.AABB.Get(e).Size = geom.Vec2{X: 10, Y: 10}
	return e
}

func TestAnEngineStepsEntitiesThatDonburiMadeBeforeOrAfterIt(t *testing.T) {
	world := donburi.NewWorld()
	before := createBox(world, 0)
	kept := components.Transform.Get(before)
	engine := volley.New(world, volley.Workers(2))
	defer engine.Close()
	after := createBox(world, 7)
	mustStep(t, engine)

	contacts := slices.Collect(engine.Contacts())
	if kept.Position.X != 5 || len(contacts) != 1 {
		t.Fatalf("the first box is at %v with contacts %v, want x = 5 and one", kept.Position, contacts)
	}
	if c := contacts[0]; c.A != before.Entity() || c.B != after.Entity() || c.Normal != (geom.Vec2{X: 1}) || c.Depth != 3 {
		t.Errorf("the contact is %+v", c)
	}
}

func TestInputRunsBeforeMotionAndReactAfterContacts(t *testing.T) {
	engine := openEngine(t)
	var seen []string
	engine.AddSystem(volley.React, "react", ecs.SystemFunc(func(float64) error {
		seen = append(seen, fmt.Sprint(len(slices.Collect(engine.Contacts())), " contact"))
		return nil
	}))
	first := createBox(engine.Donburi(), 0)
	engine.AddSystem(volley.Input, "input", ecs.SystemFunc(func(float64) error {
		seen = append(seen, fmt.Sprint("x = ", components.Transform.Get(first).Position.X))
		createBox(engine.Donburi(), 1)
		return nil
	}))
	mustStep(t, engine)
	if want := []string{"x = 0", "1 contact"}; !slices.Equal(seen, want) {
		t.Errorf("saw %q, want %q", seen, want)
	}

	var names []string
	for timing := range engine.Timings() {
		names = append(names, timing.Name)
	}
	const want = "upkeep input targeting steering integration solids bounds arrival facing hierarchy autofire firing collision lifetime react"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("the systems are %s, want %s", got, want)
	}
}

func TestABadDTChangesNothing(t *testing.T) {
	engine := openEngine(t)
	createBox(engine.Donburi(), 0)
	createBox(engine.Donburi(), 1)
	mustStep(t, engine)
	before := engine.Hash()
	for _, dt := range []float64{-stepLength, math.NaN(), math.Inf(1), math.Inf(-1)} {
		var refusal *ecs.StepError
		if err := engine.Step(dt); !errors.As(err, &refusal) || engine.Hash() != before || len(slices.Collect(engine.Begins())) != 1 {
			t.Errorf("dt %v: got %v, want a StepError, with the state and events as they were", dt, err)
		}
	}
}

func TestABadBoxIsNamedAndAllOthersStepAsUsual(t *testing.T) {
	for name, spoil := range map[string]func(*donburi.Entry){
		"NaN position":      func(e *donburi.Entry) { components.Transform.Get(e).Position.Y = math.NaN() },
		"infinite position": func(e *donburi.Entry) { components.Transform.Get(e).Position.X = math.Inf(-1) },
		"NaN size":          func(e *donburi.Entry) { components.AABB.Get(e).Size.X = math.NaN() },
		"infinite size":     func(e *donburi.Entry) { components.AABB.Get(e).Size.Y = math.Inf(1) },
		"negative size":     func(e *donburi.Entry) { components.AABB.Get(e).Size.X = -1 },
	} {
		engine := openEngine(t)
		createBox(engine.Donburi(), 0)
		bad, last := createBox(engine.Donburi(), 1), createBox(engine.Donburi(), 2)
		spoil(bad)
		var fault *ecs.EntityError
		if err := engine.Step(stepLength); !errors.As(err, &fault) || fault.Entity != bad.Entity() || !strings.Contains(err.Error(), "entity 2") {
			t.Errorf("%s: got %v, want an error that names entity 2", name, err)
		}
		if x, contacts := components.Transform.Get(last).Position.X, slices.Collect(engine.Contacts()); x != 7 || len(contacts) != 1 {
			t.Errorf("%s: the last box is at %v with contacts %v, want 7 and one", name, x, contacts)
		}
	}
}

func TestOneStepMayReportEveryKindOfError(t *testing.T) {
	engine := openEngine(t, volley.MaxContacts(2))
	for range 3 {
		createBox(engine.Donburi(), 0)
	}
	createBox(engine.Donburi(), math.NaN())
	own := errors.New("the game's own")
	engine.AddSystem(volley.Input, "own", ecs.SystemFunc(func(float64) error { return own }))
	var fault *ecs.EntityError
	var limit *ecs.LimitError
	if err := engine.Step(stepLength); !errors.Is(err, own) || !errors.As(err, &fault) || !errors.As(err, &limit) {
		t.Errorf("got %v, want all three errors", err)
	}
}

var score = donburi.NewComponentType[int]()

func TestHashCoversTheGamesComponentsOnRequest(t *testing.T) {
	engine := openEngine(t)
	e := engine.Spawn(ecs.NoPrefab, ecs.Has(components.Transform), ecs.Has(score))
	without, with := engine.Hash(), engine.Hash(score)
	*ecs.Get(engine.World, e, score)++
	if engine.Hash() != without || engine.Hash(score) == with {
		t.Error("the score must count only where it is listed")
	}
}

func TestMisuseOfAnEngineNamesTheRule(t *testing.T) {
	engine := openEngine(t)
	for words, misuse := range map[string]func(){
		"one ecs.World or engine": func() { volley.New(engine.Donburi()) },
		"option Interpolate":      func() { engine.Pose(donburi.Null, 0) },
		"MaxShots must":           func() { volley.MaxShots(0) },
		"MaxContacts must":        func() { volley.MaxContacts(-1) },
		"workers must":            func() { openEngine(t, volley.Workers(-1)) },
	} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, words) {
					t.Errorf("panicked with %q, want %q in it", message, words)
				}
			}()
			misuse()
		}()
	}
}
