package geom

import "math"

// Frame returns which of count sprite frames points nearest to the heading a.
// Frame 0 faces right, and frames count anticlockwise on screen. For a sheet
// whose frame 0 faces up, use (a - Up).Frame(count); for a clockwise one, (-a).
// An angle that is not finite gives frame 0.
func (a Angle) Frame(count int) int {
	frame := nearest(float64(-a.Wrap()) / frameWidth(count))
	if math.IsNaN(frame) {
		return 0
	}
	if frame < 0 {
		return int(frame) + count
	}
	return int(frame) % count
}

// FrameAngle returns the heading of a sprite frame, numbered as by [Angle.Frame].
// Frame numbers wrap round, so frame+1 is always a left turn and frame-1 a right turn.
func FrameAngle(frame, count int) Angle {
	width := frameWidth(count)
	return Angle(float64(-frame%count) * width).Wrap()
}

// frameWidth returns the radians from one of count frames to the next.
func frameWidth(count int) float64 {
	if count < 1 {
		panic("geom: a sprite needs at least one frame")
	}
	return 2 * math.Pi / float64(count)
}

// Snap returns the nearest point of a grid with the given spacing: 1 for pixels.
// Halves go up on both sides of 0, so that a sprite crosses the origin without a
// stutter. A spacing of 0 leaves v as it is.
func (v Vec2) Snap(spacing float64) Vec2 {
	if spacing == 0 {
		return v
	}
	return Vec2{nearest(float64(v.X / spacing)), nearest(float64(v.Y / spacing))}.Scale(spacing)
}

// nearest rounds to a whole number, halves up.
func nearest(x float64) float64 {
	whole := math.Floor(x)
	if x-whole >= 0.5 {
		whole++
	}
	return whole
}

// ScaleToWidth returns the size of the given width with the proportions of v.
// A size of no width has none to keep, and gives zero.
func (v Vec2) ScaleToWidth(width float64) Vec2 {
	if v.X == 0 {
		return Vec2{}
	}
	return Vec2{width, float64(v.Y * width / v.X)}
}

// ScaleToHeight is [Vec2.ScaleToWidth] for a height.
func (v Vec2) ScaleToHeight(height float64) Vec2 {
	return v.transpose().ScaleToWidth(height).transpose()
}

// Fit returns the largest rectangle with the proportions of size that fits in r,
// centred. It is [Letterbox] for layout.
func (r Rect) Fit(size Vec2) Rect {
	scale, offset := Letterbox(size, r.Size())
	return RectFromCorner(r.Min.Add(offset), size.Scale(scale))
}

// Letterbox returns how to show content of one size as large as it fits in a
// window of another, centred: its point p is drawn at p·scale + offset. If either
// has no area, the scale is 0.
func Letterbox(content, window Vec2) (scale float64, offset Vec2) {
	if content.X > 0 && content.Y > 0 {
		scale = max(min(window.X/content.X, window.Y/content.Y), 0)
	}
	return scale, window.Sub(content.Scale(scale)).Scale(0.5)
}
