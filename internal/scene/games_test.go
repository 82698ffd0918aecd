package scene_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scene"
)

var (
	idle  = hold(scene.Input{})
	up    = hold(scene.Input{Move: geom.Vec2{Y: -1}})
	down  = hold(scene.Input{Move: geom.Vec2{Y: 1}})
	right = hold(scene.Input{Move: geom.Vec2{X: 1}})
)

func expectFloor(t *testing.T, s *scene.Scene, want scene.Role) {
	t.Helper()
	if got := get(s, get(s, s.Player, components.Body).Floor, roleOf); got == nil || *got != want {
		t.Fatalf("step %d: the runner at %v does not stand on role %d", s.Ticks, position(s, s.Player), want)
	}
}

func TestRunnerJumpsUpThroughALedgeAndDropsBack(t *testing.T) {
	s := labelled(t, "platformer", 1)
	play(t, s, 30, idle)
	expectFloor(t, s, scene.Grass)
	play(t, s, 1, up)
	play(t, s, 60, idle)
	expectFloor(t, s, scene.Ledge)
	if s.Score != 1 {
		t.Errorf("score is %d after landing on a coin", s.Score)
	}
	play(t, s, 60, down)
	expectFloor(t, s, scene.Grass)
}

func TestRunnerCrossesTileSeamsAndStopsAtAWall(t *testing.T) {
	s := labelled(t, "platformer", 1)
	play(t, s, 120, right)
	if x := position(s, s.Player).X; x != 13*36-12 || !get(s, s.Player, components.Body).OnWall {
		t.Errorf("the runner is at x = %g", x)
	}
}

func TestLiftsCarryTheRunnerThereAndBack(t *testing.T) {
	for i := range 3 {
		s := labelled(t, "platformer", 1)
		lift, seat := playing(s, scene.Lift)[i], geom.Vec2{Y: -24}
		start, farthest := position(s, lift), 0.0
		get(s, s.Player, components.Transform).Position = start.Add(seat)
		for range 300 {
			play(t, s, 1, idle)
			farthest = max(farthest, position(s, lift).Distance(start))
		}
		expectFloor(t, s, scene.Lift)
		slip, away := position(s, s.Player).Distance(position(s, lift).Add(seat)), position(s, lift).Distance(start)
		if slip > 2 || farthest < 200 || away > farthest-50 {
			t.Errorf("lift %d went %g and is %g away; the runner slipped %g", i, farthest, away, slip)
		}
	}
}

func TestRocketThrustsAndWraps(t *testing.T) {
	s := labelled(t, "asteroids", 1)
	for _, rock := range playing(s, scene.Rock) {
		s.Engine.Despawn(rock)
	}
	play(t, s, 30, up)
	if p := position(s, s.Player); p.Y > 320 || math.Abs(p.X-640) > 1e-6 {
		t.Fatalf("after half a second the rocket is at %v", p)
	}
	play(t, s, 60, up)
	if p := position(s, s.Player); p.Y < 500 {
		t.Errorf("the rocket is at %v, and has not come back in at the bottom", p)
	}
}

func TestShotRockSplitsInTwo(t *testing.T) {
	s := labelled(t, "asteroids", 1)
	rocks := playing(s, scene.Rock)
	get(s, rocks[0], components.Transform).Position = position(s, s.Player).Sub(geom.Vec2{Y: 120})
	play(t, s, 1, hold(scene.Input{Fire: true}))
	play(t, s, 15, idle)
	if now := len(playing(s, scene.Rock)); s.Engine.Alive(rocks[0]) || now != len(rocks)+1 || s.Score != 1 {
		t.Errorf("%d rocks became %d, with score %d", len(rocks), now, s.Score)
	}
}

func TestHullDrivesToAClickWhileTheTurretFollowsTheCursor(t *testing.T) {
	s, goal, cursor := labelled(t, "tank", 1), geom.Vec2{X: 400, Y: 300}, geom.Vec2{X: 1000, Y: 700}
	play(t, s, 1, hold(scene.Input{Cursor: goal, Click: true}))
	play(t, s, 180, hold(scene.Input{Cursor: cursor}))
	turret := playing(s, scene.Turret)[0]
	if got := position(s, s.Player); got != goal || !position(s, turret).Within(4, goal) || offAim(s, turret, cursor) > 1e-6 {
		t.Errorf("the hull is at %v, the turret at %v and %g° off", got, position(s, turret), offAim(s, turret, cursor))
	}
}

func TestEnemyTurretsLeadAMovingHull(t *testing.T) {
	s := labelled(t, "tank", 1)
	get(s, s.Player, components.Transform).Position = geom.Vec2{X: 260, Y: 360}
	drive, shots := hold(scene.Input{Cursor: geom.Vec2{X: 1080, Y: 360}, Click: true}), 0
	for range 240 {
		play(t, s, 1, drive)
		for shot := range s.Engine.Shots() {
			shots++
			// The shot must pass through the hull if that holds its course.
			closing := get(s, shot.Projectile, components.Velocity).Sub(get(s, s.Player, components.Velocity).Vec2)
			if miss := closing.WithLength(1).Cross(position(s, s.Player).Sub(position(s, shot.Projectile))); math.Abs(miss) > 22 {
				t.Errorf("step %d: a shot will miss by %g", s.Ticks, miss)
			}
		}
	}
	if shots < 5 || s.Score > -3 {
		t.Errorf("%d shots, score %d", shots, s.Score)
	}
}

func TestShellFollowsThePreviewToTheGround(t *testing.T) {
	for _, cursor := range []geom.Vec2{{X: 400, Y: 300}, {X: 200, Y: 60}, {X: 450, Y: 430}} {
		s := labelled(t, "artillery", 1)
		for _, balloon := range playing(s, scene.Balloon) {
			s.Engine.Despawn(balloon)
		}
		aim := hold(scene.Input{Cursor: cursor})
		play(t, s, 1, aim)
		preview, ground := append([]geom.Vec2(nil), s.Preview...), len(playing(s, scene.Grass))

		play(t, s, 1, hold(scene.Input{Cursor: cursor, Fire: true}))
		var shell donburi.Entity
		for shot := range s.Engine.Shots() {
			shell = shot.Projectile
		}
		for i, want := range preview[1 : len(preview)-1] {
			if !s.Engine.Alive(shell) || !position(s, shell).Within(1e-6, want) {
				t.Fatalf("cursor %v: after %d steps the shell is not at %v", cursor, i+1, want)
			}
			play(t, s, 1, aim)
		}
		if s.Engine.Alive(shell) || len(playing(s, scene.Grass)) >= ground {
			t.Errorf("cursor %v: the shell did not dig a crater where the preview ends", cursor)
		}
	}
}
