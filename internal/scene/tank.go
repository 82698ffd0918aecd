package scene

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

const (
	hullSpeed   = 170
	hullLinedUp = 0.35 // Radians off its course within which the hull drives.
	wallSide    = 40
	bunkerArmor = 3
)

const (
	hullLayer spatial.Layer = 1 << iota
	wallLayer
	bunkerLayer
	shotLayer
)

// armor is how many more hits a bunker takes.
var armor = newComponent[int32]("Armor")

// tank is a hull that drives to a click, under a turret that follows the cursor,
// among bunkers whose turrets lead their shots.
type tank struct {
	*Scene
	sparks      sparks
	turret      donburi.Entity
	bunker, gun ecs.PrefabID
	bunkersLeft int
}

func newTank(s *Scene) rules {
	t := &tank{Scene: s, sparks: newSparks(s)}
	s.Area = screen
	t.buildWalls()

	start := screen.Center()
	s.Player = s.Engine.Spawn(s.prefab(Hull, 56, box(square(44)), layers(hullLayer, wallLayer|bunkerLayer),
		components.At(start), bounded(screen, components.EdgeClamp), turnRate(4),
		ecs.Has(components.Velocity), ecs.Has(components.Rotation), ecs.Has(components.Body), ecs.Has(components.Facing),
		ecs.With(components.MoveTo, components.MoveToData{Goal: start})))

	bolt := s.prefab(Bolt, 30, circle(4), layers(shotLayer, wallLayer|bunkerLayer), bounded(screen, components.EdgeDespawn))
	t.turret = s.Engine.Spawn(s.prefab(Turret, 84, components.At(start), childOf(s.Player, vec(-3, 0)), turnRate(9),
		ecs.Has(components.Rotation), ecs.Has(components.Facing), ecs.Has(components.Trigger),
		ecs.With(components.Weapon, components.WeaponData{Prefab: bolt, Muzzle: vec(40, 0), Interval: 0.25, Speed: 720})))

	enemyBolt := s.prefab(EnemyBolt, 26, circle(4), layers(shotLayer, wallLayer|hullLayer), bounded(screen, components.EdgeDespawn))
	t.bunker = s.prefab(Bunker, 56, box(square(56)), layers(bunkerLayer, 0),
		ecs.Has(components.Static), ecs.Has(components.Solid), ecs.With(armor, int32(bunkerArmor)))
	t.gun = s.prefab(EnemyTurret, 76, turnRate(2.5), ecs.Has(components.Trigger),
		ecs.With(components.Target, components.TargetData{Layers: hullLayer, Range: 900}),
		ecs.With(components.Facing, components.FaceTarget().Leading()),
		ecs.With(components.AutoFire, components.AutoFireData{Range: 560, Tolerance: geom.Deg(1)}),
		ecs.With(components.Weapon, components.WeaponData{Prefab: enemyBolt, Muzzle: vec(36, 0), Interval: 0.8, Speed: 380}))
	t.buildBunkers()
	return t
}

func (t *tank) buildWalls() {
	wall := t.prefab(Wall, wallSide, box(square(wallSide)), layers(wallLayer, 0),
		ecs.Has(components.Static), ecs.Has(components.Solid))
	for _, run := range []struct{ from, step geom.Vec2 }{
		{vec(580, 140), vec(wallSide, 0)},
		{vec(580, 580), vec(wallSide, 0)},
		{vec(180, 380), vec(0, wallSide)},
		{vec(1140, 300), vec(0, wallSide)},
	} {
		for i := range 4 {
			t.Engine.Spawn(wall, components.At(run.from.Add(run.step.Scale(float64(i)))))
		}
	}
}

func (t *tank) buildBunkers() {
	for _, site := range []geom.Vec2{vec(380, 110), vec(1000, 110), vec(330, 600), vec(1010, 600)} {
		position := t.anyPoint(geom.RectFromCenter(site, square(50)))
		bunker := t.Engine.Spawn(t.bunker, components.At(position))
		t.Engine.Spawn(t.gun, components.At(position), childOf(bunker, geom.Vec2{}), turned(t.anyAngle()))
		t.bunkersLeft++
	}
}

// script drives around the middle, and fires at the nearest bunker half the time.
func (t *tank) script(tick int) Input {
	if tick%150 == 0 {
		offset := geom.Polar(1, geom.Angle(float64(tick/150)*2.4))
		return Input{Cursor: screen.Center().Add(vec(float64(offset.X*330), float64(offset.Y*150))), Click: true}
	}
	in := Input{Cursor: screen.Center(), Fire: tick%150 >= 75}
	if bunker, _, ok := t.Engine.Nearest(t.position(t.Player), screen.Max.X, only(bunkerLayer)); ok {
		in.Cursor = t.position(bunker)
	}
	return in
}

func (t *tank) control(in Input) {
	*get(t.Scene, t.turret, components.Facing) = components.FacePoint(in.Cursor)
	get(t.Scene, t.turret, components.Trigger).Held = in.Fire

	move := get(t.Scene, t.Player, components.MoveTo)
	if in.Click {
		move.Goal = in.Cursor
	}
	*get(t.Scene, t.Player, components.Facing) = components.FacePoint(move.Goal)

	// Tracks cannot slip sideways, so the hull turns on the spot first.
	move.Speed = hullSpeed
	if off := t.heading(t.Player).TurnTo(t.position(t.Player).AngleTo(move.Goal)); math.Abs(float64(off)) > hullLinedUp {
		move.Speed = 0
		get(t.Scene, t.Player, components.Velocity).Vec2 = geom.Vec2{}
	}
}

func (t *tank) react() {
	for hit := range t.Engine.Hits() {
		t.sparks.burst(hit.Point, 10)
		if hit.Target == t.Player {
			t.Score--
		} else if left := get(t.Scene, hit.Target, armor); left != nil {
			if *left--; *left == 0 {
				t.destroy(hit.Target)
			}
		}
	}
	if t.bunkersLeft == 0 {
		t.buildBunkers()
	}
	from := t.position(t.turret)
	t.cast(from, from.Add(geom.Polar(700, t.heading(t.turret))), wallLayer|bunkerLayer)
}

// destroy despawns a bunker, and with it the turret that is its child.
func (t *tank) destroy(bunker donburi.Entity) {
	t.Score += 10
	t.bunkersLeft--
	t.Engine.Despawn(bunker)
	t.sparks.burst(t.position(bunker), 70)
}
