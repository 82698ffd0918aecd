package systems_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/systems"
)

func TestARayThatStartsInsideHitsAtOnceUnlessItLeavesTheCasterOut(t *testing.T) {
	r := newRig(t)
	caster, wall := r.box(corners(200, 300, 240, 340)), r.box(corners(260, 300, 270, 340))
	r.step()
	from, to := xy(210, 320), xy(310, 320)
	if hit, ok := r.Ray(from, to, systems.Filter{}); !ok || hit.Entity != caster || hit.Time != 0 || !hit.Inside {
		t.Errorf("got %+v", hit)
	}
	want := systems.CastHit{Entity: wall, Impact: geom.Impact{Time: 0.5, Point: xy(260, 320), Normal: xy(-1, 0)}}
	if hit, _ := r.Ray(from, to, systems.Filter{Except: caster}); hit != want {
		t.Errorf("got %+v, want %+v", hit, want)
	}
}

func TestARayAlongAnAxisHitsEvenAnEdge(t *testing.T) {
	for _, s := range symmetries {
		r := newRig(t)
		r.box(s.rect(10, 10, 20, 20))
		r.step()
		for y, want := range map[float64]bool{15: true, 25: false, 10: true, 20: true} {
			hit, ok := r.Ray(s.vec(0, y), s.vec(40, y), systems.Filter{})
			if ok != want || ok && (hit.Time != 0.25 || hit.Normal != s.vec(-1, 0)) {
				t.Errorf("the ray at %v gives %+v, %v", y, hit, ok)
			}
			for _, zero := range []float64{0, math.Copysign(0, -1)} {
				move := s.vec(40, 0)
				if move.X == 0 {
					move.X = zero
				} else {
					move.Y = zero
				}
				if cast, _ := r.CastBox(s.rect(0, y, 0, y), move, systems.Filter{}); cast != hit {
					t.Errorf("a point cast by %v gives %+v, and the ray %+v", move, cast, hit)
				}
			}
		}
	}
}

func TestNoRaySlipsBetweenTwoTiles(t *testing.T) {
	for _, size := range []float64{0.1, 0.3, 1.7} {
		r := newRig(t)
		var tiles []donburi.Entity
		for i := 0.0; i < 300; i++ {
			aabb := ecs.With(components.AABB, components.AABBData{Size: xy(size, size)})
			tiles = append(tiles, r.Spawn(ecs.NoPrefab, components.At(xy(i*size, 0)), aabb, staticTag))
		}
		r.step()
		for _, e := range tiles[1:] {
			x := math.Nextafter(r.bounds(e).Min.X, 0)
			if hit, ok := r.Ray(xy(x, -9), xy(x, 9), systems.Filter{}); !ok || hit.Normal != xy(0, -1) {
				t.Fatalf("at %v between tiles of %v: %+v, %v", x, size, hit, ok)
			}
		}
	}
}

func queryTouching(all []modelCollider, shape geom.Shape) (found []donburi.Entity) {
	for _, c := range all {
		if _, _, ok := shape.Touch(c.shape); ok {
			found = append(found, c.entity)
		}
	}
	return found
}

func queryCast(all []modelCollider, box geom.Rect, move geom.Vec2) (hits []systems.CastHit) {
	for _, c := range all {
		if impact, ok := geom.Box(box).Sweep(move, c.shape); ok {
			hits = append(hits, systems.CastHit{Entity: c.entity, Impact: impact})
		}
	}
	slices.SortStableFunc(hits, func(a, b systems.CastHit) int { return cmp.Compare(a.Time, b.Time) })
	return hits
}

func (m *model) wantFirst(what string, all []systems.CastHit) func(systems.CastHit, bool) {
	return func(hit systems.CastHit, ok bool) {
		m.t.Helper()
		if ok != (len(all) > 0) || ok && hit != all[0] {
			m.t.Fatalf("%s gives %+v, %v; want the first of %+v", what, hit, ok, all)
		}
	}
}

