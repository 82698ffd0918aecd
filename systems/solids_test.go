package systems_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/systems"
)

var (
	solidOneWay  = ecs.With(components.Solid, components.SolidData{OneWay: true})
	solidGravity = ecs.With(components.Acceleration, components.AccelerationData{Vec2: xy(0, 600)})
)

func (r *rig) solid(bounds geom.Rect, more ...ecs.Value) donburi.Entity {
	return r.box(bounds, append([]ecs.Value{ecs.Has(components.Solid)}, more...)...)
}

func (r *rig) tile(bounds geom.Rect, more ...ecs.Value) donburi.Entity {
	return r.solid(bounds, append(more, ecs.Has(components.Static))...)
}

func (r *rig) body(bounds geom.Rect, more ...ecs.Value) donburi.Entity {
	return r.box(bounds, append([]ecs.Value{ecs.Has(components.Body), ecs.Has(components.Velocity)}, more...)...)
}

func (r *rig) bodyState(e donburi.Entity) *components.BodyData {
	return ecs.Get(r.World, e, components.Body)
}

// ask takes one step in which a body tries to make a move.
func (r *rig) ask(e donburi.Entity, move geom.Vec2) components.BodyData {
	r.t.Helper()
	*r.velocity(e) = move.Scale(1 / tick)
	r.step()
	return *r.bodyState(e)
}

func (r *rig) wantBounds(e donburi.Entity, want geom.Rect) {
	r.t.Helper()
	if got := r.bounds(e); !got.Min.Within(1e-9, want.Min) || !got.Max.Within(1e-9, want.Max) {
		r.t.Errorf("the box is %v, want %v", got, want)
	}
}

func solidBounce(restitution float64) ecs.Value {
	return ecs.With(components.Body, components.BodyData{Response: components.Bounce, Restitution: restitution})
}

// eachSolidScene runs a scene turned and mirrored every way, with its walls static and not.
func eachSolidScene(t *testing.T, scene func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity)) {
	t.Helper()
	for _, s := range symmetries {
		static, loose := newRig(t), newRig(t)
		scene(static, s, static.tile)
		scene(loose, s, loose.solid)
	}
}

func TestABodySlidesAlongATiledWall(t *testing.T) {
	eachSolidScene(t, func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity) {
		for i := 0.0; i < 6; i++ {
			wall(s.rect(0, 16*i, 16, 16*i+16))
		}
		e := r.body(s.rect(16, 49, 26, 59))
		for range 15 {
			got, out := r.ask(e, s.vec(-2, -3)), s.vec(1, 0)
			if got.Normal != out || got.OnWall != (out.X != 0) || got.OnFloor != (out.Y < 0) || got.OnCeiling != (out.Y > 0) {
				t.Fatalf("against a wall that faces %v: %+v", out, got)
			}
		}
		r.wantBounds(e, s.rect(16, 4, 26, 14))
		wantNearVec(t, "velocity", *r.velocity(e), s.vec(0, -180))
	})
}

func TestABodyNeitherSinksNorCatchesOnAFloorThatRounds(t *testing.T) {
	eachSolidScene(t, func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity) {
		for i := 0.0; i < 5; i++ {
			wall(s.rect(i, 1.7, i+1, 2.7))
		}
		e := r.body(s.rect(0.2, 1, 0.8, 1.6))
		for range 60 {
			if got := r.ask(e, s.vec(0.05, 0.2)); got.Normal != s.vec(0, -1) {
				t.Fatalf("the normal is %v", got.Normal)
			}
			for c := range r.Contacts() {
				if c.Depth != 0 {
					t.Fatalf("it is inside the floor: %+v", c)
				}
			}
		}
		r.wantBounds(e, s.rect(3.2, 1.1, 3.8, 1.7))
	})
}

