package main

import (
	"math"
	"slices"

	"github.com/jakecoffman/cp/v2"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/workload"
	"github.com/volley2d/volley/systems"
)

// probeCount is enough queries that what they touch does not stay in the L2 cache.
const probeCount = 4000

// The boxes stand still in these rows, so no library's time includes its index.
func queryRows() []row {
	return []row{
		queryRow("point", (*workload.Asker).Point, (*cpAsker).point, true),
		queryRow("rectangle", (*workload.Asker).Rect, (*cpAsker).rect, false),
		queryRow("radius", (*workload.Asker).Radius, (*cpAsker).radius, false),
		queryRow("nearest", (*workload.Asker).Nearest, (*cpAsker).nearest, false),
		queryRow("ray, first hit", (*workload.Asker).Ray, (*cpAsker).ray, false),
		queryRow("ray, all hits", (*workload.Asker).RayAll, (*cpAsker).rayAll, false),
		queryRow("box cast", (*workload.Asker).CastBox, (*cpAsker).castBox, false),
	}
}

// queryRow times one kind of query. Unless anywhere is set, its probes start
// outside every box, since cp's rays do not see a shape that they start in.
func queryRow(
	name string, ours func(*workload.Asker, workload.Probe) float64, theirs func(*cpAsker, workload.Probe) float64, anywhere bool,
) row {
	inCP := func(s setup, space *cp.Space) contender {
		asker := newCPAsker(s, space)
		return asking(probes(s, anywhere), func(p workload.Probe) float64 { return theirs(asker, p) })
	}
	return row{
		name: "Query, " + name, floor: 2, targets: []float64{0}, settle: 1, batch: probeCount,
		volley: func(s setup, workers int) contender {
			w := ecs.NewWorld(donburi.NewWorld(), workers)
			spawnPacked(w, s, workload.Body.Colliding)
			collision := systems.NewCollision(w)
			if err := collision.Update(0); err != nil {
				panic(err)
			}
			asker := &workload.Asker{Space: collision.Space}
			c := asking(probes(s, anywhere), func(p workload.Probe) float64 { return ours(asker, p) })
			c.close = w.Close
			return c
		},
		peers: []peer{
			{"cp hash", func(s setup) contender { return inCP(s, hashedSpace(len(s.bodies))) }},
			{"cp tree", func(s setup) contender { return inCP(s, cp.NewSpace()) }},
		},
	}
}

func probes(s setup, anywhere bool) []workload.Probe {
	random, boxes := s.random(), newCPAsker(s, hashedSpace(len(s.bodies)))
	all := make([]workload.Probe, 0, probeCount)
	for len(all) < probeCount {
		if p := random.Probe(len(s.bodies)); anywhere || boxes.point(p) == 0 {
			all = append(all, p)
		}
	}
	return all
}

func asking(probes []workload.Probe, ask func(workload.Probe) float64) contender {
	answers := make([]float64, len(probes))
	return contender{
		step: infallible(func() {
			for i, p := range probes {
				answers[i] = ask(p)
			}
		}),
		result: func() []float64 { return answers },
	}
}

// cpAsker gives the answers of [workload.Asker] from cp. Every shape is an
// upright box, so a test of its bounds is exact, and is cp's quickest.
type cpAsker struct {
	space *cp.Space
	times []float64
}

func newCPAsker(s setup, space *cp.Space) *cpAsker {
	for i, b := range s.bodies {
		addBox(space, idOf(i), b.Position, b.Size)
	}
	return &cpAsker{space: space}
}

func toBB(r geom.Rect) cp.BB { return cp.BB{L: r.Min.X, B: r.Min.Y, R: r.Max.X, T: r.Max.Y} }

func toRect(b cp.BB) geom.Rect {
	return geom.Rect{Min: geom.Vec2{X: b.L, Y: b.B}, Max: geom.Vec2{X: b.R, Y: b.T}}
}

func (a *cpAsker) point(p workload.Probe) float64 { return a.sumIn(p.Square(0)) }

func (a *cpAsker) rect(p workload.Probe) float64 { return a.sumIn(p.Square(2 * workload.Reach)) }

func (a *cpAsker) sumIn(area geom.Rect) float64 {
	sum := 0
	a.space.BBQuery(toBB(area), cp.SHAPE_FILTER_ALL, func(shape *cp.Shape, _ any) { sum += shapeID(shape) }, nil)
	return float64(sum)
}

func (a *cpAsker) radius(p workload.Probe) float64 {
	sum := 0
	a.space.BBQuery(toBB(p.Square(2*workload.Reach)), cp.SHAPE_FILTER_ALL, func(shape *cp.Shape, _ any) {
		if squaredDistance(shape, p.From) <= workload.Reach*workload.Reach {
			sum += shapeID(shape)
		}
	}, nil)
	return float64(sum)
}

// nearest is several times faster than PointQueryNearest, which measures to polygons.
func (a *cpAsker) nearest(p workload.Probe) float64 {
	least := workload.Reach * workload.Reach
	a.space.BBQuery(toBB(p.Square(2*workload.Reach)), cp.SHAPE_FILTER_ALL, func(shape *cp.Shape, _ any) {
		least = min(least, squaredDistance(shape, p.From))
	}, nil)
	return math.Sqrt(least)
}

func squaredDistance(shape *cp.Shape, point geom.Vec2) float64 {
	gap := toRect(shape.BB()).Clamp(point).Sub(point)
	return gap.Dot(gap)
}

func (a *cpAsker) ray(p workload.Probe) float64 {
	return a.space.SegmentQueryFirst(cp.Vector(p.From), cp.Vector(p.To), 0, cp.SHAPE_FILTER_ALL).Alpha
}

func (a *cpAsker) rayAll(p workload.Probe) float64 {
	a.times = a.times[:0]
	a.space.SegmentQuery(cp.Vector(p.From), cp.Vector(p.To), 0, cp.SHAPE_FILTER_ALL,
		func(_ *cp.Shape, _, _ cp.Vector, alpha float64, _ any) { a.times = append(a.times, alpha) }, nil)
	slices.Sort(a.times)
	sum := 0.0
	for i, time := range a.times {
		sum += float64(i+1) * time
	}
	return sum
}

// castBox is built from an area query, as cp has no box cast and its thick rays
// miss shapes. It asks a piece of the path at a time, to stop at the first hit.
func (a *cpAsker) castBox(p workload.Probe) float64 {
	const pieces = 12 // Each is about one cell of the hash long.
	half := geom.Vec2{X: workload.CastSize / 2, Y: workload.CastSize / 2}
	first := 1.0
	visit := func(shape *cp.Shape, _ any) {
		first = min(first, toBB(toRect(shape.BB()).Grow(half)).SegmentQuery(cp.Vector(p.From), cp.Vector(p.To)))
	}
	for i := 0.0; i/pieces < first; i++ {
		start := geom.RectFromCenter(p.From.Lerp(p.To, i/pieces), half.Scale(2))
		path := start.Union(start.Translate(p.To.Sub(p.From).Scale(1.0 / pieces)))
		a.space.BBQuery(toBB(path), cp.SHAPE_FILTER_ALL, visit, nil)
	}
	return first
}
