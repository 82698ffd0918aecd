// Command peers gives Volley and other Go libraries the same work, checks that
// their results agree, and prints a Markdown table of how much faster Volley is.
//
//	go run .                   # every row
//	go run . -only '^Facing'   # the rows whose names match
//	go run . -plot ratios.svg  # also draw the ratios against their targets
//
// Samples in a -cpuprofile are labelled by contender:
//
//	go tool pprof -tagfocus contender=volley1 cpu.out
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime/pprof"
	"slices"

	"github.com/volley2d/volley/internal/workload"
)

var (
	only       = flag.String("only", "", "run only the rows whose names match this `regexp`")
	entities   = flag.Int("entities", 100_000, "entities in each row; the targets are for the default")
	seed       = flag.Uint64("seed", 1, "seed of the scenes")
	rounds     = flag.Int("rounds", 7, "timed rounds for each contender; the median counts")
	plot       = flag.String("plot", "", "write an SVG plot of the ratios to `file`")
	cpuprofile = flag.String("cpuprofile", "", "write a CPU profile to `file`")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	if *entities < 1 || *rounds < 1 {
		return errors.New("-entities and -rounds must be at least 1")
	}
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	selected := slices.DeleteFunc(rows(), func(r row) bool { return !wanted.MatchString(r.name) })
	if len(selected) == 0 {
		return fmt.Errorf("-only: no row matches %q", *only)
	}
	if *cpuprofile != "" {
		stop, startErr := startProfile(*cpuprofile)
		if startErr != nil {
			return fmt.Errorf("-cpuprofile: %w", startErr)
		}
		defer func() { err = errors.Join(err, stop()) }()
	}

	s := newSetup(*entities, *seed)
	fmt.Print(tableHead(s))
	var outcomes []outcome
	for _, r := range selected {
		o, err := r.measure(s, *rounds)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		fmt.Print(o.tableRow())
		outcomes = append(outcomes, o)
	}
	if *plot == "" {
		return nil
	}
	return os.WriteFile(*plot, drawPlot(outcomes), 0o644)
}

func startProfile(path string) (stop func() error, err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	return func() error {
		pprof.StopCPUProfile()
		return file.Close()
	}, pprof.StartCPUProfile(file)
}

// setup is what every contender starts from.
type setup struct {
	seed   uint64
	bodies []workload.Body
}

func newSetup(entities int, seed uint64) setup {
	return setup{seed, workload.Uniform(entities, seed)}
}

// random returns a stream that is the same for every contender, and is not the
// one that placed the bodies.
func (s setup) random() workload.Random { return workload.NewRandom(^s.seed) }

func rows() []row {
	return slices.Concat(integrationRows(), facingRows(), firingRows(), ownSystemRows(),
		collisionRows(), swarmRows(), queryRows())
}
