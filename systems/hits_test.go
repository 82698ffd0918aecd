package systems_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/systems"
)

func hitPiercing(targets int32) ecs.Value {
	return ecs.With(components.Projectile, components.ProjectileData{Pierce: targets})
}

// wantTargets takes a step, and checks what was hit in it.
func (r *rig) wantTargets(want ...donburi.Entity) []systems.Hit {
	r.t.Helper()
	r.step()
	hits := slices.Collect(r.Hits())
	var targets []donburi.Entity
	for _, hit := range hits {
		targets = append(targets, hit.Target)
	}
	wantSame(r.t, "targets", targets, want)
	return hits
}

func TestAFastBulletHitsTheNearerOfTwoThinWalls(t *testing.T) {
	for _, s := range symmetries {
		for _, kind := range []ecs.Value{staticTag, ecs.Has(ecs.Packed)} {
			r := newRig(t)
			bullet := r.box(s.rect(0, 0, 2, 2), movingBy(s.vec(50, 0)), hitPiercing(0))
			r.box(s.rect(60, -20, 61, 20), kind)
			hit := r.wantTargets(r.box(s.rect(31, -20, 32, 20), kind))[0]
			wantNear(t, "time", hit.Time, 0.58)
			wantNearVec(t, "point", hit.Point, s.vec(31, 1))
			wantNearVec(t, "normal", hit.Normal, s.vec(-1, 0))
			r.wantBounds(bullet, s.rect(29, 0, 31, 2)) // Spent, and still readable.
			if hit.Mover != bullet || r.Alive(bullet) {
				t.Errorf("the bullet is not spent by %+v", hit)
			}
			r.wantTargets()
		}
	}
}

func TestHitsGoByRelativeMotion(t *testing.T) {
	for _, s := range symmetries {
		r := newRig(t)
		r.box(s.rect(0, 0, 2, 2), movingBy(s.vec(40, 0)), hitPiercing(0))
		r.box(s.rect(20, 0, 22, 2), movingBy(s.vec(0, 40))) // It is gone by then.
		hit := r.wantTargets(r.box(s.rect(20, -20, 22, -18), movingBy(s.vec(0, 40))))[0]
		wantNear(t, "time", hit.Time, 0.45)
		wantNearVec(t, "point", hit.Point, s.vec(20, 0))
	}
}

func TestABulletHitsOnlyTheNearerEnemyInAnyOrderOfCreation(t *testing.T) {
	for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		r := newRig(t)
		var made [3]donburi.Entity
		for _, i := range order {
			made[i] = r.box([]geom.Rect{corners(0, 0, 2, 2), corners(12, -5, 13, 5), corners(27, -5, 30, 5)}[i])
		}
		r.Add(made[0], movingBy(xy(50, 0)))
		r.Add(made[0], hitPiercing(0))
		wantNear(t, "time", r.wantTargets(made[1])[0].Time, 0.2)
	}
}

func TestARoundBulletHitsARoundTargetOnItsRim(t *testing.T) {
	r := newRig(t)
	r.disc(xy(0, 0), 1, movingBy(xy(100, 0)), hitPiercing(0))
	hit := r.wantTargets(r.disc(xy(54, 3), 4))[0]
	wantNear(t, "time", hit.Time, 0.5)
	wantNearVec(t, "point", hit.Point, xy(50.8, 0.6))
	wantNearVec(t, "normal", hit.Normal, xy(-0.8, -0.6))
}

func TestAPiercingBulletHitsEachTargetOnceUntilItIsSpent(t *testing.T) {
	r := newRig(t)
	bullet := r.box(corners(0, 0, 1, 1), movingBy(xy(10, 0)), hitPiercing(2))
	thick, second, third := r.box(corners(5, 0, 25, 1)), r.box(corners(32, 0, 33, 1)), r.box(corners(35, 0, 36, 1))
	r.box(corners(38, 0, 45, 1))
	r.wantTargets(thick)
	r.wantTargets()
	r.wantTargets()
	r.wantTargets(second, third)
	if r.Alive(bullet) || len(eventPairs(r.Begins())) != 0 {
		t.Error("the bullet flew on")
	}
}

func TestHitsNeitherStopNorSpendASweptEntity(t *testing.T) {
	for _, kind := range []ecs.Value{ecs.Has(components.Swept), hitPiercing(-1)} {
		r := newRig(t)
		e := r.box(corners(0, 0, 1, 1), movingBy(xy(50, 0)), kind)
		far, near := r.box(corners(30, 0, 31, 1)), r.box(corners(10, 0, 11, 1))
		r.wantTargets(near, far)
		r.step()
		r.wantBounds(e, corners(100, 0, 101, 1))
	}
}

func TestAProjectileIgnoresItsOwnerAndItsOwnersOtherShots(t *testing.T) {
	r := newRig(t)
	hull := r.box(corners(0, 0, 9, 9))
	turret := r.box(corners(0, 0, 9, 9), ecs.With(components.Child, components.ChildData{Parent: hull}))
	for _, owner := range []donburi.Entity{hull, turret} {
		r.box(corners(0, 0, 1, 1), movingBy(xy(2, 0)), ecs.With(components.Projectile, components.ProjectileData{Owner: owner}))
	}
	r.wantTargets()
	wantSame(t, "contacts", eventPairs(r.Contacts()), eventOf(hull, turret))
}

