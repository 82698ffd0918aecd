package scene_test

import (
	"fmt"
	"testing"

	"github.com/volley2d/volley/internal/scene"
)

// golden holds the hash after so many steps of scripted input, with seed 1. A
// change that is meant to alter results updates it from the test's output.
var golden = []struct {
	scene           string
	entities, steps int
	hash            uint64
}{
	{"swarm", 5000, 600, 0x16f3e0031c91fdfc}, // The costlier systems split this among workers,
	{"swarm", 40000, 20, 0x4c3b556eb635f77d}, // and the cheapest ones this.
	{"platformer", 0, 900, 0x3f897fa26458e9d9},
	{"asteroids", 0, 900, 0x40b16461c543f518},
	{"tank", 0, 900, 0x484ea07f2ead96e8},
	{"artillery", 0, 900, 0x8a20d5a14c54d654},
}

func TestGoldenHashes(t *testing.T) {
	for _, g := range golden {
		for _, workers := range []int{1, 2, 7} {
			for _, plain := range []bool{false, true} {
				t.Run(fmt.Sprintf("%s/steps=%d/workers=%d/plain=%t", g.scene, g.steps, workers, plain), func(t *testing.T) {
					s := open(t, g.scene, scene.Config{Entities: g.entities, Seed: 1, Workers: workers, Plain: plain})
					play(t, s, g.steps, s.Script)
					if got := s.Hash(); got != g.hash {
						t.Errorf("the hash was %#x and is now\n{%q, %d, %d, %#x},", g.hash, g.scene, g.entities, g.steps, got)
					}
				})
			}
		}
	}
}
