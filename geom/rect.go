package geom

import "github.com/volley2d/volley/internal/kernel"

// Rect is an axis-aligned rectangle that includes its edges.
type Rect struct{ Min, Max Vec2 }

// RectFromCorner returns the rectangle with the given top left corner and size.
func RectFromCorner(corner, size Vec2) Rect { return Rect{corner, corner.Add(size)} }

// RectFromCenter returns the rectangle with the given centre and size.
func RectFromCenter(center, size Vec2) Rect {
	half := size.Scale(0.5)
	return Rect{center.Sub(half), center.Add(half)}
}

// Size returns the width and height.
func (r Rect) Size() Vec2 { return r.Max.Sub(r.Min) }

// Center returns the centre.
func (r Rect) Center() Vec2 { return r.Min.Scale(0.5).Add(r.Max.Scale(0.5)) }

// Translate returns r moved by offset.
func (r Rect) Translate(offset Vec2) Rect { return Rect{r.Min.Add(offset), r.Max.Add(offset)} }

// Grow returns r with margin added on each side.
func (r Rect) Grow(margin Vec2) Rect { return Rect{r.Min.Sub(margin), r.Max.Add(margin)} }

// Union returns the smallest rectangle that holds r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Vec2{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Vec2{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}

// Clamp returns the point of r that is nearest to p.
func (r Rect) Clamp(p Vec2) Vec2 {
	return Vec2{min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y)}
}

// Contains reports whether p is inside r or on its edge.
func (r Rect) Contains(p Vec2) bool { return r.Overlaps(Rect{p, p}) }

// Overlaps reports whether r and s share a point. It is exact, where
// [Shape.Touch] allows for rounding.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

// Valid reports whether r is finite and has no negative side.
func (r Rect) Valid() bool {
	size := r.Size()
	return size.X >= 0 && size.Y >= 0 && size.Finite()
}

const (
	slackShare = kernel.SlackShare // Two to four ulps of the largest coordinate.
	slackFloor = kernel.SlackFloor // A coordinate near 0 is often the difference of larger ones, and keeps their error.
)

// Slack returns how far rounding may have moved the edges of r, per axis.
// Contacts, sweeps, rays and solids all take two shapes to touch if the gap
// between them is within the sum of their slacks, so that tiles leave no seams.
func (r Rect) Slack() Vec2 {
	return Vec2{slackFloor - min(r.Min.X, -r.Max.X), slackFloor - min(r.Min.Y, -r.Max.Y)}.Scale(slackShare)
}

// padded returns r grown by its slack.
func (r Rect) padded() Rect { return r.Grow(r.Slack()) }
