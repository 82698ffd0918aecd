package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
)

// TestPagesKeepValuesAmongRawCalls swings a population across several pages, by
// the engine's calls and Donburi's own, and compares every value with a model.
func TestPagesKeepValuesAmongRawCalls(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { churnPages(t, seed) })
	}
}

type pagedValue struct {
	n     int
	boxed *int // So that the collector has something to lose.
}

var pagedKinds = [...]*donburi.ComponentType[pagedValue]{
	donburi.NewComponentType[pagedValue](), donburi.NewComponentType[pagedValue](),
	donburi.NewComponentType[pagedValue](), donburi.NewComponentType[pagedValue](),
}

// pagedWorld is a world with a model of it.
type pagedWorld struct {
	*ecs.World
	raw    donburi.World
	random *rand.Rand
	prefab ecs.PrefabID
	model  map[donburi.Entity]*[len(pagedKinds)]int // 0 where it lacks the component.
	live   []donburi.Entity
	serial int
}

func (w *pagedWorld) fresh(e donburi.Entity, kind int) pagedValue {
	w.serial++
	n := w.serial
	w.model[e][kind] = n
	return pagedValue{n, &n}
}

func (w *pagedWorld) adopt(entities ...donburi.Entity) {
	for _, e := range entities {
		w.model[e], w.live = new([len(pagedKinds)]int), append(w.live, e)
		*ecs.Get(w.World, e, pagedKinds[0]), *ecs.Get(w.World, e, pagedKinds[1]) = w.fresh(e, 0), w.fresh(e, 1)
	}
}

func (w *pagedWorld) take() donburi.Entity {
	i, last := w.random.IntN(len(w.live)), len(w.live)-1
	e := w.live[i]
	w.live[i], w.live = w.live[last], w.live[:last]
	delete(w.model, e)
	return e
}

const (
	pagedOps        = 10
	firstDeferredOp = 8
)

func (w *pagedWorld) do(op int) {
	e := w.live[len(w.live)-1-w.random.IntN([]int{1, len(w.live)}[w.random.IntN(2)])]
	entry, kind := w.raw.Entry(e), 1+w.random.IntN(len(pagedKinds)-1)
	switch op {
	case 0:
		w.Despawn(w.take())
	case 1:
		w.raw.Remove(w.take())
	case 2: // The table keeps its length, so only the scan can tell.
		entry.RemoveComponent(ecs.Packed)
		w.Despawn(w.take())
		w.adopt(w.raw.Create(ecs.Packed, pagedKinds[0], pagedKinds[1]))
	case 3:
		e := w.take()
		w.Despawn(e)
		w.raw.Remove(e)
		w.adopt(w.Spawn(w.prefab))
	case 4, 5:
		if entry.HasComponent(pagedKinds[kind]) {
			entry.RemoveComponent(pagedKinds[kind])
			w.model[e][kind] = 0
		} else {
			value := w.fresh(e, kind)
			donburi.Add(entry, pagedKinds[kind], &value)
		}
	case 6:
		if entry.HasComponent(ecs.Packed) {
			entry.RemoveComponent(ecs.Packed)
		} else {
			entry.AddComponent(ecs.Packed)
		}
	case 7:
		value := w.fresh(e, 0)
		pagedKinds[0].Set(entry, &value)
	case 8:
		w.Add(e, ecs.With(pagedKinds[kind], w.fresh(e, kind)))
	case 9:
		w.Remove(e, pagedKinds[kind])
		w.model[e][kind] = 0
	}
}

func (w *pagedWorld) check(t *testing.T, round int) {
	for e, want := range w.model {
		for kind, n := range want {
			if got := ecs.Get(w.World, e, pagedKinds[kind]); (got == nil) != (n == 0) || got != nil && (got.n != n || *got.boxed != n) {
				t.Fatalf("round %d: component %d of %v is %v, want %d", round, kind, e, got, n)
			}
		}
	}
	query, seen := ecs.NewQuery(w.World), 0
	field := ecs.NewField(query, pagedKinds[0])
	for block := range query.Blocks() {
		for i, value := range field.Column(block) {
			if seen++; value.n != w.model[block.Entities[i]][0] {
				t.Fatalf("round %d: a block has %d for %v", round, value.n, block.Entities[i])
			}
		}
	}
	if seen != len(w.model) {
		t.Fatalf("round %d: blocks hold %d entities, want %d", round, seen, len(w.model))
	}
}

func churnPages(t *testing.T, seed uint64) {
	random, raw := rand.New(rand.NewPCG(seed, 1)), donburi.NewWorld()
	w := &pagedWorld{World: ecs.NewWorld(raw, 2), raw: raw, random: random, model: map[donburi.Entity]*[len(pagedKinds)]int{}}
	defer w.Close()
	ecs.Pack(w.World, pagedKinds[0])
	ecs.Pack(w.World, pagedKinds[1])
	schedule := ecs.NewSchedule(w.World)
	w.prefab = w.NewPrefab(ecs.Has(ecs.Packed), ecs.Has(pagedKinds[0]), ecs.Has(pagedKinds[1]))
	if seed%2 == 1 {
		raw.OnRemove(func(_ donburi.World, e donburi.Entity) {
			if e.Id()%97 == 0 {
				w.adopt(w.Spawn(w.prefab))
			}
		})
	}

	w.adopt(w.AppendSpawn(nil, w.prefab, 3)...)
	for round := range 120 {
		if round == 40 {
			ecs.Pack(w.World, pagedKinds[2])
			runtime.GC()
		}
		op, count := random.IntN(pagedOps), []int{1, 1, 2, 30, 1100, 2500}[random.IntN(6)]
		if len(w.live) < 1500 && round%3 == 0 {
			w.adopt(w.AppendSpawn(nil, w.prefab, 1000+random.IntN(3000))...)
		}
		for range min(count, len(w.live)-1) {
			w.do(op)
		}
		if then := random.IntN(3); then == 0 {
			if err := schedule.Step(0); err != nil {
				t.Fatal(err)
			}
		} else if then == 1 || op >= firstDeferredOp {
			w.Flush()
		}
		w.check(t, round)
	}
}
