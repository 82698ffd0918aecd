package kernel

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"unsafe"
)

// Each test runs a kernel, in whichever form this build has, against its twin.

const longest = 70 // Past every kernel's group size, several times over.

var awkward = []float64{
	0, math.Copysign(0, -1), 1, -1, math.Pi, -math.Pi, 7, 5e-324, 1e-310, 1e308, -1e308, 0x1p1022,
	math.Inf(1), math.Inf(-1), math.NaN(),
}

type source struct {
	*rand.Rand
	odd float64 // The chance of an awkward number.
}

func (s source) number(scale float64) float64 {
	if s.Float64() < s.odd {
		return awkward[s.IntN(len(awkward))]
	}
	return (s.Float64()*2 - 1) * scale
}

func (s source) numbers(n int, scale float64) []float64 {
	all := make([]float64, n)
	for i := range all {
		all[i] = s.number(scale)
	}
	return all
}

func (s source) vectors(n int) []Vec {
	all := make([]Vec, n)
	for i := range all {
		all[i] = Vec{s.number(100), s.number(100)}
		if s.Float64() < s.odd {
			all[i] = Vec{}
		}
	}
	return all
}

func atEveryLength(t *testing.T, test func(s source, n int) bool) {
	t.Helper()
	for n := range longest {
		for seed := range 60 {
			s := source{rand.New(rand.NewPCG(uint64(n), uint64(seed))), []float64{0, 0.01, 0.2}[seed%3]}
			if !test(s, n) {
				t.Fatalf("the kernel differs from its twin at length %d, seed %d", n, seed)
			}
		}
	}
}

func pointers[T any](values []T) []*T {
	var cells []*T
	for i := range values {
		cells = append(cells, &values[i])
	}
	return cells
}

func sameBits[T any](a, b []T) bool {
	raw := func(s []T) string {
		return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
	}
	return raw(a) == raw(b)
}

func TestContiguousFindsAnyDisplacedCell(t *testing.T) {
	for n := range longest {
		values := make([][3]uint64, n+1)
		cells := make([]unsafe.Pointer, n)
		for displaced := -1; displaced < n; displaced++ {
			for i := range cells {
				if cells[i] = unsafe.Pointer(&values[i]); i == displaced {
					cells[i] = unsafe.Pointer(&values[i+1])
				}
			}
			if got := Contiguous(cells, unsafe.Pointer(&values[0]), 24); got != (displaced < 0) {
				t.Fatalf("length %d, displaced cell %d: got %v", n, displaced, got)
			}
		}
	}
}

func TestIntegrateEqualsItsTwin(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		p, v, a, dt := s.vectors(n), s.vectors(n), s.vectors(n*s.IntN(2)), s.Float64()
		p1, v1, p2, v2 := slices.Clone(p), slices.Clone(v), slices.Clone(p), slices.Clone(v)
		want := integrateGo(pointers(p), pointers(v), pointers(a), dt, 0)
		return Integrate(pointers(p1), pointers(v1), pointers(a), dt) == want && sameBits(p1, p) && sameBits(v1, v) &&
			IntegrateDense(p2, v2, a, dt) == want && sameBits(p2, p) && sameBits(v2, v)
	})
}

func TestFaceEqualsItsTwin(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		n += faceRows * s.IntN(2)
		from, to, headings, rates := s.vectors(n), s.vectors(n), s.numbers(n, math.Pi), s.numbers(n*s.IntN(2), 3)
		for i := range rates {
			if s.Float64() >= s.odd {
				rates[i] = math.Abs(rates[i])
			}
		}
		dt, got := float64(s.IntN(3))/2, slices.Clone(headings)
		want := faceGo(pointers(headings), pointers(from), pointers(to), pointers(rates), dt, 0)
		return Face(pointers(got), pointers(from), pointers(to), pointers(rates), dt) == want && sameBits(got, headings)
	})
}

func (s source) box() Box {
	corner := Vec{float64(s.IntN(40) - 20), float64(s.IntN(40) - 20)}
	return Box{corner, Vec{corner.X + float64(s.IntN(20)), corner.Y + float64(s.IntN(20))}}
}

func (s source) nodes(n int) []Node {
	nodes := make([]Node, n)
	for i := range n * Lanes {
		if s.Float64() < s.odd {
			nodes[i/Lanes].set(i%Lanes, Nowhere(), 0, 0)
		} else {
			nodes[i/Lanes].set(i%Lanes, s.box(), 1<<s.IntN(32), s.Uint32())
		}
	}
	return nodes
}

