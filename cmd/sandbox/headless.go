package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/volley2d/volley/internal/scene"
)

// report is the outcome of a headless run. The event counts are totals.
type report struct {
	Scene     string       `json:"scene"`
	Seed      uint64       `json:"seed"`
	Entities  int          `json:"entities"`
	Ticks     int          `json:"ticks"`
	Contacts  int          `json:"contacts"`
	Begins    int          `json:"begins"`
	Ends      int          `json:"ends"`
	Hits      int          `json:"hits"`
	Shots     int          `json:"shots"`
	StepMS    float64      `json:"step_ms"` // The median.
	StepP99MS float64      `json:"step_p99_ms"`
	Systems   []systemTime `json:"systems"`
	Hash      string       `json:"hash"`
}

func runHeadless(opts options, stdout, stderr io.Writer) error {
	s, err := scene.New(opts.scene, opts.Config)
	if err != nil {
		return err
	}
	defer s.Close()

	var steps []float64
	var systems profile
	bar := newProgress(stderr, opts.ticks)
	for s.Ticks < opts.ticks && err == nil {
		bar.show(s.Ticks)
		in, start := s.Script(), time.Now()
		err = s.Step(in)
		steps = append(steps, milliseconds(time.Since(start)))
		systems.blend(s.Engine.Timings(), 1/float64(s.Ticks))
	}
	bar.clear()
	if err != nil {
		return fmt.Errorf("step %d: %w", s.Ticks, err)
	}

	slices.Sort(steps)
	r := report{
		Scene: opts.scene, Seed: opts.Seed, Entities: s.Population(), Ticks: s.Ticks,
		Contacts: s.Total.Contacts, Begins: s.Total.Begins, Ends: s.Total.Ends, Hits: s.Total.Hits, Shots: s.Total.Shots,
		StepMS: steps[len(steps)/2], StepP99MS: steps[len(steps)*99/100], Systems: systems,
		Hash: fmt.Sprintf("%016x", s.Hash()),
	}
	if opts.json {
		return json.NewEncoder(stdout).Encode(r)
	}
	_, err = io.WriteString(stdout, r.text())
	return err
}

func (r report) text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s entities, %s steps, hash %s\n", r.Scene, grouped(r.Entities), grouped(r.Ticks), r.Hash)
	fmt.Fprintf(&b, "in all: %s contacts, %s hits, %s shots\n", grouped(r.Contacts), grouped(r.Hits), grouped(r.Shots))
	fmt.Fprintf(&b, "step: median %.3f ms, 99th percentile %.3f ms\n\n", r.StepMS, r.StepP99MS)
	fmt.Fprintf(&b, "%-16s %9s\n", "system", "mean ms")
	for _, system := range r.Systems {
		fmt.Fprintf(&b, "%-16s %9.3f\n", system.Name, system.MS)
	}
	return b.String()
}

// progress is a bar that redraws itself on a terminal, and is silent elsewhere.
type progress struct {
	terminal io.Writer
	total    int
	drawn    time.Time
}

func newProgress(out io.Writer, total int) *progress {
	if file, ok := out.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			return &progress{terminal: out, total: total}
		}
	}
	return &progress{terminal: io.Discard, total: total}
}

func (p *progress) show(done int) {
	const width, interval = 30, 100 * time.Millisecond
	if time.Since(p.drawn) >= interval {
		p.drawn = time.Now()
		fmt.Fprintf(p.terminal, "\r[%-*s] step %d of %d", width, strings.Repeat("#", done*width/p.total), done, p.total)
	}
}

func (p *progress) clear() { fmt.Fprintf(p.terminal, "\r%79s\r", "") }
