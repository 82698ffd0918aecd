package spatial_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

func xy(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

// scene is random boxes, many of which share edges up to rounding.
type scene struct {
	rng    *rand.Rand
	origin geom.Vec2
	unit   float64
	boxes  []spatial.Box
}

func newScene(t *testing.T, ix *spatial.Index, origin geom.Vec2, unit float64, n int) *scene {
	t.Helper()
	s := &scene{rng: rand.New(rand.NewPCG(uint64(n), 1)), origin: origin, unit: unit}
	for i := range n {
		size := s.size(5)
		if i%100 == 99 {
			size = s.size(80)
		}
		layers := spatial.Layers{Is: s.layer(), Hits: s.layer()}
		s.boxes = append(s.boxes, spatial.Box{Rect: geom.RectFromCorner(s.point(), size), Layers: layers})
	}
	if err := ix.Build(s.boxes); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *scene) size(units int) geom.Vec2 {
	if s.rng.IntN(2) == 0 {
		return xy(float64(s.rng.IntN(units)), float64(s.rng.IntN(units))).Scale(s.unit)
	}
	return xy(s.rng.Float64(), s.rng.Float64()).Scale(float64(units) * s.unit)
}

func (s *scene) point() geom.Vec2     { return s.origin.Add(s.size(80)) }
func (s *scene) layer() spatial.Layer { return spatial.Layer(s.rng.IntN(8)) }

// eachScene builds one index again and again, larger and smaller, at every scale.
func eachScene(t *testing.T, check func(*scene, *spatial.Index)) {
	t.Helper()
	var ix spatial.Index
	for i, unit := range []float64{1e-3, 0.1, 1.7, 0.3, 1e7} {
		origin := []geom.Vec2{{}, xy(-4, -4), xy(1e3, -77), xy(-1e9, 1e9), xy(-1e8, 0)}[i]
		for _, n := range []int{600, 0, 1, 8, 9, 65} {
			check(newScene(t, &ix, origin, unit, n), &ix)
		}
	}
}

func (s *scene) cast(box geom.Rect, move geom.Vec2, layers spatial.Layer) (hits []spatial.Hit) {
	for i, b := range s.boxes {
		if impact, ok := geom.Box(box).Sweep(move, geom.Box(b.Rect)); ok && b.Layers.Resolved().Is&layers.OrAll() != 0 {
			hits = append(hits, spatial.Hit{Index: i, Impact: impact})
		}
	}
	slices.SortStableFunc(hits, func(a, b spatial.Hit) int { return cmp.Compare(a.Time, b.Time) })
	return hits
}

func (s *scene) touching(shape geom.Shape, layers spatial.Layer) (found []int) {
	for i, b := range s.boxes {
		if _, _, ok := shape.Touch(geom.Box(b.Rect)); ok && b.Layers.Resolved().Is&layers.OrAll() != 0 {
			found = append(found, i)
		}
	}
	return found
}

func wantEqual[T comparable](t *testing.T, what string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s gives %v, want %v", what, got, want)
	}
}

func listed(hit spatial.Hit, ok bool) []spatial.Hit {
	if !ok {
		return nil
	}
	return []spatial.Hit{hit}
}

func TestPairsEqualABruteForceSearch(t *testing.T) {
	eachScene(t, func(s *scene, ix *spatial.Index) {
		var want []spatial.Pair
		for i, a := range s.boxes {
			for _, j := range s.touching(geom.Box(a.Rect), 0) {
				if j > i && a.Layers.Meets(s.boxes[j].Layers) {
					want = append(want, spatial.Pair{A: i, B: j})
				}
			}
		}
		wantEqual(t, "AppendPairs", ix.AppendPairs(nil), want)
	})
}

func TestAreaQueriesEqualAScan(t *testing.T) {
	eachScene(t, func(s *scene, ix *spatial.Index) {
		for i := range 60 {
			p, size, layers := s.point(), s.size(4<<(i%6)), s.layer()
			area := geom.RectFromCorner(p, size)
			wantEqual(t, "AppendAt", ix.AppendAt(nil, p, layers), s.touching(geom.Disc(p, 0), layers))
			wantEqual(t, "AppendInRect", ix.AppendInRect(nil, area, layers), s.touching(geom.Box(area), layers))
			wantEqual(t, "AppendInRadius", ix.AppendInRadius(nil, p, size.X, layers), s.touching(geom.Disc(p, size.X), layers))
		}
	})
}

