package systems_test

import (
	"errors"
	"math"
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

func TestContactDepthOfKnownBoxes(t *testing.T) {
	const apart = -1
	for _, s := range symmetries {
		for _, c := range []struct {
			a, b  geom.Rect
			depth float64
		}{
			{s.rect(0, 0, 7, 7), s.rect(7, 0, 12, 7), 0},
			{s.rect(0, 0, 7, 7), s.rect(7, 7, 12, 12), 0},
			{s.rect(0, 0, 7, 7), s.rect(6.999, 0, 12, 7), 0.001},
			{s.rect(0, 0, 7, 7), s.rect(7.001, 0, 12, 7), apart},
			{s.rect(0, 0, 50, 50), s.rect(20, 20, 23, 23), 23},
			{s.rect(0, 0, 10, 10), s.rect(0, 0, 10, 10), 10},
			{s.rect(-40, -40, -30, -30), s.rect(-33, -33, -20, -20), 3},
			{s.rect(1e9-40, 1e9-40, 1e9-30, 1e9-30), s.rect(1e9-33, 1e9-33, 1e9-20, 1e9-20), 3},
		} {
			r := newRig(t)
			a, b := r.box(c.a), r.box(c.b)
			r.step()
			got := slices.Collect(r.Contacts())
			if c.depth == apart {
				wantSame(t, "contacts", got, nil)
				continue
			}
			if len(got) != 1 || got[0].A != a || got[0].B != b || got[0].Normal.Length() != 1 {
				t.Fatalf("%v with %v gives %+v", c.a, c.b, got)
			}
			wantNear(t, "depth", got[0].Depth, c.depth)
			r.step()
			wantSame(t, "the next step's contacts", slices.Collect(r.Contacts()), got)

			*r.position(b) = r.position(b).Add(got[0].Normal.Scale(c.depth + 0.001))
			r.step()
			wantSame(t, "contacts after parting along the normal", slices.Collect(r.Contacts()), nil)
		}
	}
}

func TestACircleTouchesByItsRimAndNotByItsBounds(t *testing.T) {
	r := newRig(t)
	disc := r.disc(xy(0, 0), 6)
	box := r.box(corners(3, 4, 9, 9))
	r.box(corners(-9, -9, -5, -5))
	other := r.disc(xy(-6, 8), 4)
	r.step()
	got := slices.Collect(r.Contacts())
	if len(got) != 2 || got[0].A != disc || got[0].B != box || got[1].B != other {
		t.Fatalf("got %+v", got)
	}
	wantNearVec(t, "normal to the box", got[0].Normal, xy(0.6, 0.8))
	wantNear(t, "depth in the box", got[0].Depth, 1)
	wantNearVec(t, "normal to the disc", got[1].Normal, xy(-0.6, 0.8))
	wantNear(t, "depth in the disc", got[1].Depth, 0)
}

func TestNeighbouringTilesTouchDespiteRounding(t *testing.T) {
	for _, size := range []float64{0.1, 0.3, 1.7} {
		r := newRig(t)
		for i := -250.0; i <= 250; i++ {
			r.Spawn(ecs.NoPrefab, components.At(xy(i*size, 0)), ecs.With(components.AABB, components.AABBData{Size: xy(size, size)}))
		}
		r.step()
		got := slices.Collect(r.Contacts())
		if len(got) != 500 || slices.ContainsFunc(got, func(c systems.Contact) bool { return c.Depth != 0 }) {
			t.Errorf("501 tiles of %v have %d contacts, or some are deep", size, len(got))
		}
	}
}

func TestContactsEqualABruteForceSearch(t *testing.T) {
	for _, scale := range modelScales {
		for _, n := range []int{2, 30, 400} {
			m := newModel(t, scale, n)
			for range 15 {
				m.step()
				wantSame(t, "contacts", slices.Collect(m.Contacts()), m.contacts())
				m.churn(1 + n/10)
			}
		}
	}
}

func TestContactsOfALargeSceneAreRightWithAnyWorkers(t *testing.T) {
	for i, workers := range []int{1, 3} {
		m := newModel(t, modelScales[2+i], 20_000, volley.Workers(workers))
		for range 2 {
			m.churn(500)
			m.step()
		}
		wantSame(t, "contacts", slices.Collect(m.Contacts()), m.contacts())
	}
}

func TestContactsOfAwkwardScenesAreRight(t *testing.T) {
	for name, place := range map[string]func(m *model, i float64) geom.Rect{
		"huge among small": func(m *model, i float64) geom.Rect {
			if i == 700 {
				return corners(-1e7, -1e7, 1e7, 1e7)
			}
			return geom.RectFromCorner(m.size(200), m.size(5))
		},
		"clusters far apart": func(m *model, i float64) geom.Rect {
			return geom.RectFromCorner(xy(math.Mod(i, 5), math.Mod(i, 3)).Scale(1e7).Add(m.size(40)), m.size(5))
		},
		"a row":    func(m *model, i float64) geom.Rect { return geom.RectFromCorner(xy(3*i, 0), m.size(5)) },
		"a column": func(m *model, i float64) geom.Rect { return geom.RectFromCorner(xy(0, 3*i), m.size(5)) },
		"thin walls": func(m *model, i float64) geom.Rect {
			return geom.RectFromCorner(m.size(3000), symmetries[int(i)%2*4].vec(m.length(500), 1))
		},
		"every size": func(m *model, _ float64) geom.Rect {
			return geom.RectFromCorner(m.size(9000), m.size(1<<m.rng.IntN(11)))
		},
		"points": func(m *model, _ float64) geom.Rect { return geom.RectFromCorner(m.size(20), xy(0, 0)) },
		"beyond float32": func(m *model, i float64) geom.Rect {
			return geom.RectFromCorner(m.move(99).Scale(math.Pow(1e50, math.Mod(i, 4))), m.size(5))
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newModel(t, modelScale{unit: 1}, 0)
			for i := range 1500 {
				m.entities = append(m.entities, m.box(place(m, float64(i))))
			}
			m.step()
			wantSame(t, "contacts", slices.Collect(m.Contacts()), m.contacts())
		})
	}
}

