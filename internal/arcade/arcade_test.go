package arcade_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/arcade"
)

const dt = 1.0 / 60

func xy(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

// level is a scene that offers every solid.
type level []arcade.Solid

func (l *level) scene(_ geom.Rect, add func(arcade.Solid) bool) {
	for _, solid := range *l {
		add(solid)
	}
}

func (l *level) add(box geom.Rect, move geom.Vec2) {
	*l = append(*l, arcade.Solid{ID: uint64(len(*l) + 1), Box: box.Translate(move), Move: move})
}

// sunk reports whether box is inside solid by more than the rounding of a level of the given size.
func sunk(box, solid geom.Rect, size float64) bool {
	margin := (size + 256) * 0x1p-48
	return box.Min.X < solid.Max.X-margin && box.Max.X > solid.Min.X+margin &&
		box.Min.Y < solid.Max.Y-margin && box.Max.Y > solid.Min.Y+margin
}

func (l *level) holds(box geom.Rect, size float64) bool {
	return slices.ContainsFunc(*l, func(s arcade.Solid) bool { return !s.OneWay && sunk(box, s.Box, size) })
}

// cave returns a closed room of 12 by 12 tiles, with the given share of its inside filled.
func cave(rng *rand.Rand, origin geom.Vec2, tile, filled float64) (l level) {
	for y := range 12 {
		for x := range 12 {
			if x%11 == 0 || y%11 == 0 || rng.Float64() < filled {
				center := origin.Add(xy(float64(x), float64(y)).Scale(tile))
				l.add(geom.RectFromCenter(center, xy(tile, tile)), geom.Vec2{})
			}
		}
	}
	return l
}

func eachScale(t *testing.T, check func(t *testing.T, rng *rand.Rand, origin geom.Vec2, tile float64)) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 8))
	for _, at := range []float64{0, -3.3, 1234.5, -1e6, 1e9} {
		for _, tile := range []float64{1e-3, 0.1, 0.3, 1.7, 16, 1e5} {
			check(t, rng, xy(at, -at/3), tile)
		}
	}
}

func within(rng *rand.Rand, reach float64) geom.Vec2 {
	return xy(rng.Float64()*2-1, rng.Float64()*2-1).Scale(reach)
}

func TestABodyStaysInAClosedRoomAndOutOfItsTiles(t *testing.T) {
	eachScale(t, func(t *testing.T, rng *rand.Rand, origin geom.Vec2, tile float64) {
		for round := range 12 {
			l := cave(rng, origin, tile, 0.15)
			solver, room := arcade.NewSolver(l.scene), geom.RectFromCorner(origin, xy(11, 11).Scale(tile))
			body := arcade.Body{
				Size: xy(tile, tile).Scale([]float64{0, 0.5, 1, 0.73}[round%4]), From: room.Center(),
				Response: arcade.Response(round % 3), Restitution: 0.9,
			}
			for step := range 60 {
				move := within(rng, tile*[]float64{0.1, 2, 40, 1e6}[rng.IntN(4)])
				if step%2 == 1 { // Whole tiles aim it at corners.
					move = xy(float64(rng.IntN(7)-3), float64(rng.IntN(7)-3)).Scale(tile)
				}
				body.To, body.Velocity = body.From.Add(move), move.Scale(1/dt)
				got := solver.Move(&body, dt)
				box := geom.RectFromCenter(got.Position, body.Size)
				if got.Crushed || !room.Contains(got.Position) || l.holds(box, origin.Length()+12*tile) {
					t.Fatalf("tiles of %v at %v: %+v ends as %+v", tile, origin, body, got)
				}
				body.From = got.Position
			}
		}
	})
}

func TestSeamsNeverCatch(t *testing.T) {
	eachScale(t, func(t *testing.T, rng *rand.Rand, origin geom.Vec2, tile float64) {
		l := cave(rng, origin, tile, 0)
		solver := arcade.NewSolver(l.scene)
		for _, into := range []geom.Vec2{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			for _, along := range []geom.Vec2{xy(into.Y, into.X), xy(-into.Y, -into.X)} {
				for _, press := range []float64{0, 1e-14, 1e-9, 0.25, 3} {
					start := origin.Add(xy(5.5, 5.5).Add(into.Scale(4.5)).Sub(along.Scale(4.5)).Scale(tile))
					body := arcade.Body{Size: xy(tile, tile), From: start}
					for range 32 {
						body.To = body.From.Add(along.Scale(0.25).Add(into.Scale(press)).Scale(tile))
						got := solver.Move(&body, dt)
						if got.Normal.Dot(along) != 0 || got.Position.Dot(along) != body.To.Dot(along) {
							t.Fatalf("tiles of %v at %v: %+v is caught: %+v", tile, origin, body, got)
						}
						body.From = got.Position
					}
				}
			}
		}
	})
}

func TestABodyWalksFromAThickSlabOntoSmallTiles(t *testing.T) {
	for _, top := range []float64{0.1, 0.3, 0.7, 1.7} {
		var l level
		l.add(geom.RectFromCenter(xy(-50, top+5e6), xy(100, 1e7)), geom.Vec2{})
		l.add(geom.RectFromCorner(xy(0, top), xy(100, 1)), geom.Vec2{})
		body := arcade.Body{Size: xy(1, 1), From: xy(-3, top-1), To: xy(3, top+5)}
		if got := arcade.NewSolver(l.scene).Move(&body, dt); got.Position.X != 3 || got.Floor != 2 {
			t.Errorf("floor at %v: %+v", top, got)
		}
	}
}

