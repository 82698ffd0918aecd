// Package radix puts records in the order of their entity ids in linear time.
package radix

import (
	"math/bits"
	"slices"

	"github.com/volley2d/volley/internal/scratch"
)

const (
	maxDigitBits = 11  // The counts of one digit fit the first-level cache.
	fewKeys      = 128 // Below this, clearing the counts costs more than comparing.
)

// Sort sorts keys and returns them, with a buffer to pass as spare next time.
// It is fast when few keys share their upper 32 bits.
func Sort[K ~uint64](keys, spare []K) (sorted, nextSpare []K) {
	spare = scratch.Resize(spare, len(keys))
	if len(keys) < fewKeys {
		slices.Sort(keys)
		return keys, spare
	}
	var varying K
	for _, key := range keys {
		varying |= key ^ keys[0]
	}
	width := bits.Len64(uint64(varying) >> 32)
	for shift, passes := 32, (width+maxDigitBits-1)/maxDigitBits; passes > 0; passes-- {
		digitBits := (32 + width - shift + passes - 1) / passes
		scatter(spare, keys, shift, digitBits)
		keys, spare = spare, keys
		shift += digitBits
	}
	sortRuns(keys)
	return keys, spare
}

// scatter is a stable counting sort of src into dst by one digit.
func scatter[K ~uint64](dst, src []K, shift, digitBits int) {
	var next [1 << maxDigitBits]uint32
	mask := K(1<<digitBits-1) & (1<<maxDigitBits - 1)
	shift &= 63
	for _, key := range src {
		next[key>>shift&mask]++
	}
	var total uint32
	for digit, count := range next[:mask+1] {
		next[digit] = total
		total += count
	}
	for _, key := range src {
		slot := &next[key>>shift&mask]
		dst[*slot] = key
		*slot++
	}
}

// sortRuns finishes keys that are in order by their upper halves.
func sortRuns[K ~uint64](keys []K) {
	for i := 1; i < len(keys); i++ {
		// Most runs hold one or two keys, and this orders those without a branch.
		low, high := min(keys[i-1], keys[i]), max(keys[i-1], keys[i])
		keys[i-1], keys[i] = low, high
		if i < 2 || keys[i-2] <= low {
			continue
		}
		from, to := i-2, i+1
		for from > 0 && keys[from-1]>>32 == low>>32 {
			from--
		}
		for to < len(keys) && keys[to]>>32 == low>>32 {
			to++
		}
		slices.Sort(keys[from:to])
		i = to - 1
	}
}
