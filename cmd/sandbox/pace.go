package main

import (
	"iter"
	"time"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/internal/scene"
)

const (
	stepLength = time.Second / time.Duration(1/scene.DT)

	// stepBudget is how long a frame may spend catching up. Past it the scene runs
	// in slow motion, so a slow step costs each frame that step and no more.
	stepBudget = 8 * time.Millisecond
)

// pacer decides how many steps each frame takes. Ebitengine's own fixed rate would
// answer a slow step with up to five of them in the same frame.
type pacer struct {
	volley.Clock
	now   func() time.Time
	frame time.Time
}

func newPacer(now func() time.Time) pacer {
	return pacer{Clock: volley.Clock{Rate: 1 / scene.DT}, now: now, frame: now()}
}

// steps begins a frame, and yields once for each step that it should take.
func (p *pacer) steps() iter.Seq[float64] {
	last := p.frame
	p.frame = p.now()
	elapsed := p.frame.Sub(last)
	if (elapsed - stepLength).Abs() < stepLength/10 {
		elapsed = stepLength // The jitter of a 60 Hz display must not skip or double a step.
	}
	return func(yield func(float64) bool) {
		for dt := range p.Steps(elapsed) {
			if !yield(dt) || p.now().Sub(p.frame) > stepBudget {
				return
			}
		}
	}
}
