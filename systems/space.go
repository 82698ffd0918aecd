package systems

import (
	"cmp"
	"iter"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/store"
	"github.com/volley2d/volley/spatial"
)

// Pair is two entities.
type Pair struct{ A, B donburi.Entity }

func (p Pair) order() bvh.Pair { return bvh.Pair(p.A.Id())<<32 | bvh.Pair(p.B.Id()) }

func (p Pair) compare(ids bvh.Pair) int { return cmp.Compare(p.order(), ids) }

// Contact is two colliders that overlap or touch.
type Contact struct {
	A, B   donburi.Entity
	Normal geom.Vec2 // A unit vector from A to B.
	Depth  float64   // How far B must move along Normal to only touch A.
}

// Hit is a projectile, or another swept entity, coming into contact.
type Hit struct {
	Mover, Target donburi.Entity
	Time          float64   // The fraction of the step, from 0 to 1.
	Point         geom.Vec2 // Where they touched.
	Normal        geom.Vec2 // A unit vector out of Target.
}

// Space is what [Collision] found in the last step: contacts, events and hits,
// and an index for queries. Its methods allocate nothing, and between steps many
// goroutines may call all but UpdateStatic at once.
type Space struct {
	entities *store.World
	moving   collider.Set
	fixed    *statics
	sets     []*collider.Set

	pairs, previous []Pair    // In contact after this step and the one before, in order.
	details         []detail  // For each of pairs.
	meetings        []meeting // In order of time.
}

// detail has the layout of kernel.Separation.
type detail struct {
	normal           geom.Vec2
	depth            float64
	layersA, layersB spatial.Layer
}

func (s *Space) live(p Pair) bool { return s.entities.Current(p.A) && s.entities.Current(p.B) }

func (s *Space) contact(i int) Contact {
	return Contact{s.pairs[i].A, s.pairs[i].B, s.details[i].normal, s.details[i].depth}
}

// Contacts returns every pair in contact after the last step, once, in order of
// ids; A has the lower. It skips an entity from the moment that it is despawned,
// within the loop too. A spent projectile is not here but in Hits.
func (s *Space) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		details := s.details[:len(s.pairs)]
		for i, pair := range s.pairs {
			if s.live(pair) && !yield(Contact{pair.A, pair.B, details[i].normal, details[i].depth}) {
				return
			}
		}
	}
}

// ContactsBetween is Contacts for the pairs with one side on layers a and the
// other on layers b, turned so that A is the one on a.
func (s *Space) ContactsBetween(a, b spatial.Layer) iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		a, b := a.OrAll(), b.OrAll()
		for i := range s.details {
			d, contact := &s.details[i], s.contact(i)
			if d.layersA&a == 0 || d.layersB&b == 0 {
				if d.layersB&a == 0 || d.layersA&b == 0 {
					continue
				}
				contact = Contact{contact.B, contact.A, geom.Vec2{}.Sub(d.normal), d.depth}
			}
			if s.live(s.pairs[i]) && !yield(contact) {
				return
			}
		}
	}
}

// Begins returns the contacts that the last step had and the one before did not.
// Nothing is skipped, so each gets exactly one end.
func (s *Space) Begins() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		for i := range missing(s.pairs, s.previous) {
			if !yield(s.contact(i)) {
				return
			}
		}
	}
}

// Ends returns the pairs that were in contact before the last step and are not
// after it, whatever parted them. Either entity may be gone.
func (s *Space) Ends() iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		for i := range missing(s.previous, s.pairs) {
			if !yield(s.previous[i]) {
				return
			}
		}
	}
}

// missing yields the index of each of pairs that others lacks. Both are in order.
func missing(pairs, others []Pair) iter.Seq[int] {
	return func(yield func(int) bool) {
		j := 0
		for i, pair := range pairs {
			for j < len(others) && others[j].order() < pair.order() {
				j++
			}
			if j < len(others) && others[j] == pair {
				j++
			} else if !yield(i) {
				return
			}
		}
	}
}

// Hits returns the hits of the last step in order of time. Where both sides are
// swept, each has its own. It skips an entity from the moment that the game
// despawns it, but not a projectile that the engine found spent or expired.
func (s *Space) Hits() iter.Seq[Hit] { return s.HitsBetween(spatial.AllLayers, spatial.AllLayers) }

// HitsBetween is Hits for movers and targets on the given layers.
func (s *Space) HitsBetween(mover, target spatial.Layer) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		mover, target := mover.OrAll(), target.OrAll()
		for i := range s.meetings {
			m := &s.meetings[i]
			a, b := m.a.entity(), m.b.entity()
			if m.a.moves(mover) && m.b.layers&target != 0 && s.keepsHits(a) && s.keepsHits(b) && !yield(Hit{a, b, m.time, m.point, m.normal}) {
				return
			}
			if m.b.moves(mover) && m.a.layers&target != 0 && s.keepsHits(a) && s.keepsHits(b) && !yield(Hit{b, a, m.time, m.point, geom.Vec2{}.Sub(m.normal)}) {
				return
			}
		}
	}
}

func (s *Space) keepsHits(e donburi.Entity) bool {
	return s.entities.Current(e) || s.entities.Retired(e)
}

// UpdateStatic has the next step read a Static entity again, after a change to
// its position, shape, layers or Solid.
func (s *Space) UpdateStatic(e donburi.Entity) { s.fixed.pending = append(s.fixed.pending, e) }
