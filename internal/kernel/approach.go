package kernel

import "math"

// Verdict is what can be said of a moving box without the exact slack.
type Verdict uint32

// The verdicts.
const (
	Unclear Verdict = iota // It may graze, or begin inside.
	Strikes                // It plainly runs into one face.
	Misses
)

// Impact is where a moving box strikes a still one.
type Impact struct {
	Time          float64 // The fraction of the move.
	Point, Normal Vec     // On and out of the still one.
}

// Strike moves box a toward box b, and sets impact if it plainly strikes. Most
// misses show from the bounds of the move, or from its line.
func Strike(a, b *Box, move Vec, impact *Impact) Verdict {
	low, high := Vec{b.Min.X - a.Max.X, b.Min.Y - a.Max.Y}, Vec{b.Max.X - a.Min.X, b.Max.Y - a.Min.Y}
	center2, size := Vec{low.X + high.X, low.Y + high.Y}, Vec{high.X - low.X, high.Y - low.Y}
	speed := Vec{math.Abs(move.X), math.Abs(move.Y)}
	reach := Vec{size.X + speed.X, size.Y + speed.Y}
	margin := float64(((math.Abs(a.Min.X) + reach.X) + (math.Abs(a.Min.Y) + reach.Y) + 2*SlackFloor) * (16 * SlackShare))
	lineMargin := float64(margin * (speed.X + speed.Y))
	within := Vec{reach.X - math.Abs(center2.X-move.X), reach.Y - math.Abs(center2.Y-move.Y)}
	across := float64(size.X*speed.Y) + float64(size.Y*speed.X) - math.Abs(float64(center2.X*move.Y)-float64(center2.Y*move.X))
	if across < -lineMargin || within.X < -margin || within.Y < -margin {
		return Misses
	}
	gap := Vec{max(low.X, -high.X), max(low.Y, -high.Y)}
	lead := float64(gap.X*speed.Y) - float64(gap.Y*speed.X) // Positive if x closes last.
	if !(across > lineMargin && math.Abs(lead) > lineMargin && within.X > margin && within.Y > margin && max(gap.X, gap.Y) > margin) {
		return Unclear
	}

	impact.Normal = Overlap{Side: Vec{-move.X, -move.Y}}.Normal(lead)
	if lead > 0 {
		impact.Time = gap.X / speed.X
		impact.Point = Vec{nearFace(b.Min.X, b.Max.X, move.X), middle(a.Min.Y, a.Max.Y, float64(move.Y*impact.Time), b.Min.Y, b.Max.Y)}
	} else {
		impact.Time = gap.Y / speed.Y
		impact.Point = Vec{middle(a.Min.X, a.Max.X, float64(move.X*impact.Time), b.Min.X, b.Max.X), nearFace(b.Min.Y, b.Max.Y, move.Y)}
	}
	return Strikes
}

func nearFace(low, high, move float64) float64 {
	if move < 0 {
		return high
	}
	return low
}

// middle returns the middle of what the first interval, shifted, shares with the second.
func middle(aLow, aHigh, shift, bLow, bHigh float64) float64 {
	return float64(max(aLow+shift, bLow)*0.5) + float64(min(aHigh+shift, bHigh)*0.5)
}

// Encounter is a pair of items that do not plainly miss each other.
type Encounter struct {
	Impact  // Of the first on the second, in the world's frame; only if it Strikes.
	Pair    uint32
	Verdict Verdict
}

// Approach lists the encounters among the pairs that have a flag of swept, and
// returns their count. Those with a flag of unclear are Unclear, always. out
// needs room for the pairs, rounded up to an even number.
func Approach(out []Encounter, pairs [][2]*Item, swept, unclear uint32) int {
	if useAVX2 {
		return approachAVX2(out[:len(pairs)+len(pairs)%2], pairs, swept, unclear)
	}
	return approachGo(out, pairs, swept, unclear)
}

func approachGo(out []Encounter, pairs [][2]*Item, swept, unclear uint32) (count int) {
	for i, pair := range pairs {
		a, b, e := pair[0], pair[1], &out[count]
		if (a.Tag|b.Tag)&swept == 0 {
			continue
		}
		e.Pair, e.Verdict = uint32(i), Unclear
		if (a.Tag|b.Tag)&unclear == 0 {
			startA, startB := a.start(), b.start()
			e.Verdict = Strike(&startA, &startB, Vec{a.Move.X - b.Move.X, a.Move.Y - b.Move.Y}, &e.Impact)
			e.Point = Vec{e.Point.X + float64(b.Move.X*e.Time), e.Point.Y + float64(b.Move.Y*e.Time)}
		}
		count += int(bit(e.Verdict != Misses))
	}
	return count
}

func (it *Item) start() Box {
	return Box{Vec{it.Min.X - it.Move.X, it.Min.Y - it.Move.Y}, Vec{it.Max.X - it.Move.X, it.Max.Y - it.Move.Y}}
}
