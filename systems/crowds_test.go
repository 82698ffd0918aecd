package systems_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

func TestTargetsInHeapsAndLargeFamiliesEqualBruteForce(t *testing.T) {
	for seed := range uint64(20) {
		r, random := newRig(t), rand.New(rand.NewPCG(seed, 0))
		type seeker struct {
			e, family donburi.Entity
			at        geom.Vec2
			is, seeks spatial.Layer
		}
		var all []seeker
		for i := range 300 {
			s := seeker{at: xy(float64(random.IntN(1+int(seed))), 0), is: 1 + spatial.Layer(random.IntN(3)), seeks: 1 + spatial.Layer(random.IntN(3))}
			var owner donburi.Entity
			if i > 2 && random.IntN(10) > 0 {
				owner = all[random.IntN(1+int(seed%3))].e
			}
			s.e = r.Spawn(ecs.NoPrefab, components.At(s.at), ecs.With(components.Layers, components.LayersData{Is: s.is}),
				ecs.With(components.Target, components.TargetData{Layers: s.seeks}), ecs.With(components.Projectile, components.ProjectileData{Owner: owner}))
			if s.family = owner; owner == donburi.Null {
				s.family = s.e
			}
			all = append(all, s)
		}
		r.step()
		for _, s := range all {
			var want *seeker
			for i, other := range all {
				if other.family != s.family && other.is&s.seeks != 0 && (want == nil || other.at.Distance(s.at) < want.at.Distance(s.at)) {
					want = &all[i]
				}
			}
			if got := ecs.Get(r.World, s.e, components.Target).Entity; got != want.e {
				t.Fatalf("seed %d: %v acquired %v, want %v", seed, s.e, got, want.e)
			}
		}
	}
}

func TestADeepChainInheritsFromItsRoot(t *testing.T) {
	const depth = 20_000
	r := newRig(t)
	root := r.Spawn(ecs.NoPrefab, ecs.Has(components.Transform), components.Moving(xy(0, 60)),
		ecs.Has(components.Rotation), ecs.With(components.Facing, components.FacePoint(xy(1e9, 0))))
	weapon := components.WeaponData{Prefab: r.NewPrefab(), Interval: 1, InheritVelocity: true}
	for i, parent := 0, root; i < depth; i++ {
		parent = r.Spawn(ecs.NoPrefab, ecs.Has(components.Transform), ecs.With(components.Child, components.ChildData{Parent: parent}),
			ecs.With(components.Weapon, weapon), ecs.Has(components.Trigger), ecs.Has(components.AutoFire))
	}
	r.step()
	shots := 0
	for shot := range r.Shots() {
		shots++
		if v, p := ecs.Get(r.World, shot.Projectile, components.Velocity), ecs.Get(r.World, shot.Projectile, components.Projectile); v.Y != 60 || p.Carrier != root {
			t.Fatalf("shot %d has velocity %v and carrier %v", shots, v, p.Carrier)
		}
	}
	if shots != depth {
		t.Errorf("%d shots, want %d", shots, depth)
	}
}

func TestAHeapOfSolidsIsRefused(t *testing.T) {
	engine := volley.New(donburi.NewWorld(), volley.MaxContacts(100_000))
	defer engine.Close()
	crates := engine.AppendSpawn(nil, engine.NewPrefab(ecs.Has(components.Transform), components.Moving(xy(60, 0)), ecs.Has(components.Solid),
		ecs.Has(components.Body), ecs.With(components.AABB, components.AABBData{Size: xy(1, 1)})), 2000)
	var limit *ecs.LimitError
	if err := engine.Step(tick); !errors.As(err, &limit) || limit.What != "contacts with heaped solids" {
		t.Fatalf("got %v", err)
	}
	if got := ecs.Get(engine.World, crates[len(crates)-1], components.Transform).Position; got != xy(0, 0) {
		t.Errorf("the last crate moved to %v", got)
	}
}

func TestABodyWiderThanHundredsOfTilesStandsOnThem(t *testing.T) {
	r := newRig(t)
	for x := range 1000 {
		r.tile(corners(float64(x), 10, float64(x+1), 11))
	}
	body := r.body(corners(0, 0, 1000, 9.99), solidGravity)
	r.steps(10, tick)
	if !r.bodyState(body).OnFloor {
		t.Errorf("it is at %v, and not on the floor", *r.position(body))
	}
}

func TestARefusedStepDoesNotMakeAProjectileHitTwice(t *testing.T) {
	engine := volley.New(donburi.NewWorld(), volley.MaxContacts(10))
	defer engine.Close()
	box := engine.NewPrefab(ecs.Has(components.Transform), ecs.With(components.AABB, components.AABBData{Size: xy(9, 9)}))
	engine.Spawn(box)
	engine.Spawn(box, ecs.With(components.Projectile, components.ProjectileData{Pierce: 1}))
	hits := 0
	for _, crowd := range []int{0, 20, 20, 0, 0} {
		extras := engine.AppendSpawn(nil, box, crowd)
		if err := engine.Step(tick); (err != nil) != (crowd > 0) {
			t.Fatalf("with a crowd of %d: %v", crowd, err)
		}
		for range engine.Hits() {
			hits++
		}
		for _, e := range extras {
			engine.Despawn(e)
		}
	}
	if hits != 1 {
		t.Errorf("%d hits, want 1", hits)
	}
}

func TestABadStaticIsReportedOnceHoweverOftenItIsUpdated(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(ecs.NoPrefab, ecs.Has(components.Static), ecs.Has(components.AABB), components.At(xy(math.NaN(), 0)))
	for range 5 {
		r.UpdateStatic(e)
		var bad *ecs.EntityError
		if err := r.Step(tick); !errors.As(err, &bad) || bad.Entity != e || bad.Others != 0 {
			t.Fatalf("got %v", err)
		}
	}
}