func TestFillEqualsItsTwin(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		items, order := make([]Item, n), make([]uint64, n)
		for i, j := range s.Perm(n) {
			items[i] = Item{s.box(), Vec{s.Float64() - 0.5, float64(s.IntN(3) - 1)}, s.Uint32(), s.Uint32(), s.Uint32(), s.Uint32()}
			if s.Float64() < s.odd {
				items[i] = Item{Box: Nowhere()}
			}
			order[i] = s.Uint64()<<32 | uint64(j)
		}
		leaves := (n + Lanes - 1) / Lanes
		got, want, gotIDs, wantIDs := make([]Node, leaves), make([]Node, leaves), make([]uint32, n), make([]uint32, n)
		Fill(got, gotIDs, items, order)
		fillGo(want, wantIDs, items, order, 0)
		return sameBits(got, want) && sameBits(gotIDs, wantIDs)
	})
}

func TestEncloseEqualsItsTwin(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		children := s.nodes(n)
		got, want := make([]Node, (n+Lanes-1)/Lanes), make([]Node, (n+Lanes-1)/Lanes)
		Enclose(got, children)
		encloseGo(want, children, 0)
		return sameBits(got, want)
	})
}

func TestDescendEqualsItsTwin(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		probes, nodes := s.nodes(5), s.nodes(5)
		var in, got, want Links
		from := s.IntN(100)
		for i := range from + n {
			in.Entry[i], in.Node[i] = s.Uint32N(5*Lanes), s.Uint32N(5)
		}
		count := descendGo(&want, &in, from, from+n, probes, nodes)
		return Descend(&got, &in, from, from+n, probes, nodes) == count &&
			slices.Equal(got.Entry[:count], want.Entry[:count]) && slices.Equal(got.Node[:count], want.Node[:count])
	})
}

func TestSiblingsEqualsItsTwin(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		nodes, from := s.nodes(n), max(n-SiblingBatch, s.IntN(n+1))
		var got, want Links
		count := siblingsGo(&want, nodes, from, n)
		return Siblings(&got, nodes, from, n) == count &&
			slices.Equal(got.Entry[:count], want.Entry[:count]) && slices.Equal(got.Node[:count], want.Node[:count])
	})
}

func TestProbesEqualTheirTwins(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		level, some := s.nodes(3), make([]uint32, n%(Lanes+1))
		for i := range some {
			some[i] = s.Uint32N(3)
		}
		probe := &Probe{s.box(), Vec{(s.Float64() - 0.5) / 10, []float64{0.05, -math.MaxFloat64}[s.IntN(2)]}, s.Uint32()}
		ranks := func(form func(*Ranks, *Node, *Probe)) (r Ranks) {
			form(&r, &level[0], probe)
			return r
		}
		var got, want [Lanes * Lanes]uint32
		return slices.Equal(got[:Overlapping(&got, some, level, probe)], want[:overlappingGo(&want, some, level, probe)]) &&
			ranks(Entering) == ranks(enteringGo) && ranks(Near) == ranks(nearGo)
	})
}

func TestCountdownEqualsItsTwin(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		want, dt := s.numbers(n, 2), s.Float64()
		got := slices.Clone(want)
		return slices.Equal(Countdown(make([]uint32, n), pointers(got), dt, 1), countdownGo(nil, pointers(want), dt, 1, 0)) && sameBits(got, want)
	})
}

func TestCountdownDenseEqualsItsTwin(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		stride := 1 + s.IntN(2)
		want, dt := s.numbers(n*stride, 2), s.Float64()
		got, timers := slices.Clone(want), make([]*float64, n)
		for i := range timers {
			timers[i] = &want[i*stride]
		}
		return slices.Equal(CountdownDense(make([]uint32, n), got, stride, dt, 1), countdownGo(nil, timers, dt, 1, 0)) && sameBits(got, want)
	})
}

func TestAnItemFillsOneCacheLine(t *testing.T) {
	if size := reflect.TypeFor[Item]().Size(); size != 64 {
		t.Fatalf("an Item has %d bytes", size)
	}
}

func TestCollectEqualsItsTwin(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		c := &Colliders{Entities: make([]uint64, n), Positions: pointers(s.vectors(n)), Flags: s.Uint32() &^ EntityBits}
		round, layered := s.IntN(2) == 0, s.IntN(2) == 0
		for i, id := range s.Perm(n) {
			c.Entities[i] = uint64(id)<<32 | s.Uint64N(EntityBits)
			size, offset := Vec{10 + s.number(10), 10 + s.number(10)}, Vec{s.number(5), s.number(5)}
			if round {
				c.Discs = append(c.Discs, &Disc{size.X, offset})
			} else {
				c.Boxes = append(c.Boxes, &Extent{size, offset})
			}
			if layered {
				c.Layers = append(c.Layers, &Layers{s.Uint32N(3), s.Uint32N(3)})
			}
		}
		got, want, gotSlots, wantSlots := make([]Item, n), make([]Item, n), make([]uint32, n), make([]uint32, n)
		for row := 0; row < n; row++ {
			from := row
			if row = collectGo(want, wantSlots, 9, c, from); Collect(got, gotSlots, 9, c, from) != row {
				return false
			}
		}
		return sameBits(got, want) && sameBits(gotSlots, wantSlots)
	})
}

