package arcade

import "math"

// block is the body's meeting with one face of a solid.
type block struct {
	solid  *obstacle
	face   face
	time   float64 // As a share of the way to the goal.
	depth  float64 // How far behind the face the goal is.
	corner bool    // The body meets the solid corner to corner.
}

// passage is the body's way across a solid along one axis. Times are shares of
// the way to the goal.
type passage struct {
	enter, exit float64 // Between these the body is deeper than the tolerance.
	entering    bool    // It starts outside, and comes in through face.
	face        face
	from, to    float64 // Its depth behind face, now and at the goal.
}

// touch returns the time at which the body reaches the face.
func (p *passage) touch() float64 {
	if !p.entering || p.from >= 0 {
		return 0
	}
	return p.from / (p.from - p.to)
}

// atFace reports whether the body has only just come in at the given time.
func (p *passage) atFace(time, tolerance float64) bool {
	return p.entering && (p.from+float64((p.to-p.from)*time) <= tolerance || time == p.touch())
}

// cross returns the body's passage across o along axis, if it has one.
func (s *Solver) cross(o *obstacle, axis int) (p passage, ok bool) {
	tolerance := s.tolerance(axis)
	p.exit = 1
	for _, f := range [...]face{lowFace(axis), lowFace(axis).opposite()} {
		from, to := o.depth(f, s.point, s.remaining), o.depth(f, s.goal, 0)
		switch {
		case from <= tolerance && to <= tolerance:
			return p, false
		case to <= tolerance:
			p.exit = (from - tolerance) / (from - to)
		case from <= tolerance:
			p.enter = (tolerance - from) / (to - from)
			fallthrough
		case from <= tolerance+tolerance: // Rounding in an earlier advance must not open the solid.
			p.entering, p.face, p.from, p.to = true, f, from, to
		}
	}
	return p, true
}

// sweep returns where o blocks the body's way to its goal, if it does.
func (s *Solver) sweep(o *obstacle) (block, bool) {
	y, ok := s.cross(o, axisY)
	if !ok {
		return block{}, false
	}
	x, ok := s.cross(o, axisX)
	if !ok || max(x.enter, y.enter) > min(x.exit, y.exit) {
		return block{}, false
	}
	time := max(x.touch(), y.touch())
	if s.reached(o) {
		time = 0
	}
	atX, atY := x.atFace(time, s.tolerance(axisX)), y.atFace(time, s.tolerance(axisY))
	corner := atX && atY
	if o.oneWay {
		atX, atY = false, atY && s.blocksOn(o, y.face)
	}
	// x wins at a corner, unless the corner only continues a floor or ceiling.
	if atX && (!atY || time > 0 || s.against(y.face) == nil) {
		return block{o, x.face, time, x.to, corner}, true
	}
	return block{o, y.face, time, y.to, corner}, atY
}

// blocksOn reports whether f of o stops this body.
func (s *Solver) blocksOn(o *obstacle, f face) bool {
	return !o.oneWay || f == top && !s.dropThrough
}

// firstBlock returns the earliest block on the way to the goal. Of those that
// the body has already reached, faces come before corners: once it slides along
// a tile, it no longer meets the corner of the next.
func (s *Solver) firstBlock() (first block) {
	first.time = math.Inf(1)
	for i := range s.obstacles {
		if b, ok := s.sweep(&s.obstacles[i]); ok && b.before(&first) {
			first = b
		}
	}
	return first
}

func (b *block) before(c *block) bool {
	switch {
	case b.time != c.time:
		return b.time < c.time
	case b.corner != c.corner:
		return c.corner
	case b.face != c.face:
		return b.face < c.face
	}
	return b.depth > c.depth
}

// reached reports whether the body touches o.
func (s *Solver) reached(o *obstacle) bool {
	for f := range faces {
		if o.depth(f, s.point, s.remaining) < -s.tolerance(f.axis()) {
			return false
		}
	}
	return true
}

// against returns the solid whose face f the body lies flat against, or nil. Of
// several, it prefers one that is still, then the one that pushes most.
func (s *Solver) against(f face) (best *obstacle) {
	axis := f.axis()
	for i := range s.obstacles {
		o := &s.obstacles[i]
		flush := math.Abs(o.depth(f, s.point, s.remaining)) <= s.tolerance(axis)
		if !flush || !s.blocksOn(o, f) || !s.spans(o, 1-axis, s.point, s.remaining) {
			continue
		}
		if o.move == (vec{}) {
			return o
		}
		if best == nil || f.inward(o.move[axis]) < f.inward(best.move[axis]) {
			best = o
		}
	}
	return best
}
