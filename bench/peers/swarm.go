package main

import (
	"cmp"
	"slices"

	"github.com/jakecoffman/cp/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/scene"
)

func swarmRows() []row {
	return []row{{
		// By then every shot in flight was fired by the contender itself.
		name: "Swarm step", targets: []float64{25, 40}, settle: 18,
		volley: volleySwarm,
		peers: []peer{
			{"Ark + math + cp hash", func(s setup) contender { return arkSwarm(s, hashedSpace(len(s.bodies))) }},
			{"Ark + math + cp tree", func(s setup) contender { return arkSwarm(s, cp.NewSpace()) }},
		},
	}}
}

func newSwarmScene(s setup, workers int) *scene.Scene {
	swarm, err := scene.New("swarm", scene.Config{Entities: len(s.bodies), Seed: s.seed, Workers: workers})
	if err != nil {
		panic(err)
	}
	return swarm
}

func volleySwarm(s setup, workers int) contender {
	swarm := newSwarmScene(s, workers)
	w := swarm.Engine.World
	return contender{
		step: func() error { return swarm.Step(swarm.Script()) },
		result: func() []float64 {
			ships := collect(entriesWith(w, components.Weapon), func(e *donburi.Entry) []float64 {
				return shipValues(components.Transform.Get(e), components.Velocity.Get(e), components.Rotation.Get(e))
			})
			return slices.Concat(countValues(swarm.Total), ships(), volleyShots(w))
		},
		close: swarm.Close,
	}
}

// entriesWith returns the entities that have a component, by id.
func entriesWith(w *ecs.World, component donburi.IComponentType) []*donburi.Entry {
	return slices.SortedFunc(donburi.NewQuery(filter.Contains(component)).Iter(w.Donburi()),
		func(a, b *donburi.Entry) int { return cmp.Compare(a.Id(), b.Id()) })
}

func countValues(c scene.Counts) []float64 {
	return []float64{float64(c.Contacts), float64(c.Begins), float64(c.Ends), float64(c.Hits), float64(c.Shots)}
}

func shipValues(p *transform, v *velocity, r *rotation) []float64 {
	return append(motion(p, v), float64(r.Angle))
}
