package main

import (
	"fmt"
	"html"
	"math"
)

// The plot's layout, in pixels.
const (
	plotWidth = 900
	axisLeft  = 290
	axisRight = plotWidth - 70
	plotTop   = 64
	barHeight = 13
	rowHeight = 2*barHeight + 10
)

// barColors has one colour for each worker count.
var barColors = [...]string{"#7fb2e5", "#1f5fa8"}

// drawPlot returns an SVG bar chart of the ratios, on a logarithmic axis. Bars
// start at 1x, so one that points left is a loss.
func drawPlot(outcomes []outcome) []byte {
	low, high := 1.0, 2.0
	for _, o := range outcomes {
		for i, seconds := range o.volleyTimes {
			low, high = min(low, o.ratio(seconds)), max(high, o.ratio(seconds), o.targets[i])
		}
	}
	x := func(ratio float64) float64 {
		return axisLeft + (axisRight-axisLeft)*math.Log(ratio/low)/math.Log(high/low)
	}
	bottom := plotTop + len(outcomes)*rowHeight

	var svg []byte
	add := func(format string, args ...any) { svg = fmt.Appendf(svg, format+"\n", args...) }
	add(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`, plotWidth, bottom+10)
	add(`<rect width="100%%" height="100%%" fill="white"/>`)
	add(`<text x="10" y="24" font-size="15">Times faster than the fastest peer</text>`)
	add(`<text x="%d" y="24" text-anchor="end"><tspan fill="%s">■</tspan> 1 worker <tspan dx="12" fill="%s">■</tspan> 2 workers `+
		`<tspan dx="12" fill="crimson" font-weight="bold">|</tspan> target</text>`, axisRight, barColors[0], barColors[1])
	for tick := math.Exp2(math.Ceil(math.Log2(low))); tick <= high; tick *= 2 {
		add(`<path d="M%.1f %d V%d" stroke="#ddd"/>`, x(tick), plotTop-6, bottom)
		add(`<text x="%.1f" y="%d" text-anchor="middle">%gx</text>`, x(tick), plotTop-12, tick)
	}
	for line, o := range outcomes {
		top := plotTop + line*rowHeight
		add(`<text x="%d" y="%d" text-anchor="end">%s</text>`, axisLeft-10, top+len(o.targets)*barHeight/2+4, html.EscapeString(o.name))
		for i, seconds := range o.volleyTimes {
			y, ratio, target := top+i*barHeight, o.ratio(seconds), o.targets[i]
			add(`<path d="M%.1f %d H%.1f v%d H%.1f z" fill="%s"/>`, x(1), y, x(ratio), barHeight-1, x(1), barColors[i])
			if target != 0 {
				add(`<path d="M%.1f %d v%d" stroke="crimson" stroke-width="3"/>`, x(target), y, barHeight-1)
			}
			add(`<text x="%d" y="%d" font-size="11">%.3gx</text>`, axisRight+12, y+barHeight-3, ratio)
		}
	}
	add(`</svg>`)
	return svg
}
