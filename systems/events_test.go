package systems_test

import (
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/systems"
)

func eventOf(a, b donburi.Entity) []systems.Pair { return []systems.Pair{{A: a, B: b}} }

func eventPairs(contacts iter.Seq[systems.Contact]) (pairs []systems.Pair) {
	for c := range contacts {
		pairs = append(pairs, systems.Pair{A: c.A, B: c.B})
	}
	return pairs
}

// wantEvents takes a step, and checks what began and ended in it.
func (r *rig) wantEvents(begins, ends []systems.Pair) {
	r.t.Helper()
	r.step()
	wantSame(r.t, "begins", eventPairs(r.Begins()), begins)
	wantSame(r.t, "ends", slices.Collect(r.Ends()), ends)
}

func TestNestedBoxesAmongSmallOnesBeginOnce(t *testing.T) {
	r := newRig(t)
	pair := eventOf(r.box(corners(30, 30, 70, 70)), r.box(corners(31, 31, 69, 69)))
	for x := 0.0; x < 600; x += 2 {
		r.box(corners(x, 0, x+1, 1))
	}
	r.wantEvents(pair, nil)
	r.wantEvents(nil, nil)
	wantSame(t, "contacts", eventPairs(r.Contacts()), pair)
}

func TestABeginGetsOneEndWhateverEndsTheContact(t *testing.T) {
	for name, end := range map[string]func(r *rig, e donburi.Entity){
		"despawned":      func(r *rig, e donburi.Entity) { r.Despawn(e) },
		"removed":        func(r *rig, e donburi.Entity) { r.Donburi().Remove(e) },
		"loses its box":  func(r *rig, e donburi.Entity) { r.Donburi().Entry(e).RemoveComponent(components.AABB) },
		"changes layers": func(r *rig, e donburi.Entity) { r.Add(e, onLayers(2, 0)) },
		"teleports":      func(r *rig, e donburi.Entity) { *r.position(e) = xy(99, 99) },
	} {
		t.Run(name, func(t *testing.T) {
			for side := range 2 {
				r := newRig(t)
				pair := eventOf(r.box(corners(0, 0, 2, 2), onLayers(1, 1)), r.box(corners(1, 1, 3, 3), onLayers(1, 1)))
				r.wantEvents(pair, nil)
				end(r, []donburi.Entity{pair[0].A, pair[0].B}[side])
				wantSame(t, "begins, read again", eventPairs(r.Begins()), pair)
				r.wantEvents(nil, pair)
				r.wantEvents(nil, nil)
			}
		})
	}
}

func TestANewEntityOnAReusedIDGetsItsOwnBegin(t *testing.T) {
	for side := range 2 {
		r := newRig(t)
		old := [...]donburi.Entity{r.box(corners(0, 0, 2, 2)), r.box(corners(0, 0, 2, 2))}
		r.wantEvents(eventOf(old[0], old[1]), nil)
		r.Donburi().Remove(old[side])
		reborn := old
		if reborn[side] = r.box(corners(0, 0, 2, 2)); reborn[side].Id() != old[side].Id() {
			t.Fatal("the id was not reused")
		}
		r.wantEvents(eventOf(reborn[0], reborn[1]), eventOf(old[0], old[1]))
	}
}

func TestEventsReadOnlyNowAndThenAreThoseOfTheLastStep(t *testing.T) {
	r := newRig(t)
	a, b := r.box(corners(0, 0, 2, 2)), r.box(corners(1, 1, 3, 3))
	r.steps(3, tick)
	r.wantEvents(nil, nil)
	r.step()
	r.Despawn(a)
	r.wantEvents(nil, eventOf(a, b))
}

// eventLedger holds the contacts that have begun and not ended.
type eventLedger map[systems.Pair]bool

func (open eventLedger) update(r *rig) {
	r.t.Helper()
	for pair := range r.Ends() {
		if !open[pair] {
			r.t.Fatalf("%v ended without a begin", pair)
		}
		delete(open, pair)
	}
	for _, pair := range eventPairs(r.Begins()) {
		if open[pair] {
			r.t.Fatalf("%v began twice", pair)
		}
		open[pair] = true
	}
}

func TestEventsPairUpAcrossStepsThatFail(t *testing.T) {
	r, open := newRig(t, volley.MaxContacts(5)), eventLedger{}
	step := func(dt float64, fails bool, want int) {
		t.Helper()
		if err := r.Step(dt); (err != nil) != fails {
			t.Fatalf("got error %v", err)
		}
		if open.update(r); len(open) != want && want >= 0 {
			t.Fatalf("%d contacts are open, want %d", len(open), want)
		}
	}
	add := func() donburi.Entity { return r.box(corners(0, 0, 1, 1)) }
	first := add()
	add()
	add()
	step(tick, false, 3)
	extra := add()
	step(tick, true, -1)
	r.Despawn(extra)
	step(tick, false, 3)
	r.position(first).X = math.NaN()
	step(tick, true, 1)
	r.position(first).X = 0
	step(0, false, 3)
}

func TestEventsAreTheDifferenceBetweenTwoBruteForceSearches(t *testing.T) {
	for _, scale := range modelScales {
		m, open := newModel(t, scale, 150), eventLedger{}
		var last []systems.Pair
		for range 30 {
			m.step()
			now := m.contacts()
			begins := slices.DeleteFunc(slices.Clone(now), func(c systems.Contact) bool { return open[systems.Pair{A: c.A, B: c.B}] })
			stays := eventLedger{}
			for _, c := range now {
				stays[systems.Pair{A: c.A, B: c.B}] = true
			}
			m.churn(15) // Nothing that the game does now changes the streams.
			wantSame(t, "begins", slices.Collect(m.Begins()), begins)
			wantSame(t, "ends", slices.Collect(m.Ends()), slices.DeleteFunc(last, func(p systems.Pair) bool { return stays[p] }))
			open, last = stays, eventPairs(slices.Values(now))
		}
	}
}
