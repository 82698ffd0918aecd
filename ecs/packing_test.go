package ecs_test

import (
	"fmt"
	"runtime"
	"testing"
	"weak"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
)

// eachOfThree runs a test on three packed entities, once for each as the one to disturb.
func eachOfThree(t *testing.T, test func(g *game, entry *donburi.Entry)) {
	for i := range 3 {
		g := newGame(t)
		entities := g.numbered(3, ecs.Has(ecs.Packed))
		g.step()
		test(g, g.raw.Entry(entities[i]))
		g.step()
		for want, e := range entities {
			g.wantHealth(e, want)
		}
	}
}

func TestLeavingATableAndComingBackSwapsNoValues(t *testing.T) {
	eachOfThree(t, func(_ *game, entry *donburi.Entry) {
		entry.AddComponent(gold)
		entry.RemoveComponent(gold)
	})
}

func TestDroppingThePackedTagKeepsTheValue(t *testing.T) {
	eachOfThree(t, func(_ *game, entry *donburi.Entry) { entry.RemoveComponent(ecs.Packed) })
}

func TestANewcomerDoesNotOverwriteAnEntityThatLeft(t *testing.T) {
	for _, stepBetween := range []bool{true, false} {
		eachOfThree(t, func(g *game, entry *donburi.Entry) {
			entry.RemoveComponent(ecs.Packed)
			if stepBetween {
				g.step()
			}
			health.SetValue(g.raw.Entry(g.raw.Create(health, ecs.Packed)), 70)
			g.Spawn(ecs.NoPrefab, ecs.With(health, 80), ecs.Has(ecs.Packed))
		})
	}
}

func TestSpawningMovesNoPackedValue(t *testing.T) {
	g := newGame(t)
	first := g.numbered(1, ecs.Has(ecs.Packed))[0]
	g.everyStep(func() {
		held := ecs.Get(g.World, first, health)
		g.numbered(5000, ecs.Has(ecs.Packed))
		*held += 7
	})
	g.step()
	g.step()
	g.wantHealth(first, 14)
}

func TestPlainEntitiesMayShareAValue(t *testing.T) {
	g := newGame(t)
	entities, shared := g.numbered(4, ecs.Has(unit)), 50
	for _, e := range entities {
		health.Set(g.raw.Entry(e), &shared)
	}
	g.Despawn(entities[0])
	g.Add(entities[1], ecs.Has(gold))
	g.step()
	shared++
	for _, e := range entities[1:] {
		g.wantHealth(e, 51)
	}
}

var cargo = donburi.NewComponentType[[1024]byte]().SetName("Cargo")

func liveBytes() int {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return int(memory.HeapAlloc)
}

func TestMemoryFallsAfterAPeak(t *testing.T) {
	const peak = 10_000
	wantRelease := func(g *game, storage ecs.Value, remove func(donburi.Entity)) {
		ecs.Pack(g.World, cargo)
		before := liveBytes()
		entities := g.AppendSpawn(nil, g.NewPrefab(ecs.Has(cargo), ecs.With(health, 3), storage), peak)
		g.step()
		for _, e := range entities[1:] {
			remove(e)
		}
		g.step()
		g.step()
		// Donburi keeps an entry, a location and some table space for every id.
		if kept := (liveBytes() - before) / peak; kept > 300 {
			g.t.Errorf("%d bytes are kept for each dead entity of over 1,024", kept)
		}
		g.wantHealth(entities[0], 3)
	}
	for _, callback := range []bool{false, true} {
		t.Run(fmt.Sprint("callback=", callback), func(t *testing.T) {
			eachStorage(t, func(_ *testing.T, g *game, storage ecs.Value) {
				if callback {
					g.raw.OnRemove(func(donburi.World, donburi.Entity) {})
				}
				wantRelease(g, storage, g.Despawn)
			})
		})
	}
	t.Run("removed by Donburi", func(t *testing.T) {
		g := newGame(t)
		wantRelease(g, ecs.Has(ecs.Packed), g.raw.Remove)
	})
}

func TestADeadPackedValuePinsNothing(t *testing.T) {
	baggage := donburi.NewComponentType[*[4096]byte]()
	w := ecs.NewWorld(donburi.NewWorld(), 1)
	defer w.Close()
	ecs.Pack(w, baggage)
	bag := new([4096]byte)
	watch := weak.Make(bag)
	w.Donburi().Remove(w.Spawn(ecs.NoPrefab, ecs.Has(ecs.Packed), ecs.With(baggage, bag)))
	w.Spawn(ecs.NoPrefab, ecs.Has(health), ecs.Has(cargo)) // Spawn remembers its last values.
	w.Flush()
	runtime.GC()
	if watch.Value() != nil {
		t.Error("the dead entity's value is still reachable")
	}
}
