package systems_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/systems"
)

var staticTag = ecs.Has(components.Static)

func TestTwoStaticsAreNeverInContact(t *testing.T) {
	r := newRig(t)
	a, b := r.box(corners(0, 0, 2, 2), staticTag), r.box(corners(1, 1, 3, 3), staticTag)
	r.wantEvents(nil, nil)
	r.Remove(a, components.Static)
	r.wantEvents(eventOf(a, b), nil)
	r.Donburi().Entry(a).AddComponent(components.Static)
	r.wantEvents(nil, eventOf(a, b))
}

func TestAStaticIsNoticedHoweverItComesAndGoes(t *testing.T) {
	spot := corners(0, 0, 2, 2)
	comings := []func(r *rig) donburi.Entity{
		func(r *rig) donburi.Entity { return r.box(spot, staticTag) },
		func(r *rig) donburi.Entity {
			return r.Donburi().Create(components.Transform, components.AABB, components.Static)
		},
		func(r *rig) donburi.Entity {
			e := r.Spawn(ecs.NoPrefab, components.At(spot.Center()), staticTag)
			r.Donburi().Entry(e).AddComponent(components.AABB)
			return e
		},
	}
	goings := []func(r *rig, e donburi.Entity){
		func(r *rig, e donburi.Entity) { r.Despawn(e) },
		func(r *rig, e donburi.Entity) { r.Donburi().Remove(e) },
		func(r *rig, e donburi.Entity) { r.Remove(e, components.AABB) },
		func(r *rig, e donburi.Entity) { r.Donburi().Entry(e).RemoveComponent(components.Transform) },
	}
	r := newRig(t)
	probe := r.box(spot)
	for x := 10.0; x < 500; x++ {
		r.box(corners(x, 0, x+1, 1), staticTag)
	}
	old := comings[0](r)
	r.step()
	for _, come := range comings {
		for _, leave := range goings {
			// One goes as another comes, so that their number stays the same.
			leave(r, old)
			e := come(r)
			r.wantEvents(eventOf(probe, e), eventOf(probe, old))
			wantSame(t, "entities", r.AppendInRect(nil, spot, systems.Filter{Except: probe}), []donburi.Entity{e})
			old = e
		}
	}
}

func TestAMovedStaticNeedsUpdateStatic(t *testing.T) {
	r := newRig(t)
	probe, door := r.box(corners(0, 0, 2, 2)), r.box(corners(10, 0, 12, 2), staticTag)
	r.step()
	*r.position(door) = xy(1, 1)
	r.wantEvents(nil, nil)
	var fault *ecs.EntityError
	if err := r.Check(); !errors.As(err, &fault) || fault.Entity != door {
		t.Errorf("Check returns %v", err)
	}
	for _, e := range []donburi.Entity{door, door, probe, donburi.Null} {
		r.UpdateStatic(e)
	}
	r.wantEvents(eventOf(probe, door), nil)
	if err := r.Check(); err != nil {
		t.Error(err)
	}
}

func TestStaticsStayRightAsALevelIsBuiltAndTornDown(t *testing.T) {
	m := newModel(t, modelScales[2], 300)
	var tiles []donburi.Entity
	for round := range 60 {
		if round < 30 {
			for range 1 << (round % 9) {
				tiles = append(tiles, m.add(staticTag))
			}
		} else {
			for range min(1<<(round%9), len(tiles)) {
				i := m.rng.IntN(len(tiles))
				m.Donburi().Remove(tiles[i])
				tiles = slices.Delete(tiles, i, i+1)
			}
		}
		m.step()
		if round%3 == 0 {
			wantSame(t, "contacts", slices.Collect(m.Contacts()), m.contacts())
		}
		m.wantQueriesRight(2)
	}
}
