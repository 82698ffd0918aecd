package scene

import (
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

// sparks throws short-lived particles that collide with nothing.
type sparks struct {
	scene  *Scene
	prefab ecs.PrefabID
}

func newSparks(s *Scene) sparks {
	return sparks{s, s.prefab(Spark, 12, ecs.With(components.Drag, components.DragData{Rate: 4}))}
}

// throw throws one spark, scattered about a velocity by up to the given speed.
func (k sparks) throw(from, velocity geom.Vec2, scatter float64) {
	s := k.scene
	velocity = velocity.Add(geom.Polar(s.between(0, scatter), s.anyAngle()))
	s.Engine.Spawn(k.prefab, components.At(from), components.Moving(velocity), lasting(s.between(0.2, 0.7)))
}

// burst throws n sparks in all directions. More of them fly farther.
func (k sparks) burst(from geom.Vec2, n int) {
	for range n {
		k.throw(from, geom.Vec2{}, float64(100+6*n))
	}
}
