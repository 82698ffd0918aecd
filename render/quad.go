package render

import "math"

// quad is a visible sprite, in the screen's pixels. It fills one cache line,
// since quads are made in storage order and read in draw order.
type quad struct {
	x, y                     float32 // The pivot.
	left, top, right, bottom float32 // From the pivot, before turning.
	u0, v0, u1, v1           float32 // On the sheet, at left top and right bottom.
	color                    rgba
	turn                     turn
	sheet                    uint32 // Index into the frame's sheets.
}

// radius returns a distance from the pivot that q stays within, however it turns.
func (q *quad) radius() float64 {
	return math.Sqrt(float64(q.left*q.left + q.top*q.top + q.right*q.right + q.bottom*q.bottom))
}

// expand writes the vertices of q.
func (q *quad) expand(c *corners) {
	sin, cos := q.turn.sincos()
	leftX, leftY := q.x+q.left*cos, q.y+q.left*sin
	rightX, rightY := q.x+q.right*cos, q.y+q.right*sin
	topX, topY, bottomX, bottomY := q.top*sin, q.top*cos, q.bottom*sin, q.bottom*cos
	c[0].DstX, c[0].DstY, c[0].SrcX, c[0].SrcY = leftX-topX, leftY+topY, q.u0, q.v0
	c[1].DstX, c[1].DstY, c[1].SrcX, c[1].SrcY = rightX-topX, rightY+topY, q.u1, q.v0
	c[2].DstX, c[2].DstY, c[2].SrcX, c[2].SrcY = leftX-bottomX, leftY+bottomY, q.u0, q.v1
	c[3].DstX, c[3].DstY, c[3].SrcX, c[3].SrcY = rightX-bottomX, rightY+bottomY, q.u1, q.v1
	c.paint(&q.color)
	if q.turn.square() {
		for i := range c {
			c[i].DstX, c[i].DstY = offCenter(c[i].DstX), offCenter(c[i].DstY)
		}
	}
}

// offCenter moves an edge to the nearest third of a pixel, as DrawImage does.
// An edge through the pixels' centres would sample the seams between texels, and
// show those of a neighbour on the sheet. The bias keeps the common half pixel
// away from the tie, where rounding would part two tiles that share an edge.
func offCenter(x float32) float32 {
	const bias = 1.0 / 256
	return float32(math.Floor(float64(x)*3+(0.5+bias)) * (1.0 / 3))
}
