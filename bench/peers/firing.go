package main

import (
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/workload"
	"github.com/volley2d/volley/systems"
)

// burstSteps is the length of a burst. It ends before its first shot expires, so
// that there are births and no deaths.
const burstSteps = 25

// battery is a world of weapons. Its step fires them and expires old shots.
type battery struct {
	contender
	clear func() // Removes every shot.
}

func firingRows() []row {
	return []row{
		{
			name: "Firing, packed, steady", targets: []float64{1.5, 2}, settle: 90,
			volley: func(s setup, workers int) contender { return volleyFiring(s, workers).contender },
			peers:  []peer{{"Ark batches + math.Sincos", func(s setup) contender { return arkFiring(s).contender }}},
		},
		{
			name: "Firing, packed, burst from nothing", targets: []float64{0, 0}, settle: 2, batch: burstSteps,
			volley: func(s setup, workers int) contender { return volleyFiring(s, workers).burst() },
			peers:  []peer{{"Ark batches + math.Sincos", func(s setup) contender { return arkFiring(s).burst() }}},
		},
	}
}

func (b battery) burst() contender {
	c := b.contender
	c.prepare = b.clear
	c.step = func() (err error) {
		for i := 0; i < burstSteps && err == nil; i++ {
			err = b.step()
		}
		return err
	}
	return c
}

func volleyFiring(s setup, workers int) battery {
	w := ecs.NewWorld(donburi.NewWorld(), workers)
	shot := w.NewPrefab(append(workload.Shot(), ecs.Has(ecs.Packed))...)
	spawnPacked(w, s, func(b workload.Body) []ecs.Value { return b.Armed(shot) })
	firing, lifetime := systems.NewFiring(w), systems.NewLifetime(w)
	shots := ecs.NewQuery(w)
	ecs.NewField(shots, components.Projectile)
	return battery{
		contender{step: inOrder(firing, lifetime), result: func() []float64 { return volleyShots(w) }, close: w.Close},
		func() {
			for row := range shots.Rows() {
				w.Despawn(row.Entity)
			}
			// A step of no length removes them.
			if err := lifetime.Update(0); err != nil {
				panic(err)
			}
		},
	}
}

func volleyShots(w *ecs.World) []float64 {
	query := ecs.NewQuery(w)
	projectile, life := ecs.NewField(query, components.Projectile), ecs.NewField(query, components.Lifetime)
	p, v, r := ecs.NewField(query, components.Transform), ecs.NewField(query, components.Velocity), ecs.NewField(query, components.Rotation)
	var shots [][]float64
	for row := range query.Rows() {
		shots = append(shots, shotValues(int(projectile.At(row).Owner.Id()), life.At(row), p.At(row), v.At(row), r.At(row)))
	}
	return sortedShots(shots)
}

func shotValues(owner int, life *lifetime, p *transform, v *velocity, r *rotation) []float64 {
	return append([]float64{float64(owner), life.Remaining, float64(r.Angle)}, motion(p, v)...)
}

func sortedShots(shots [][]float64) []float64 {
	slices.SortFunc(shots, slices.Compare)
	return slices.Concat(shots...)
}

// The components that firing needs in Ark. The cooldown has a column of its own,
// so that a weapon that does not fire costs one small read.
type (
	lifetime = components.LifetimeData
	box      struct{ size geom.Vec2 }
	owner    struct{ id int }
	trigger  struct {
		cooldown float64
		held     bool
	}
	weapon struct {
		muzzle                    geom.Vec2
		interval, speed, lifetime float64
		size                      geom.Vec2
		id                        int // The shooter's id in Volley.
	}
)

// arkGuns fires weapons and expires shots in an Ark world.
type arkGuns struct {
	world   *ark.World
	armed   *ark.Filter4[transform, rotation, weapon, trigger]
	mortal  *ark.Filter1[lifetime]
	shots   *ark.Filter6[transform, velocity, rotation, box, lifetime, owner]
	factory *ark.Map6[transform, velocity, rotation, box, lifetime, owner]
	due     []dueShot
	expired []ark.Entity
}

