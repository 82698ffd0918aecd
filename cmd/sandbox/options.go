package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/volley2d/volley/internal/scene"
)

const (
	maxEntities   = 4_000_000 // A slip of the finger should not exhaust memory.
	maxWorkers    = 256
	headlessTicks = 600
)

type options struct {
	scene.Config
	scene      string
	ticks      int
	headless   bool
	json       bool
	demo       bool
	screenshot string
}

// parseOptions reads the command line. Asked for help, it writes that to help
// and returns [flag.ErrHelp].
func parseOptions(args []string, help io.Writer) (options, error) {
	var o options
	flags := flag.NewFlagSet("sandbox", flag.ContinueOnError)
	flags.StringVar(&o.scene, "scene", "swarm", "one of "+strings.Join(scene.Names(), ", "))
	flags.IntVar(&o.Entities, "entities", 100_000, "population of the swarm")
	flags.Uint64Var(&o.Seed, "seed", 1, "seed of the scene's random draws")
	flags.IntVar(&o.Workers, "workers", 0, "threads that share a step (default: the engine's choice)")
	flags.BoolVar(&o.Plain, "plain", false, "store entities as plain Donburi does, not packed")
	flags.IntVar(&o.ticks, "ticks", 0, fmt.Sprintf("exit after this many steps (default: never, or %d with -headless)", headlessTicks))
	flags.BoolVar(&o.headless, "headless", false, "run with scripted input and no window, then print the time per system")
	flags.BoolVar(&o.json, "json", false, "with -headless, print the results as one JSON object")
	flags.BoolVar(&o.demo, "demo", false, "play the scripted input in the window")
	flags.StringVar(&o.screenshot, "screenshot", "", "save the last frame as a PNG `file`")

	// The flag package would follow each error with the whole usage text.
	flags.SetOutput(io.Discard)
	err := flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		flags.SetOutput(help)
		flags.Usage()
	}
	if err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q: see -help", flags.Arg(0))
	}
	if o.headless && o.ticks == 0 {
		o.ticks = headlessTicks
	}
	return o, o.check()
}

func (o options) check() error {
	switch {
	case !slices.Contains(scene.Names(), o.scene):
		return fmt.Errorf("-scene must be one of %s, not %q", strings.Join(scene.Names(), ", "), o.scene)
	case o.Entities < 1 || o.Entities > maxEntities:
		return fmt.Errorf("-entities must be from 1 to %d, not %d", maxEntities, o.Entities)
	case o.Workers < 0 || o.Workers > maxWorkers:
		return fmt.Errorf("-workers must be from 0 to %d, not %d", maxWorkers, o.Workers)
	case o.ticks < 0:
		return fmt.Errorf("-ticks must be 0 or more, not %d", o.ticks)
	case o.json && !o.headless:
		return errors.New("-json needs -headless")
	case o.screenshot == "":
		return nil
	case o.headless:
		return errors.New("-screenshot needs a window, so it cannot go with -headless")
	case isDirectory(o.screenshot) || !isDirectory(filepath.Dir(o.screenshot)):
		return fmt.Errorf("-screenshot must name a file in a directory that exists, not %q", o.screenshot)
	}
	return nil
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
