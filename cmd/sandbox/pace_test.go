package main

import (
	"slices"
	"testing"
	"time"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scene"
)

// stepsPerFrame paces 144 frames on a simulated clock. A frame lasts until its
// steps are done, or for the next of the given times in turn, whichever is longer.
func stepsPerFrame(stepCost time.Duration, frames ...time.Duration) (counts []int, total int) {
	var now time.Time
	p := newPacer(func() time.Time { return now })
	for i := range 144 {
		now = p.frame.Add(max(frames[i%len(frames)], now.Sub(p.frame)))
		n := 0
		for range p.steps() {
			now = now.Add(stepCost)
			n++
		}
		counts, total = append(counts, n), total+n
	}
	return counts, total
}

func TestPaceIsSixtyStepsASecondAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{24, 30, 60, 144} {
		_, got := stepsPerFrame(time.Millisecond, time.Second/time.Duration(rate))
		if want := 144 * 60 / rate; got < want-1 || got > want {
			t.Errorf("%d frames a second: %d steps, want %d", rate, got, want)
		}
	}
}

func TestSlowStepOrJitterGivesOneStepAFrame(t *testing.T) {
	slow, _ := stepsPerFrame(100*time.Millisecond, stepLength)
	jittery, _ := stepsPerFrame(0, stepLength-time.Millisecond, stepLength+time.Millisecond)
	for _, counts := range [][]int{slow, jittery} {
		if slices.Min(counts) != 1 || slices.Max(counts) != 1 {
			t.Errorf("steps per frame: %v", counts)
		}
	}
}

func TestTapBetweenStepsReachesExactlyOneStep(t *testing.T) {
	var p player
	clicked, later := geom.Vec2{X: 1}, geom.Vec2{X: 2}
	p.see(buttons{cursor: clicked, click: true, fire: true, left: true})
	p.see(buttons{cursor: later})
	if got, want := p.take(), (scene.Input{Cursor: clicked, Move: geom.Vec2{X: -1}, Fire: true, Click: true}); got != want {
		t.Errorf("first step got %+v, want %+v", got, want)
	}
	if got, want := p.take(), (scene.Input{Cursor: later}); got != want {
		t.Errorf("second step got %+v, want %+v", got, want)
	}
}
