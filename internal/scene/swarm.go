package scene

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

// A wing is one ship for each step of the reload, so it fires once a step and
// always has tracerSteps shots in flight. That keeps the population exact, with
// one shot a step for every 50 entities.
const (
	reloadSteps  = 35
	tracerSteps  = 15
	wingEntities = reloadSteps + tracerSteps

	tracerSpeed = 420
	swarmMuzzle = 8

	// swarmSpacing times the root of the population is the swarm's radius. It
	// gives one contact for every two entities.
	swarmSpacing = 9.2

	// A ship turns its acceleration a quarter once in legSteps, so it flies a
	// closed loop and the swarm stays spread out.
	legSteps = 60

	// Ships that fire in the same step lie along spiral arms.
	spiralArms  = 3
	spiralTwist = 5 // Radians from the centre to the rim.
)

const (
	shipLayer spatial.Layer = 1 << iota
	tracerLayer
)

// swarm is a disc of ships that loop, turn toward the cursor, fire and collide.
type swarm struct {
	*Scene
	radius  float64
	classes []ecs.PrefabID // From the centre outward.
	tracer  ecs.PrefabID
	ships   []donburi.Entity
}

func newSwarm(s *Scene) rules {
	others := max(s.config.Entities-1, 0)
	w := &swarm{Scene: s, radius: float64(swarmSpacing * math.Sqrt(float64(others+1)))}
	s.Area = geom.RectFromCenter(geom.Vec2{}, square(w.radius).Scale(2))
	s.Player = s.Engine.Spawn(s.prefab(Beacon, 48))

	w.tracer = s.prefab(Tracer, 18, box(square(3)), layers(tracerLayer, shipLayer),
		lasting(seconds(tracerSteps)), ecs.With(components.Projectile, components.ProjectileData{Pierce: -1}))
	w.classes = []ecs.PrefabID{w.shipClass(Cruiser, 12), w.shipClass(Fighter, 10), w.shipClass(Scout, 8)}

	wings := others / wingEntities
	w.ships = make([]donburi.Entity, others-wings*tracerSteps)
	for leg := range legSteps {
		from, to := w.turningOn(leg)
		for i := from; i < to; i++ {
			w.ships[i] = w.launch(i%reloadSteps, leg, i < wings*reloadSteps)
		}
	}
	for i, ship := range w.ships[:wings*reloadSteps] {
		w.backdateShot(ship, i%reloadSteps)
	}
	return w
}

func (w *swarm) shipClass(role Role, side float64) ecs.PrefabID {
	return w.prefab(role, side, box(square(side)), layers(shipLayer, shipLayer),
		ecs.Has(components.Velocity), ecs.Has(components.Acceleration), ecs.Has(components.Rotation),
		ecs.With(components.Facing, components.FaceEntity(w.Player)), turnRate(3),
		ecs.Has(components.Trigger), ecs.With(components.Weapon, components.WeaponData{
			Prefab: w.tracer, Muzzle: vec(swarmMuzzle, 0), Interval: seconds(reloadSteps), Speed: tracerSpeed,
		}))
}

// turningOn returns the range of ships whose acceleration turns on a tick.
func (w *swarm) turningOn(tick int) (from, to int) {
	leg := tick % legSteps
	return len(w.ships) * leg / legSteps, len(w.ships) * (leg + 1) / legSteps
}

// launch spawns a ship that first fires in step phase, and first turns its
// acceleration in step leg.
func (w *swarm) launch(phase, leg int, armed bool) donburi.Entity {
	share := w.between(0, 1) // Of the disc's area, inside this ship.
	out := math.Sqrt(share)
	slot := float64(w.random.IntN(spiralArms)*reloadSteps+phase) + w.between(0, 1)
	bearing := float64(slot*(fullTurn/(spiralArms*reloadSteps))) + float64(out*spiralTwist)
	position := geom.Polar(w.radius*out, geom.Angle(bearing))

	// Each leg ends with the velocity that it began with, turned a quarter.
	atTurn := geom.Polar(w.between(20, 60), w.anyAngle())
	acceleration := atTurn.Add(quarterTurn(atTurn)).Scale(1 / seconds(legSteps))
	velocity := atTurn.Sub(acceleration.Scale(seconds(float64(leg))))

	blurred := min(max(share+w.between(-0.25, 0.25), 0), 0.99)
	class := w.classes[int(blurred*float64(len(w.classes)))]
	return w.Engine.Spawn(class, components.At(position), components.Moving(velocity), accelerating(acceleration),
		turned(position.AngleTo(geom.Vec2{})),
		ecs.With(components.Trigger, components.TriggerData{Held: armed, Cooldown: seconds(float64(phase) + 0.5)}))
}

// backdateShot spawns the shot that a ship would still have in flight, had it
// been firing all along.
func (w *swarm) backdateShot(ship donburi.Entity, phase int) {
	age := reloadSteps - float64(phase) - 0.5 // In steps.
	if age > tracerSteps {
		return
	}
	heading := w.heading(ship)
	flown := geom.Polar(swarmMuzzle+float64(tracerSpeed*seconds(age)), heading)
	w.Engine.Spawn(w.tracer, components.At(w.position(ship).Add(flown)), components.Moving(geom.Polar(tracerSpeed, heading)),
		turned(heading), lasting(seconds(tracerSteps-age)),
		ecs.With(components.Projectile, components.ProjectileData{Owner: ship, Pierce: -1}))
}

func (w *swarm) script(tick int) Input {
	return Input{Cursor: geom.Polar(w.radius*0.3, geom.Angle(seconds(float64(tick))))}
}

func (w *swarm) control(in Input) {
	get(w.Scene, w.Player, components.Transform).Position = in.Cursor
	from, to := w.turningOn(w.Ticks)
	for _, ship := range w.ships[from:to] {
		acceleration := get(w.Scene, ship, components.Acceleration)
		acceleration.Vec2 = quarterTurn(acceleration.Vec2)
	}
}

func (w *swarm) react() {}

func quarterTurn(v geom.Vec2) geom.Vec2 { return vec(-v.Y, v.X) }
