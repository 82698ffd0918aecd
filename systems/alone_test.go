package systems_test

import (
	"errors"
	"testing"

	"github.com/yohamta/donburi"
	donburiecs "github.com/yohamta/donburi/ecs"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/systems"
)

// soloists lists each system with the one component that it changes in busyWorld.
var soloists = map[string]struct {
	build   func(*ecs.World) ecs.System
	changes donburi.IComponentType
}{
	"Targeting":     {func(w *ecs.World) ecs.System { return systems.NewTargeting(w) }, c.Target},
	"Steering":      {func(w *ecs.World) ecs.System { return systems.NewSteering(w) }, c.Velocity},
	"Integration":   {func(w *ecs.World) ecs.System { return systems.NewIntegration(w) }, c.Transform},
	"Bounds":        {func(w *ecs.World) ecs.System { return systems.NewBounds(w) }, c.Transform},
	"Arrival":       {func(w *ecs.World) ecs.System { return systems.NewArrival(w) }, c.MoveTo},
	"Facing":        {func(w *ecs.World) ecs.System { return systems.NewFacing(w) }, c.Rotation},
	"Hierarchy":     {func(w *ecs.World) ecs.System { return systems.NewHierarchy(w) }, c.Transform},
	"AutoFire":      {func(w *ecs.World) ecs.System { return systems.NewAutoFire(w) }, c.Trigger},
	"Lifetime":      {func(w *ecs.World) ecs.System { return systems.NewLifetime(w) }, c.Lifetime},
	"Interpolation": {func(w *ecs.World) ecs.System { return systems.NewInterpolation(w) }, nil},
}

func bareWorld(t *testing.T) *ecs.World {
	w := ecs.NewWorld(donburi.NewWorld(), 1)
	t.Cleanup(w.Close)
	return w
}

// busyWorld has work for every one of soloists.
func busyWorld(t *testing.T, storage ecs.Value) *ecs.World {
	w := bareWorld(t)
	placed := w.NewPrefab(c.At(xy(5, 5)), storage)
	foe := w.Spawn(placed, onLayers(foes, 0), flying(xy(1, 0)), headed(1), driving(9), lasting(9))
	w.Spawn(placed, seeking(foes, 0), headed(1), facing(c.FacePoint(xy(9, 5))), autoFiring(0, 2), ecs.Has(c.Trigger))
	w.Spawn(placed, mountedOn(foe, xy(1, 0), 0))
	w.Spawn(placed, confined(c.EdgeClamp, corners(0, 0, 1, 1)), boundFor(xy(5, 5), 1))
	return w
}

func TestEachSystemWorksAloneAndWritesOnlyItsOwnComponent(t *testing.T) {
	for name, soloist := range soloists {
		for _, storage := range []ecs.Value{ecs.Has(plain), ecs.Has(ecs.Packed)} {
			w, untouched := busyWorld(t, storage), busyWorld(t, storage)
			system := soloist.build(w)
			var refusal *ecs.StepError
			if err := system.Update(-1); !errors.As(err, &refusal) || w.Hash(c.All()...) != untouched.Hash(c.All()...) {
				t.Errorf("%s: a negative dt gave %v, want a StepError and no change", name, err)
			}
			if err := system.Update(tick); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			for _, component := range c.All() {
				if changed := w.Hash(component) != untouched.Hash(component); changed != (component == soloist.changes) {
					t.Errorf("%s: changed %s: %v", name, component.Name(), changed)
				}
			}
		}
	}
}

func TestFiringWorksAlone(t *testing.T) {
	w := bareWorld(t)
	w.Spawn(ecs.NoPrefab, c.At(xy(1, 2)), armedWith(c.WeaponData{Prefab: w.NewPrefab(), Interval: 0.4, Speed: 10}), triggerHeld)
	firing := systems.NewFiring(w)
	var distances []float64
	for range 2 {
		if err := firing.Update(0.5); err != nil {
			t.Fatal(err)
		}
		for shot := range firing.Shots() {
			distances = append(distances, ecs.Get(w, shot.Projectile, c.Transform).Position.X-1)
		}
	}
	if len(distances) != 3 {
		t.Fatalf("%d shots, want 3", len(distances))
	}
	for i, want := range []float64{5, 1, 2} {
		wantNear(t, "the flight in its first step", distances[i], want)
	}
}

func TestDonburisSchedulerGivesTheSameStateAsTheEngine(t *testing.T) {
	eachStorage(t, func(t *testing.T, a arena) {
		w := bareWorld(t)
		scheduler := donburiecs.NewECS(w.Donburi())
		for _, system := range []ecs.System{
			systems.NewTargeting(w), systems.NewSteering(w), systems.NewIntegration(w), systems.NewSolids(w), systems.NewBounds(w),
			systems.NewArrival(w), systems.NewFacing(w), systems.NewHierarchy(w), systems.NewAutoFire(w), systems.NewFiring(w),
			systems.NewCollision(w), systems.NewLifetime(w),
		} {
			scheduler.AddSystem(ecs.Adapt(system, tick, func(err error) { t.Error(err) }))
		}
		for _, world := range []*ecs.World{w, a.World} {
			weapon := c.WeaponData{Prefab: world.NewPrefab(rounded(1), lasting(0.5), a.storage), Interval: 0.03, Speed: 300, Spread: geom.Deg(20)}
			placed := world.NewPrefab(ecs.Has(c.Transform), headed(0), a.storage)
			world.Spawn(placed, flying(xy(80, 30)), rounded(9), onLayers(foes, 0), confined(c.EdgeBounce, corners(40, -50, 150, 50)))
			world.Spawn(placed, mountedOn(world.Spawn(placed, spinning(1)), xy(5, 0), 0), seeking(foes, 0),
				facing(c.FaceTarget().Leading()), turningAt(8), autoFiring(0, 0.1), armedWith(weapon), ecs.Has(c.Trigger))
		}
		shots := 0
		for step := range 200 {
			scheduler.Update()
			shots += len(a.shotsOver(1, tick))
			if w.Hash(c.All()...) != a.Hash() || w.Donburi().Len() != a.Donburi().Len() {
				t.Fatalf("they differ after step %d", step)
			}
		}
		if shots < 50 {
			t.Errorf("only %d shots were fired", shots)
		}
	})
}
