package scene

import (
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

const (
	rocketThrust = 520
	rocketSpin   = 4.2
	rocketRadius = 14
	waveRocks    = 7
)

// rockRadii runs from whole rocks to the smallest pieces.
var rockRadii = []float64{54, 30, 16}

const (
	rocketLayer spatial.Layer = 1 << iota
	rockLayer
	boltLayer
)

// breakage is how often a rock has been split, and so its index in rockRadii.
var breakage = newComponent[int32]("Breakage")

// asteroids is a rocket that thrusts, wraps and shoots rocks to pieces.
type asteroids struct {
	*Scene
	sparks    sparks
	rocks     []ecs.PrefabID // By breakage.
	rocksLeft int
}

func newAsteroids(s *Scene) rules {
	a := &asteroids{Scene: s, sparks: newSparks(s)}
	s.Area = screen
	wrapping := bounded(screen, components.EdgeWrap)
	for i, radius := range rockRadii {
		a.rocks = append(a.rocks, s.prefab(Rock, 2*radius, circle(radius), layers(rockLayer, 0),
			wrapping, ecs.With(breakage, int32(i))))
	}
	bolt := s.prefab(Bolt, 26, circle(3), layers(boltLayer, rockLayer), lasting(0.9), wrapping)
	s.Player = s.Engine.Spawn(s.prefab(Rocket, 40, circle(rocketRadius), layers(rocketLayer, rockLayer), wrapping,
		components.At(screen.Center()), turned(geom.Deg(-90)),
		ecs.Has(components.Velocity), ecs.Has(components.Thrust), ecs.Has(components.Spin), ecs.Has(components.Trigger),
		ecs.With(components.Drag, components.DragData{Rate: 0.5}),
		ecs.With(components.SpeedLimit, components.SpeedLimitData{Max: 460}),
		ecs.With(components.Weapon, components.WeaponData{
			Prefab: bolt, Muzzle: vec(20, 0), Interval: 0.13, Speed: 620, InheritVelocity: true,
			Spread: geom.Deg(3), Seed: s.random.Uint32(),
		})))
	a.sendWave()
	return a
}

// sendWave surrounds the rocket with rocks, at a safe distance.
func (a *asteroids) sendWave() {
	center := a.position(a.Player)
	for range waveRocks {
		a.spawnRock(0, center.Add(geom.Polar(a.between(250, 360), a.anyAngle())))
	}
}

func (a *asteroids) spawnRock(broken int32, position geom.Vec2) {
	a.rocksLeft++
	drift := geom.Polar(a.between(25, float64(60+40*broken)), a.anyAngle())
	a.Engine.Spawn(a.rocks[broken], components.At(position), components.Moving(drift), turned(a.anyAngle()),
		ecs.With(components.Spin, components.SpinData{PerSecond: geom.Angle(a.between(-1, 1))}))
}

// script flies in long bursts, turns between them and never stops firing.
func (a *asteroids) script(tick int) Input {
	if tick%120 < 75 {
		return Input{Move: vec(0, -1), Fire: true}
	}
	return Input{Move: vec(1, 0), Fire: true}
}

func (a *asteroids) control(in Input) {
	get(a.Scene, a.Player, components.Spin).PerSecond = geom.Angle(in.Move.X * rocketSpin)
	get(a.Scene, a.Player, components.Thrust).Forward = max(-in.Move.Y, 0) * rocketThrust
	get(a.Scene, a.Player, components.Trigger).Held = in.Fire || in.Click
}

func (a *asteroids) react() {
	for hit := range a.Engine.HitsBetween(boltLayer, rockLayer) {
		a.Score++
		a.shatter(hit.Target)
	}
	for contact := range a.Engine.ContactsBetween(rocketLayer, rockLayer) {
		a.Score--
		get(a.Scene, a.Player, components.Velocity).Vec2 = contact.Normal.Scale(-200)
		a.shatter(contact.B)
	}
	if a.rocksLeft == 0 {
		a.sendWave()
	}

	position, ahead := a.position(a.Player), geom.Polar(1, a.heading(a.Player))
	a.cast(position, position.Add(ahead.Scale(500)), rockLayer)
	if get(a.Scene, a.Player, components.Thrust).Forward > 0 {
		a.sparks.throw(position.Sub(ahead.Scale(rocketRadius)), ahead.Scale(-160), 50)
	}
}

func (a *asteroids) shatter(rock donburi.Entity) {
	position, broken := a.position(rock), *get(a.Scene, rock, breakage)
	a.Engine.Despawn(rock)
	a.rocksLeft--
	a.sparks.burst(position, int(rockRadii[broken]))
	if broken++; int(broken) < len(a.rocks) {
		a.spawnRock(broken, position)
		a.spawnRock(broken, position)
	}
}
