package ecs_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley/ecs"
)

// loop visits each entity that has health, until visit returns false.
type loop func(visit func(e donburi.Entity, health *int) bool)

// eachLoop runs a test with Rows and with Blocks, plain and packed.
func eachLoop(t *testing.T, test func(t *testing.T, g *game, storage ecs.Value, each loop)) {
	t.Run("Rows", func(t *testing.T) {
		eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
			query := ecs.NewQuery(g.World)
			healths := ecs.NewField(query, health)
			test(t, g, storage, func(visit func(donburi.Entity, *int) bool) {
				for row := range query.Rows() {
					if !visit(row.Entity, healths.At(row)) {
						return
					}
				}
			})
		})
	})
	t.Run("Blocks", func(t *testing.T) {
		eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
			query := ecs.NewQuery(g.World)
			healths := ecs.NewField(query, health)
			test(t, g, storage, func(visit func(donburi.Entity, *int) bool) {
				for block := range query.Blocks() {
					for i, e := range block.Entities {
						if !visit(e, &healths.Column(block)[i]) {
							return
						}
					}
				}
			})
		})
	})
}

func TestALoopVisitsEachLiveEntityOnceWithItsOwnValue(t *testing.T) {
	eachLoop(t, func(t *testing.T, g *game, storage ecs.Value, each loop) {
		entities := g.numbered(1500, storage)
		g.Spawn(ecs.NoPrefab, ecs.Has(mana), storage)
		g.Add(entities[700], ecs.Has(gold))
		g.step()
		replaced := 900
		health.Set(g.raw.Entry(entities[900]), &replaced)
		dead := []int{0, 1, 511, 512, 1498}
		for _, i := range dead {
			g.Despawn(entities[i])
		}
		each(func(e donburi.Entity, value *int) bool {
			if e != entities[*value] {
				t.Fatalf("%v has the value of %v", e, entities[*value])
			}
			*value += 10_000
			return true
		})
		for i, e := range entities {
			if !slices.Contains(dead, i) {
				i += 10_000
			}
			g.wantHealth(e, i)
		}
	})
}

func TestALoopMaySpawnDespawnAddAndRemove(t *testing.T) {
	eachLoop(t, func(t *testing.T, g *game, storage ecs.Value, each loop) {
		entities := g.numbered(1200, storage)
		g.step()
		each(func(e donburi.Entity, value *int) bool {
			if *value >= 0 {
				g.Despawn(g.Spawn(ecs.NoPrefab, ecs.With(health, -1), storage))
				g.Add(e, ecs.Has(gold))
				g.Remove(e, ecs.Packed)
				*value++
			}
			return true
		})
		g.step()
		for i, e := range entities {
			g.wantHealth(e, i+1)
		}
		if got := ecs.NewQuery(g.World, filter.Contains(gold)).Count(); got != 1200 || g.raw.Len() != 1200 {
			t.Errorf("%d of %d entities have gold, want all 1200", got, g.raw.Len())
		}
	})
}

func TestLoopsNestAndBreak(t *testing.T) {
	eachLoop(t, func(t *testing.T, g *game, storage ecs.Value, each loop) {
		g.numbered(10, storage)
		pairs := 0
		each(func(outer donburi.Entity, _ *int) bool {
			each(func(inner donburi.Entity, _ *int) bool {
				pairs++
				return inner != outer
			})
			return true
		})
		if pairs != 55 {
			t.Errorf("visited %d pairs, want 55", pairs)
		}
	})
}

func TestRemovingByDonburiInsideALoopPanicsClearly(t *testing.T) {
	eachLoop(t, func(t *testing.T, g *game, storage ecs.Value, each loop) {
		entities := g.numbered(3, storage)
		wantPanic(t, "Despawn", func() {
			each(func(donburi.Entity, *int) bool { g.raw.Remove(entities[0]); return true })
		})
	})
}

func TestRowsSkipsAnEntityDespawnedEarlierInTheLoop(t *testing.T) {
	eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
		entities, visits := g.numbered(10, storage), 0
		for range ecs.NewQuery(g.World).Rows() {
			g.Despawn(entities[9-visits])
			visits++
		}
		if visits != 5 {
			t.Errorf("visited %d entities, want 5", visits)
		}
	})
}

func TestFiltersAndFieldsNarrowAQuery(t *testing.T) {
	g := newGame(t)
	query := ecs.NewQuery(g.World, filter.Not(filter.Contains(gold)))
	g.Spawn(ecs.NoPrefab, ecs.Has(health), ecs.Has(gold))
	g.Spawn(ecs.NoPrefab, ecs.Has(mana))
	entities := g.numbered(3, ecs.Has(unit))
	wantCount := func(want int) {
		t.Helper()
		if got := query.Count(); got != want {
			t.Errorf("counted %d, want %d", got, want)
		}
	}
	wantCount(4)
	ecs.NewField(query, health)
	wantCount(3)
	g.Despawn(entities[0])
	wantCount(2)
}

func TestBlocksAreLongOnlyWhereEveryFieldIsPacked(t *testing.T) {
	g := newGame(t)
	entities := g.AppendSpawn(nil, g.NewPrefab(ecs.Has(health), ecs.Has(mana), ecs.Has(ecs.Packed)), 300)
	query := ecs.NewQuery(g.World)
	ecs.NewField(query, health)
	wantBlocks := func(when string, want int) {
		t.Helper()
		g.step()
		if got := len(slices.Collect(query.Blocks())); got != want {
			t.Errorf("%s: %d blocks, want %d", when, got, want)
		}
	}
	wantBlocks("one packed field", 1)
	ecs.NewField(query, mana)
	wantBlocks("a field that is not packed", 300)
	ecs.Pack(g.World, mana)
	wantBlocks("both packed", 1)
	g.raw.Remove(entities[5])
	g.raw.Create(health, mana, ecs.Packed)
	g.Despawn(entities[6])
	wantBlocks("after churn", 1)
}

func TestASteadyStepWithLoopsAllocatesNothing(t *testing.T) {
	eachLoop(t, func(t *testing.T, g *game, storage ecs.Value, each loop) {
		g.numbered(2000, storage)
		g.everyStep(func() { each(heal) })
		if got := testing.AllocsPerRun(10, g.step); got != 0 {
			t.Errorf("a step makes %v allocations", got)
		}
	})
}

func heal(_ donburi.Entity, value *int) bool {
	*value++
	return true
}