// wantQueriesRight holds n random calls of every query to a scan of all colliders.
func (m *model) wantQueriesRight(n int) {
	m.t.Helper()
	colliders := m.colliders()
	for range n {
		filter := systems.Filter{Layers: m.layer(), Except: m.entities[m.rng.IntN(len(m.entities))]}
		all := slices.DeleteFunc(slices.Clone(colliders), func(c modelCollider) bool {
			return c.entity == filter.Except || c.layers.Resolved().Is&filter.Layers.OrAll() == 0
		})
		reach := []int{1, 6, 3 * m.side}[m.rng.IntN(3)]
		p, to, radius := m.point(), m.point().Add(m.move(reach)), m.length(reach)
		dot, rect := geom.Rect{Min: p, Max: p}, geom.RectFromCorner(p, m.size(reach))
		if m.rng.IntN(3) == 0 {
			to.Y = p.Y
		}
		wantSame(m.t, "AppendAt", m.AppendAt(nil, p, filter), queryTouching(all, geom.Box(dot)))
		wantSame(m.t, "AppendInRect", m.AppendInRect(nil, rect, filter), queryTouching(all, geom.Box(rect)))
		wantSame(m.t, "AppendInRadius", m.AppendInRadius(nil, p, radius, filter), queryTouching(all, geom.Disc(p, radius)))
		wantSame(m.t, "AppendRay", m.AppendRay(nil, p, to, filter), queryCast(all, dot, to.Sub(p)))
		m.wantFirst("Ray", queryCast(all, dot, to.Sub(p)))(m.Ray(p, to, filter))
		m.wantFirst("CastBox", queryCast(all, rect, to.Sub(p)))(m.CastBox(rect, to.Sub(p), filter))

		nearest, least := donburi.Null, math.Inf(1)
		for _, c := range all {
			if d := c.shape.Distance(p); d < least && d <= radius {
				nearest, least = c.entity, d
			}
		}
		if e, d, ok := m.Nearest(p, radius, filter); e != nearest || ok != (nearest != donburi.Null) || ok && d != least {
			m.t.Fatalf("Nearest gives %v at %v, want %v at %v", e, d, nearest, least)
		}
	}
}

func TestQueriesEqualAScanOfAllColliders(t *testing.T) {
	for _, scale := range modelScales {
		for _, n := range []int{3, 300} {
			m := newModel(t, scale, n)
			for range 8 {
				m.step()
				m.wantQueriesRight(8)
				for range n / 20 {
					m.Despawn(m.entities[m.rng.IntN(n)])
				}
				m.wantQueriesRight(4)
				m.churn(1 + n/10)
			}
		}
	}
}

func TestQueriesOfALargeSceneAreRight(t *testing.T) {
	m := newModel(t, modelScales[3], 20_000, volley.Workers(3))
	m.step()
	m.wantQueriesRight(15)
}

func TestQueriesSeeTheWorldAsOfTheLastStep(t *testing.T) {
	r := newRig(t)
	at := func(x float64) []donburi.Entity { return r.AppendAt(nil, xy(x, 0), systems.Filter{}) }
	moved, removed := r.disc(xy(0, 0), 1), r.disc(xy(30, 0), 1)
	wantSame(t, "before any step", at(0), nil)
	r.step()
	*r.position(moved) = xy(10, 0)
	r.Donburi().Remove(removed)
	born := r.disc(xy(20, 0), 1)
	wantSame(t, "between steps", slices.Concat(at(0), at(20), at(30)), []donburi.Entity{moved})
	r.steps(1, 0)
	wantSame(t, "after a step of 0", slices.Concat(at(0), at(10), at(20)), []donburi.Entity{moved, born})
}

func TestQueriesKeepWhatTheSliceHolds(t *testing.T) {
	r := newRig(t)
	a, b := r.disc(xy(0, 0), 1), r.disc(xy(9, 0), 1)
	r.step()
	wantSame(t, "entities", r.AppendAt([]donburi.Entity{b}, xy(0, 0), systems.Filter{}), []donburi.Entity{b, a})
	earlier := systems.CastHit{Impact: geom.Impact{Time: 1}}
	if hits := r.AppendRay([]systems.CastHit{earlier}, xy(-5, 0), xy(20, 0), systems.Filter{}); len(hits) != 3 || hits[0] != earlier {
		t.Errorf("got %+v", hits)
	}
}

