// Package radix sorts 64-bit keys in linear time, on the worker pool.
package radix

import (
	"math/bits"

	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/scratch"
)

const (
	// Many keys are first dealt into buckets that each fit the first-level cache.
	maxBucketBits = 8
	buckets       = 1 << maxBucketBits
	manyKeys      = 4096

	maxDigitBits = 12
	fewKeys      = 24 // Insertion is faster than counting below this.
)

// Bits is the range [Low, High) of the bits to sort by. Higher ones must be 0.
// Keys that differ only in lower ones end in no particular order.
type Bits struct{ Low, High int }

// ByID sorts by the upper half of each key, which is below ids.
func ByID(ids int) Bits { return Bits{32, 32 + bits.Len(uint(max(ids, 1)-1))} }

// Sorter keeps its buffers from one sort to the next. Its zero value is ready.
type Sorter[K ~uint64] struct {
	keys, spare []K
	low, shift  int
	share       int               // Keys in each worker's share.
	next        [][buckets]uint32 // By share: where its next key of each bucket goes.
	starts      [buckets + 1]uint32

	countJob, dealJob, finishJob parallel.Job // Bound once, as binding allocates.
}

// Sort sorts keys in place.
func (s *Sorter[K]) Sort(keys []K, by Bits, pool *parallel.Pool) {
	s.Reserve(len(keys))
	s.Resort(keys, by, pool)
}

// Reserve sizes the buffers for sorts of up to n keys.
func (s *Sorter[K]) Reserve(n int) { s.spare = scratch.Resize(s.spare, n) }

// Resort is Sort within the room that Reserve made.
func (s *Sorter[K]) Resort(keys []K, by Bits, pool *parallel.Pool) {
	if len(keys) < manyKeys {
		sortInPlace(keys, s.spare[:len(keys)], by.Low)
		return
	}
	if s.countJob == nil {
		s.countJob, s.dealJob, s.finishJob = s.count, s.deal, s.finish
	}
	shares := min(pool.Workers(), len(keys)/manyKeys)
	bucketBits := min(bits.Len(uint(len(keys)/manyKeys))+1, maxBucketBits)
	s.keys, s.low, s.shift = keys, by.Low, max(by.High-bucketBits, by.Low)
	s.share, s.next = (len(keys)+shares-1)/shares, scratch.Resize(s.next, shares)
	pool.Run(len(keys), s.share, s.countJob)
	var total uint32
	for bucket := range buckets {
		for share := range s.next {
			s.next[share][bucket], total = total, total+s.next[share][bucket]
		}
		s.starts[bucket+1] = total
	}
	pool.Run(len(keys), s.share, s.dealJob)
	pool.Run(1<<bucketBits, 1, s.finishJob)
	s.keys = nil
}

func (s *Sorter[K]) count(_, from, to int) {
	var counts [buckets]uint32
	shift := s.shift & 63
	for _, key := range s.keys[from:to] {
		counts[uint8(key>>shift)]++
	}
	s.next[from/s.share] = counts
}

func (s *Sorter[K]) deal(_, from, to int) {
	next, spare, shift := s.next[from/s.share], s.spare, s.shift&63
	for _, key := range s.keys[from:to] {
		slot := next[uint8(key>>shift)]
		next[uint8(key>>shift)] = slot + 1
		spare[slot] = key
	}
}

func (s *Sorter[K]) finish(_, from, to int) {
	for bucket := from; bucket < to; bucket++ {
		first, end := s.starts[bucket], s.starts[bucket+1]
		sortInto(s.keys[first:end], s.spare[first:end], s.low)
	}
}

func sortInPlace[K ~uint64](keys, spare []K, low int) {
	copy(spare, keys)
	sortInto(keys, spare, low)
}

// sortInto counts by the highest digit that varies, sized so that most of its
// values get one key or none. It uses src as scratch.
func sortInto[K ~uint64](dst, src []K, low int) {
	if len(src) < fewKeys {
		copy(dst, src)
		insert(dst)
		return
	}
	var varying K
	for _, key := range src {
		varying |= key ^ src[0]
	}
	high := max(bits.Len64(uint64(varying)), low)
	shift := max(high-min(bits.Len(uint(len(src)))+1, maxDigitBits), low) & 63
	mask := K(1<<(high-shift)-1) & (1<<maxDigitBits - 1)

	var next [1 << maxDigitBits]uint32
	for _, key := range src {
		next[key>>shift&mask]++
	}
	var total, fullest uint32
	for digit, count := range next[:mask+1] {
		next[digit], total, fullest = total, total+count, fullest|count
	}
	for _, key := range src {
		slot := next[key>>shift&mask]
		next[key>>shift&mask] = slot + 1
		dst[slot] = key
	}
	if shift == low {
		return
	}
	if fullest >= fewKeys {
		var first uint32
		for _, end := range next[:mask+1] {
			if end-first >= fewKeys {
				sortInPlace(dst[first:end], src[first:end], 0)
			}
			first = end
		}
	}
	insert(dst)
}

// insert is an insertion sort whose first move, mostly the only one, takes no branch.
func insert[K ~uint64](keys []K) {
	if len(keys) < 2 {
		return
	}
	var second K // The second greatest so far.
	greatest := keys[0]
	for i := 1; i < len(keys); i++ {
		key := min(keys[i], greatest)
		greatest = max(keys[i], greatest)
		at := i - 1
		if key < second {
			for ; at > 0 && keys[at-1] > key; at-- {
				keys[at] = keys[at-1]
			}
		}
		keys[at], second = key, max(key, second)
	}
	keys[len(keys)-1] = greatest
}
