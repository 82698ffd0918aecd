// Package workload makes the seeded entities that the benchmarks in bench and
// bench/peers share. It is plain data first, so that other libraries can be
// given the same work.
package workload

import (
	"math"
	"math/rand/v2"

	"github.com/volley2d/volley/geom"
)

// DT is the length of a step, in seconds.
const DT = 1.0 / 60

const (
	// MaxSize is the longest side of a box from [Uniform].
	MaxSize = 16.0
	// MaxSpeed bounds each axis of a velocity from [Uniform], in units per second.
	MaxSpeed = 60.0
	// Leg is how many steps a benchmark lets boxes fly before it turns them
	// round, so that their density does not depend on how long it runs.
	Leg = 30
	// TurnRate is the turn rate of the entities that have one, in radians per second.
	TurnRate = 3.0
)

// Weapons fire every 50 steps, so 100,000 of them fire 2,000 shots a step, and
// 60,000 shots are in flight.
const (
	FireInterval = 50 * DT // Seconds.
	ShotLifetime = 0.5     // Seconds.
	ShotSpeed    = 300.0   // Units per second.
	ShotSize     = 2.0
	Muzzle       = 10.0 // How far ahead of its shooter a shot starts.
)

// Body is the starting state of one entity. A benchmark uses the fields that
// its work needs.
type Body struct {
	Position, Velocity, Acceleration, Size geom.Vec2
	Heading                                geom.Angle
	Cooldown                               float64 // Seconds until its first shot.
}

// Side returns the side of the square that [Uniform] fills with n bodies.
func Side(n int) float64 { return 20 * math.Sqrt(float64(n)) }

// Uniform returns n boxes with sides of 4 to 16, spread evenly over a square
// with a corner at the origin. They make about n/2 contacts.
func Uniform(n int, seed uint64) []Body {
	random := NewRandom(seed)
	bodies := make([]Body, n)
	for i := range bodies {
		bodies[i] = Body{
			Position:     random.Vec(0, Side(n)),
			Velocity:     random.Vec(-MaxSpeed, MaxSpeed),
			Acceleration: random.Vec(-10, 10),
			Size:         random.Vec(4, MaxSize),
			Heading:      geom.Angle(random.Between(-math.Pi, math.Pi)),
			Cooldown:     random.Between(0, FireInterval),
		}
	}
	return bodies
}

// Random is a seeded source of numbers.
type Random struct{ *rand.Rand }

// NewRandom returns the source for seed.
func NewRandom(seed uint64) Random { return Random{rand.New(rand.NewPCG(seed, seed))} }

// Between returns a number in [low, high).
func (r Random) Between(low, high float64) float64 { return low + float64((high-low)*r.Float64()) }

// Vec returns a vector with each coordinate in [low, high).
func (r Random) Vec(low, high float64) geom.Vec2 {
	return geom.Vec2{X: r.Between(low, high), Y: r.Between(low, high)}
}

// Churn ages a world of n entities by 300 rounds of replacing a random 2%, which
// scatters its values over the heap. replace removes entity i and makes it anew.
func (r Random) Churn(n int, replace func(i int)) {
	for range 300 * n / 50 {
		replace(r.IntN(n))
	}
}

// Every returns a function that calls f on its first call and on every
// period'th after that.
func Every(period int, f func()) func() {
	calls := 0
	return func() {
		if calls%period == 0 {
			f()
		}
		calls++
	}
}