// dueShot waits for the query to end, as Ark locks the world until then.
type dueShot struct {
	shooter ark.Entity
	from    geom.Vec2
	heading geom.Angle
	wait    float64 // Seconds into the step at which it is fired.
	weapon  *weapon

	projectile ark.Entity // Once it is launched.
}

func newArkGuns(world *ark.World) *arkGuns {
	g := &arkGuns{world: world}
	g.armed, g.mortal, g.shots = g.armed.New(world).Register(), g.mortal.New(world).Register(), g.shots.New(world).Register()
	g.factory = g.factory.New(world)
	return g
}

func arkFiring(s setup) battery {
	world := ark.NewWorld(len(s.bodies))
	shooters := ark.NewMap4[transform, rotation, weapon, trigger](world)
	for i, b := range s.bodies {
		shooters.NewEntity(&transform{Position: b.Position}, &rotation{Angle: b.Heading}, &weapon{
			muzzle: geom.Vec2{X: workload.Muzzle}, interval: workload.FireInterval, speed: workload.ShotSpeed,
			lifetime: workload.ShotLifetime, size: geom.Vec2{X: workload.ShotSize, Y: workload.ShotSize}, id: idOf(i),
		}, &trigger{cooldown: b.Cooldown, held: true})
	}
	guns := newArkGuns(world)
	return battery{
		contender{step: infallible(func() { guns.coolDown(); guns.launch(); guns.expire() }), result: guns.result},
		func() { world.RemoveEntities(guns.mortal.Batch(), nil) },
	}
}

// coolDown lists the shots that are due.
func (g *arkGuns) coolDown() {
	due := g.due[:0]
	for query := g.armed.Query(); query.NextTable(); {
		p, r, weapons, triggers := query.GetColumns()
		for i := range triggers {
			t := &triggers[i]
			for t.cooldown < dt && t.held {
				due = append(due, dueShot{
					shooter: query.Entities()[i], from: p[i].Position, heading: r[i].Angle, wait: max(t.cooldown, 0), weapon: &weapons[i],
				})
				t.cooldown = max(t.cooldown, 0) + weapons[i].interval
			}
			t.cooldown -= dt
		}
	}
	g.due = due
}

// launch creates the shots that are due, in one batch.
func (g *arkGuns) launch() {
	due := g.due
	if len(due) == 0 {
		return
	}
	g.factory.NewBatchFn(len(due), func(e ark.Entity, p *transform, v *velocity, r *rotation, b *box, life *lifetime, o *owner) {
		shot := &due[0]
		due, shot.projectile = due[1:], e
		sin, cos := math.Sincos(float64(shot.heading))
		forward := geom.Vec2{X: cos, Y: sin}
		v.Vec2 = forward.Scale(shot.weapon.speed)
		p.Position = shot.from.Add(shot.weapon.muzzle.Along(forward)).Add(v.Scale(dt - shot.wait))
		r.Angle, b.size, o.id = shot.heading, shot.weapon.size, shot.weapon.id
		life.Remaining = shot.weapon.lifetime + shot.wait // expire takes off the whole step.
	})
}

// expire removes shots one by one: Ark's batch removal takes whole tables only.
func (g *arkGuns) expire() {
	expired := g.expired[:0]
	for query := g.mortal.Query(); query.NextTable(); {
		lives, entities := query.GetColumns(), query.Entities()
		for i := range lives {
			if lives[i].Remaining -= dt; lives[i].Remaining <= 0 {
				expired = append(expired, entities[i])
			}
		}
	}
	for _, e := range expired {
		g.world.RemoveEntity(e)
	}
	g.expired = expired
}

func (g *arkGuns) result() []float64 {
	var shots [][]float64
	for query := g.shots.Query(); query.Next(); {
		p, v, r, _, life, o := query.Get()
		shots = append(shots, shotValues(o.id, life, p, v, r))
	}
	return sortedShots(shots)
}