func TestCastsEqualAScan(t *testing.T) {
	eachScene(t, func(s *scene, ix *spatial.Index) {
		for range 60 {
			from, to, layers := s.point(), s.point(), s.layer()
			box := geom.RectFromCorner(from, s.size(4))
			rays, casts := s.cast(geom.Rect{Min: from, Max: from}, to.Sub(from), layers), s.cast(box, to.Sub(from), layers)
			wantEqual(t, "AppendRay", ix.AppendRay(nil, from, to, layers), rays)
			wantEqual(t, "Ray", listed(ix.Ray(from, to, layers)), rays[:min(1, len(rays))])
			wantEqual(t, "CastBox", listed(ix.CastBox(box, to.Sub(from), layers)), casts[:min(1, len(casts))])
		}
	})
}

func TestNearestEqualsAScan(t *testing.T) {
	eachScene(t, func(s *scene, ix *spatial.Index) {
		for range 60 {
			p, limit, layers := s.point(), s.size(30).X, s.layer()
			want, least, found := 0, 0.0, false
			for i, b := range s.boxes {
				d := geom.Box(b.Rect).Distance(p)
				if d <= limit && (!found || d < least) && b.Layers.Resolved().Is&layers.OrAll() != 0 {
					want, least, found = i, d, true
				}
			}
			if got, d, ok := ix.Nearest(p, limit, layers); got != want || d != least || ok != found {
				t.Fatalf("got %d at %v, want %d at %v", got, d, want, least)
			}
		}
	})
}

// countAll returns a function that runs every query, and sums up the answers.
func countAll(ix *spatial.Index) func() int {
	found, hits := make([]int, 0, 2000), make([]spatial.Hit, 0, 2000)
	p, far, box := xy(20, 20), xy(70, 50), geom.Rect{Min: xy(20, 20), Max: xy(30, 30)}
	return func() int {
		found = ix.AppendInRadius(ix.AppendInRect(ix.AppendAt(found[:0], p, 0), box, 0), p, 9, 0)
		hits = ix.AppendRay(hits[:0], p, far, 0)
		nearest, _, _ := ix.Nearest(p, 50, 0)
		ray, _ := ix.Ray(p, far, 0)
		cast, _ := ix.CastBox(box, far, 0)
		return len(found) + len(hits) + nearest + ray.Index + cast.Index
	}
}

func TestTheZeroIndexIsEmpty(t *testing.T) {
	var ix spatial.Index
	if n := countAll(&ix)() + len(ix.AppendPairs(nil)); n != 0 {
		t.Errorf("it found %d", n)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	var ix spatial.Index
	s, queries, pairs := newScene(t, &ix, xy(0, 0), 1, 600), countAll(&ix), ix.AppendPairs(nil)
	frame := func() {
		if err := ix.Build(s.boxes); err != nil {
			t.Fatal(err)
		}
		pairs = ix.AppendPairs(pairs[:0])
		queries()
	}
	frame()
	if allocations := testing.AllocsPerRun(10, frame); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestQueriesAreSafeFromManyGoroutines(t *testing.T) {
	var ix spatial.Index
	newScene(t, &ix, xy(0, 0), 1, 600)
	var got [8]int
	var group sync.WaitGroup
	for i := range got {
		group.Go(func() { got[i] = countAll(&ix)() })
	}
	group.Wait()
	wantEqual(t, "asking at once", got[:], slices.Repeat([]int{countAll(&ix)()}, len(got)))
}

func TestBuildNamesABadBoxAndChangesNothing(t *testing.T) {
	var ix spatial.Index
	newScene(t, &ix, xy(0, 0), 1, 100)
	want := countAll(&ix)()
	for _, bad := range []geom.Vec2{xy(math.NaN(), 1), xy(1, math.Inf(1)), xy(-1, 1)} {
		err := ix.Build([]spatial.Box{{}, {Rect: geom.Rect{Max: bad}}})
		if err == nil || !strings.Contains(err.Error(), "box 1 ") || countAll(&ix)() != want {
			t.Errorf("a box to %v gives %v", bad, err)
		}
	}
}

func TestAQueryThatIsNotFinitePanics(t *testing.T) {
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "finite") {
			t.Errorf("got %q", message)
		}
	}()
	new(spatial.Index).Ray(xy(0, 0), xy(math.NaN(), 0), 0)
}
