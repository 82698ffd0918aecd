package main

import (
	"math/rand/v2"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

const (
	isDrone spatial.Layer = 1 << iota
	isShot
)

var arena = geom.RectFromCenter(geom.Vec2{}, geom.Vec2{X: 1000, Y: 1000})

// match is one world, in which turrets shoot drones. It shares nothing with other matches.
type match struct {
	engine       *volley.Engine
	random       *rand.Rand
	drone        ecs.PrefabID
	steps, kills int
}

// newMatch must not run on two goroutines at once, because donburi.NewWorld must not.
func newMatch(seed uint64) *match {
	// One worker each: the matches already fill the cores.
	engine := volley.New(donburi.NewWorld(), volley.Workers(1))
	m := &match{engine: engine, random: rand.New(rand.NewPCG(seed, 0))}
	m.drone = engine.NewPrefab(
		ecs.With(c.Circle, c.CircleData{Radius: 10}),
		ecs.With(c.Layers, c.LayersData{Is: isDrone}),
		ecs.With(c.Bounds, c.BoundsData{Area: arena, Edge: c.EdgeBounce}))
	shot := engine.NewPrefab(
		ecs.With(c.Circle, c.CircleData{Radius: 1}),
		ecs.With(c.Layers, c.LayersData{Is: isShot, Hits: isDrone}),
		ecs.With(c.Lifetime, c.LifetimeData{Remaining: 1}))
	turret := engine.NewPrefab(ecs.Has(c.Rotation), ecs.Has(c.Trigger),
		ecs.With(c.Target, c.TargetData{Layers: isDrone, Range: 400}),
		ecs.With(c.Facing, c.FaceTarget().Leading()),
		ecs.With(c.TurnRate, c.TurnRateData{PerSecond: geom.Deg(270)}),
		ecs.With(c.AutoFire, c.AutoFireData{Tolerance: geom.Deg(2)}),
		ecs.With(c.Weapon, c.WeaponData{Prefab: shot, Speed: 600, Interval: 0.25}))

	for range 8 {
		engine.Spawn(turret, c.At(m.anyWay(150)))
	}
	for range 50 {
		m.spawnDrone()
	}
	return m
}

func (m *match) anyWay(length float64) geom.Vec2 {
	return geom.Polar(length, geom.Deg(360*m.random.Float64()))
}

func (m *match) spawnDrone() {
	m.engine.Spawn(m.drone,
		c.At(m.anyWay(450)),
		c.Moving(m.anyWay(120)))
}

func (m *match) step(dt float64) error {
	err := m.engine.Step(dt)
	m.steps++
	for hit := range m.engine.HitsBetween(isShot, isDrone) {
		m.engine.Despawn(hit.Target)
		m.kills++
		m.spawnDrone()
	}
	return err
}