func TestAPairCountsWhenEitherSideAsksForTheOther(t *testing.T) {
	for _, c := range []struct {
		a, b spatial.Layers
		want int
	}{
		{spatial.Layers{}, spatial.Layers{}, 1},
		{spatial.Layers{}, spatial.Layers{Is: 1}, 1},
		{spatial.Layers{Is: 1}, spatial.Layers{Is: 1}, 0},
		{spatial.Layers{Is: 1, Hits: 2}, spatial.Layers{Is: 2}, 1},
		{spatial.Layers{Is: 1}, spatial.Layers{Is: 2, Hits: 1}, 1},
		{spatial.Layers{Is: 1, Hits: 2}, spatial.Layers{Is: 2, Hits: 1}, 1},
		{spatial.Layers{Is: 1, Hits: 4}, spatial.Layers{Is: 2, Hits: 4}, 0},
	} {
		r := newRig(t)
		r.box(corners(0, 0, 2, 2), onLayers(c.a.Is, c.a.Hits))
		r.box(corners(1, 1, 3, 3), onLayers(c.b.Is, c.b.Hits))
		r.step()
		if got := len(slices.Collect(r.Contacts())); got != c.want {
			t.Errorf("%+v with %+v gives %d contacts", c.a, c.b, got)
		}
	}
}

func TestContactsBetweenLayersComeInTheOrderAskedFor(t *testing.T) {
	r := newRig(t)
	left := r.box(corners(0, 0, 4, 9), onLayers(2, 1))
	ship := r.box(corners(3, 0, 7, 9), onLayers(1, 0))
	right := r.box(corners(6, 0, 10, 9), onLayers(2, 1))
	r.box(corners(0, 0, 10, 9), onLayers(4, 3))
	r.step()
	wantSame(t, "ship to rocks", slices.Collect(r.ContactsBetween(1, 2)), []systems.Contact{
		{A: ship, B: left, Normal: xy(-1, 0), Depth: 1}, {A: ship, B: right, Normal: xy(1, 0), Depth: 1},
	})
	wantSame(t, "rocks to ship", slices.Collect(r.ContactsBetween(2, 1)), []systems.Contact{
		{A: left, B: ship, Normal: xy(1, 0), Depth: 1}, {A: right, B: ship, Normal: xy(-1, 0), Depth: 1},
	})
}

