package ecs_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
)

func TestADespawnedEntityIsReadableUntilTheNextStep(t *testing.T) {
	eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
		e := g.Spawn(ecs.NoPrefab, ecs.With(health, 3), storage)
		g.Despawn(e)
		g.Despawn(e)
		g.Add(e, ecs.With(health, 4))
		g.Flush()
		g.wantHealth(e, 3)
		if g.Alive(e) {
			t.Error("it is alive")
		}
		g.step()
		if _, ok := g.Entry(e); ok || g.raw.Len() != 0 {
			t.Error("it outlasted the step")
		}
	})
}

func TestLosingTheLastComponentDespawns(t *testing.T) {
	g := newGame(t)
	e := g.Spawn(ecs.NoPrefab, ecs.Has(health))
	g.Remove(e, mana)
	if g.Flush(); !g.Alive(e) {
		t.Error("removing a component that it lacks ended it")
	}
	g.Remove(e, health)
	if g.Flush(); g.Alive(e) {
		t.Error("it is alive with no components")
	}
}

var armour = donburi.NewComponentType[int](12).SetName("Armour")

func TestSpawnValuesReplaceThePrefabsOrAddToThem(t *testing.T) {
	eachStorage(t, func(t *testing.T, g *game, storage ecs.Value) {
		prefab := g.NewPrefab(ecs.With(health, 1), ecs.Has(armour), storage, ecs.With(health, 2))
		custom, stock := g.Spawn(prefab, ecs.With(mana, 5), ecs.With(health, 3)), g.Spawn(prefab)
		g.wantHealth(custom, 3)
		g.wantHealth(stock, 2)
		if *ecs.Get(g.World, custom, mana) != 5 || ecs.Get(g.World, stock, mana) != nil || *ecs.Get(g.World, stock, armour) != 12 {
			t.Error("want mana 5 on the first alone, and armour at its default")
		}
		if got := g.AppendSpawn([]donburi.Entity{stock}, prefab, 2); len(got) != 3 || got[0] != stock {
			t.Errorf("AppendSpawn gave %v, want two more after %v", got, stock)
		}
	})
}

func TestMisuseOfAWorldNamesTheRule(t *testing.T) {
	g := newGame(t)
	wantPanic(t, "at least one component", func() { g.Spawn(0) })
	wantPanic(t, "prefab 7", func() { g.Spawn(7) })
	wantPanic(t, "With or Has", func() { g.Spawn(ecs.NoPrefab, ecs.Value{}) })
	wantPanic(t, "With or Has", func() { g.Add(donburi.Null, ecs.Value{}) })
	wantPanic(t, "-1 entities", func() { g.AppendSpawn(nil, g.NewPrefab(ecs.Has(health)), -1) })
	wantPanic(t, "workers", func() { ecs.NewWorld(donburi.NewWorld(), -1) })
	wantPanic(t, "donburi.NewWorld", func() { ecs.NewWorld(nil, 1) })
	wantPanic(t, "donburi.NewWorld", func() { ecs.NewWorld(struct{ donburi.World }{donburi.NewWorld()}, 1) })
	g.Close()
	wantPanic(t, "after Close", g.step)
	wantPanic(t, "after Close", func() { g.Spawn(ecs.NoPrefab, ecs.Has(health)) })
}

func TestASecondWrapIsRefusedAndHarmsNothing(t *testing.T) {
	g := newGame(t)
	wantPanic(t, "one ecs.World", func() { ecs.NewWorld(g.raw, 1) })
	e := g.Spawn(ecs.NoPrefab, ecs.With(health, 1))
	g.step()
	g.wantHealth(e, 1)
}

func TestAClosedWorldStaysWholeAndMayBeWrappedAgain(t *testing.T) {
	eachStorage(t, func(t *testing.T, first *game, storage ecs.Value) {
		removals := 0
		first.raw.OnRemove(func(donburi.World, donburi.Entity) { removals++ })
		entities := first.numbered(4, storage)
		first.Despawn(entities[0])
		first.Add(entities[1], ecs.With(health, 10))
		first.Close()
		first.raw.Remove(entities[2])
		heir := first.raw.Create(health)

		g := wrap(t, first.raw)
		first.Close()
		wantPanic(t, "one ecs.World", func() { ecs.NewWorld(g.raw, 1) })
		newcomer := g.Spawn(ecs.NoPrefab, ecs.With(health, 20), storage)
		g.step()
		g.wantHealth(entities[1], 10)
		g.wantHealth(entities[3], 3)
		g.wantHealth(newcomer, 20)
		if g.Alive(entities[0]) || g.Alive(entities[2]) || !g.Alive(heir) || !g.Alive(newcomer) || removals != 2 {
			t.Errorf("the wrong entities are alive, or the %d removals are not 2", removals)
		}
	})
}

type profileData struct {
	Name   string
	Scores []float64
	Ready  bool
	level  uint8
}

var (
	profile = donburi.NewComponentType[profileData]()
	link    = donburi.NewComponentType[*int]()
)

func TestHashChangesWithEveryPartOfTheState(t *testing.T) {
	g := newGame(t)
	entities := g.numbered(3, ecs.Has(profile))
	data := ecs.Get(g.World, entities[0], profile)
	a, b := ecs.Get(g.World, entities[1], health), ecs.Get(g.World, entities[2], health)
	seen := map[uint64]bool{}
	for i, change := range []func(){
		func() {},
		func() { data.Name = "x" },
		func() { data.Scores = []float64{0} },
		func() { data.Scores[0] = math.SmallestNonzeroFloat64 },
		func() { data.Ready = true },
		func() { data.level++ },
		func() { *a, *b = *b, *a },
		func() { g.Add(entities[1], ecs.Has(mana)); g.Flush() },
		func() { g.Despawn(entities[2]) },
	} {
		change()
		hash := g.Hash(health, mana, profile)
		if seen[hash] {
			t.Errorf("change %d left the hash as it has been", i)
		}
		seen[hash] = true
	}
}

func TestHashIgnoresRowsStorageAndTheBitsOfNaN(t *testing.T) {
	plain, packed := newGame(t), newGame(t)
	plain.numbered(5, ecs.Has(unit))
	packed.Add(packed.numbered(5, ecs.Has(ecs.Packed))[0], ecs.Has(gold))
	packed.step()
	plain.Spawn(ecs.NoPrefab, ecs.With(profile, profileData{Scores: []float64{math.NaN()}}))
	packed.Spawn(ecs.NoPrefab, ecs.With(profile, profileData{Scores: []float64{math.Copysign(math.NaN(), -1)}}))
	if a, b := plain.Hash(health, profile), packed.Hash(health, profile); a != b {
		t.Errorf("hashes are %x and %x", a, b)
	}
}

func TestHashRefusesPointers(t *testing.T) {
	g := newGame(t)
	g.Spawn(ecs.NoPrefab, ecs.Has(link))
	wantPanic(t, "plain data", func() { g.Hash(link) })
}
