package geom

import (
	"math"

	"github.com/volley2d/volley/internal/kernel"
)

// Impact is where a moving shape first touches a still one.
type Impact struct {
	Time   float64 // The fraction of the move, from 0 to 1.
	Point  Vec2    // On the still shape's surface; for a ray that starts inside, its start.
	Normal Vec2    // A unit vector out of the still shape.
	Inside bool    // The shapes touched before the move, so Time is 0.
}

// Sweep reports whether a touches b anywhere along a straight, finite move, and
// where it first does. At both ends of the move it agrees with [Shape.Touch].
//
// A ray is the sweep of a box of no size. If b moves too, pass a's move minus b's.
func (a Shape) Sweep(move Vec2, b Shape) (Impact, bool) {
	var impact kernel.Impact
	from, to := a.Bounds.box(), b.Bounds.box()
	switch verdict := kernel.Strike(&from, &to, kernel.Vec(move), &impact); {
	case verdict == kernel.Misses:
		return Impact{}, false
	case verdict == kernel.Strikes && !a.Round && !b.Round:
		return Impact{Time: impact.Time, Point: Vec2(impact.Point), Normal: Vec2(impact.Normal)}, true
	default:
		return a.sweepClosely(move, b)
	}
}

func (r Rect) box() kernel.Box { return kernel.Box{Min: kernel.Vec(r.Min), Max: kernel.Vec(r.Max)} }

// sweepClosely is Sweep for discs, and for boxes where the slack may decide.
func (a Shape) sweepClosely(move Vec2, b Shape) (Impact, bool) {
	end := a.Translate(move)
	if !a.Bounds.padded().Union(end.Bounds.padded()).Overlaps(b.Bounds.padded()) {
		return Impact{}, false
	}
	if normal, _, ok := a.Touch(b); ok {
		impact := Impact{Point: a.Bounds.Min, Normal: Vec2{}.Sub(normal), Inside: true}
		if a.Bounds.Min != a.Bounds.Max {
			impact.Point = b.surfacePoint(a, impact.Normal)
		}
		return impact, true
	}
	time, normal, ok := a.approach(move, b)
	if !ok {
		// The move may still end within the slack.
		if normal, _, ok = end.Touch(b); !ok {
			return Impact{}, false
		}
		time, normal = 1, Vec2{}.Sub(normal)
	}
	point := b.surfacePoint(a.Translate(move.Scale(time)), normal)
	return Impact{Time: time, Point: point, Normal: normal}, true
}

// approach is Sweep for shapes that start apart, where the bounds of the whole
// move reach b's.
func (a Shape) approach(move Vec2, b Shape) (time float64, normal Vec2, ok bool) {
	slack := a.Bounds.Union(a.Bounds.Translate(move)).Slack().Add(b.Bounds.Slack())
	low, high := b.Bounds.Min.Sub(a.Bounds.Max), b.Bounds.Max.Sub(a.Bounds.Min)
	from, to := a.Bounds.padded(), b.Bounds.padded()
	x := newPassage(low.X, high.X, move.X, slack.X, from.Max.X < to.Min.X || to.Max.X < from.Min.X)
	y := newPassage(low.Y, high.Y, move.Y, slack.Y, from.Max.Y < to.Min.Y || to.Max.Y < from.Min.Y)
	enter, exit := max(x.enter, y.enter, 0), min(x.exit, y.exit, 1)
	if !(enter <= exit) {
		return 0, Vec2{}, false
	}
	// The axis that closes last is the one that is hit.
	time, normal = x.face, Vec2{X: math.Copysign(1, -move.X)}
	if y.enter > x.sunk {
		time, normal = y.face, Vec2{Y: math.Copysign(1, -move.Y)}
	}
	time = min(max(time, enter), exit)

	if offsets, radius := a.offsetsTo(b); radius > 0 {
		reached := move.Scale(time)
		if corner := offsets.Clamp(reached); corner.X != reached.X && corner.Y != reached.Y {
			return approachCorner(move, corner, radius, slack.X+slack.Y)
		}
	}
	return time, normal, true
}

// passage is when two bounds overlap along one axis, in fractions of a move.
// Its first three times are -Inf if they overlap from the start.
type passage struct {
	enter float64 // The gap is down to the slack.
	face  float64 // The true faces meet.
	sunk  float64 // The overlap is as deep as the slack.
	exit  float64 // The gap on the far side has grown to the slack.
}

// newPassage returns the passage of bounds that overlap after any move from low to high.
func newPassage(low, high, move, slack float64, apart bool) passage {
	always := math.Inf(-1)
	p := passage{enter: always, face: always, sunk: always, exit: math.Inf(1)}
	if move == 0 {
		return p
	}
	if move < 0 {
		low, high, move = -high, -low, -move
	}
	p.exit = (high + slack) / move
	if apart {
		p.enter, p.face, p.sunk = (low-slack)/move, low/move, (low+slack)/move
	}
	return p
}

// approachCorner casts a ray from the origin at a disc. It works from the ray's
// distance to the centre: the usual quadratic cancels to nothing when the disc
// is small and far away.
func approachCorner(move, center Vec2, radius, slack float64) (time float64, normal Vec2, ok bool) {
	direction := move.WithLength(1)
	ahead, aside := direction.Dot(center), direction.Cross(center)
	miss := math.Abs(aside)
	halfChord := float64(math.Sqrt(max(radius-miss, 0)) * math.Sqrt(radius+miss))
	time = max(ahead-halfChord, 0) / move.Length()
	normal = Vec2{-halfChord, -aside}.Along(direction).WithLength(1)
	return time, normal, ahead > 0 && miss <= radius+slack && time <= 1
}

// surfacePoint returns the middle of the part of a's surface that other touches,
// given the normal out of a.
func (a Shape) surfacePoint(other Shape, normal Vec2) Vec2 {
	own, radius := a.core()
	facing, _ := other.core()
	point := Rect{own.Clamp(facing.Min), own.Clamp(facing.Max)}.Center()
	switch across := math.Abs(normal.Y); {
	case normal.X > across:
		point.X = own.Max.X
	case normal.X < -across:
		point.X = own.Min.X
	case normal.Y > 0:
		point.Y = own.Max.Y
	default:
		point.Y = own.Min.Y
	}
	return point.Add(normal.Scale(radius))
}
