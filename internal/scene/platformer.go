package scene

import (
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
)

// level has ground (#), one-way ledges (=), coins (c), balls (b) and the player (p).
var level = []string{
	"#                                              #",
	"#                                              #",
	"#                                              #",
	"#                                  c c c       #",
	"#                                 =======      #",
	"#              c c c                           #",
	"#    c c      =======       b                  #",
	"#   #####                 #####                #",
	"#    ###                   ###                 #",
	"#         c                                    #",
	"#       =====                    c             #",
	"#                              =====           #",
	"#    c                b                        #",
	"#  =====                              c c      #",
	"#             c c                    =====     #",
	"#    p       #####                             #",
	"####################           #################",
	"####################    c c    #################",
	"################################################",
	"################################################",
}

const (
	levelTile     = 36
	levelGravity  = 1800
	runSpeed      = 260
	jumpSpeed     = 720 // Clears three tiles with room to spare.
	liftSpeed     = 90
	ledgeHeight   = 12
	platformerRay = 400
)

const (
	runnerLayer spatial.Layer = 1 << iota
	groundLayer
	coinLayer
	ballLayer
)

// shuttle is the other end of a lift's route.
var shuttle = newComponent[geom.Vec2]("Shuttle")

// platformer is a runner among tiles, one-way ledges and moving lifts.
type platformer struct {
	*Scene
	sparks sparks
	cursor geom.Vec2
}

func newPlatformer(s *Scene) rules {
	p := &platformer{Scene: s, sparks: newSparks(s)}
	s.Area = geom.Rect{Max: vec(float64(len(level[0])), float64(len(level))).Scale(levelTile)}
	p.layTiles()

	size := vec(3*levelTile, 16)
	lift := s.prefab(Lift, size.X, box(size), layers(groundLayer, 0), ecs.Has(components.Solid), ecs.Has(components.Velocity))
	for _, route := range [][2]geom.Vec2{
		{vec(21.5, 15.5), vec(29.5, 15.5)},
		{vec(44.5, 14), vec(44.5, 4.5)},
		{vec(16, 10.5), vec(23, 8.5)},
	} {
		from, to := route[0].Scale(levelTile), route[1].Scale(levelTile)
		s.Engine.Spawn(lift, components.At(from), ecs.With(shuttle, from),
			ecs.With(components.MoveTo, components.MoveToData{Goal: to, Speed: liftSpeed}))
	}
	return p
}

func (p *platformer) layTiles() {
	tile, plank, runner := square(levelTile), vec(levelTile, ledgeHeight), vec(24, 32)
	static, falling := ecs.Has(components.Static), accelerating(vec(0, levelGravity))
	grass := p.prefab(Grass, tile.X, box(tile), layers(groundLayer, 0), static, ecs.Has(components.Solid))
	earth := p.prefab(Earth, tile.X, box(tile), layers(groundLayer, 0), static, ecs.Has(components.Solid))
	ledge := p.prefab(Ledge, plank.X, box(plank), layers(groundLayer, 0), static,
		ecs.With(components.Solid, components.SolidData{OneWay: true}))
	coin := p.prefab(Coin, 20, circle(10), layers(coinLayer, 0), static)
	ball := p.prefab(Ball, 22, circle(11), layers(ballLayer, groundLayer), falling, bounded(p.Area, components.EdgeBounce),
		ecs.With(components.Body, components.BodyData{Response: components.Bounce, Restitution: 1}))

	for y, row := range level {
		for x, symbol := range row {
			center := vec(float64(x)+0.5, float64(y)+0.5).Scale(levelTile)
			switch {
			case symbol == '#' && y > 0 && level[y-1][x] != '#':
				p.Engine.Spawn(grass, components.At(center))
			case symbol == '#':
				p.Engine.Spawn(earth, components.At(center))
			case symbol == '=':
				p.Engine.Spawn(ledge, components.At(center.Sub(vec(0, (levelTile-ledgeHeight)/2))))
			case symbol == 'c':
				p.Engine.Spawn(coin, components.At(center))
			case symbol == 'b':
				p.Engine.Spawn(ball, components.At(center), components.Moving(vec(p.between(80, 160), 0)))
			case symbol == 'p':
				p.Player = p.Engine.Spawn(p.prefab(Runner, runner.X, box(runner), layers(runnerLayer, groundLayer|coinLayer),
					falling, bounded(p.Area, components.EdgeClamp), ecs.Has(components.Velocity), ecs.Has(components.Body)), components.At(center))
			}
		}
	}
}

// script runs across the level and back, jumping and dropping through ledges.
func (p *platformer) script(tick int) Input {
	in := Input{Cursor: p.position(p.Player).Add(vec(200, 60)), Move: vec(1, 0), Fire: tick%70 < 10}
	if tick%900 >= 450 {
		in.Move.X = -1
	}
	if tick%300 >= 280 {
		in.Move.Y = 1
	}
	return in
}

func (p *platformer) control(in Input) {
	p.cursor = in.Cursor
	body, velocity := get(p.Scene, p.Player, components.Body), get(p.Scene, p.Player, components.Velocity)
	body.DropThrough = in.Move.Y > 0
	velocity.X = in.Move.X * runSpeed
	if body.OnFloor && (in.Fire || in.Move.Y < 0) {
		velocity.Y = -jumpSpeed
	}
}

func (p *platformer) react() {
	for lift := range p.Engine.Arrivals() {
		move, back := get(p.Scene, lift, components.MoveTo), get(p.Scene, lift, shuttle)
		move.Goal, *back = *back, move.Goal
	}
	for contact := range p.Engine.ContactsBetween(runnerLayer, coinLayer) {
		p.Score++
		p.Engine.Despawn(contact.B)
		p.sparks.burst(p.position(contact.B), 14)
	}
	eye := p.position(p.Player)
	p.cast(eye, eye.Add(vec(0, platformerRay)), groundLayer)
	p.cast(eye, p.cursor, groundLayer)
}