func TestABodyFitsThroughAGapOfItsOwnWidth(t *testing.T) {
	eachSolidScene(t, func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity) {
		wall(s.rect(0, 0, 20, 40))
		wall(s.rect(32, 0, 52, 40))
		e := r.body(s.rect(20, -12, 32, 0))
		for range 20 {
			if got := r.ask(e, s.vec(0, 3)); got.Normal != (geom.Vec2{}) || got.Crushed {
				t.Fatalf("it is blocked: %+v", got)
			}
		}
		r.wantBounds(e, s.rect(20, 48, 32, 60))
	})
}

func TestABodyInsideASolidLeavesByTheShortestWayAndThenMoves(t *testing.T) {
	eachSolidScene(t, func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity) {
		wall(s.rect(0, 0, 100, 40))
		e := r.body(s.rect(97, 10, 107, 20))
		r.ask(e, s.vec(1, 0))
		r.wantBounds(e, s.rect(101, 10, 111, 20))
	})
}

func TestABodyInsideATiledWallDoesNotLeaveThroughASeam(t *testing.T) {
	eachSolidScene(t, func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity) {
		for i := 0.0; i < 6; i++ {
			wall(s.rect(0, 16*i, 16, 16*i+16))
		}
		e := r.body(s.rect(9, 47, 19, 57))
		r.step()
		r.wantBounds(e, s.rect(16, 47, 26, 57))
	})
}

func TestABodyThatMeetsACornerSquarelyIsBlockedAlongX(t *testing.T) {
	eachSolidScene(t, func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity) {
		wall(s.rect(3, 3, 20, 20))
		if got := r.ask(r.body(s.rect(0, 0, 1, 1)), s.vec(4, 4)); got.Normal != xy(-s.vec(1, 1).X, 0) {
			t.Errorf("moving along %v, the normal is %v", s.vec(1, 1), got.Normal)
		}
	})
}

