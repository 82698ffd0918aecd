package systems

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/radix"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/spatial"
)

// moment is a meeting's place in the timeline: its time, in ticks of 2^-36 of the
// step, above its index among the candidates. Times that differ only by rounding
// so tie, and go by id.
type moment uint64

const (
	indexBits     = 27
	ticks         = 1 << (63 - indexBits)
	maxCandidates = 100_000_000 // Below 2^indexBits.
)

func newMoment(time float64, index int) moment {
	return moment(int64(float64(time*ticks)+0.5))<<indexBits | moment(index)
}

func (m moment) time() float64 { return float64(int64(m>>indexBits)) / ticks }

// meeting is where two colliders, one of them swept, come into contact.
type meeting struct {
	a, b          side
	time          float64   // The fraction of the step.
	point, normal geom.Vec2 // Out of b.
}

// side is what a meeting keeps of an item.
type side struct {
	layers  spatial.Layer
	tag, id uint32
}

func sideOf(it *bvh.Item) side { return side{spatial.Layer(it.Is), it.Tag, it.ID} }

func (s side) entity() donburi.Entity { return entityFrom(s.id, s.tag) }

func (s *Space) meetingAt(m moment) *meeting {
	index := m % (1 << indexBits)
	return &s.batches[index/batchPairs].meetings[index%batchPairs]
}

// flyer is what sweeps need of a projectile, gathered beside its item.
type flyer struct {
	family donburi.Entity // The top of the hierarchy that it was fired from.
	since  float64        // The fraction of the step at which it was fired, or 0.
}

// flyerOf returns the zero flyer for an item that is no projectile. It takes no
// branch for that, so that the cache misses of many calls overlap.
func (s *Collision) flyerOf(id, tag uint32) flyer {
	return s.flyers[(s.moving.Slot(id)+1)*(tag/tagProjectile%2)]
}

// related reports whether a projectile is to ignore the other of a pair.
func (s *Collision) related(a, b *bvh.Item, flyers *[2]flyer) bool {
	if flyers[0].family != donburi.Null && flyers[1].family != donburi.Null {
		return flyers[0].family == flyers[1].family
	}
	other := entityOf(a)
	if flyers[0].family != donburi.Null {
		other = entityOf(b)
	}
	return flyers[0].family|flyers[1].family == s.rootIfAny(other)
}

func (s *Collision) rootIfAny(e donburi.Entity) donburi.Entity {
	if s.anyChildren {
		return s.root(e)
	}
	return e
}

// sweep notes whether a and b met in this step. touching is how they ended.
func (s *Collision) sweep(a, b *bvh.Item, flyers *[2]flyer, touching bool, out *batch) {
	// They can meet only from the time that both exist.
	moveA, moveB, sinceA, sinceB := a.Move, b.Move, flyers[0].since, flyers[1].since
	since := 0.0
	if sinceA+sinceB > 0 {
		since = max(sinceA, sinceB)
		moveA, moveB = moveA.Scale((1-since)/(1-sinceA)), moveB.Scale((1-since)/(1-sinceB))
	}
	startA, startB := collider.Shape(a).Translate(moveA.Scale(-1)), collider.Shape(b).Translate(moveB.Scale(-1))
	again := out.wereInContact(a, b)
	if again {
		if _, _, still := startA.Touch(startB); still {
			return
		}
	}
	impact, met := startA.Sweep(moveA.Sub(moveB), startB)
	if met {
		impact.Point = impact.Point.Add(moveB.Scale(impact.Time))
	} else if touching { // Only by rounding.
		impact, met = collider.Shape(a).Sweep(geom.Vec2{}, collider.Shape(b))
		impact.Time = 1
	}
	if met && (!again || impact.Time > instant) {
		out.meetings = append(out.meetings, meeting{sideOf(a), sideOf(b), since + float64((1-since)*impact.Time), impact.Point, impact.Normal})
		out.spendable = out.spendable || (a.Tag|b.Tag)&tagSpendable != 0
	}
}

// wereInContact must be asked about pairs in order.
func (b *batch) wereInContact(first, second *bvh.Item) bool {
	pair := Pair{entityOf(first), entityOf(second)}
	for len(b.previous) > 0 && b.previous[0].order() < pair.order() {
		b.previous = b.previous[1:]
	}
	return len(b.previous) > 0 && b.previous[0] == pair
}

// playHits puts the meetings in order of time, and spends projectiles in that
// order, so that one that is spent takes no part in later meetings.
func (s *Collision) playHits() {
	s.timeline = scratch.Reset(s.timeline)
	spendable := false
	for i := range s.batches {
		b := &s.batches[i]
		for j := range b.meetings {
			s.timeline = append(s.timeline, newMoment(b.meetings[j].time, i*batchPairs+j))
		}
		spendable = spendable || b.spendable
	}
	s.sorter.Sort(s.timeline, radix.Bits{High: 64}, s.world.Pool())
	if !spendable {
		return
	}
	s.timeline = slices.DeleteFunc(s.timeline, func(at moment) bool {
		m := s.meetingAt(at)
		if !s.live(Pair{m.a.entity(), m.b.entity()}) {
			return true
		}
		s.spend(m.a, m.time)
		s.spend(m.b, m.time)
		return false
	})
}

// spend counts a hit against a projectile. The last leaves it where it struck.
func (s *Collision) spend(projectile side, time float64) {
	if projectile.tag&tagSpendable == 0 {
		return
	}
	e := projectile.entity()
	place := s.world.Find(e)
	if data := s.projectile.At(place); data.Pierce > 0 {
		data.Pierce--
		return
	}
	position := &s.transform.At(place).Position
	*position = position.Sub(s.moving.Found(projectile.id).Move.Scale((1 - time) / (1 - s.trails.since(e))))
	s.world.Retire(e)
}
