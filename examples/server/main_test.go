package main

import (
	"testing"

	"github.com/volley2d/volley"
)

func TestWorldsSteppedAtOnceEndAsTheyDoAlone(t *testing.T) {
	const steps = 200
	matches := make([]*match, 8)
	for i := range matches {
		matches[i] = newMatch(uint64(i))
		t.Cleanup(matches[i].engine.Close)
	}
	if err := serve(matches, steps, volley.Clock{Scale: 20, MaxSteps: 60}); err != nil {
		t.Fatal(err)
	}

	for i, served := range matches {
		alone := newMatch(uint64(i))
		t.Cleanup(alone.engine.Close)
		for range steps {
			if err := alone.step(1.0 / 60); err != nil {
				t.Fatal(err)
			}
		}
		if alone.kills == 0 || served.kills != alone.kills || served.engine.Hash() != alone.engine.Hash() {
			t.Errorf("world %d: %d kills and hash %x, but alone %d and %x",
				i, served.kills, served.engine.Hash(), alone.kills, alone.engine.Hash())
		}
	}
}
