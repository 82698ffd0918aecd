package systems

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/kernel"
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

// moves reports whether s is swept, and on one of the layers.
func (s side) moves(layers spatial.Layer) bool { return s.tag&tagSwept != 0 && s.layers&layers != 0 }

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

// sweepBatch finds the meetings of a batch, and drops the contacts that projectiles ignore.
func (s *Collision) sweepBatch(bench *workbench, items [][2]*bvh.Item, out *batch) {
	encounters := bench.encounters[:kernel.Approach(bench.encounters[:], as[[2]*kernel.Item](items), tagSwept, tagFresh)]
	for i := 0; len(s.flyers) > 1 && i < len(encounters); i++ {
		a, b := items[encounters[i].Pair][0], items[encounters[i].Pair][1]
		bench.flyers[i] = [2]flyer{s.flyerOf(a.ID, a.Tag), s.flyerOf(b.ID, b.Tag)}
	}
	for i := range encounters {
		e := &encounters[i]
		a, b := items[e.Pair][0], items[e.Pair][1]
		tags, flyers := a.Tag|b.Tag, &[2]flyer{}
		if tags&tagProjectile != 0 {
			if flyers = &bench.flyers[i]; s.related(a, b, flyers) {
				if at, found := slices.BinarySearchFunc(bench.contacts, bvh.NewPair(a.ID, b.ID), Pair.compare); found {
					bench.dropped = append(bench.dropped, at)
				}
				continue
			}
		}
		met := e.Verdict == kernel.Strikes && tags&collider.Round == 0 && e.Time > instant ||
			sweepClosely(a, b, flyers, bench.wereInContact(a, b), &e.Impact)
		if met && s.present(a, b) {
			out.meetings = append(out.meetings, meeting{sideOf(a), sideOf(b), e.Time, geom.Vec2(e.Point), geom.Vec2(e.Normal)})
		}
	}
}

// sweepClosely reports whether a and b come into contact in this step, and if so
// sets impact. again says that they were in contact after the last.
func sweepClosely(a, b *bvh.Item, flyers *[2]flyer, again bool, impact *kernel.Impact) bool {
	// They can meet only from the time that both exist.
	moveA, moveB, sinceA, sinceB := a.Move, b.Move, flyers[0].since, flyers[1].since
	since := 0.0
	if sinceA+sinceB > 0 {
		since = max(sinceA, sinceB)
		moveA, moveB = moveA.Scale((1-since)/(1-sinceA)), moveB.Scale((1-since)/(1-sinceB))
	}
	startA, startB := a.Box.Translate(moveA.Scale(-1)), b.Box.Translate(moveB.Scale(-1))
	if again && (a.Tag|b.Tag)&collider.Round == 0 && startA.Overlaps(startB) {
		return false
	}
	shapeA, shapeB := collider.Shape(a), collider.Shape(b)
	found, met := geom.Shape{Bounds: startA, Round: shapeA.Round}.Sweep(moveA.Sub(moveB), geom.Shape{Bounds: startB, Round: shapeB.Round})
	if met {
		found.Point = found.Point.Add(moveB.Scale(found.Time))
	} else if found, met = shapeA.Sweep(geom.Vec2{}, shapeB); met { // They end in contact only by rounding.
		found.Time = 1
	}
	*impact = kernel.Impact{Time: since + float64((1-since)*found.Time), Point: kernel.Vec(found.Point), Normal: kernel.Vec(found.Normal)}
	return met && (!again || found.Time > instant)
}

// wereInContact must be asked about pairs in order.
func (w *workbench) wereInContact(a, b *bvh.Item) bool {
	pair, previous := Pair{entityOf(a), entityOf(b)}, w.previous
	for len(previous) > 0 && previous[0].order() < pair.order() {
		previous = previous[1:]
	}
	w.previous = previous
	return len(previous) > 0 && previous[0] == pair
}

// playHits puts the meetings in order of time, and spends projectiles in that
// order, so that one that is spent takes no part in later meetings.
func (s *Collision) playHits() {
	count := 0
	for i := range s.batches {
		count += len(s.batches[i].meetings)
	}
	s.timeline, s.meetings = scratch.Resize(s.timeline, count)[:0], scratch.Resize(s.meetings, count)
	for i := range s.batches {
		for j := range s.batches[i].meetings {
			s.timeline = append(s.timeline, newMoment(s.batches[i].meetings[j].time, i*batchPairs+j))
		}
	}
	s.sorter.Sort(s.timeline, radix.Bits{High: 64}, s.world.Pool())
	s.world.Pool().Run(count, 4*batchPairs, s.orderJob)
	if !s.spendable.Swap(false) {
		return
	}
	s.meetings = slices.DeleteFunc(s.meetings, func(m meeting) bool {
		if !s.live(Pair{m.a.entity(), m.b.entity()}) {
			return true
		}
		s.spend(m.a, m.time)
		s.spend(m.b, m.time)
		return false
	})
}

func (s *Collision) orderMeetings(_, from, to int) {
	ordered := s.meetings[from:to]
	for i, at := range s.timeline[from:to] {
		index := at % (1 << indexBits)
		ordered[i] = s.batches[index/batchPairs].meetings[index%batchPairs]
		ordered[i].time = at.time()
	}
}

// spend counts a hit against a projectile. The last leaves it where it struck.
func (s *Collision) spend(projectile side, time float64) {
	if projectile.tag&tagProjectile == 0 {
		return
	}
	e := projectile.entity()
	place := s.world.Find(e)
	if data := s.projectile.At(place); data.Pierce != 0 {
		if data.Pierce > 0 {
			data.Pierce--
		}
		return
	}
	position := &s.transform.At(place).Position
	*position = position.Sub(s.moving.Found(projectile.id).Move.Scale((1 - time) / (1 - s.trails.since(e))))
	s.world.Retire(e)
}
