package systems

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/radix"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/spatial"
)

// A meeting's place in the timeline is one word: its time, in ticks of 2^-36 of
// the step, above the index of a candidate. Times that differ only by rounding
// so tie, and go by id.
const (
	indexBits     = 27
	ticks         = 1 << (63 - indexBits)
	maxCandidates = 100_000_000 // Below 2^indexBits.
)

// meeting is where two colliders, one of them swept, come into contact.
type meeting struct {
	a, b          *bvh.Item
	time          float64 // The fraction of the step.
	point, normal geom.Vec2
}

// sweep notes whether a and b met in this step. It reports false for a pair that
// is to be ignored altogether. touching is how they ended.
func (s *Collision) sweep(a, b *bvh.Item, touching bool, out *batch) bool {
	// They can meet only from the time that both exist.
	moveA, moveB, since := a.Move, b.Move, 0.0
	if len(s.trails.births) > 0 {
		sinceA, sinceB := s.trails.since(entityOf(a)), s.trails.since(entityOf(b))
		since = max(sinceA, sinceB)
		moveA, moveB = moveA.Scale((1-since)/(1-sinceA)), moveB.Scale((1-since)/(1-sinceB))
	}
	startA, startB := collider.Shape(a).Translate(moveA.Scale(-1)), collider.Shape(b).Translate(moveB.Scale(-1))
	impact, met := startA.Sweep(moveA.Sub(moveB), startB)
	if met {
		impact.Point = impact.Point.Add(moveB.Scale(impact.Time))
	} else if touching { // Only by rounding.
		impact, met = collider.Shape(a).Sweep(geom.Vec2{}, collider.Shape(b))
		impact.Time = 1
	}
	if !met {
		return true
	}
	if (a.Tag|b.Tag)&tagProjectile != 0 && s.family(a) == s.family(b) {
		return false
	}
	if impact.Time > instant || !s.wereInContact(Pair{entityOf(a), entityOf(b)}) {
		time := since + float64((1-since)*impact.Time)
		out.meetings = append(out.meetings, meeting{a, b, time, impact.Point, impact.Normal})
	}
	return true
}

// family returns the root of the hierarchy that a collider belongs to, or was fired from.
func (s *Collision) family(it *bvh.Item) donburi.Entity {
	e := entityOf(it)
	if it.Tag&tagProjectile != 0 {
		if owner := s.projectile.At(s.world.Find(e)).Owner; owner != donburi.Null {
			e = owner
		}
	}
	if !s.anyChildren {
		return e
	}
	return s.root(e)
}

func (s *Collision) wereInContact(pair Pair) bool {
	i, found := slices.BinarySearchFunc(s.previous, pair.order(), func(p Pair, order uint64) int {
		return cmp.Compare(p.order(), order)
	})
	return found && s.previous[i] == pair
}

// playHits goes through the meetings in order of time, so that a projectile
// that one of them spends takes no part in the later ones.
func (s *Collision) playHits(batches []batch) {
	s.timeline, s.hits = scratch.Reset(s.timeline), scratch.Reset(s.hits)
	for i := range batches {
		for j := range batches[i].meetings {
			tick := uint64(int64(float64(batches[i].meetings[j].time*ticks) + 0.5))
			s.timeline = append(s.timeline, tick<<indexBits|uint64(i*batchPairs+j))
		}
	}
	s.sorter.Sort(s.timeline, radix.Bits{High: 64}, s.world.Pool())
	for _, key := range s.timeline {
		index := key % (1 << indexBits)
		m := &batches[index/batchPairs].meetings[index%batchPairs]
		if !s.live(Pair{entityOf(m.a), entityOf(m.b)}) {
			continue
		}
		time := float64(int64(key>>indexBits)) / ticks
		if m.a.Tag&tagSwept != 0 {
			s.hit(m.a, m.b, time, m, m.normal)
		}
		if m.b.Tag&tagSwept != 0 {
			s.hit(m.b, m.a, time, m, geom.Vec2{}.Sub(m.normal))
		}
	}
}

func (s *Collision) hit(mover, target *bvh.Item, time float64, m *meeting, normal geom.Vec2) {
	e := entityOf(mover)
	s.hits = append(s.hits, layeredHit{Hit{e, entityOf(target), time, m.point, normal}, spatial.Layer(mover.Is), spatial.Layer(target.Is)})
	if mover.Tag&tagProjectile == 0 {
		return
	}
	place := s.world.Find(e)
	if projectile := s.projectile.At(place); projectile.Pierce > 0 {
		projectile.Pierce--
	} else if projectile.Pierce == 0 {
		position := &s.transform.At(place).Position
		*position = position.Sub(mover.Move.Scale((1 - m.time) / (1 - s.trails.since(e))))
		s.world.Retire(e)
	}
}
