package main

import (
	"iter"
	"strconv"
	"time"

	"github.com/volley2d/volley/ecs"
)

// profile is the average time of each system, in step order.
type profile []systemTime

type systemTime struct {
	Name string  `json:"name"`
	MS   float64 `json:"ms"`
}

// blend mixes one step into the averages. A weight of 1/n on step n keeps the mean.
func (p *profile) blend(step iter.Seq[ecs.Timing], weight float64) {
	i := 0
	for timing := range step {
		if i == len(*p) {
			*p = append(*p, systemTime{Name: timing.Name})
		}
		blend(&(*p)[i].MS, timing.Duration, weight)
		i++
	}
}

func (p profile) total() (ms float64) {
	for _, system := range p {
		ms += system.MS
	}
	return ms
}

func blend(averageMS *float64, sample time.Duration, weight float64) {
	*averageMS += (milliseconds(sample) - *averageMS) * weight
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// grouped writes n with commas between its thousands.
func grouped(n int) string {
	if n < 0 {
		return "-" + grouped(-n)
	}
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
