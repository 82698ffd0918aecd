package geom

import "github.com/volley2d/volley/internal/kernel"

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
	if !a.Round {
		return a.Bounds.Clamp(p).Distance(p)
	}
	core, radius := a.core()
	return max(core.Clamp(p).Distance(p)-radius, 0)
}

// Touch reports whether a and b overlap or touch, allowing for the [Rect.Slack]
// of both. Moving b by depth along the unit normal is the shortest way to part
// them. A depth within the slack is 0, and where the axes tie, x wins.
func (a Shape) Touch(b Shape) (normal Vec2, depth float64, ok bool) {
	overlap, margin := kernel.NewOverlap(kernel.Vec(a.Bounds.Min), kernel.Vec(a.Bounds.Max), kernel.Vec(b.Bounds.Min), kernel.Vec(b.Bounds.Max))
	if overlap.Plain(margin) && !a.Round && !b.Round {
		return Vec2(overlap.Normal(overlap.Depth.Y - overlap.Depth.X)), min(overlap.Depth.X, overlap.Depth.Y), true
	}
	return a.touchClosely(b, overlap)
}

// touchClosely is Touch for discs, and for boxes where the slack may decide.
func (a Shape) touchClosely(b Shape, overlap kernel.Overlap) (normal Vec2, depth float64, ok bool) {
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
	depthX, depthY := beyond(slack.X, overlap.Depth.X), beyond(slack.Y, overlap.Depth.Y)
	return Vec2(overlap.Normal(depthY - depthX + (slack.X + slack.Y))), min(depthX, depthY), true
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
