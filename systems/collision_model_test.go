package systems_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
	"github.com/volley2d/volley/systems"
)

// modelScale is where a random scene lies, and how large its things are.
type modelScale struct {
	origin geom.Vec2
	unit   float64
}

var modelScales = []modelScale{
	{xy(0, 0), 1e-3}, {xy(-3, -3), 0.1}, {xy(1e3, -77), 1.7}, {xy(-1e9, 1e9), 1}, {xy(1e9, 0), 0.3}, {xy(-1e8, -1e8), 1e7},
}

// model makes and changes a random scene, and says by brute force what is true of it.
type model struct {
	*rig
	modelScale
	rng      *rand.Rand
	side     int  // Of the scene, in units.
	ragged   bool // No length is whole.
	entities []donburi.Entity
}

func newModel(t testing.TB, scale modelScale, n int, options ...volley.Option) *model {
	t.Helper()
	m := &model{rig: newRig(t, options...), modelScale: scale, side: int(3*math.Sqrt(float64(n))) + 1}
	m.rng = rand.New(rand.NewPCG(math.Float64bits(scale.unit), uint64(n)))
	// Donburi's Create panics on a set of components that AddComponent was the first to use.
	m.Donburi().Remove(m.Donburi().Create(components.Transform, components.AABB, components.Static))
	for range n {
		m.add()
	}
	return m
}

// length returns up to so many units. Half are whole, so that edges often meet within rounding.
func (m *model) length(units int) float64 {
	if !m.ragged && m.rng.IntN(2) == 0 {
		return float64(m.rng.IntN(units+1)) * m.unit
	}
	return m.rng.Float64() * float64(units) * m.unit
}

func (m *model) size(units int) geom.Vec2 { return xy(m.length(units), m.length(units)) }
func (m *model) move(units int) geom.Vec2 { return m.size(units).Sub(m.size(units)) }
func (m *model) point() geom.Vec2         { return m.origin.Add(m.size(m.side)) }
func (m *model) layer() spatial.Layer     { return spatial.Layer(m.rng.IntN(8)) }

// add spawns a random collider.
func (m *model) add(values ...ecs.Value) donburi.Entity {
	if len(values) == 0 {
		values = []ecs.Value{[]ecs.Value{ecs.Has(components.Static), movingBy(m.move(1)), ecs.Has(components.Rotation)}[m.rng.IntN(3)]}
	}
	values = append(values, components.At(m.point()))
	switch kind := m.rng.IntN(200); {
	case kind < 50:
		values = append(values, ecs.With(components.Circle, components.CircleData{Radius: m.length(2), Offset: m.move(1)}))
	case kind < 52:
		values = append(values, ecs.With(components.AABB, components.AABBData{Size: xy(m.length(60), m.length(2))}))
	case kind < 54:
		values = append(values, ecs.With(components.AABB, components.AABBData{Size: m.size(30)}))
	default:
		values = append(values, ecs.With(components.AABB, components.AABBData{Size: m.size(4), Offset: m.move(1)}))
	}
	if m.rng.IntN(2) == 0 {
		values = append(values, onLayers(m.layer(), m.layer()))
	}
	if m.rng.IntN(2) == 0 {
		values = append(values, ecs.Has(ecs.Packed))
	}
	e := m.Spawn(ecs.NoPrefab, values...)
	m.entities = append(m.entities, e)
	return e
}

// churn changes the scene n times, through the engine and behind its back.
func (m *model) churn(n int) {
	for range n {
		e := m.entities[m.rng.IntN(len(m.entities))]
		if !m.Alive(e) {
			m.add()
			continue
		}
		m.change(e, m.Donburi().Entry(e))
	}
}