func TestABuriedBodyLeavesByTheShortestWay(t *testing.T) {
	eachScale(t, func(t *testing.T, rng *rand.Rand, origin geom.Vec2, tile float64) {
		l, size := cave(rng, origin, tile, 0.7), origin.Length()+12*tile
		body := arcade.Body{Size: xy(1, 0.6).Scale(tile), From: origin.Add(xy(5, 5).Add(within(rng, 4)).Scale(tile))}
		body.To = body.From
		// The nearest free place lines up with the body or with a face on each axis.
		xs, ys := []float64{body.From.X}, []float64{body.From.Y}
		for i := range 13 {
			edge := origin.Add(xy(1, 1).Scale((float64(i) - 0.5) * tile))
			xs = append(xs, edge.X-body.Size.X/2, edge.X+body.Size.X/2)
			ys = append(ys, edge.Y-body.Size.Y/2, edge.Y+body.Size.Y/2)
		}
		want := math.Inf(1)
		for _, x := range xs {
			for _, y := range ys {
				if !l.holds(geom.RectFromCenter(xy(x, y), body.Size), size) {
					want = min(want, body.From.Distance(xy(x, y)))
				}
			}
		}
		got := arcade.NewSolver(l.scene).Move(&body, dt)
		if d := body.From.Distance(got.Position); got.Crushed || math.Abs(d-want) > 1e-14*(size+256) {
			t.Errorf("tiles of %v at %v: moved %v, want %v", tile, origin, d, want)
		}
	})
}

func TestMovingSolidsLeaveNoBodyInsideWhateverTheirOrder(t *testing.T) {
	eachScale(t, func(t *testing.T, rng *rand.Rand, origin geom.Vec2, tile float64) {
		for round := range 150 {
			var l level
			for i := range 12 {
				box := geom.RectFromCorner(origin.Add(within(rng, 4*tile)), xy(1, 1).Add(within(rng, 1)).Scale(2*tile))
				l.add(box, within(rng, float64(i%3)*2*tile))
				l[i].OneWay = i%5 == 0
			}
			body := arcade.Body{
				Size: xy(tile, tile), From: origin, To: origin.Add(within(rng, 5*tile)),
				Response: arcade.Response(round % 3), Restitution: 1, Acceleration: xy(0, 100*tile),
			}
			body.Velocity = body.To.Sub(body.From).Scale(1 / dt)
			solver := arcade.NewSolver(l.scene)
			got := solver.Move(&body, dt)
			if !got.Velocity.Finite() || l.holds(geom.RectFromCenter(got.Position, body.Size), origin.Length()+20*tile) {
				t.Fatalf("tiles of %v at %v: %+v ends as %+v", tile, origin, body, got)
			}
			rng.Shuffle(len(l), func(i, j int) { l[i], l[j] = l[j], l[i] })
			if again := solver.Move(&body, dt); again != got {
				t.Fatalf("in one order %+v, in another %+v", got, again)
			}
		}
	})
}

// field is an endless scene of unit tiles that counts how many it offers.
type field struct {
	filled  func(x, y int) bool
	offered int
}

func (f *field) scene(area geom.Rect, add func(arcade.Solid) bool) {
	for y := int(math.Floor(area.Min.Y)) - 1; y <= int(area.Max.Y)+1; y++ {
		for x := int(math.Floor(area.Min.X)) - 1; x <= int(area.Max.X)+1; x++ {
			if f.filled(x, y) {
				f.offered++
				box := geom.RectFromCorner(xy(float64(x), float64(y)), xy(1, 1))
				if !add(arcade.Solid{ID: uint64(x+1e6)<<32 | uint64(y+1e6), Box: box}) {
					return
				}
			}
		}
	}
}

func TestALongMoveVisitsSolidsInProportionToItsLength(t *testing.T) {
	const length = 5000
	tunnel := field{filled: func(x, y int) bool { return x > y+2 || y > x+2 }}
	body := arcade.Body{Size: xy(0.5, 0.5), To: xy(length, length)}
	got := arcade.NewSolver(tunnel.scene).Move(&body, dt)
	if got.Position != body.To || tunnel.offered > 100*length {
		t.Errorf("reached %v after %d offers", got.Position, tunnel.offered)
	}
}

func TestABodyBuriedForGoodStaysPutAndIsCrushed(t *testing.T) {
	rock := field{filled: func(int, int) bool { return true }}
	body := arcade.Body{Size: xy(1, 1), To: xy(3, 0), Velocity: xy(180, 0)}
	if got := arcade.NewSolver(rock.scene).Move(&body, dt); got.Position != body.From || !got.Crushed {
		t.Errorf("got %+v", got)
	}
}

func TestAnySpeedStopsAtAThinWall(t *testing.T) {
	var l level
	l.add(geom.Rect{Min: xy(100, -1e3), Max: xy(100, 1e3)}, geom.Vec2{})
	for _, reach := range []float64{200, 1e9, 1e100, 1e300} {
		body := arcade.Body{Size: xy(2, 2), To: xy(reach, 0)}
		if got := arcade.NewSolver(l.scene).Move(&body, dt); got.Position != xy(99, 0) || !got.OnWall {
			t.Errorf("a move of %v ends as %+v", reach, got)
		}
	}
}

func TestAHeapOfSolidsOnOneSpotHoldsABody(t *testing.T) {
	var l level
	for range 5000 {
		l.add(geom.RectFromCorner(xy(-50, 1), xy(100, 1)), geom.Vec2{})
	}
	body := arcade.Body{Size: xy(2, 2), To: xy(40, 5)}
	if got := arcade.NewSolver(l.scene).Move(&body, dt); got.Position != xy(40, 0) || got.Floor != 1 {
		t.Errorf("got %+v", got)
	}
}