func TestContactsSkipAnEntityFromTheMomentItIsDespawned(t *testing.T) {
	r := newRig(t)
	enemy := r.box(corners(0, 0, 9, 9))
	r.box(corners(0, 0, 1, 1))
	r.box(corners(5, 5, 6, 6))
	r.step()
	deaths := 0
	for range r.Contacts() {
		r.Despawn(enemy)
		deaths++
	}
	if deaths != 1 {
		t.Errorf("the enemy died %d times", deaths)
	}
}

func TestABadColliderIsNamedWhileOthersCollide(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	sized := func(x, y float64) ecs.Value { return ecs.With(components.AABB, components.AABBData{Size: xy(x, y)}) }
	round := func(radius float64) ecs.Value {
		return ecs.With(components.Circle, components.CircleData{Radius: radius})
	}
	for _, kind := range []ecs.Value{ecs.Has(components.Rotation), ecs.Has(ecs.Packed), ecs.Has(components.Static), ecs.Has(components.Swept)} {
		for _, values := range [][]ecs.Value{
			{sized(1, 1), components.At(xy(nan, 0))}, {sized(1, 1), components.At(xy(0, -inf))},
			{sized(nan, 1)}, {sized(1, inf)}, {sized(-1, 1)}, {sized(1, -1e-30), components.At(xy(1, 1))},
			{round(-1)}, {round(nan)}, {round(1), sized(1, 1)},
		} {
			r := newRig(t)
			a := r.box(corners(-2, -2, 2, 2))
			bad := r.Spawn(ecs.NoPrefab, append([]ecs.Value{components.At(xy(0, 0)), kind}, values...)...)
			b := r.box(corners(1, -2, 3, 2))
			r.stepBlaming(bad)
			wantSame(t, "contacts", slices.Collect(r.Contacts()), []systems.Contact{{A: a, B: b, Normal: xy(1, 0), Depth: 1}})
			r.Despawn(bad)
			r.step()
		}
	}
}

func TestAHundredThousandBoxesOnOneSpotReachTheLimit(t *testing.T) {
	r := newRig(t)
	heap := r.AppendSpawn(nil, r.NewPrefab(components.At(xy(5, 5)), ecs.With(components.AABB, components.AABBData{Size: xy(1, 1)})), 100_000)
	var limit *ecs.LimitError
	if err := r.Step(tick); !errors.As(err, &limit) || limit.What != "contacts" {
		t.Fatalf("got %v", err)
	}
	for _, e := range heap[2:] {
		r.Despawn(e)
	}
	r.step()
	if got := slices.Collect(r.Contacts()); len(got) != 1 {
		t.Errorf("two boxes are left, with %d contacts", len(got))
	}
}

func TestTheContactLimitIsExact(t *testing.T) {
	for limit, want := range map[int]int{44: 0, 45: 45} {
		r := newRig(t, volley.MaxContacts(limit))
		for range 10 {
			r.box(corners(0, 0, 1, 1))
		}
		err := r.Step(tick)
		if got := len(slices.Collect(r.Contacts())); got != want || (err != nil) != (want == 0) {
			t.Errorf("at a limit of %d: %d contacts and error %v", limit, got, err)
		}
	}
}

func TestACrowdThatIgnoresItselfStaysUnderTheLimit(t *testing.T) {
	r := newRig(t, volley.MaxContacts(20_000))
	r.AppendSpawn(nil, r.NewPrefab(components.At(xy(5, 5)), ecs.With(components.AABB, components.AABBData{Size: xy(1, 1)}), onLayers(1, 2)), 20_000)
	r.box(corners(0, 0, 9, 9), onLayers(2, 0))
	r.step()
	if got := len(slices.Collect(r.Contacts())); got != 20_000 {
		t.Errorf("%d contacts", got)
	}
}

func TestCollisionWorksAloneOnAPlainWorld(t *testing.T) {
	world := donburi.NewWorld()
	for range 2 {
		components.AABB.Get(world.Entry(world.Create(components.Transform, components.AABB))).Size = xy(1, 1)
	}
	w := ecs.NewWorld(world, 1)
	defer w.Close()
	collision := systems.NewCollision(w)
	if err := collision.Update(tick); err != nil || len(slices.Collect(collision.Contacts())) != 1 {
		t.Errorf("error %v, contacts %+v", err, slices.Collect(collision.Contacts()))
	}
}
