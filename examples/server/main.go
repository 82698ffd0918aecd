// Server steps many worlds at once in real time, with no window. However the
// goroutines are scheduled, each world ends with the same hash.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"sync"
	"time"

	"github.com/volley2d/volley"
)

func main() {
	worlds := flag.Uint("worlds", 16, "how many matches to run")
	steps := flag.Int("steps", 180, "how long each lasts, at 60 steps a second")
	flag.Parse()

	matches := make([]*match, *worlds)
	for i := range matches {
		matches[i] = newMatch(uint64(i))
	}
	if err := serve(matches, *steps, volley.Clock{}); err != nil {
		log.Fatal(err)
	}
	for i, m := range matches {
		fmt.Printf("world %3d: %d steps, %3d kills, hash %016x\n", i, m.steps, m.kills, m.engine.Hash())
		m.engine.Close()
	}
}

// serve runs each match on a goroutine of its own, by its own copy of clock.
func serve(matches []*match, steps int, clock volley.Clock) error {
	errs := make([]error, len(matches))
	var running sync.WaitGroup
	for i, m := range matches {
		running.Go(func() { errs[i] = run(m, steps, clock) })
	}
	running.Wait()
	return errors.Join(errs...)
}

// run wakes less often than it steps, as a server sends less often than it
// simulates. The clock says how many steps are due.
func run(m *match, steps int, clock volley.Clock) error {
	ticker := time.NewTicker(time.Second / 20)
	defer ticker.Stop()
	for last := time.Now(); m.steps < steps; {
		now := <-ticker.C
		for dt := range clock.Steps(now.Sub(last)) {
			if err := m.step(dt); err != nil || m.steps == steps {
				return err
			}
		}
		last = now
		// Here a real server would send the state to the match's players.
	}
	return nil
}