func TestNumberEqualsItsTwin(t *testing.T) {
	atEveryLength(t, func(s source, n int) bool {
		items, want := make([]Item, n), make([]uint64, n)
		for i, j := range s.Perm(n) {
			items[i], want[i] = Item{Box: s.box(), Move: Vec{s.number(3), s.number(3)}}, s.Uint64()<<32|uint64(j)
		}
		g := &Grid{
			Origin: Vec{-30, -20}, Scale: Vec{190, 50}, Last: Vec{3<<TileBits - 1, 1<<TileBits - 1},
			PerLarge: Vec{1 / 17.0, []float64{0.01, 1, 1e5}[s.IntN(3)]}, Coarsen: 2 * s.Uint64N(TileBits), Cells: 3 << 24,
		}
		if g.Vertical = s.IntN(2) == 0; g.Vertical {
			g.Scale, g.Last = Vec{g.Scale.Y, g.Scale.X}, Vec{g.Last.Y, g.Last.X}
		}
		got := slices.Clone(want)
		Number(got, items, g)
		numberGo(want, items, g)
		return slices.Equal(got, want)
	})
}

func TestTheCurveStepsFromEachCellToANeighbour(t *testing.T) {
	const side, unitsPerCell = 128, 1 << TileBits / 128
	items, keys := make([]Item, 2*side*side), make([]uint64, 2*side*side)
	for i := range items {
		at := Vec{float64(i / side), float64(i % side)}
		items[i].Box, keys[i] = Box{at, at}, uint64(i)
	}
	Number(keys, items, &Grid{Scale: Vec{unitsPerCell / 2, unitsPerCell / 2}, Last: Vec{2<<TileBits - 1, 1<<TileBits - 1}})
	slices.Sort(keys)
	for i := range keys[1:] {
		if a, b := items[uint32(keys[i])].Min, items[uint32(keys[i+1])].Min; math.Abs(a.X-b.X)+math.Abs(a.Y-b.Y) != 1 {
			t.Fatalf("the curve jumps from %v to %v", a, b)
		}
	}
}

func TestSeparateEqualsItsTwin(t *testing.T) {
	const flag = 1 << 30
	atEveryLength(t, func(s source, n int) bool {
		pairs := make([][2]*Item, n)
		for i := range 2 * n {
			pairs[i/2][i%2] = &Item{Box: s.box(), Is: s.Uint32(), Tag: s.Uint32() &^ flag, ID: s.Uint32()}
			if s.Float64() < s.odd {
				pairs[i/2][i%2].Tag |= flag
			}
		}
		type outcome struct {
			entities [][2]uint64
			out      []Separation
			doubts   []Doubt
		}
		run := func(form func([][2]uint64, []Separation, []Doubt, [][2]*Item, uint32) (int, int)) outcome {
			o := outcome{make([][2]uint64, n), make([]Separation, n), make([]Doubt, n)}
			kept, doubted := form(o.entities, o.out, o.doubts, pairs, flag)
			for _, doubt := range o.doubts[:doubted] {
				o.out[doubt.Out].Normal, o.out[doubt.Out].Depth = Vec{}, 0 // Unspecified.
			}
			return outcome{o.entities[:kept], o.out[:kept], o.doubts[:doubted]}
		}
		got, want := run(Separate), run(separateGo)
		return sameBits(got.entities, want.entities) && sameBits(got.out, want.out) && sameBits(got.doubts, want.doubts)
	})
}

func TestApproachEqualsItsTwin(t *testing.T) {
	const swept, unclear = 1 << 29, 1 << 30
	strikes := 0
	atEveryLength(t, func(s source, n int) bool {
		pairs := make([][2]*Item, n)
		for i := range 2 * n {
			it := &Item{Box: s.box(), Move: Vec{float64(s.IntN(41) - 20), float64(s.IntN(2)) * (s.Float64()*40 - 20)}, Tag: s.Uint32() &^ unclear}
			if pairs[i/2][i%2] = it; s.Float64() < s.odd {
				it.Tag |= unclear
			}
		}
		run := func(form func([]Encounter, [][2]*Item, uint32, uint32) int) []Encounter {
			out := make([]Encounter, n+n%2)
			out = out[:form(out, pairs, swept, unclear)]
			for i := range out {
				if out[i].Verdict == Strikes {
					strikes++
				} else {
					out[i].Impact = Impact{} // Unspecified.
				}
			}
			return out
		}
		return sameBits(run(Approach), run(approachGo))
	})
	if strikes == 0 {
		t.Error("no pair struck")
	}
}
