package volley_test

import (
	"fmt"
	"hash/fnv"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley"
	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

var unpacked = donburi.NewTag("Unpacked")

// menagerie is a seeded world that uses every component, in odd company.
type menagerie struct {
	*volley.Engine
	random   *rand.Rand
	storage  func() ecs.Value
	side     float64
	shots    []ecs.PrefabID
	entities []donburi.Entity // Dead ones too.
}

func newMenagerie(engine *volley.Engine, side float64, storage func() ecs.Value) *menagerie {
	m := &menagerie{Engine: engine, random: rand.New(rand.NewPCG(5, 5)), storage: storage, side: side}
	m.shots = []ecs.PrefabID{
		m.NewPrefab(storage(), m.shape(), m.layers(), ecs.With(c.Lifetime, c.LifetimeData{Remaining: 0.1})),
		m.NewPrefab(storage(), m.shape(), m.gravity(), m.bounds(), ecs.With(c.Facing, c.FaceVelocity()), ecs.With(c.Projectile, c.ProjectileData{Pierce: 2})),
		m.NewPrefab(storage(), m.shape(), m.target(), ecs.With(c.Facing, c.FaceTarget()), m.turnRate(), ecs.With(c.Drive, c.DriveData{Speed: 400})),
	}
	return m
}

func (m *menagerie) upTo(limit float64) float64     { return m.random.Float64() * limit }
func (m *menagerie) angle(limit float64) geom.Angle { return geom.Angle(m.upTo(limit)) }
func (m *menagerie) vector(limit float64) geom.Vec2 { return geom.Polar(m.upTo(limit), m.angle(7)) }
func (m *menagerie) point() geom.Vec2               { return geom.Vec2{X: m.upTo(m.side), Y: m.upTo(m.side)} }
func (m *menagerie) coin() bool                     { return m.random.IntN(2) == 0 }
func (m *menagerie) layer() spatial.Layer           { return spatial.Layer(m.random.IntN(8)) }

func (m *menagerie) anyone() donburi.Entity {
	if len(m.entities) == 0 {
		return donburi.Null
	}
	return m.entities[m.random.IntN(len(m.entities))]
}

func (m *menagerie) box() ecs.Value {
	return ecs.With(c.AABB, c.AABBData{Size: geom.Vec2{X: m.upTo(16), Y: m.upTo(16)}, Offset: m.vector(2)})
}

func (m *menagerie) shape() ecs.Value {
	if m.coin() {
		return m.box()
	}
	return ecs.With(c.Circle, c.CircleData{Radius: m.upTo(8)})
}

func (m *menagerie) layers() ecs.Value {
	return ecs.With(c.Layers, c.LayersData{Is: m.layer(), Hits: m.layer()})
}

func (m *menagerie) gravity() ecs.Value {
	return ecs.With(c.Acceleration, c.AccelerationData{Vec2: m.vector(900)})
}

func (m *menagerie) bounds() ecs.Value {
	return ecs.With(c.Bounds, c.BoundsData{Area: geom.Rect{Max: geom.Vec2{X: m.side, Y: m.side}}.Grow(geom.Vec2{X: -9, Y: -9}), Edge: c.Edge(m.random.IntN(5))})
}

func (m *menagerie) target() ecs.Value {
	return ecs.With(c.Target, c.TargetData{Range: m.upTo(200), Layers: m.layer()})
}

func (m *menagerie) turnRate() ecs.Value {
	return ecs.With(c.TurnRate, c.TurnRateData{PerSecond: m.angle(30)})
}

func (m *menagerie) facing() ecs.Value {
	all := []c.FacingData{c.FacePoint(m.point()), c.FaceEntity(m.anyone()), c.FaceVelocity(), c.FaceTarget(), c.FaceTarget().Leading()}
	return ecs.With(c.Facing, all[m.random.IntN(len(all))])
}

func (m *menagerie) weapon() ecs.Value {
	return ecs.With(c.Weapon, c.WeaponData{
		Prefab: m.shots[m.random.IntN(len(m.shots))], Muzzle: m.vector(9), Interval: 0.01 + m.upTo(1), Speed: m.upTo(900),
		Fan: m.angle(7), Spread: m.angle(1), Count: uint16(m.random.IntN(3)), InheritVelocity: m.coin(),
	})
}

// breed returns the values for one kind of entity. Kinds are few, so that
// their tables are long enough to be shared among workers.
func (m *menagerie) breed() []ecs.Value {
	velocity := c.Moving(m.vector(400))
	trigger := ecs.With(c.Trigger, c.TriggerData{Held: true, Cooldown: m.upTo(1)})
	spin := ecs.With(c.Spin, c.SpinData{PerSecond: m.angle(9)})
	switch m.random.IntN(12) {
	case 0:
		return []ecs.Value{m.box(), ecs.Has(c.Static), ecs.With(c.Solid, c.SolidData{OneWay: m.coin()})}
	case 1:
		return []ecs.Value{m.box(), velocity, ecs.Has(c.Solid), m.bounds()}
	case 2, 3:
		return []ecs.Value{m.shape(), velocity, m.gravity(), m.bounds(), ecs.With(c.Body, c.BodyData{Response: c.Response(m.random.IntN(3)), Restitution: m.upTo(1)})}
	case 4:
		return []ecs.Value{m.shape(), velocity, spin, ecs.With(c.Thrust, c.ThrustData{Forward: m.upTo(900)}),
			ecs.With(c.Drag, c.DragData{Rate: m.upTo(3)}), ecs.With(c.SpeedLimit, c.SpeedLimitData{Max: m.upTo(300)})}
	case 5:
		return []ecs.Value{m.shape(), velocity, ecs.Has(c.Swept), ecs.With(c.MoveTo, c.MoveToData{Goal: m.point(), Speed: m.upTo(9000)})}
	case 6:
		return []ecs.Value{m.shape(), velocity, m.target(), m.facing(), ecs.With(c.Chase, c.ChaseData{Speed: m.upTo(300), Distance: m.upTo(20)})}
	case 7, 8:
		return []ecs.Value{m.shape(), velocity, m.gravity(), m.target(), m.facing(), m.turnRate(), m.weapon(), trigger}
	case 9:
		return []ecs.Value{m.shape(), m.link(), spin, ecs.With(c.Lifetime, c.LifetimeData{Remaining: m.upTo(1)})}
	default:
		return []ecs.Value{m.link(), m.target(), m.facing(), m.turnRate(), m.weapon(), trigger, ecs.With(c.AutoFire, c.AutoFireData{Tolerance: m.angle(1)})}
	}
}

func (m *menagerie) link() ecs.Value {
	return ecs.With(c.Child, c.ChildData{Parent: m.anyone(), Offset: m.vector(20), Angle: m.angle(7)})
}

func (m *menagerie) populate(n int) {
	for range n {
		m.entities = append(m.entities, m.Spawn(ecs.NoPrefab, append(m.breed(), m.storage(), m.layers(),
			c.At(m.point()), ecs.With(c.Rotation, c.RotationData{Angle: m.angle(7)}))...))
	}
}

// meddle does what a game does between steps.
func (m *menagerie) meddle(n int) {
	for range n {
		m.Despawn(m.anyone())
		m.Add(m.anyone(), m.facing())
		m.Remove(m.anyone(), c.TurnRate)
		if entry, ok := m.Entry(m.anyone()); ok {
			entry.Remove()
		}
		if entry, ok := m.Entry(m.anyone()); ok {
			c.Transform.Set(entry, &c.TransformData{Position: m.point()})
			m.UpdateStatic(entry.Entity())
		}
	}
	m.populate(2 * n)
}

// account is a digest of each kind of thing that a game can see, by name.
type account map[string]uint64

func note[T any](a account, name string, events iter.Seq[T]) {
	digest := fnv.New64a()
	for event := range events {
		fmt.Fprint(digest, event)
		a[name] = a[name]*31 + digest.Sum64()
	}
}

func (m *menagerie) run(t *testing.T, entities, steps int) account {
	m.populate(entities)
	for _, component := range c.All() {
		if ecs.NewQuery(m.World, filter.Contains(component)).Count() == 0 && component != c.Projectile && component != c.Drive {
			t.Fatalf("no entity has a %s", component.Name()) // Those two come with the shots.
		}
	}
	seen := account{}
	for range steps {
		mustStep(t, m.Engine)
		note(seen, "shots", m.Shots())
		note(seen, "arrivals", m.Arrivals())
		note(seen, "hits", m.Hits())
		note(seen, "ends", m.Ends())
		position, heading := m.Pose(m.anyone(), 0.5)
		note(seen, "poses", slices.Values([]float64{position.X, position.Y, float64(heading)}))
		m.meddle(entities / 200)
	}
	note(seen, "contacts", m.Contacts())
	seen["state"] = m.Hash()
	if err := m.Check(); err != nil {
		t.Error(err)
	}
	return seen
}

func TestResultsDependOnNeitherStorageNorWorkers(t *testing.T) {
	for _, size := range []struct {
		entities, steps int
		side            float64
	}{{20_000, 5, 4000}, {400, 60, 400}} {
		var want account
		for _, setup := range []struct {
			workers int
			packed  float64 // The share of entities.
		}{{1, 0}, {2, 1}, {7, 0.5}} {
			engine := openEngine(t, volley.Workers(setup.workers), volley.Interpolate())
			draws := rand.New(rand.NewPCG(6, 6))
			got := newMenagerie(engine, size.side, func() ecs.Value {
				if draws.Float64() < setup.packed {
					return ecs.Has(ecs.Packed)
				}
				return ecs.Has(unpacked)
			}).run(t, size.entities, size.steps)
			if want == nil {
				want = got
			}
			for _, name := range []string{"state", "shots", "arrivals", "hits", "ends", "poses", "contacts"} {
				if got[name] != want[name] || got[name] == 0 {
					t.Errorf("%+v, %+v: the digest of %s is %x, want %x and not 0", size, setup, name, got[name], want[name])
				}
			}
		}
	}
}
