package bench_test

import (
	"reflect"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/workload"
)

// config is what one benchmark varies.
type config struct {
	n       int
	packed  bool
	workers int // 0 is the default.
	layout  layout
}

// layout is how entities lie in Donburi's storage.
type layout int

const (
	fresh     layout = iota
	churned          // Aged once; see [workload.Random.Churn].
	churning         // Donburi's own calls replace 2% before every step.
	scattered        // Spread over 32 archetypes.
)

// scatterTags has one tag for each bit of an archetype's number.
var scatterTags = []*donburi.ComponentType[donburi.Tag]{
	donburi.NewTag(), donburi.NewTag(), donburi.NewTag(), donburi.NewTag(), donburi.NewTag(),
}

// population is a world with one entity for each of the uniform bodies.
type population struct {
	config
	*ecs.World
	tb       testing.TB
	entities []donburi.Entity
}

// newPopulation returns an empty population, in a world with no systems.
func newPopulation(tb testing.TB, c config) *population {
	w := ecs.NewWorld(donburi.NewWorld(), c.workers)
	tb.Cleanup(w.Close)
	return &population{config: c, World: w, tb: tb}
}

// prefab is NewPrefab, in the population's storage.
func (p *population) prefab(values ...ecs.Value) ecs.PrefabID {
	if p.packed {
		values = append(values, ecs.Has(ecs.Packed))
	}
	return p.NewPrefab(values...)
}

// fill spawns the entities, each with its own values and the common ones.
func (p *population) fill(own func(workload.Body) []ecs.Value, common ...ecs.Value) {
	prefab := p.prefab(common...)
	for i, body := range workload.Uniform(p.n, seed) {
		values := own(body)
		for bit, tag := range scatterTags {
			if p.layout == scattered && i>>bit&1 == 1 {
				values = append(values, ecs.Has(tag))
			}
		}
		p.entities = append(p.entities, p.Spawn(prefab, values...))
	}
	if p.layout == churned {
		workload.NewRandom(seed).Churn(p.n, p.replace)
	}
}

// replace swaps entity i for a copy, by Donburi's own calls.
func (p *population) replace(i int) {
	world, old := p.Donburi(), p.entities[i]
	p.entities[i] = clone(world, world.Entry(old))
	world.Remove(old)
}

func clone(into donburi.World, original *donburi.Entry) donburi.Entity {
	types := original.Archetype().ComponentTypes()
	twin := into.Entry(into.Create(types...))
	for _, c := range types {
		reflect.NewAt(c.Typ(), twin.Component(c)).Elem().Set(reflect.NewAt(c.Typ(), original.Component(c)).Elem())
	}
	return twin.Entity()
}

// job returns the job of stepping the population with the systems.
func (p *population) job(systems ...ecs.System) *job {
	j := &job{tb: p.tb, system: chain(systems...), period: workload.Leg}
	reverse := func() { workload.Reverse(p.World, p.entities) }
	j.upkeep = reverse
	if p.layout == churning {
		random, reverse := workload.NewRandom(seed), workload.Every(workload.Leg, reverse)
		j.period, j.upkeep = 1, func() {
			reverse()
			for range p.n / 50 {
				p.replace(random.IntN(p.n))
			}
		}
	}
	return j
}
