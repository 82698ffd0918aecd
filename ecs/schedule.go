package ecs

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	donburiecs "github.com/yohamta/donburi/ecs"
)

// System advances one part of a world by dt seconds.
type System interface {
	Update(dt float64) error
}

// SystemFunc is a function that is a [System].
type SystemFunc func(dt float64) error

// Update calls f.
func (f SystemFunc) Update(dt float64) error { return f(dt) }

// Adapt fits a system into Donburi's own scheduler, where each update is a step
// of dt seconds. It stands still while that ECS is paused. Errors go to onError;
// if that is nil, they panic.
//
// No schedule then says where a step begins, so one begins, and despawned
// entities are removed, whenever one of the engine's systems runs a second time.
func Adapt(system System, dt float64, onError func(error)) donburiecs.System {
	if onError == nil {
		onError = func(err error) { panic(err) }
	}
	return func(e *donburiecs.ECS) {
		if e.IsPaused() {
			return
		}
		if err := system.Update(dt); err != nil {
			onError(err)
		}
	}
}

// Stage names a part of a step.
type Stage string

// Timing is how long one system took.
type Timing struct {
	Name     string
	Duration time.Duration
}

// Schedule runs systems stage by stage.
type Schedule struct {
	world    *World
	stages   []Stage
	systems  []scheduled
	upkeep   time.Duration
	stepping bool
}

type scheduled struct {
	System
	timing Timing
	stage  int
}

// NewSchedule returns a schedule with the given stages, in order, and no systems.
func NewSchedule(w *World, stages ...Stage) *Schedule {
	return &Schedule{world: w, stages: slices.Clone(stages)}
}

// Add puts a system last in a stage. The name is for Timings.
func (s *Schedule) Add(stage Stage, name string, system System) {
	index := slices.Index(s.stages, stage)
	if index < 0 {
		panic(fmt.Sprintf("ecs: the schedule has no stage %q, only %q", stage, s.stages))
	}
	if s.stepping {
		panic("ecs: systems are added between steps")
	}
	s.systems = append(s.systems, scheduled{system, Timing{Name: name}, index})
	slices.SortStableFunc(s.systems, func(a, b scheduled) int { return a.stage - b.stage })
}

// Step removes despawned entities, then runs every system. One that fails does
// not stop the others; their errors are joined.
func (s *Schedule) Step(dt float64) error {
	if err := CheckStep(dt); err != nil {
		return err
	}
	w := s.world.store()
	w.Schedule(true)
	s.stepping = true
	defer func() {
		w.Schedule(false)
		s.stepping = false
	}()

	start := time.Now()
	w.BeginStep()
	s.upkeep = time.Since(start)
	var errs []error
	elapsed := s.upkeep
	for i := range s.systems {
		system := &s.systems[i]
		if err := system.Update(dt); err != nil {
			errs = append(errs, err)
		}
		w.Flush()
		system.timing.Duration = time.Since(start) - elapsed
		elapsed += system.timing.Duration
	}
	return errors.Join(errs...)
}

// Timings returns the times of the last step: first "upkeep", which removes
// despawned entities and repacks, then each system in order.
func (s *Schedule) Timings() iter.Seq[Timing] {
	return func(yield func(Timing) bool) {
		if !yield(Timing{"upkeep", s.upkeep}) {
			return
		}
		for i := range s.systems {
			if !yield(s.systems[i].timing) {
				return
			}
		}
	}
}
