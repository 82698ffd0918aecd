package kernel

import "math"

// Face turns each heading toward the direction from from to to: at once, or with
// rates by at most rate·dt. Where there is no direction, the heading stays. It
// stops before the first row that is not finite or has a negative rate, and
// returns how many rows it did.
func Face(headings []*float64, from, to []*Vec, rates []*float64, dt float64) int {
	if !useAVX2 {
		return faceGo(headings, from, to, rates, dt, 0)
	}
	const group = 4
	n, done := len(headings), 0
	for done < n {
		done += faceAVX2(headings[done:], from[done:n], to[done:n], sameLengthOrNone(rates[min(done, len(rates)):], n-done), dt)
		end := min(done+group, n)
		if done = faceGo(headings[:end], from, to, rates, dt, done); done < end {
			break
		}
	}
	return done
}

func faceGo(headings []*float64, from, to []*Vec, rates []*float64, dt float64, row int) int {
	for ; row < len(headings); row++ {
		d := Vec{to[row].X - from[row].X, to[row].Y - from[row].Y}
		if !d.finite() {
			break
		}
		if d == (Vec{}) {
			continue
		}
		goal := Atan2(d.Y, d.X)
		if len(rates) > 0 {
			heading, rate := Wrap(*headings[row]), *rates[row]
			if math.IsNaN(heading) || !(rate >= 0) {
				break
			}
			goal = Turn(heading, goal, min(rate, math.MaxFloat64)*dt)
		}
		*headings[row] = goal
	}
	return row
}
