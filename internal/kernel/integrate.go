package kernel

// Integrate advances positions p and velocities v by dt under accelerations a.
// With no a, it only reads v. It stops before the first row whose result is not
// finite, and returns how many rows it did.
func Integrate(p, v, a []*Vec, dt float64) int {
	done := 0
	if useAVX2 {
		done = integrateAVX2(p, v[:len(p)], sameLengthOrNone(a, len(p)), dt)
	}
	return integrateGo(p, v, a, dt, done)
}

// IntegrateDense is Integrate for values that lie side by side.
func IntegrateDense(p, v, a []Vec, dt float64) int {
	done := 0
	if useAVX2 {
		done = integrateDenseAVX2(p, v[:len(p)], sameLengthOrNone(a, len(p)), dt)
	}
	return integrateDenseGo(p, v, a, dt, done)
}

func sameLengthOrNone[T any](s []T, n int) []T {
	if len(s) == 0 {
		return nil
	}
	return s[:n]
}

func integrateGo(p, v, a []*Vec, dt float64, row int) int {
	if len(a) == 0 {
		for row < len(p) && Drift(p[row], v[row], dt) {
			row++
		}
		return row
	}
	for f := NewFlight(0, dt); row < len(p) && f.Move(p[row], v[row], *a[row]); {
		row++
	}
	return row
}

func integrateDenseGo(p, v, a []Vec, dt float64, row int) int {
	if len(a) == 0 {
		for row < len(p) && Drift(&p[row], &v[row], dt) {
			row++
		}
		return row
	}
	for f := NewFlight(0, dt); row < len(p) && f.Move(&p[row], &v[row], a[row]); {
		row++
	}
	return row
}

// Drift is Integrate for one row with no acceleration, and reports whether it did it.
func Drift(p, v *Vec, dt float64) bool {
	next := Vec{p.X + float64(v.X*dt), p.Y + float64(v.Y*dt)}
	if !next.finite() {
		return false
	}
	*p = next
	return true
}

// Move is Advance in place. It changes nothing, and reports false, if the
// result is not finite.
func (f Flight) Move(p, v *Vec, a Vec) bool {
	position, velocity := f.Advance(*p, *v, a)
	if !position.finite() || !velocity.finite() {
		return false
	}
	*p, *v = position, velocity
	return true
}
