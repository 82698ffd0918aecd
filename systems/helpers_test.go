package systems_test

import (
	"errors"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

// tick is the length of a step, in seconds.
const tick = 1.0 / 60

func xy(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func corners(minX, minY, maxX, maxY float64) geom.Rect {
	return geom.Rect{Min: xy(minX, minY), Max: xy(maxX, maxY)}
}

// rig is an engine on a world of its own, which closes with the test.
type rig struct {
	*volley.Engine
	t testing.TB
}

func newRig(t testing.TB, options ...volley.Option) *rig {
	t.Helper()
	engine := volley.New(donburi.NewWorld(), options...)
	t.Cleanup(engine.Close)
	return &rig{engine, t}
}

// step takes one step, which must succeed.
func (r *rig) step() {
	r.t.Helper()
	r.steps(1, tick)
}

func (r *rig) steps(n int, dt float64) {
	r.t.Helper()
	for range n {
		if err := r.Step(dt); err != nil {
			r.t.Fatal(err)
		}
	}
}

// stepBlaming takes one step, which must fail on account of e, and returns the reason.
func (r *rig) stepBlaming(e donburi.Entity) string {
	r.t.Helper()
	var fault *ecs.EntityError
	if err := r.Step(tick); !errors.As(err, &fault) || fault.Entity != e {
		r.t.Fatalf("got %v, want an error that names %v", err, e)
	}
	return fault.Reason
}

// box spawns an entity whose AABB is bounds.
func (r *rig) box(bounds geom.Rect, more ...ecs.Value) donburi.Entity {
	aabb := ecs.With(components.AABB, components.AABBData{Size: bounds.Size()})
	return r.Spawn(ecs.NoPrefab, append([]ecs.Value{components.At(bounds.Center()), aabb}, more...)...)
}

func (r *rig) disc(center geom.Vec2, radius float64, more ...ecs.Value) donburi.Entity {
	circle := ecs.With(components.Circle, components.CircleData{Radius: radius})
	return r.Spawn(ecs.NoPrefab, append([]ecs.Value{components.At(center), circle}, more...)...)
}

func (r *rig) position(e donburi.Entity) *geom.Vec2 {
	return &ecs.Get(r.World, e, components.Transform).Position
}

func (r *rig) velocity(e donburi.Entity) *geom.Vec2 {
	return &ecs.Get(r.World, e, components.Velocity).Vec2
}

func (r *rig) bounds(e donburi.Entity) geom.Rect {
	return ecs.Get(r.World, e, components.AABB).At(*r.position(e))
}

// movingBy returns the velocity that covers move in one step.
func movingBy(move geom.Vec2) ecs.Value {
	return components.Moving(move.Scale(1 / tick))
}

func onLayers(is, hits spatial.Layer) ecs.Value {
	return ecs.With(components.Layers, components.LayersData{Is: is, Hits: hits})
}

func wantNear(t testing.TB, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantNearVec(t testing.TB, what string, got, want geom.Vec2) {
	t.Helper()
	if !got.Within(1e-9, want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// symmetry is one of the eight ways to turn and mirror a scene, given by where it takes each axis.
type symmetry struct{ x, y geom.Vec2 }

var symmetries = []symmetry{
	{xy(1, 0), xy(0, 1)}, {xy(-1, 0), xy(0, 1)}, {xy(1, 0), xy(0, -1)}, {xy(-1, 0), xy(0, -1)},
	{xy(0, 1), xy(1, 0)}, {xy(0, -1), xy(1, 0)}, {xy(0, 1), xy(-1, 0)}, {xy(0, -1), xy(-1, 0)},
}

func (s symmetry) vec(x, y float64) geom.Vec2 { return s.x.Scale(x).Add(s.y.Scale(y)) }

func (s symmetry) rect(minX, minY, maxX, maxY float64) geom.Rect {
	a, b := s.vec(minX, minY), s.vec(maxX, maxY)
	return geom.Rect{Min: a, Max: a}.Union(geom.Rect{Min: b, Max: b})
}
