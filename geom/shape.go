package geom

import "math"

// Shape is a box or a disc. Its methods need valid bounds: see [Rect.Valid].
type Shape struct {
	Bounds Rect
	Round  bool // The shape is the disc inscribed in Bounds, which is then a square.
}

// Box returns the shape that fills r.
func Box(r Rect) Shape { return Shape{Bounds: r} }

// Disc returns the shape of a filled circle.
func Disc(center Vec2, radius float64) Shape {
	return Shape{Bounds: Rect{center, center}.Grow(Vec2{radius, radius}), Round: true}
}

// Translate returns a moved by offset.
func (a Shape) Translate(offset Vec2) Shape { return Shape{a.Bounds.Translate(offset), a.Round} }

// Distance returns the distance from a to p, which is 0 if p is inside.
func (a Shape) Distance(p Vec2) float64 {
	core, radius := a.core()
	return max(core.Clamp(p).Distance(p)-radius, 0)
}

// Touch reports whether a and b overlap or touch, allowing for the [Rect.Slack]
// of both. Moving b by depth along the unit normal is the shortest way to part
// them. A depth within the slack is 0, and where the axes tie, x wins.
func (a Shape) Touch(b Shape) (normal Vec2, depth float64, ok bool) {
	// How far b has to move in each direction to clear a.
	forward, backward := a.Bounds.Max.Sub(b.Bounds.Min), b.Bounds.Max.Sub(a.Bounds.Min)
	depthX, depthY := min(forward.X, backward.X), min(forward.Y, backward.Y)
	side, lead, depth := backward.Sub(forward), depthY-depthX, min(depthX, depthY)

	// Most pairs are boxes that are far from any tie. To show that, a cheap bound
	// on the slack will do: no edge is further from a's corner than both sizes.
	sizes := forward.Add(backward)
	extent := math.Abs(a.Bounds.Min.X) + math.Abs(a.Bounds.Min.Y) + sizes.X + sizes.Y
	margin := (extent + 2*slackFloor) * (4 * slackShare)
	if depth > margin && math.Abs(lead) > margin && !a.Round && !b.Round {
		return axisNormal(side, lead), depth, true
	}
	return a.touchClosely(b, Vec2{depthX, depthY}, side)
}

// touchClosely is Touch for discs, and for boxes where the slack may decide.
func (a Shape) touchClosely(b Shape, overlap, side Vec2) (normal Vec2, depth float64, ok bool) {
	if !a.Bounds.padded().Overlaps(b.Bounds.padded()) {
		return Vec2{}, 0, false
	}
	slack := a.Bounds.Slack().Add(b.Bounds.Slack())
	// Beside a face or a pole, a disc acts as its bounds do.
	if offsets, radius := a.offsetsTo(b); radius > 0 {
		if gap := offsets.Clamp(Vec2{}); gap.X != 0 && gap.Y != 0 {
			return touchCorner(gap, radius, slack.X+slack.Y)
		}
	}
	depthX, depthY := beyond(slack.X, overlap.X), beyond(slack.Y, overlap.Y)
	return axisNormal(side, depthY-depthX+(slack.X+slack.Y)), min(depthX, depthY), true
}

// touchCorner is Touch for two cores whose nearest corners are gap apart.
func touchCorner(gap Vec2, radius, slack float64) (normal Vec2, depth float64, ok bool) {
	distance := gap.Length()
	if distance > radius+slack {
		return Vec2{}, 0, false
	}
	return Vec2{gap.X / distance, gap.Y / distance}, beyond(slack, radius-distance), true
}

// core describes a as all the points within radius of a rectangle, so that one
// formula serves boxes and discs.
func (a Shape) core() (core Rect, radius float64) {
	if !a.Round {
		return a.Bounds, 0
	}
	center := a.Bounds.Center()
	return Rect{center, center}, a.Bounds.Size().Scale(0.5).X
}

// offsetsTo returns the Minkowski difference: a touches b after any move that
// ends within radius of offsets.
func (a Shape) offsetsTo(b Shape) (offsets Rect, radius float64) {
	coreA, radiusA := a.core()
	coreB, radiusB := b.core()
	return Rect{coreB.Min.Sub(coreA.Max), coreB.Max.Sub(coreA.Min)}, radiusA + radiusB
}

// beyond returns depth if it is more than slack, and otherwise 0.
func beyond(slack, depth float64) float64 {
	if depth > slack {
		return depth
	}
	return 0
}

// axisNormal returns the unit vector with the sign of side along x, or along y if
// lead is negative. In a crowd both choices are as good as random, so it makes
// them without a branch.
func axisNormal(side Vec2, lead float64) Vec2 {
	const signBit, one = 1 << 63, 0x3ff << 52
	alongY := -(math.Float64bits(lead) >> 63)
	return Vec2{
		math.Float64frombits((math.Float64bits(side.X)&signBit | one) &^ alongY),
		math.Float64frombits((math.Float64bits(side.Y)&signBit | one) & alongY),
	}
}
