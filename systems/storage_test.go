package systems_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

// stepRates are in steps a second.
var stepRates = []int{30, 60, 144}

var (
	nan      = math.NaN()
	infinity = math.Inf(1)
	plain    = donburi.NewTag("Plain")
)

// arena is a rig whose entities and prefabs are all plain, or all packed.
type arena struct {
	*rig
	storage ecs.Value
}

// eachStorage runs a test with plain entities, then with packed ones.
func eachStorage(t *testing.T, test func(t *testing.T, a arena), options ...volley.Option) {
	t.Run("plain", func(t *testing.T) { test(t, arena{newRig(t, options...), ecs.Has(plain)}) })
	t.Run("packed", func(t *testing.T) { test(t, arena{newRig(t, options...), ecs.Has(ecs.Packed)}) })
}

// place spawns an entity that has a Transform.
func (a arena) place(position geom.Vec2, more ...ecs.Value) donburi.Entity {
	return a.Spawn(ecs.NoPrefab, append([]ecs.Value{c.At(position), a.storage}, more...)...)
}

func (a arena) prefab(values ...ecs.Value) ecs.PrefabID {
	return a.NewPrefab(append([]ecs.Value{a.storage}, values...)...)
}

// second steps through one second at a rate.
func (a arena) second(rate int) {
	a.t.Helper()
	a.steps(rate, 1/float64(rate))
}

func (a arena) heading(e donburi.Entity) *geom.Angle { return &ecs.Get(a.World, e, c.Rotation).Angle }

func (a arena) trigger(e donburi.Entity) *c.TriggerData { return ecs.Get(a.World, e, c.Trigger) }

func (a arena) wantHeading(e donburi.Entity, want geom.Angle) {
	a.t.Helper()
	if got := *a.heading(e); !(math.Abs(float64(got.TurnTo(want))) <= 1e-9 && got > -math.Pi && got <= math.Pi) {
		a.t.Errorf("the heading is %v, want %v, in (-π, π]", got, want)
	}
}

// wantDigits compares with a known answer that is given to six decimals.
func wantDigits(t testing.TB, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 5e-7) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func flying(velocity geom.Vec2) ecs.Value {
	return c.Moving(velocity)
}

func pulledBy(acceleration geom.Vec2) ecs.Value {
	return ecs.With(c.Acceleration, c.AccelerationData{Vec2: acceleration})
}

func dragged(rate float64) ecs.Value { return ecs.With(c.Drag, c.DragData{Rate: rate}) }

func headed(heading geom.Angle) ecs.Value {
	return ecs.With(c.Rotation, c.RotationData{Angle: heading})
}

func spinning(perSecond geom.Angle) ecs.Value {
	return ecs.With(c.Spin, c.SpinData{PerSecond: perSecond})
}

func turningAt(perSecond geom.Angle) ecs.Value {
	return ecs.With(c.TurnRate, c.TurnRateData{PerSecond: perSecond})
}

func facing(what c.FacingData) ecs.Value { return ecs.With(c.Facing, what) }

func boundFor(goal geom.Vec2, speed float64) ecs.Value {
	return ecs.With(c.MoveTo, c.MoveToData{Goal: goal, Speed: speed})
}

func lasting(seconds float64) ecs.Value {
	return ecs.With(c.Lifetime, c.LifetimeData{Remaining: seconds})
}

func rounded(radius float64) ecs.Value { return ecs.With(c.Circle, c.CircleData{Radius: radius}) }

func mountedOn(parent donburi.Entity, offset geom.Vec2, angle geom.Angle) ecs.Value {
	return ecs.With(c.Child, c.ChildData{Parent: parent, Offset: offset, Angle: angle})
}

func armedWith(weapon c.WeaponData) ecs.Value { return ecs.With(c.Weapon, weapon) }

var (
	triggerHeld = ecs.With(c.Trigger, c.TriggerData{Held: true})
	triggerOnce = ecs.With(c.Trigger, c.TriggerData{Once: true})
)

// wantCulprits takes one step, whose error must name the lowest of some entities and count the rest.
func (a arena) wantCulprits(culprits []donburi.Entity) {
	a.t.Helper()
	var fault *ecs.EntityError
	if err := a.Step(tick); !errors.As(err, &fault) || fault.Entity != slices.Min(culprits) || fault.Others != len(culprits)-1 {
		a.t.Fatalf("got %v, want an error that names %v and %d more", err, slices.Min(culprits), len(culprits)-1)
	}
}