func TestAnEnemyCannotDieTwice(t *testing.T) {
	r := newRig(t)
	enemy := r.box(corners(20, 0, 21, 9))
	r.box(corners(0, 0, 1, 1), movingBy(xy(50, 0)), hitPiercing(0))
	first := r.box(corners(5, 5, 6, 6), movingBy(xy(50, 0)), hitPiercing(0))
	r.wantTargets(enemy, enemy)
	var killers []donburi.Entity
	for hit := range r.Hits() {
		r.Despawn(hit.Target)
		killers = append(killers, hit.Mover)
	}
	wantSame(t, "killers", killers, []donburi.Entity{first})
}

func TestAProjectileThatExpiresKeepsTheHitsOfItsLastStep(t *testing.T) {
	r := newRig(t)
	e := r.box(corners(0, 0, 1, 1), movingBy(xy(50, 0)), hitPiercing(-1), ecs.With(components.Lifetime, components.LifetimeData{Remaining: tick}))
	r.wantTargets(r.box(corners(20, 0, 21, 9)))
	if r.Alive(e) {
		t.Error("it did not expire")
	}
	r.Despawn(e)
	wantSame(t, "hits after the game despawns it", slices.Collect(r.Hits()), nil)
}

func TestHitsBetweenLayersAreThoseOfMoversOnTheFirst(t *testing.T) {
	r := newRig(t)
	r.box(corners(0, 0, 1, 1), movingBy(xy(50, 0)), hitPiercing(-1), onLayers(1, 6))
	r.box(corners(5, 0, 6, 1), onLayers(8, 0))
	hits := r.wantTargets(r.box(corners(10, 0, 11, 1), onLayers(2, 0)), r.box(corners(20, 0, 21, 1), onLayers(4, 0)))
	wantSame(t, "hits on layer 4", slices.Collect(r.HitsBetween(1, 4)), hits[1:])
	wantSame(t, "hits by layer 4", slices.Collect(r.HitsBetween(4, 1)), nil)
}

func TestATeleportHitsNothingOnTheWay(t *testing.T) {
	for _, stage := range []ecs.Stage{volley.Input, volley.Move} {
		r := newRig(t)
		e := r.disc(xy(700, 50), 1, movingBy(xy(-1, 0)), ecs.Has(components.Swept))
		r.box(corners(300, 0, 310, 99))
		r.step()
		r.AddSystem(stage, "teleport", ecs.SystemFunc(func(float64) error { *r.position(e) = xy(20, 50); return nil }))
		r.wantTargets()
	}
}

func TestCollisionAloneSweepsByVelocityTimesTheStep(t *testing.T) {
	w := ecs.NewWorld(donburi.NewWorld(), 1)
	defer w.Close()
	aabb := ecs.With(components.AABB, components.AABBData{Size: xy(2, 2)})
	w.Spawn(ecs.NoPrefab, components.At(xy(12, 0)), aabb)
	w.Spawn(ecs.NoPrefab, components.At(xy(50, 0)), aabb, ecs.Has(components.Swept), movingBy(xy(50, 0)))
	collision := systems.NewCollision(w)
	err := collision.Update(tick)
	hits := slices.Collect(collision.Hits())
	if err != nil || len(hits) != 1 {
		t.Fatalf("error %v, hits %+v", err, hits)
	}
	wantNear(t, "time", hits[0].Time, 0.2)
}

// hitter is a collider, and the move that it is about to make.
type hitter struct {
	modelCollider
	move   geom.Vec2
	swept  bool
	pierce int32
}

func (m *model) hitters() (all []*hitter) {
	for _, c := range m.colliders() {
		h := &hitter{modelCollider: c, swept: ecs.Get(m.World, c.entity, components.Swept) != nil, pierce: -1}
		if projectile := ecs.Get(m.World, c.entity, components.Projectile); projectile != nil {
			h.swept, h.pierce = true, projectile.Pierce
		}
		if velocity := ecs.Get(m.World, c.entity, components.Velocity); velocity != nil {
			from := *m.position(c.entity)
			h.move = from.Add(velocity.Scale(tick)).Sub(from)
		}
		all = append(all, h)
	}
	return all
}

