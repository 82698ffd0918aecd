package kernel

import "math"

// faceRows is how many goals Face works out before it turns toward them. In two
// loops, the chains of operations are short enough for the CPU to overlap many rows.
const faceRows = 128

// Face turns each heading toward the direction from from to to: at once, or with
// rates by at most rate·dt. Where there is no direction, the heading stays. It
// stops before the first row that is not finite or has a negative rate, and
// returns how many rows it did.
func Face(headings []*float64, from, to []*Vec, rates []*float64, dt float64) int {
	if !useAVX2 {
		return faceGo(headings, from, to, rates, dt, 0)
	}
	const group = 4
	var goals [faceRows]float64
	n, done := len(headings), 0
	for done < n {
		end := min(done+faceRows, n)
		aimed := bearAVX2(goals[:end-done], from[done:end], to[done:end])
		done += turnAVX2(headings[done:][:aimed], &goals, sameLengthOrNone(rates[min(done, len(rates)):], aimed), dt)
		if done < end {
			end = min(done+group, n)
			if done = faceGo(headings[:end], from, to, rates, dt, done); done < end {
				break
			}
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
