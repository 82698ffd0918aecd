package systems_test

import (
	"testing"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/volley2d/volley"
	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/systems"
)

func eachBridged(t *testing.T, test func(t *testing.T, a arena)) {
	eachStorage(t, func(t *testing.T, a arena) {
		bridge := systems.NewTransformBridge(a.World)
		a.AddSystem(volley.Input, "import", ecs.SystemFunc(bridge.Import))
		a.AddSystem(volley.React, "export", ecs.SystemFunc(bridge.Export))
		test(t, a)
	})
}

// bridged spawns an entity whose pose is in Donburi's transform.
func (a arena) bridged(position geom.Vec2, degrees float64, more ...ecs.Value) *donburi.Entry {
	local := transform.TransformData{LocalPosition: dmath.Vec2(position), LocalRotation: degrees, LocalScale: dmath.Vec2{X: 2, Y: 2}}
	return a.Donburi().Entry(a.place(xy(0, 0), append([]ecs.Value{headed(0), ecs.With(transform.Transform, local)}, more...)...))
}

func TestTheBridgeCarriesPositionsAndDegreesBothWays(t *testing.T) {
	eachBridged(t, func(t *testing.T, a arena) {
		car, top := a.bridged(xy(10, 20), 90, ecs.Has(c.Velocity), driving(60)), a.bridged(xy(0, 0), 170, spinning(geom.Deg(600)))
		a.steps(3, tick)
		wantNearVec(t, "the car", geom.Vec2(transform.WorldPosition(car)), xy(10, 23))
		wantNear(t, "the top's degrees", transform.WorldRotation(top), 200)
		transform.SetWorldPosition(car, dmath.Vec2{X: 500})
		transform.SetWorldRotation(car, 180)
		a.step()
		wantNearVec(t, "the car that the game moved", geom.Vec2(transform.WorldPosition(car)), xy(499, 0))
	})
}

func TestTheBridgeLeavesAnUntouchedTransformBitForBit(t *testing.T) {
	eachBridged(t, func(t *testing.T, a arena) {
		parent, child := a.bridged(xy(1e6+0.1, 0.7), 725.3, movingBy(xy(1, 0))), a.bridged(xy(0.1, 0.3), -33.3)
		transform.AppendChild(parent, child, false)
		before := *transform.GetTransform(child)
		a.steps(50, tick)
		if after := *transform.GetTransform(child); after != before {
			t.Errorf("it went from %v to %v", before, after)
		}
	})
}

func TestABridgedChildMovesAndAimsInWorldSpace(t *testing.T) {
	eachBridged(t, func(t *testing.T, a arena) {
		child := a.bridged(xy(10, 0), 0, movingBy(xy(0, 1)), facing(c.FaceVelocity()))
		transform.AppendChild(a.bridged(xy(100, 0), 30, movingBy(xy(5, 0))), child, false)
		a.steps(2, tick)
		wantNearVec(t, "the world position", geom.Vec2(transform.WorldPosition(child)), xy(120, 2))
		wantNear(t, "the local rotation", transform.GetTransform(child).LocalRotation, 60)
	})
}

func TestTheBridgeLeavesOutAnEntityWhoseDonburiParentIsGone(t *testing.T) {
	eachBridged(t, func(t *testing.T, a arena) {
		parent, child := a.bridged(xy(100, 0), 0), a.bridged(xy(10, 0), 0)
		transform.AppendChild(parent, child, false)
		a.step()
		a.Despawn(parent.Entity())
		a.steps(2, tick)
		wantNearVec(t, "the orphan", *a.position(child.Entity()), xy(110, 0))

		a.Donburi().Create(plain) // It takes the parent's id, and so its entry.
		a.step()
		wantNearVec(t, "the orphan, once the id is reused", *a.position(child.Entity()), xy(110, 0))
	})
}
