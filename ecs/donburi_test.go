package ecs_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
)

// Each test here stands for a call that crashes or corrupts a bare Donburi world.

func TestSpawnWorksInATableThatAMoveFilledFirst(t *testing.T) {
	g := newGame(t)
	moved := g.Spawn(ecs.NoPrefab, ecs.With(health, 1))
	g.raw.Entry(moved).AddComponent(mana)
	spawned := g.Spawn(ecs.NoPrefab, ecs.With(health, 2), ecs.Has(mana))
	g.wantHealth(moved, 1)
	g.wantHealth(spawned, 2)
}

func TestCreateWorksInATableThatAddOrRemoveFilledFirst(t *testing.T) {
	g := newGame(t)
	grown, shrunk := g.Spawn(ecs.NoPrefab, ecs.With(health, 1), ecs.Has(unit)), g.Spawn(ecs.NoPrefab, ecs.With(health, 2), ecs.Has(gold))
	g.Add(grown, ecs.Has(mana))
	g.Remove(shrunk, gold)
	g.Flush()
	g.wantHealth(g.raw.Create(health, unit, mana), 0)
	g.wantHealth(g.raw.Create(health), 0)
	g.wantHealth(grown, 1)
	g.wantHealth(shrunk, 2)
}

var flags = func() (tags [11]*donburi.ComponentType[bool]) {
	for i := range tags {
		tags[i] = donburi.NewComponentType[bool]()
	}
	return tags
}()

func TestAComponentMayBeFirstUsedAfterAThousandArchetypes(t *testing.T) {
	eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
		var last donburi.Entity
		for shape := range 1100 {
			values := []ecs.Value{storage}
			for bit, flag := range flags {
				if shape>>bit&1 == 1 {
					values = append(values, ecs.Has(flag))
				}
			}
			last = g.Spawn(ecs.NoPrefab, values...)
		}
		if ecs.Get(g.World, last, gold) != nil {
			t.Error("an entity has a component that none was given")
		}
		g.Add(last, ecs.With(health, 4))
		spawned := g.Spawn(ecs.NoPrefab, ecs.With(mana, 5), storage)
		g.step()
		g.wantHealth(last, 4)
		if got := *ecs.Get(g.World, spawned, mana); got != 5 {
			t.Errorf("mana is %d, want 5", got)
		}
	})
}

func TestStaleNullAndNeverIssuedEntitiesAreOrdinaryInput(t *testing.T) {
	eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
		entities := g.numbered(3, storage)
		stale, removed, despawned := entities[0], entities[1], entities[2]
		g.raw.Remove(stale)
		heir := g.Spawn(ecs.NoPrefab, ecs.With(health, 9), storage)
		heirEntry := g.raw.Entry(heir)
		g.raw.Remove(removed)
		g.Despawn(despawned)
		next := func(e donburi.Entity) donburi.Entity { return e.IncVersion().Ready() }

		for _, e := range []donburi.Entity{
			stale, removed, donburi.Null, donburi.Null.Ready(), next(heir), next(removed), next(despawned),
			donburi.Entity(1000 << 32).Ready(), math.MaxUint64,
		} {
			if _, ok := g.Entry(e); ok || g.Alive(e) || ecs.Get(g.World, e, health) != nil {
				t.Errorf("%v seems to exist", e)
			}
			g.Add(e, ecs.With(health, -1))
			g.Remove(e, health)
			g.Despawn(e)
		}
		g.step()
		g.wantHealth(heir, 9)
		if heirEntry.Entity() != heir || g.raw.Len() != 1 {
			t.Errorf("the live entry is for %v among %d entities, want %v alone", heirEntry.Entity(), g.raw.Len(), heir)
		}
		for _, e := range g.numbered(3, storage) {
			if !g.Alive(e) {
				t.Errorf("%v was born dead", e)
			}
		}
	})
}

func TestEngineCallsAreSafeInsideDonburisEach(t *testing.T) {
	eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
		entities := g.numbered(10, storage)
		var visited []donburi.Entity
		health.Each(g.raw, func(entry *donburi.Entry) {
			visited = append(visited, entry.Entity())
			g.Add(entry.Entity(), ecs.Has(gold))
			g.Despawn(entities[0])
			g.Spawn(ecs.NoPrefab, ecs.Has(mana), storage)
		})
		g.step()
		if slices.Sort(visited); !slices.Equal(visited, entities) || g.raw.Len() != 19 {
			t.Errorf("visited %v and left %d entities, want each once and 19", visited, g.raw.Len())
		}
	})
}

func TestOnCreateSeesTheFinishedEntityAndMayIterateAndCreate(t *testing.T) {
	eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
		prefab, seen := g.NewPrefab(ecs.With(health, 6), storage), 0
		g.raw.OnCreate(func(raw donburi.World, e donburi.Entity) {
			g.wantHealth(e, 6)
			health.Each(raw, func(*donburi.Entry) {})
			if seen++; seen < 4 {
				g.Spawn(prefab)
			}
		})
		g.AppendSpawn(nil, prefab, 2)
		if seen != 5 || g.raw.Len() != 5 {
			t.Errorf("%d callbacks for %d entities, want 5 for 5", seen, g.raw.Len())
		}
	})
}

func TestRemovingTheSameEntityInOnRemoveHarmsNoBystander(t *testing.T) {
	for name, remove := range map[string]func(*game, donburi.Entity){
		"Despawn": func(g *game, e donburi.Entity) { g.Despawn(e) },
		"Remove":  func(g *game, e donburi.Entity) { g.raw.Remove(e) },
	} {
		t.Run(name, func(t *testing.T) {
			eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
				entities := g.numbered(3, storage)
				var again bool
				g.raw.OnRemove(func(_ donburi.World, e donburi.Entity) {
					if !again {
						again = true
						remove(g, e)
					}
				})
				g.Despawn(entities[0])
				g.step()
				g.wantHealth(entities[1], 1)
				g.wantHealth(entities[2], 2)
				if g.raw.Len() != 2 {
					t.Errorf("%d entities are left, want 2", g.raw.Len())
				}
			})
		})
	}
}

func TestOnRemoveMayDespawnAndSpawnOthers(t *testing.T) {
	eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
		entities := g.numbered(5, storage)
		var remains []donburi.Entity
		g.raw.OnRemove(func(_ donburi.World, e donburi.Entity) {
			i := *ecs.Get(g.World, e, health)
			g.Despawn(entities[min(i+1, 3)])
			remains = append(remains, g.Spawn(ecs.NoPrefab, ecs.With(health, 100+i), storage))
		})
		g.Despawn(entities[0])
		g.step()
		if len(remains) != 4 || g.raw.Len() != 5 {
			t.Fatalf("%d callbacks left %d entities, want 4 and 5", len(remains), g.raw.Len())
		}
		for i, e := range remains {
			g.wantHealth(e, 100+i)
		}
		g.wantHealth(entities[4], 4)
	})
}

func TestSeparateWorldsRunOnSeparateGoroutines(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		g := newGame(t)
		group.Go(func() {
			query := ecs.NewQuery(g.World)
			ecs.NewField(query, health)
			for range 20 {
				entities := g.numbered(10, ecs.Has(ecs.Packed))
				g.Despawn(entities[0])
				g.Add(entities[1], ecs.Has(gold))
				g.step()
			}
			if got := query.Count(); got != 180 {
				t.Errorf("counted %d entities, want 180", got)
			}
		})
	}
	group.Wait()
}
