package render

import (
	"math"

	"github.com/volley2d/volley/geom"
)

// turn is an angle in 2^-32 of a full turn. It wraps by overflow, and its top
// bits index a table, which is several times faster than a sine good to 1e-12
// and good to a hundredth of a pixel on a sprite a thousand pixels wide.
type turn uint32

const (
	radiansPerTurnUnit = 2 * math.Pi / (1 << 32)
	quarterTurn        = 1 << 30
	tableShift         = 22 // Leaves the ten bits that index the table.
)

var directions = func() (table [1 << (32 - tableShift)]struct{ sin, cos float32 }) {
	for i := range table {
		sin, cos := geom.Angle(float64(i) * (1 << tableShift) * radiansPerTurnUnit).Sincos()
		table[i].sin, table[i].cos = float32(sin), float32(cos)
	}
	return table
}()

func turnOf(a geom.Angle) turn { return turn(int64(a * (1 / radiansPerTurnUnit))) }

// sincos follows the tangent from the nearest direction in the table.
func (t turn) sincos() (sin, cos float32) {
	i := (t + 1<<(tableShift-1)) >> tableShift
	near, rest := directions[i], float32(int32(t-i<<tableShift))*radiansPerTurnUnit
	return near.sin + near.cos*rest, near.cos - near.sin*rest
}

// square reports whether t is a whole number of quarter turns, but for rounding.
func (t turn) square() bool { return (t+2)%quarterTurn <= 4 }
