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
	{"swarm", 5000, 600, 0x9e22f9c4f31e0e8d}, // The costlier systems split this among workers,
	{"swarm", 40000, 20, 0xd73e698621a5d377}, // and the cheapest ones this.
	{"platformer", 0, 900, 0x3f897fa26458e9d9},
	{"asteroids", 0, 900, 0xb7a974265727b177},
	{"tank", 0, 900, 0xde962342945ee7be},
	{"artillery", 0, 900, 0x3db798f315e352d3},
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