// comingHits returns the hits of the next step, given the contacts of the last.
func (m *model) comingHits(open eventLedger) (hits []systems.Hit) {
	type meeting struct {
		a, b *hitter
		geom.Impact
	}
	var meetings []meeting
	all := m.hitters()
	for i, a := range all {
		for _, b := range all[i+1:] {
			if !a.swept && !b.swept || !a.layers.Meets(b.layers) {
				continue
			}
			impact, met := a.shape.Sweep(a.move.Sub(b.move), b.shape)
			if met && (!impact.Inside || !open[systems.Pair{A: a.entity, B: b.entity}]) {
				meetings = append(meetings, meeting{a, b, impact})
			}
		}
	}
	slices.SortStableFunc(meetings, func(x, y meeting) int { return cmp.Compare(x.Time, y.Time) })
	spent := map[*hitter]bool{}
	for _, met := range meetings {
		if spent[met.a] || spent[met.b] {
			continue
		}
		point := met.Point.Add(met.b.move.Scale(met.Time))
		for _, side := range []meeting{met, {met.b, met.a, geom.Impact{Normal: met.Normal.Scale(-1)}}} {
			if side.a.swept {
				hits = append(hits, systems.Hit{Mover: side.a.entity, Target: side.b.entity, Time: met.Time, Point: point, Normal: side.Normal})
				spent[side.a] = side.a.pierce == 0
				side.a.pierce--
			}
		}
	}
	return hits
}

// wantHitsRight adds n swept entities, and holds a step's hits to a brute-force search.
func (m *model) wantHitsRight(n int, open eventLedger) {
	m.t.Helper()
	for i := range n {
		kind := []ecs.Value{ecs.Has(components.Swept), hitPiercing(0), hitPiercing(2)}[i%3]
		m.add(kind, movingBy(xy(m.rng.NormFloat64(), m.rng.NormFloat64()).Scale(6*m.unit)))
	}
	want := m.comingHits(open)
	m.step()
	open.update(m.rig)
	got := slices.Collect(m.Hits())
	for i, hit := range got[:min(len(got), len(want))] {
		w := want[i]
		if math.Abs(hit.Time-w.Time) < 1e-4 && hit.Point.Within(1e-3*m.unit, w.Point) && hit.Normal.Within(1e-3, w.Normal) {
			got[i].Time, got[i].Point, got[i].Normal = w.Time, w.Point, w.Normal
		}
	}
	wantSame(m.t, "hits", got, want)
	wantSame(m.t, "contacts", slices.Collect(m.Contacts()), m.contacts())
}

func TestHitsEqualABruteForceSearch(t *testing.T) {
	for _, scale := range modelScales {
		m, open := newModel(t, scale, 0), eventLedger{}
		m.side, m.ragged = 40, true // Where things line up, rounding decides the order.
		for range 150 {
			m.add()
		}
		for range 10 {
			m.wantHitsRight(15, open)
			m.wantQueriesRight(3)
		}
	}
}

func TestHitsOfALargeSceneDoNotDependOnTheWorkers(t *testing.T) {
	var hits [2][]systems.Hit
	for i, workers := range []int{1, 3} {
		m := newModel(t, modelScales[2], 15_000, volley.Workers(workers))
		for j := range 5000 {
			m.add(hitPiercing(int32(j%3)), movingBy(m.move(9)))
		}
		m.steps(2, tick)
		hits[i] = slices.Collect(m.Hits())
	}
	if len(hits[0]) == 0 || !slices.IsSortedFunc(hits[0], func(a, b systems.Hit) int { return cmp.Compare(a.Time, b.Time) }) {
		t.Errorf("the %d hits are not in order of time", len(hits[0]))
	}
	wantSame(t, "hits", hits[1], hits[0])
}

func TestADeadTurretsShotsStillMissItsHull(t *testing.T) {
	r := newRig(t)
	box := func(side float64) ecs.Value {
		return ecs.With(components.AABB, components.AABBData{Size: xy(side, side)})
	}
	hull := r.Spawn(ecs.NoPrefab, ecs.Has(components.Transform), box(100))
	turret := r.Spawn(ecs.NoPrefab, ecs.Has(components.Transform), ecs.With(components.Child, components.ChildData{Parent: hull}),
		ecs.With(components.Weapon, components.WeaponData{Prefab: r.NewPrefab(box(1)), Speed: 60}),
		ecs.With(components.Trigger, components.TriggerData{Once: true}))
	r.step()
	r.Despawn(turret)
	r.step()
	for hit := range r.Hits() {
		t.Errorf("the shot hit %v", hit.Target)
	}
	if got := r.Donburi().Len(); got != 2 {
		t.Errorf("%d entities, want the hull and the shot", got)
	}
}

func TestAParentAndItsSweptChildThatExpireTogetherKeepTheirHits(t *testing.T) {
	for _, childFirst := range []bool{false, true} {
		r := newRig(t)
		r.tile(corners(5, -5, 6, 5))
		parts := [2][]ecs.Value{
			{components.Moving(xy(600, 0))},
			{ecs.Has(components.Child), ecs.Has(components.Swept), ecs.Has(components.AABB)},
		}
		var spawned [2]donburi.Entity
		for _, i := range map[bool][]int{false: {0, 1}, true: {1, 0}}[childFirst] {
			spawned[i] = r.Spawn(ecs.NoPrefab, append(parts[i], ecs.Has(components.Transform), ecs.Has(components.Lifetime))...)
		}
		ecs.Get(r.World, spawned[1], components.Child).Parent = spawned[0]
		r.step()
		if hits := slices.Collect(r.Hits()); len(hits) != 1 {
			t.Errorf("child first %t: %d hits, want 1", childFirst, len(hits))
		}
	}
}