func TestEachResponseAtAThinWall(t *testing.T) {
	for _, c := range []struct {
		body      components.BodyData
		end, move geom.Vec2
	}{
		{components.BodyData{}, xy(9, 40), xy(0, 40)},
		{components.BodyData{Response: components.Stop}, xy(9, 4), xy(0, 0)},
		{components.BodyData{Response: components.Bounce, Restitution: 0.5}, xy(-31.5, 40), xy(-45, 40)},
		{components.BodyData{Response: components.Bounce}, xy(9, 40), xy(0, 40)},
	} {
		eachSolidScene(t, func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity) {
			wall(s.rect(10, -99, 10.01, 99))
			e := r.disc(xy(0, 0), 1, ecs.With(components.Body, c.body), ecs.Has(components.Velocity))
			got := r.ask(e, s.vec(90, 40))
			wantNearVec(t, "position", *r.position(e), s.vec(c.end.X, c.end.Y))
			wantNearVec(t, "velocity", r.velocity(e).Scale(tick), s.vec(c.move.X, c.move.Y))
			if got.Normal != s.vec(-1, 0) || !got.OnWall && !got.OnFloor && !got.OnCeiling {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestAnOffsetBoxIsWhatASolidBlocks(t *testing.T) {
	r := newRig(t)
	r.Spawn(ecs.NoPrefab, components.At(xy(0, 0)), ecs.Has(components.Solid), ecs.With(components.AABB, components.AABBData{Size: xy(2, 99), Offset: xy(21, 0)}))
	e := r.body(corners(0, 0, 0, 0), ecs.With(components.AABB, components.AABBData{Size: xy(4, 4), Offset: xy(5, 0.1)}))
	r.ask(e, xy(50, 0))
	wantNearVec(t, "position", *r.position(e), xy(13, 0))
}

func TestOnlySolidsWhoseLayersMeetABodyBlockIt(t *testing.T) {
	eachSolidScene(t, func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity) {
		r.box(s.rect(5, -9, 6, 9), ecs.Has(components.Static))
		wall(s.rect(10, -9, 11, 9), onLayers(2, 0))
		wall(s.rect(20, -9, 21, 9), onLayers(4, 0))
		wall(s.rect(30, -9, 31, 9), onLayers(2, 1))
		asking, asked := r.body(s.rect(0, 0, 1, 1), onLayers(1, 4), movingBy(s.vec(99, 0))), r.body(s.rect(0, 0, 1, 1), onLayers(1, 0))
		r.ask(asked, s.vec(99, 0))
		r.wantBounds(asking, s.rect(19, 0, 20, 1))
		r.wantBounds(asked, s.rect(29, 0, 30, 1))
	})
}

func TestADespawnedSolidBlocksNothing(t *testing.T) {
	eachSolidScene(t, func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity) {
		door, e := wall(s.rect(1, -9, 2, 9)), r.body(s.rect(0, 0, 1, 1))
		r.ask(e, s.vec(5, 0))
		r.AddSystem(volley.Input, "open", ecs.SystemFunc(func(float64) error { r.Despawn(door); return nil }))
		r.ask(e, s.vec(5, 0))
		r.wantBounds(e, s.rect(5, 0, 6, 1))
	})
}

func TestABouncingBallFollowsTheSamePathAtAnyStepRate(t *testing.T) {
	for _, rate := range []int{30, 60, 144} {
		r := newRig(t)
		r.tile(corners(-9, 76, 9, 80))
		e := r.body(corners(-1, -1, 1, 1), solidBounce(1), solidGravity) // It falls 75 in half a second.
		r.steps(1, 0.004)
		r.steps(20*rate, 1/float64(rate))
		if y, speed := r.position(e).Y, r.velocity(e).Y; math.Abs(y-0.0048) > 1e-7 || math.Abs(speed-2.4) > 1e-7 {
			t.Errorf("at %d steps a second, 20 bounces end at height %v and speed %v", rate, y, speed)
		}
	}
}

func TestABouncingBallLosesEnergyAndComesToRest(t *testing.T) {
	for _, restitution := range []float64{0, 0.3, 0.8, 0.95} {
		r := newRig(t)
		floor := r.tile(corners(-9, 1, 9, 2))
		e := r.body(corners(-1, -34, 1, -32), solidBounce(restitution), solidGravity)
		energy := math.Inf(1)
		for range 900 {
			r.step()
			now := r.velocity(e).Dot(*r.velocity(e))/2 - 600*r.position(e).Y
			if now > energy+1e-7 {
				t.Fatalf("at restitution %v, the energy rose from %v to %v", restitution, energy, now)
			}
			energy = now
		}
		if energy != 0 || r.bodyState(e).Floor != floor {
			t.Errorf("at restitution %v, it still has energy %v: %+v", restitution, energy, r.bodyState(e))
		}
	}
}

func TestABallBouncesOffAMovingBatAndAlongATightSlot(t *testing.T) {
	r := newRig(t)
	r.solid(corners(-6, -5, -5, 5), movingBy(xy(10, 0)))
	struck := r.body(corners(0, 0, 1, 1), solidBounce(1))
	r.tile(corners(99, -99, 100, 99))
	r.tile(corners(101, -99, 102, 99))
	slotted := r.body(corners(100, 0, 101, 1), solidBounce(1))
	got := r.ask(slotted, xy(5, 3))
	r.wantBounds(struck, corners(10, 0, 11, 1))
	wantNearVec(t, "velocity", *r.velocity(struck), xy(1200, 0))
	r.wantBounds(slotted, corners(100, 3, 101, 4))
	if got.Crushed {
		t.Error("the slot crushed the ball")
	}
}

func TestAOneWayPlatformBlocksOnlyFromAbove(t *testing.T) {
	r := newRig(t)
	platform := r.tile(corners(0, 0, 20, 2), solidOneWay)
	e := r.body(corners(-6, -1, -2, 3))
	for _, move := range []geom.Vec2{xy(10, 0), xy(0, 0), xy(0, 9), xy(0, -8), xy(0, -8)} {
		if got := r.ask(e, move); got != (components.BodyData{}) {
			t.Fatalf("a move of %v gives %+v", move, got)
		}
	}
	if got := r.ask(e, xy(0, 50)); !got.OnFloor || got.Floor != platform {
		t.Errorf("it did not land: %+v", got)
	}
	r.wantBounds(e, corners(4, -4, 8, 0))
	r.bodyState(e).DropThrough = true
	r.ask(e, xy(0, 1))
	r.bodyState(e).DropThrough = false
	if got := r.ask(e, xy(0, 1)); got.OnFloor {
		t.Errorf("it did not drop: %+v", got)
	}
	r.wantBounds(e, corners(4, -2, 8, 2))
}

func TestAPlatformCarriesItsRiderThroughEveryTurn(t *testing.T) {
	for _, kind := range []ecs.Value{ecs.Has(components.Solid), solidOneWay} {
		for _, body := range []components.BodyData{{}, {Response: components.Stop}, {Response: components.Bounce, Restitution: 0.7}} {
			r := newRig(t)
			platform := r.box(corners(0, 0.3, 30, 1), kind, ecs.Has(components.Velocity))
			heavy := r.body(corners(1, -3.7, 5, 0.3), ecs.With(components.Body, body), solidGravity)
			weightless := r.body(corners(1, -3.7, 5, 0.3), ecs.With(components.Body, body))
			offset, rng := r.position(heavy).Sub(*r.position(platform)), rand.New(rand.NewPCG(1, 1))
			for range 200 {
				*r.velocity(platform) = xy(rng.Float64()-0.5, rng.Float64()-0.5).Scale(3000)
				r.step()
				for _, e := range []donburi.Entity{heavy, weightless} {
					if got := r.position(e).Sub(*r.position(platform)); !got.Within(1e-9, offset) || r.bodyState(e).Floor != platform {
						t.Fatalf("the rider is at %v, not %v: %+v", got, offset, r.bodyState(e))
					}
				}
			}
		}
	}
}

func TestARiderStaysWithAStillFloorAndStopsAtAWall(t *testing.T) {
	r := newRig(t)
	r.solid(corners(0, 0, 100, 1), movingBy(xy(2, 0)))
	r.tile(corners(-9, 0, 50, 1))
	r.tile(corners(75, -9, 76, 0))
	held, carried := r.body(corners(48, -4, 52, 0), solidGravity), r.body(corners(60, -4, 64, 0), solidGravity)
	r.steps(10, tick)
	r.wantBounds(held, corners(48, -4, 52, 0))
	r.wantBounds(carried, corners(71, -4, 75, 0))
	wantNearVec(t, "velocity", *r.velocity(carried), xy(0, 0))
}

func TestAMovingSolidPushesABodyAndCrushesItAgainstAWall(t *testing.T) {
	eachSolidScene(t, func(r *rig, s symmetry, wall func(geom.Rect, ...ecs.Value) donburi.Entity) {
		r.solid(s.rect(-50, -5, -1, 5), movingBy(s.vec(8, 0)))
		wall(s.rect(20, -99, 70, 99))
		e := r.body(s.rect(0, 0, 4, 4))
		r.steps(2, tick)
		r.wantBounds(e, s.rect(15, 0, 19, 4))
		if r.bodyState(e).Crushed || *r.velocity(e) != (geom.Vec2{}) {
			t.Errorf("pushed, it has velocity %v and state %+v", *r.velocity(e), r.bodyState(e))
		}
		r.step()
		r.wantBounds(e, s.rect(16, 5, 20, 9))
		if !r.bodyState(e).Crushed {
			t.Error("it is not crushed")
		}
		if r.step(); r.bodyState(e).Crushed {
			t.Error("it is still crushed")
		}
	})
}

func TestAFastThinSolidCannotPassThroughABody(t *testing.T) {
	for _, s := range symmetries {
		r := newRig(t)
		r.solid(s.rect(-9.01, -5, -9, 5), movingBy(s.vec(5009, 0)))
		e := r.body(s.rect(100, 0, 104, 4))
		r.ask(e, s.vec(-3000, 0))
		r.wantBounds(e, s.rect(5000, 0, 5004, 4))
	}
}

func TestAOneWayLiftLetsGoAtACeiling(t *testing.T) {
	r := newRig(t)
	r.box(corners(-9, 0, 9, 1), solidOneWay, movingBy(xy(0, -5)))
	r.tile(corners(-9, -9, 9, -7))
	e := r.body(corners(0, -4, 4, 0))
	r.step()
	r.wantBounds(e, corners(0, -7, 4, -3))
	if got := r.bodyState(e); got.Crushed || !got.OnCeiling || got.OnFloor {
		t.Errorf("got %+v", got)
	}
}

func TestABodyThatIsSolidBlocksOthersButNotItself(t *testing.T) {
	r := newRig(t)
	r.tile(corners(-99, 0, 99, 9))
	crate := r.body(corners(0, -4, 4, 0), solidGravity, ecs.Has(components.Solid))
	e := r.body(corners(1, -9, 3, -7), solidGravity)
	r.steps(60, tick)
	r.wantBounds(crate, corners(0, -4, 4, 0))
	r.wantBounds(e, corners(1, -6, 3, -4))
}

func TestATeleportedBodyPassesSolids(t *testing.T) {
	r := newRig(t)
	r.tile(corners(300, 0, 310, 99))
	e := r.body(corners(699, 49, 701, 51))
	r.step()
	*r.position(e) = xy(20, 50)
	r.ask(e, xy(-1, 0))
	wantNearVec(t, "position", *r.position(e), xy(19, 50))
}

func TestASweptBodyHitsNothingBehindTheSolidThatStopsIt(t *testing.T) {
	r := newRig(t)
	wall := r.tile(corners(10, -9, 11, 9))
	r.box(corners(20, -9, 21, 9))
	r.ask(r.body(corners(0, 0, 1, 1), ecs.Has(components.Swept)), xy(50, 0))
	var targets []donburi.Entity
	for hit := range r.Hits() {
		targets = append(targets, hit.Target)
	}
	if len(targets) != 1 || targets[0] != wall {
		t.Errorf("it hit %v, want only %v", targets, wall)
	}
}

func TestSolidsAloneTakeAMoveOfVelocityTimesTheStep(t *testing.T) {
	w := ecs.NewWorld(donburi.NewWorld(), 1)
	defer w.Close()
	aabb := ecs.With(components.AABB, components.AABBData{Size: xy(2, 2)})
	w.Spawn(ecs.NoPrefab, components.At(xy(10, 0)), aabb, ecs.Has(components.Solid))
	e := w.Spawn(ecs.NoPrefab, components.At(xy(50, 0)), aabb, ecs.Has(components.Body), movingBy(xy(50, 0)))
	if err := systems.NewSolids(w).Update(tick); err != nil {
		t.Fatal(err)
	}
	wantNearVec(t, "position", ecs.Get(w, e, components.Transform).Position, xy(8, 0))
}

func TestBadBodiesAndSolidsAreNamedWhileOthersStep(t *testing.T) {
	far := corners(100, 100, 101, 101)
	for _, c := range []struct {
		word  string
		spawn func(r *rig) donburi.Entity
	}{
		{"Circle", func(r *rig) donburi.Entity { return r.disc(xy(3, 0), 1, ecs.Has(components.Solid)) }},
		{"Circle", func(r *rig) donburi.Entity {
			return r.disc(xy(3, 0), 1, ecs.Has(components.Solid), ecs.Has(components.Static))
		}},
		{"Restitution", func(r *rig) donburi.Entity { return r.body(far, solidBounce(math.NaN())) }},
		{"Restitution", func(r *rig) donburi.Entity { return r.body(far, solidBounce(-1)) }},
		{"Response", func(r *rig) donburi.Entity {
			return r.body(far, ecs.With(components.Body, components.BodyData{Response: 9}))
		}},
		{"", func(r *rig) donburi.Entity { return r.body(far, movingBy(xy(math.Inf(1), 0))) }},
		{"", func(r *rig) donburi.Entity { return r.body(far, components.At(xy(math.NaN(), 0))) }},
		{"", func(r *rig) donburi.Entity { return r.solid(far, components.At(xy(math.NaN(), 0))) }},
		{"", func(r *rig) donburi.Entity { return r.solid(corners(5, 9, 4, -9)) }},
	} {
		r := newRig(t)
		r.tile(corners(10, -9, 11, 9))
		e := r.body(corners(0, 0, 1, 1), movingBy(xy(50, 0)))
		if reason := r.stepBlaming(c.spawn(r)); !strings.Contains(reason, c.word) {
			t.Errorf("%q does not name %s", reason, c.word)
		}
		r.wantBounds(e, corners(9, 0, 10, 1))
	}
}

// solidCrowd fills a rig with scattered solids, some of them moving, and falling bodies.
func solidCrowd(r *rig, origin geom.Vec2, unit float64, n int, storage ...ecs.Value) (solids, bodies []donburi.Entity) {
	rng := rand.New(rand.NewPCG(7, 7))
	random := func(scale float64) geom.Vec2 { return xy(rng.Float64(), rng.Float64()).Scale(scale * unit) }
	place := func() geom.Rect { return geom.RectFromCorner(origin.Add(random(5*math.Sqrt(float64(n)))), random(3)) }
	for i := range n {
		move := movingBy(random(4).Sub(random(4)))
		if i%4 == 0 {
			solids = append(solids, r.solid(place(), append(storage, move)...))
		} else {
			solids = append(solids, r.tile(place()))
		}
		body := components.BodyData{Response: components.Response(i % 3), Restitution: 0.9}
		gravity := ecs.With(components.Acceleration, components.AccelerationData{Vec2: xy(0, 300*unit)})
		bodies = append(bodies, r.body(place(), append(storage, move, gravity, ecs.With(components.Body, body))...))
	}
	return solids, bodies
}

func TestNoBodyEndsAStepInsideASolid(t *testing.T) {
	for _, scale := range modelScales {
		r := newRig(t)
		solids, bodies := solidCrowd(r, scale.origin, scale.unit, 100)
		for range 25 {
			r.step()
			for _, e := range bodies {
				box := r.bounds(e)
				for _, solid := range solids {
					if _, depth, _ := geom.Box(box).Touch(geom.Box(r.bounds(solid))); depth > 0 {
						t.Fatalf("at %+v, %v is %v inside %v", scale, box, depth, r.bounds(solid))
					}
				}
			}
		}
	}
}

func TestSolidsGiveTheSameBitsPackedOrPlainWithAnyWorkers(t *testing.T) {
	plain, packed := newRig(t, volley.Workers(1)), newRig(t, volley.Workers(3))
	_, want := solidCrowd(plain, xy(0, 0), 1, 3000)
	_, got := solidCrowd(packed, xy(0, 0), 1, 3000, ecs.Has(ecs.Packed))
	plain.steps(5, tick)
	packed.steps(5, tick)
	for i, e := range got {
		if *packed.position(e) != *plain.position(want[i]) || *packed.bodyState(e) != *plain.bodyState(want[i]) {
			t.Fatalf("body %d is at %v and at %v", i, *packed.position(e), *plain.position(want[i]))
		}
	}
}

func TestASteadyStepOfSolidsAllocatesNothing(t *testing.T) {
	r := newRig(t)
	r.solid(corners(-999, 0, 999, 1), movingBy(xy(0.1, 0)))
	for x := 0.0; x < 50; x++ {
		r.tile(corners(x, 10, x+1, 11))
		r.body(corners(x, 9.5, x+0.5, 10), solidGravity)
		r.body(corners(x, -0.5, x+0.5, 0), solidGravity)
	}
	r.steps(5, tick)
	if allocations := testing.AllocsPerRun(10, r.step); allocations != 0 {
		t.Errorf("%v allocations a step", allocations)
	}
}
