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

func churnPages(t *testing.T, seed uint64) {
	random, raw := rand.New(rand.NewPCG(seed, 1)), donburi.NewWorld()
	w := ecs.NewWorld(raw, 2)
	defer w.Close()
	ecs.Pack(w, pagedKinds[0])
	ecs.Pack(w, pagedKinds[1])
	schedule, query := ecs.NewSchedule(w), ecs.NewQuery(w)
	field := ecs.NewField(query, pagedKinds[0])
	prefab := w.NewPrefab(ecs.Has(ecs.Packed), ecs.Has(pagedKinds[0]), ecs.Has(pagedKinds[1]))

	model := map[donburi.Entity]*[len(pagedKinds)]int{} // 0 where it lacks the component.
	var live []donburi.Entity
	serial := 0
	fresh := func(e donburi.Entity, kind int) pagedValue {
		serial++
		n := serial
		model[e][kind] = n
		return pagedValue{n, &n}
	}
	adopt := func(entities ...donburi.Entity) {
		for _, e := range entities {
			model[e], live = new([len(pagedKinds)]int), append(live, e)
			*ecs.Get(w, e, pagedKinds[0]), *ecs.Get(w, e, pagedKinds[1]) = fresh(e, 0), fresh(e, 1)
		}
	}
	take := func() donburi.Entity {
		i := random.IntN(len(live))
		e := live[i]
		live[i], live = live[len(live)-1], live[:len(live)-1]
		delete(model, e)
		return e
	}
	if seed%2 == 1 {
		raw.OnRemove(func(_ donburi.World, e donburi.Entity) {
			if e.Id()%97 == 0 {
				adopt(w.Spawn(prefab))
			}
		})
	}
	check := func(round int) {
		for e, want := range model {
			for kind, n := range want {
				if got := ecs.Get(w, e, pagedKinds[kind]); (got == nil) != (n == 0) || got != nil && (got.n != n || *got.boxed != n) {
					t.Fatalf("round %d: component %d of %v is %v, want %d", round, kind, e, got, n)
				}
			}
		}
		seen := 0
		for block := range query.Blocks() {
			for i, value := range field.Column(block) {
				if seen++; value.n != model[block.Entities[i]][0] {
					t.Fatalf("round %d: a block has %d for %v", round, value.n, block.Entities[i])
				}
			}
		}
		if seen != len(model) {
			t.Fatalf("round %d: blocks hold %d entities, want %d", round, seen, len(model))
		}
	}

	adopt(w.AppendSpawn(nil, prefab, 3)...)
	for round := range 120 {
		if round == 40 {
			ecs.Pack(w, pagedKinds[2])
			runtime.GC()
		}
		op, count := random.IntN(10), []int{1, 1, 2, 30, 1100, 2500}[random.IntN(6)]
		if len(live) < 1500 && round%3 == 0 {
			adopt(w.AppendSpawn(nil, prefab, 1000+random.IntN(3000))...)
		}
		for range min(count, len(live)-1) {
			e := live[len(live)-1-random.IntN([]int{1, len(live)}[random.IntN(2)])]
			entry, kind := raw.Entry(e), 1+random.IntN(len(pagedKinds)-1)
			switch op {
			case 0:
				w.Despawn(take())
			case 1:
				raw.Remove(take())
			case 2: // The table keeps its length, so only the scan can tell.
				if entry.HasComponent(ecs.Packed) {
					entry.RemoveComponent(ecs.Packed)
				}
				w.Despawn(take())
				adopt(raw.Create(ecs.Packed, pagedKinds[0], pagedKinds[1]))
			case 3:
				e := take()
				w.Despawn(e)
				raw.Remove(e)
				adopt(w.Spawn(prefab))
			case 4, 5:
				if entry.HasComponent(pagedKinds[kind]) {
					entry.RemoveComponent(pagedKinds[kind])
					model[e][kind] = 0
				} else {
					value := fresh(e, kind)
					donburi.Add(entry, pagedKinds[kind], &value)
				}
			case 6:
				if entry.HasComponent(ecs.Packed) {
					entry.RemoveComponent(ecs.Packed)
				} else {
					entry.AddComponent(ecs.Packed)
				}
			case 7:
				value := fresh(e, 0)
				pagedKinds[0].Set(entry, &value)
			case 8:
				w.Add(e, ecs.With(pagedKinds[kind], fresh(e, kind)))
			case 9:
				w.Remove(e, pagedKinds[kind])
				model[e][kind] = 0
			}
		}
		if then := random.IntN(3); then == 0 {
			if err := schedule.Step(0); err != nil {
				t.Fatal(err)
			}
		} else if then == 1 || op >= 8 {
			w.Flush()
		}
		check(round)
	}
}