func (m *model) change(e donburi.Entity, entry *donburi.Entry) {
	toggle := func(c donburi.IComponentType) {
		if entry.HasComponent(c) {
			entry.RemoveComponent(c)
		} else {
			entry.AddComponent(c)
		}
	}
	edited := false
	switch m.rng.IntN(10) {
	case 0:
		m.Despawn(e)
	case 1:
		m.Donburi().Remove(e)
		m.add() // It takes the same id.
	case 2:
		created := m.Donburi().Entry(m.Donburi().Create(components.Transform, components.AABB, components.Static))
		components.Transform.Get(created).Position, components.AABB.Get(created).Size = m.point(), m.size(4)
		m.entities = append(m.entities, created.Entity())
	case 3:
		if !entry.HasComponent(components.Velocity) {
			toggle(components.Static)
			edited = true
		}
	case 4:
		toggle(ecs.Packed)
	case 5:
		m.Remove(e, components.Static)
		m.Flush()
	case 6:
		m.Remove(e, components.AABB)
		m.Flush()
	case 7:
		m.Add(e, onLayers(m.layer(), m.layer()))
		m.Flush()
		edited = true
	default:
		components.Transform.Set(entry, &components.TransformData{Position: m.point()})
		edited = true
	}
	if edited && ecs.Get(m.World, e, components.Static) != nil {
		m.UpdateStatic(e)
	}
}

type modelCollider struct {
	entity donburi.Entity
	shape  geom.Shape
	layers spatial.Layers
	static bool
}

// colliders returns every live collider, by id.
func (m *model) colliders() (all []modelCollider) {
	for _, e := range m.entities {
		if !m.Alive(e) {
			continue
		}
		c := modelCollider{entity: e, static: ecs.Get(m.World, e, components.Static) != nil}
		if circle := ecs.Get(m.World, e, components.Circle); circle != nil {
			c.shape = geom.Shape{Bounds: circle.At(*m.position(e)), Round: true}
		} else if ecs.Get(m.World, e, components.AABB) != nil {
			c.shape = geom.Box(m.bounds(e))
		} else {
			continue
		}
		if layers := ecs.Get(m.World, e, components.Layers); layers != nil {
			c.layers = spatial.Layers(*layers)
		}
		all = append(all, c)
	}
	slices.SortFunc(all, func(a, b modelCollider) int { return cmp.Compare(a.entity.Id(), b.entity.Id()) })
	return all
}

// contacts returns every contact, by id. It spares only the pairs that are far apart in x.
func (m *model) contacts() (contacts []systems.Contact) {
	all := m.colliders()
	slices.SortFunc(all, func(a, b modelCollider) int { return cmp.Compare(a.shape.Bounds.Min.X, b.shape.Bounds.Min.X) })
	for i := range all {
		for j := i + 1; j < len(all) && all[j].shape.Bounds.Min.X < all[i].shape.Bounds.Max.X+m.unit; j++ {
			a, b := &all[i], &all[j]
			if a.entity.Id() > b.entity.Id() {
				a, b = b, a
			}
			if normal, depth, ok := a.shape.Touch(b.shape); ok && a.layers.Meets(b.layers) && (!a.static || !b.static) {
				contacts = append(contacts, systems.Contact{A: a.entity, B: b.entity, Normal: normal, Depth: depth})
			}
		}
	}
	slices.SortFunc(contacts, modelContactOrder)
	return contacts
}

func modelContactOrder(a, b systems.Contact) int {
	return cmp.Or(cmp.Compare(a.A.Id(), b.A.Id()), cmp.Compare(a.B.Id(), b.B.Id()))
}

// wantSame fails at the first place where two lists differ.
func wantSame[T comparable](t testing.TB, what string, got, want []T) {
	t.Helper()
	for i := range max(len(got), len(want)) {
		if i == len(got) || i == len(want) || got[i] != want[i] {
			t.Fatalf("%s: %d of them, want %d; from %d on, got %+v, want %+v",
				what, len(got), len(want), i, got[i:min(i+2, len(got))], want[i:min(i+2, len(want))])
		}
	}
}
