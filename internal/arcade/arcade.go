// Package arcade moves one box through one step among solid boxes, which may
// move too. It knows no ECS.
//
// Every solid is grown by half the body's size, so the body is a point. Within
// a step everything moves in straight lines, and bodies never move solids.
package arcade

import "github.com/volley2d/volley/geom"

// Solid is a box that blocks bodies.
type Solid struct {
	ID     uint64    // Unique and not 0. The lowest wins a tie.
	Box    geom.Rect // Where it ends the step.
	Move   geom.Vec2 // How it got there.
	OneWay bool      // It blocks only bodies that come down on its top.
}

// reach returns the area in which s can touch a body during the step.
func (s Solid) reach() geom.Rect {
	path := s.Box.Union(s.Box.Translate(geom.Vec2{}.Sub(s.Move)))
	return path.Grow(path.Slack())
}

// Scene offers add every solid that touches area during the step, in any order. It may
// offer others too, and may stop once add returns false.
type Scene func(area geom.Rect, add func(Solid) (more bool))

// Response is what a body does when a solid blocks it.
type Response uint8

// The kinds of [Response].
const (
	Slide Response = iota
	Stop
	Bounce
)

// Body is a box centred on its position + Offset, and the step that it would
// make with nothing in its way. All its numbers are finite.
type Body struct {
	Size, Offset geom.Vec2
	From, To     geom.Vec2 // Positions.
	Velocity     geom.Vec2 // At To. A rider's is relative to its floor.
	Acceleration geom.Vec2
	Restitution  float64
	Response     Response
	DropThrough  bool // It ignores one-way solids.
	Straight     bool // Its step ends at a bounce, so that its path is one line.
}

// Result is where a body's step really ends.
type Result struct {
	From               geom.Vec2 // The body's From, moved out of any solids it began in.
	Position, Velocity geom.Vec2
	Normal             geom.Vec2 // Out of the last solid that blocked it, or zero.
	Floor              uint64    // The solid that it stands on or bounced off, or 0.
	OnWall, OnCeiling  bool
	Crushed            bool
}

// vec is a geom.Vec2 that can be indexed by axis.
type vec [2]float64

const (
	axisX = 0
	axisY = 1
)

func toVec(v geom.Vec2) vec     { return vec{v.X, v.Y} }
func (v vec) toGeom() geom.Vec2 { return geom.Vec2{X: v[axisX], Y: v[axisY]} }

// face names a side of a solid. Those across x come first, so that x wins ties.
type face uint8

const (
	left face = iota
	right
	top
	bottom
	faces // How many there are.
)

func (f face) axis() int      { return int(f >> 1 & 1) }
func (f face) opposite() face { return f ^ 1 }

// lowFace returns the face that looks toward the negative end of axis.
func lowFace(axis int) face { return face(axis << 1 & 2) }

// inward converts between an amount along f's axis and an amount into the solid.
func (f face) inward(amount float64) float64 {
	if f&1 == 1 {
		return -amount
	}
	return amount
}

// normal returns the unit vector out of f.
func (f face) normal() geom.Vec2 {
	var n vec
	n[f.axis()] = f.inward(-1)
	return n.toGeom()
}