func TestHugeQueriesFindEverythingOnTheirWay(t *testing.T) {
	m := newModel(t, modelScales[2], 200)
	m.step()
	all := m.colliders()
	for _, huge := range []float64{1e12, 1e150, 1e300} {
		everything := corners(-huge, -huge, huge, huge)
		want := queryTouching(all, geom.Box(everything))
		wantSame(t, "AppendInRect", m.AppendInRect(nil, everything, systems.Filter{}), want)
		wantSame(t, "AppendInRadius", m.AppendInRadius(nil, xy(0, 0), huge, systems.Filter{}), want)
		from := m.origin.Add(xy(-99, 9))
		to := from.Add(xy(huge, 0))
		short, long := m.AppendRay(nil, from, from.Add(xy(999, 0)), systems.Filter{}), m.AppendRay(nil, from, to, systems.Filter{})
		if len(short) == 0 || !slices.EqualFunc(short, long, func(a, b systems.CastHit) bool { return a.Point.Within(1e-9, b.Point) }) {
			t.Errorf("a ray of %v hits %+v, and a short one %+v", huge, long, short)
		}
		if _, _, ok := m.Nearest(xy(-huge/2, 0), huge, systems.Filter{}); !ok {
			t.Errorf("nothing is within %v", huge)
		}
	}
}

func TestQueriesRefuseNonFiniteArguments(t *testing.T) {
	r, all := newRig(t), systems.Filter{}
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		for i, query := range []func(){
			func() { r.AppendAt(nil, xy(bad, 0), all) },
			func() { r.AppendInRect(nil, corners(0, 0, 1, bad), all) },
			func() { r.AppendInRadius(nil, xy(0, bad), 1, all) },
			func() { r.AppendInRadius(nil, xy(0, 0), bad, all) },
			func() { r.Nearest(xy(bad, 0), 1, all) },
			func() { r.Nearest(xy(0, 0), bad, all) },
			func() { r.Ray(xy(bad, 0), xy(0, 0), all) },
			func() { r.AppendRay(nil, xy(0, 0), xy(0, bad), all) },
			func() { r.CastBox(corners(bad, 0, 1, 1), xy(0, 0), all) },
			func() { r.CastBox(corners(0, 0, 1, 1), xy(bad, 0), all) },
		} {
			func() {
				defer func() {
					if message := fmt.Sprint(recover()); !strings.Contains(message, "finite") {
						t.Errorf("query %d with %v panics with %q", i, bad, message)
					}
				}()
				query()
			}()
		}
	}
}

// queryAll returns a function that runs every query near p, and digests the answers.
func queryAll(m *model, p geom.Vec2) func() [4]uint64 {
	found, hits := make([]donburi.Entity, 0, 4096), make([]systems.CastHit, 0, 4096)
	rect, move, all := geom.RectFromCorner(p, xy(5, 5)), xy(30, 20), systems.Filter{}
	return func() [4]uint64 {
		found = m.AppendInRadius(m.AppendInRect(m.AppendAt(found[:0], p, all), rect, all), p, 9, all)
		hits = m.AppendRay(hits[:0], p, p.Add(move), all)
		nearest, _, _ := m.Nearest(p, 50, all)
		ray, _ := m.Ray(p, p.Add(move), all)
		cast, _ := m.CastBox(rect, move, all)
		return [4]uint64{uint64(len(found)<<16 + len(hits)), uint64(nearest), uint64(ray.Entity), uint64(cast.Entity)}
	}
}

func TestQueriesAllocateNothing(t *testing.T) {
	m := newModel(t, modelScales[2], 1000)
	m.step()
	queries := queryAll(m, m.point())
	if allocations := testing.AllocsPerRun(20, func() { queries() }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestQueriesAreSafeFromManyGoroutines(t *testing.T) {
	m := newModel(t, modelScales[2], 5000, volley.Workers(3))
	for range 3 {
		m.churn(50)
		m.step()
		var answers [8][4]uint64
		var points [len(answers)]geom.Vec2
		var group sync.WaitGroup
		for i := range answers {
			points[i] = m.point()
			group.Go(func() { answers[i] = queryAll(m, points[i])() })
		}
		group.Wait()
		for i, got := range answers {
			if want := queryAll(m, points[i])(); got != want {
				t.Errorf("at once %v, alone %v", got, want)
			}
		}
	}
}
