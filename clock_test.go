package volley_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/volley2d/volley"
)

// stepsOver returns how many steps the clock yields over so many equal frames.
func stepsOver(clock *volley.Clock, frames int, frame time.Duration) (steps int) {
	for range frames {
		for range clock.Steps(frame) {
			steps++
		}
	}
	return steps
}

func TestClockDropsTheBacklogOfALongFrame(t *testing.T) {
	for limit, want := range map[int]int{0: 5, 1: 1, 5: 5, 40: 40} {
		clock := volley.Clock{MaxSteps: limit}
		if got := stepsOver(&clock, 1, 10*time.Second); got != want {
			t.Errorf("MaxSteps %d: a 10 s frame gave %d steps, want %d", limit, got, want)
		}
		if got := stepsOver(&clock, 1440, time.Second/144); got < 599 || got > 601 {
			t.Errorf("MaxSteps %d: the next 10 s gave %d steps, want 600", limit, got)
		}
	}
}

func TestClockGivesOneStepForEachFrameOfItsOwnRate(t *testing.T) {
	for _, rate := range []time.Duration{20, 30, 60, 144, 240} {
		clock := volley.Clock{Rate: float64(rate)}
		for frame := range 1000 {
			got := slices.Collect(clock.Steps(time.Second / rate))
			if len(got) != 1 || got[0] != 1/float64(rate) {
				t.Fatalf("rate %d, frame %d: steps %v", rate, frame, got)
			}
		}
	}
}

func TestClockStepsAndAlphaAddUpToTheScaledTime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, scale := range []float64{0.1, 1, 2.5} {
		clock := volley.Clock{Scale: scale}
		var passed, stepped float64
		for range 2000 {
			frame := time.Duration(random.Int64N(int64(30 * time.Millisecond)))
			passed += frame.Seconds()
			for dt := range clock.Steps(frame) {
				if dt != 1.0/60 {
					t.Fatalf("scale %v: a step of %v", scale, dt)
				}
				stepped += dt
			}
			if alpha := clock.Alpha(); alpha < 0 || alpha >= 1 || math.Abs(stepped+alpha/60-passed*scale) > 1e-8 {
				t.Fatalf("scale %v: after %v s, stepped %v s with alpha %v", scale, passed, stepped, alpha)
			}
		}
	}
}

func TestClockStandsStillWhilePausedOrGivenNegativeTime(t *testing.T) {
	clock := volley.Clock{Rate: 10}
	steps := stepsOver(&clock, 1, 25*time.Millisecond)
	steps += stepsOver(&clock, 1, -time.Hour)
	clock.Paused = true
	steps += stepsOver(&clock, 100, time.Second)
	clock.Paused = false
	steps += stepsOver(&clock, 1, 0)
	if steps != 0 || clock.Alpha() != 0.25 {
		t.Errorf("%d steps and alpha %v, want 0 and 0.25", steps, clock.Alpha())
	}
}

func TestClockKeepsTheStepsThatABreakOrAPauseLeavesOver(t *testing.T) {
	clock := volley.Clock{Rate: 1}
	for range clock.Steps(4 * time.Second) {
		break
	}
	if clock.Alpha() != 1 {
		t.Errorf("alpha %v with steps due, want 1", clock.Alpha())
	}
	for range clock.Steps(0) {
		clock.Paused = true
	}
	clock.Paused = false
	if got := stepsOver(&clock, 1, 0); got != 2 {
		t.Errorf("%d steps left, want 2", got)
	}
}

func TestClockRefusesBadSettings(t *testing.T) {
	for _, clock := range []volley.Clock{
		{Rate: -1}, {Rate: math.NaN()}, {Rate: math.Inf(1)}, {MaxSteps: -1},
		{Scale: -1}, {Scale: math.NaN()}, {Scale: math.Inf(1)}, {Rate: -1, Scale: -1},
	} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.HasPrefix(message, "volley: ") {
					t.Errorf("%+v: panic %q", clock, message)
				}
			}()
			stepsOver(&clock, 1, time.Second)
		}()
	}
}

func TestClockAllocatesNothing(t *testing.T) {
	var clock volley.Clock
	if got := testing.AllocsPerRun(10, func() { stepsOver(&clock, 10, time.Second/30) }); got != 0 {
		t.Errorf("%v allocations", got)
	}
}
