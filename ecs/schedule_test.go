package ecs_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	donburiecs "github.com/yohamta/donburi/ecs"

	"github.com/volley2d/volley/ecs"
)

func TestSystemsRunByStageThenInTheOrderAdded(t *testing.T) {
	schedule := ecs.NewSchedule(newGame(t).World, "early", "late")
	var ran, timed []string
	add := func(stage ecs.Stage, name string) {
		schedule.Add(stage, name, ecs.SystemFunc(func(dt float64) error {
			if dt == 0.25 {
				ran = append(ran, name)
			}
			return nil
		}))
	}
	add("late", "c")
	add("early", "a")
	add("late", "d")
	add("early", "b")
	if err := schedule.Step(0.25); err != nil {
		t.Fatal(err)
	}
	for timing := range schedule.Timings() {
		timed = append(timed, timing.Name)
	}
	if want := []string{"upkeep", "a", "b", "c", "d"}; !slices.Equal(ran, want[1:]) || !slices.Equal(timed, want) {
		t.Errorf("ran %v and timed %v, want %v", ran, timed, want)
	}
}

func TestAFailingSystemDoesNotStopTheOthers(t *testing.T) {
	g := newGame(t)
	first, second := errors.New("first"), errors.New("second")
	for _, err := range []error{first, nil, second} {
		g.schedule.Add(onlyStage, "test", ecs.SystemFunc(func(float64) error { return err }))
	}
	if err := g.schedule.Step(1); !errors.Is(err, first) || !errors.Is(err, second) {
		t.Errorf("got %v, want both errors", err)
	}
}

func TestABadDTRunsAndRemovesNothing(t *testing.T) {
	g := newGame(t)
	g.everyStep(func() { t.Error("a system ran") })
	g.Despawn(g.Spawn(ecs.NoPrefab, ecs.Has(health)))
	for _, dt := range []float64{-1e-300, math.NaN(), math.Inf(1), math.Inf(-1)} {
		var refusal *ecs.StepError
		if err := g.schedule.Step(dt); !errors.As(err, &refusal) || g.raw.Len() != 1 {
			t.Errorf("dt %v: got %v and %d entities, want a StepError and 1", dt, err, g.raw.Len())
		}
	}
}

func TestAChangeTakesEffectWhenItsSystemReturns(t *testing.T) {
	g := newGame(t)
	e := g.Spawn(ecs.NoPrefab, ecs.With(health, 1))
	g.everyStep(func() {
		g.Add(e, ecs.With(health, 2))
		g.wantHealth(e, 1)
	})
	g.everyStep(func() { g.wantHealth(e, 2) })
	g.step()
}

func TestMisuseOfAScheduleNamesTheRuleAndLeavesItUsable(t *testing.T) {
	g := newGame(t)
	wantPanic(t, `no stage "draw"`, func() { g.schedule.Add("draw", "test", nil) })
	var during func()
	g.everyStep(func() { during() })
	during = g.step
	wantPanic(t, "inside a step", g.step)
	during = func() { g.everyStep(during) }
	wantPanic(t, "between steps", g.step)
	during = func() {}
	g.step()
}

func TestAdaptStepsByAFixedDTUnlessPaused(t *testing.T) {
	var elapsed float64
	var reported []error
	failure := errors.New("failure")
	system := ecs.SystemFunc(func(dt float64) error {
		elapsed += dt
		return failure
	})
	scheduler := donburiecs.NewECS(newGame(t).raw)
	scheduler.AddSystem(ecs.Adapt(system, 0.25, func(err error) { reported = append(reported, err) }))
	scheduler.Update()
	scheduler.Pause()
	scheduler.Update()
	scheduler.Resume()
	scheduler.Update()
	if elapsed != 0.5 || !slices.Equal(reported, []error{failure, failure}) {
		t.Errorf("ran for %v s and reported %v, want 0.5 s and two failures", elapsed, reported)
	}

	defer func() {
		if err, _ := recover().(error); !errors.Is(err, failure) {
			t.Errorf("with no callback, panicked with %v, want the error", err)
		}
	}()
	ecs.Adapt(system, 1, nil)(scheduler)
}
