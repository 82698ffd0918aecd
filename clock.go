package volley

import (
	"cmp"
	"iter"
	"math"
	"time"
)

// Clock turns frames of any length into fixed steps, for a loop that is not
// Ebitengine's, such as a server's. Ebitengine's Update already runs at a fixed
// rate: call [Engine.Step] once there, with no Clock.
//
// The zero value runs 60 steps a second. The fields may change between frames.
type Clock struct {
	// Rate is steps per second of game time. 0 means 60, as in Ebitengine.
	Rate float64
	// MaxSteps caps the steps of one frame, and the time beyond it is dropped.
	// Without a cap, each slow frame would make the next one slower. 0 means 5,
	// which keeps real time down to 12 frames a second at the default rate.
	MaxSteps int
	// Scale is game time per real time. It changes how often steps come and not
	// their length, so slow motion plays out the same. 0 means 1: to stop, pause.
	Scale float64
	// Paused stops the steps. Time that passes meanwhile is not made up.
	Paused bool

	due float64 // Steps owed, with the fraction of the next one.
}

// Steps yields the length, in seconds, of each step that is due after a frame's
// elapsed time. Range over it once. The loop is the caller's, so that it can read
// the events of every step:
//
//	for dt := range clock.Steps(elapsed) {
//		err := engine.Step(dt)
//		// Handle err, and read this step's contacts, hits and shots.
//	}
//
// Steps that a break or a pause leaves over stay due. A negative elapsed time
// counts as none. Steps panics if a field is negative or not finite.
func (c *Clock) Steps(elapsed time.Duration) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		dt := c.advance(elapsed)
		for c.due >= 1 && !c.Paused {
			c.due--
			if !yield(dt) {
				return
			}
		}
	}
}

// Alpha returns how far the clock is into the next step, from 0 to 1. Pass it to
// [Engine.Pose] to draw between steps.
func (c *Clock) Alpha() float64 { return min(c.due, 1) }

// advance adds elapsed to the steps that are due, and returns a step's length.
func (c *Clock) advance(elapsed time.Duration) (dt float64) {
	rate, scale := cmp.Or(c.Rate, 60), cmp.Or(c.Scale, 1)
	perSecond := rate * scale
	if !(rate > 0 && scale > 0 && perSecond <= math.MaxFloat64) || c.MaxSteps < 0 {
		panic("volley: a Clock's Rate, Scale and MaxSteps must be finite and not negative")
	}
	if !c.Paused && elapsed > 0 {
		c.due += float64(elapsed.Seconds() * perSecond)
		// A Duration is whole nanoseconds, so time.Second/60 falls just short of a step.
		if whole := math.Ceil(c.due); whole-c.due < time.Nanosecond.Seconds()*perSecond {
			c.due = whole
		}
	}
	if limit := float64(cmp.Or(c.MaxSteps, 5)); c.due >= limit+1 {
		c.due = limit
	}
	return 1 / rate
}
