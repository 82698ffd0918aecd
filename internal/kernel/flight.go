package kernel

import "math"

// Flight is the exact solution of dv/dt = a - drag·v over one span of time.
type Flight struct {
	Keep   float64 // The share of the velocity that is left.
	Travel float64 // Seconds: distance per unit of velocity, and velocity per unit of acceleration.
	Drop   float64 // Seconds squared: distance per unit of acceleration.
}

// NewFlight returns the flight that lasts dt seconds at a drag given per second.
func NewFlight(drag, dt float64) Flight {
	if drag == 0 {
		return Flight{Keep: 1, Travel: dt, Drop: dt * dt / 2}
	}
	// The closed forms cancel badly when drag·dt is small. So take a span short
	// enough for the series, and double it until it is dt long.
	doublings := 0
	if x := math.Abs(drag * dt); x > 0.25 {
		_, exponent := math.Frexp(x)
		doublings = exponent + 2
	}
	dt = math.Ldexp(dt, -doublings)
	x := -drag * dt
	series := 1.0 // 2(eˣ - 1 - x)/x²
	for n := 14.0; n > 2; n-- {
		series = line(1, series, x/n)
	}
	mean := line(1, x, series/2) // (eˣ - 1)/x
	f := Flight{Keep: line(1, x, mean), Travel: float64(dt * mean), Drop: float64(dt * dt * series / 2)}
	for range doublings {
		f = Flight{
			Keep:   f.Keep * f.Keep,
			Travel: line(f.Travel, f.Travel, f.Keep),
			Drop:   line(f.Drop+f.Drop, f.Travel, f.Travel),
		}
	}
	return f
}

// Advance returns the position and velocity at the end of the flight.
func (f Flight) Advance(p, v, a Vec) (position, velocity Vec) {
	return Vec{p.X + (float64(v.X*f.Travel) + float64(a.X*f.Drop)), p.Y + (float64(v.Y*f.Travel) + float64(a.Y*f.Drop))},
		Vec{float64(v.X*f.Keep) + float64(a.X*f.Travel), float64(v.Y*f.Keep) + float64(a.Y*f.Travel)}
}
