package scene_test

import (
	"fmt"
	"testing"

	"github.com/volley2d/volley/internal/scene"
)

const (
	goldenSteps = 600

	// goldenEntities is enough for the swarm's work to be split among workers.
	goldenEntities = 12_000
)

// golden holds each scene's hash after goldenSteps of scripted input with seed 1.
// A change that is meant to alter results updates them from the test's output.
var golden = map[string]uint64{
	"swarm":      0,
	"platformer": 0,
	"asteroids":  0,
	"tank":       0,
	"artillery":  0,
}

func TestGoldenHashes(t *testing.T) {
	for _, name := range scene.Names() {
		for _, workers := range []int{1, 2, 7} {
			for _, plain := range []bool{false, true} {
				t.Run(fmt.Sprintf("%s/workers=%d/plain=%t", name, workers, plain), func(t *testing.T) {
					s := open(t, name, scene.Config{Entities: goldenEntities, Seed: 1, Workers: workers, Plain: plain})
					play(t, s, goldenSteps, s.Script)
					if got := s.Hash(); got != golden[name] {
						t.Errorf("hash differs from %#016x; it is now\n%q: %#016x,", golden[name], name, got)
					}
				})
			}
		}
	}
}
