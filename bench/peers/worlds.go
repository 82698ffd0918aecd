package main

import (
	"sync"

	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/workload"
)

const dt = workload.DT

// Ark stores Volley's data types, except where it can do with less.
type (
	transform    = components.TransformData
	velocity     = components.VelocityData
	acceleration = components.AccelerationData
	rotation     = components.RotationData
)

// spawnPacked gives w one packed entity for each body.
func spawnPacked(w *ecs.World, s setup, values func(workload.Body) []ecs.Value) []donburi.Entity {
	packed := w.NewPrefab(ecs.Has(ecs.Packed))
	entities := make([]donburi.Entity, len(s.bodies))
	for i, b := range s.bodies {
		entities[i] = w.Spawn(packed, values(b)...)
	}
	return entities
}

// inOrder returns a step that runs the systems.
func inOrder(systems ...ecs.System) func() error {
	return func() error {
		for _, system := range systems {
			if err := system.Update(dt); err != nil {
				return err
			}
		}
		return nil
	}
}

// infallible adapts a peer's step, which has no error to return.
func infallible(step func()) func() error {
	return func() error {
		step()
		return nil
	}
}

// collect returns a result that lists the values of each item in turn.
func collect[T any](items []T, values func(T) []float64) func() []float64 {
	return func() []float64 {
		var all []float64
		for _, item := range items {
			all = append(all, values(item)...)
		}
		return all
	}
}

// spawnArk makes one Ark entity for each body.
func spawnArk(s setup, create func(workload.Body) ark.Entity) []ark.Entity {
	entities := make([]ark.Entity, len(s.bodies))
	for i, b := range s.bodies {
		entities[i] = create(b)
	}
	return entities
}

// divider shares out the n rows of an Ark table.
type divider func(n int, work func(from, to int))

func whole(n int, work func(from, to int)) { work(0, n) }

func halves(n int, work func(from, to int)) {
	var other sync.WaitGroup
	other.Go(func() { work(n/2, n) })
	work(0, n/2)
	other.Wait()
}

// idOf returns the id that a new Donburi world gives to body i. The peers name
// their objects by it, so that results can be compared.
func idOf(i int) int { return i + 1 }
