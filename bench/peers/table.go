package main

import (
	"fmt"
	"runtime"
	"strings"
)

func tableHead(s setup) string {
	return fmt.Sprintf("%d entities, seed %d, %s on %s/%s with %d CPUs. "+
		"Times are per step or per query, and ratios are against the fastest peer.\n\n",
		len(s.bodies), s.seed, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU()) +
		tableLine("Work", "Peers", "Floor", "1 worker", "Target", "2 workers", "Target", "Ark on 2 goroutines") +
		strings.Repeat("| --- ", 8) + "|\n"
}

func (o outcome) tableRow() string {
	peers := make([]string, len(o.peers))
	for i, p := range o.peers {
		peers[i] = p.name + " " + formatTime(o.peerTimes[i])
	}
	var workers [4]string
	for i, seconds := range o.volleyTimes {
		workers[2*i], workers[2*i+1] = o.formatRatio(seconds), o.formatGoal(o.targets[i], seconds)
	}
	split := ""
	if o.split != nil {
		split = o.formatRatio(o.splitTime)
	}
	return tableLine(o.name, strings.Join(peers, ", "), o.formatGoal(o.floor, o.volleyTimes[0]),
		workers[0], workers[1], workers[2], workers[3], split)
}

func tableLine(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func (o outcome) formatRatio(seconds float64) string {
	return fmt.Sprintf("**%.3gx** (%s)", o.ratio(seconds), formatTime(seconds))
}

func (o outcome) formatGoal(goal, seconds float64) string {
	switch {
	case goal == 0:
		return ""
	case o.ratio(seconds) < goal:
		return fmt.Sprintf("%gx, missed", goal)
	default:
		return fmt.Sprintf("%gx", goal)
	}
}

// formatTime gives three digits in the unit that suits.
func formatTime(seconds float64) string {
	value := seconds * 1e9
	for _, unit := range []string{"ns", "µs", "ms"} {
		if value < 999.5 {
			return fmt.Sprintf("%.3g %s", value, unit)
		}
		value /= 1000
	}
	return fmt.Sprintf("%.3g s", value)
}
