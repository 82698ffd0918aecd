package scene

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
	"github.com/volley2d/volley/systems"
)

const fullTurn = 2 * math.Pi

// screen is the area of the scenes that fit on one screen.
var screen = geom.Rect{Max: vec(1280, 720)}

// prefab registers a kind of entity, dressed and packed as the scene is configured.
func (s *Scene) prefab(role Role, width float64, values ...ecs.Value) ecs.PrefabID {
	values = append([]ecs.Value{ecs.Has(components.Transform)}, values...)
	if s.config.Dress != nil {
		values = append(values, s.config.Dress(role, width)...)
	}
	if !s.config.Plain {
		values = append(values, ecs.Has(ecs.Packed))
	}
	return s.Engine.NewPrefab(values...)
}

func newComponent[T any](name string) *donburi.ComponentType[T] {
	return donburi.NewComponentType[T]().SetName(name)
}

// get returns a component of e. Like any pointer to packed data, it is good
// until the next engine call.
func get[T any](s *Scene, e donburi.Entity, c *donburi.ComponentType[T]) *T {
	return ecs.Get(s.Engine.World, e, c)
}

func (s *Scene) position(e donburi.Entity) geom.Vec2 { return get(s, e, components.Transform).Position }
func (s *Scene) heading(e donburi.Entity) geom.Angle { return get(s, e, components.Rotation).Angle }

// cast casts a ray against some layers, and keeps it for the overlay.
func (s *Scene) cast(from, to geom.Vec2, against spatial.Layer) {
	hit, ok := s.Engine.Ray(from, to, only(against))
	s.Rays = append(s.Rays, Ray{from, to, hit, ok})
}

func only(layer spatial.Layer) systems.Filter { return systems.Filter{Layers: layer} }

// between draws a number in [low, high).
func (s *Scene) between(low, high float64) float64 {
	return low + float64((high-low)*s.random.Float64())
}

func (s *Scene) anyAngle() geom.Angle { return geom.Angle(s.between(-math.Pi, math.Pi)) }

func (s *Scene) anyPoint(in geom.Rect) geom.Vec2 {
	return vec(s.between(in.Min.X, in.Max.X), s.between(in.Min.Y, in.Max.Y))
}

// seconds returns how long so many steps last.
func seconds(steps float64) float64 { return float64(steps * DT) }

func vec(x, y float64) geom.Vec2    { return geom.Vec2{X: x, Y: y} }
func square(side float64) geom.Vec2 { return vec(side, side) }

func accelerating(a geom.Vec2) ecs.Value {
	return ecs.With(components.Acceleration, components.AccelerationData{Vec2: a})
}

func turned(a geom.Angle) ecs.Value {
	return ecs.With(components.Rotation, components.RotationData{Angle: a})
}

func turnRate(perSecond geom.Angle) ecs.Value {
	return ecs.With(components.TurnRate, components.TurnRateData{PerSecond: perSecond})
}

func box(size geom.Vec2) ecs.Value {
	return ecs.With(components.AABB, components.AABBData{Size: size})
}

func circle(radius float64) ecs.Value {
	return ecs.With(components.Circle, components.CircleData{Radius: radius})
}

func layers(is, hits spatial.Layer) ecs.Value {
	return ecs.With(components.Layers, components.LayersData{Is: is, Hits: hits})
}

func lasting(seconds float64) ecs.Value {
	return ecs.With(components.Lifetime, components.LifetimeData{Remaining: seconds})
}

func bounded(area geom.Rect, edge components.Edge) ecs.Value {
	return ecs.With(components.Bounds, components.BoundsData{Area: area, Edge: edge})
}

func childOf(parent donburi.Entity, offset geom.Vec2) ecs.Value {
	return ecs.With(components.Child, components.ChildData{Parent: parent, Offset: offset})
}
