package scene

import (
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

const (
	soilTile     = 16
	gunColumn    = 7 // The gun stands on level ground, this many tiles in.
	barrelLength = 44
	shellSide    = 8
	shellDrag    = 0.15
	blastRadius  = 30
	balloons     = 6
	previewSteps = 360
)

// shellPull is gravity and a light headwind.
var shellPull = vec(-25, 520)

const (
	soilLayer spatial.Layer = 1 << iota
	balloonLayer
	shellLayer
)

// artillery is a gun whose shells follow a previewed arc, pop balloons and dig craters.
type artillery struct {
	*Scene
	sparks  sparks
	balloon ecs.PrefabID
	blasted []donburi.Entity
}

func newArtillery(s *Scene) rules {
	a := &artillery{Scene: s, sparks: newSparks(s)}
	s.Area = screen
	emplacement := a.raiseHills()

	shell := s.prefab(Shell, 20, box(square(shellSide)), layers(shellLayer, soilLayer|balloonLayer),
		accelerating(shellPull), ecs.With(components.Drag, components.DragData{Rate: shellDrag}),
		ecs.With(components.Facing, components.FaceVelocity()), lasting(seconds(previewSteps)))
	carriage := s.Engine.Spawn(s.prefab(Carriage, 56), components.At(emplacement.Sub(vec(0, 20))))
	s.Player = s.Engine.Spawn(s.prefab(Barrel, 2*barrelLength, childOf(carriage, vec(0, -10)),
		components.At(emplacement.Sub(vec(0, 30))), ecs.Has(components.Rotation), ecs.Has(components.Facing), ecs.Has(components.Trigger),
		ecs.With(components.Weapon, components.WeaponData{Prefab: shell, Muzzle: vec(barrelLength, 0), Interval: seconds(30)})))

	sky := geom.Rect{Min: vec(480, 45), Max: vec(1220, 420)}
	a.balloon = s.prefab(Balloon, 44, circle(22), layers(balloonLayer, 0), bounded(sky, components.EdgeBounce))
	for range balloons {
		a.releaseBalloon()
	}
	return a
}

// raiseHills lays the ground and returns the point of it where the gun stands.
func (a *artillery) raiseHills() (emplacement geom.Vec2) {
	tile := square(soilTile)
	grass := a.prefab(Grass, tile.X, box(tile), layers(soilLayer, 0), ecs.Has(components.Static))
	earth := a.prefab(Earth, tile.X, box(tile), layers(soilLayer, 0), ecs.Has(components.Static))
	long, short := a.anyAngle(), a.anyAngle()
	for column := range int(screen.Max.X / soilTile) {
		along := geom.Angle(max(column, 2*gunColumn))
		hills := geom.Polar(4, long+geom.Angle(along*0.11)).Y + geom.Polar(1.6, short+geom.Angle(along*0.29)).Y
		top := vec(float64(column)+0.5, float64(int(34+hills))).Scale(soilTile)
		if column == gunColumn {
			emplacement = top
		}
		for p, soil := top.Add(vec(0, soilTile/2)), grass; p.Y < screen.Max.Y; p.Y, soil = p.Y+soilTile, earth {
			a.Engine.Spawn(soil, components.At(p))
		}
	}
	return emplacement
}

func (a *artillery) releaseBalloon() {
	position := a.anyPoint(geom.Rect{Min: vec(520, 80), Max: vec(1180, 380)})
	a.Engine.Spawn(a.balloon, components.At(position), components.Moving(geom.Polar(a.between(10, 35), a.anyAngle())))
}

// script sweeps the aim to and fro, firing all the while.
func (a *artillery) script(tick int) Input {
	sweep := geom.Polar(1, geom.Angle(float64(tick)*0.013))
	reach := geom.Polar(430+float64(70*sweep.X), geom.Angle(float64(0.22*sweep.Y)-0.95))
	return Input{Cursor: a.position(a.Player).Add(reach), Fire: true}
}

// control points the barrel at the cursor. The farther that is, the faster the shell.
func (a *artillery) control(in Input) {
	*get(a.Scene, a.Player, components.Facing) = components.FacePoint(in.Cursor)
	get(a.Scene, a.Player, components.Weapon).Speed = min(300+a.position(a.Player).Distance(in.Cursor), 1000)
	get(a.Scene, a.Player, components.Trigger).Held = in.Fire || in.Click
}

func (a *artillery) react() {
	for hit := range a.Engine.HitsBetween(shellLayer, balloonLayer) {
		a.Score++
		a.Engine.Despawn(hit.Target)
		a.sparks.burst(a.position(hit.Target), 30)
		a.releaseBalloon()
	}
	for hit := range a.Engine.HitsBetween(shellLayer, soilLayer) {
		a.sparks.burst(hit.Point, 45)
		a.blasted = a.Engine.AppendInRadius(a.blasted[:0], hit.Point, blastRadius, only(soilLayer))
		for _, tile := range a.blasted {
			a.Engine.Despawn(tile)
		}
	}
	a.predict()
}

// predict fills the preview with a shell's place after each step, up to the ground.
func (a *artillery) predict() {
	ahead := geom.Polar(1, a.heading(a.Player))
	arc := geom.Trajectory{
		Position:     a.position(a.Player).Add(ahead.Scale(barrelLength)),
		Velocity:     ahead.Scale(get(a.Scene, a.Player, components.Weapon).Speed),
		Acceleration: shellPull,
		Drag:         shellDrag,
	}
	from := arc.Position
	a.Preview = append(a.Preview[:0], from)
	for step := 1; step < previewSteps && from.Y < screen.Max.Y; step++ {
		to, _ := arc.At(seconds(float64(step)))
		if hit, ok := a.Engine.CastBox(geom.RectFromCenter(from, square(shellSide)), to.Sub(from), only(soilLayer)); ok {
			a.Preview = append(a.Preview, from.Lerp(to, hit.Time))
			return
		}
		a.Preview, from = append(a.Preview, to), to
	}
}
