package systems

import (
	"errors"
	"sync/atomic"

	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/internal/store"
)

// DefaultMaxContacts is 20 times the contacts of a crowd of a million.
const DefaultMaxContacts = 10_000_000

// Collision finds the contacts and hits among entities that have a Transform and
// an AABB or a Circle. It moves nothing but spent projectiles; [Solids] blocks.
//
// Sweeps cover the motion that [Integration] made in the same step. Where that
// has not run, each entity is taken to have just moved by its velocity·dt.
type Collision struct {
	*Space

	// MaxContacts is the most pairs that one step may look at: those whose layers
	// meet and whose bounds, over their whole sweeps, touch. A step with more has
	// no contacts or hits and returns an [*ecs.LimitError]. Values above 100
	// million count as that.
	MaxContacts int

	base
	projectiles, others   *loop
	swept                 *store.Query
	children              *store.Query
	sweeping, anyChildren bool        // In this step.
	flyers                []flyer     // A zero one, then those of the first moving items, which are the projectiles.
	spendable             atomic.Bool // Some projectile counts its hits.
	finder                bvh.Finder
	narrowing
}

// NewCollision returns the system.
func NewCollision(w *ecs.World) *Collision {
	s := &Collision{MaxContacts: DefaultMaxContacts, base: newBase(w)}
	s.Space = &Space{entities: s.world, fixed: s.statics()}
	s.sets = []*collider.Set{&s.moving, &s.fixed.settled, &s.fixed.recent}
	s.projectiles = s.loop(medium, s.gatherProjectiles, hasCollider(), without(c.Static), filter.Contains(c.Projectile))
	s.others = s.loop(medium, s.gatherOthers, hasCollider(), without(c.Static), without(c.Projectile))
	s.swept = s.query(hasCollider(), anyOf(c.Swept, c.Projectile))
	s.children = s.query(filter.Contains(c.Child))
	s.narrowJob, s.orderJob = s.narrow, s.orderMeetings
	return s
}

// Update finds the contacts and hits of a step of dt seconds.
func (s *Collision) Update(dt float64) error {
	if err := s.begin(dt); err != nil {
		return err
	}
	s.fixed.sync()
	for _, fault := range s.fixed.faults {
		s.fault(fault.entity, fault.reason)
	}

	s.sweeping, s.anyChildren = s.swept.Rows() > 0, s.children.Rows() > 0
	s.flyers = scratch.Resize(s.flyers, 1+s.projectiles.Rows())
	s.moving.Resize(s.projectiles.Rows()+s.others.Rows(), s.world.IDs())
	s.projectiles.run()
	s.others.run()
	for _, e := range s.world.Doomed() {
		if it := s.moving.Find(uint32(e.Id())); it != nil && entityOf(it) == e {
			*it = bvh.Absent()
		}
	}
	pool := s.world.Pool()
	s.moving.Tree.Build(s.moving.Items, pool)
	fixed := [...]*bvh.Tree{&s.fixed.settled.Tree, &s.fixed.recent.Tree}
	limit := min(s.MaxContacts, maxCandidates)
	candidates, within := s.finder.Find(&s.moving.Tree, fixed[:], s.world.IDs(), limit, pool)
	s.resolve(candidates, within)

	if !within {
		return errors.Join(&ecs.LimitError{What: "contacts", Limit: limit}, s.finish())
	}
	return s.finish()
}

// gather reads the colliders of a span into the items from index first on.
func (s *Collision) gather(span store.Span, first int) {
	all := s.collidersIn(span)
	items := s.moving.Items[first:][:len(all.entities)]
	for row := 0; row < len(items); row++ {
		if !all.twoShapes() {
			row = s.moving.Collect(first, &all.rows, row)
		}
		if row < len(items) {
			s.fault(all.entities[row], all.read(row, &items[row]))
		}
	}
	if !s.sweeping {
		return
	}
	if s.trails.integrated() {
		s.trails.setMoves(items, all.entities, all.transforms)
		return
	}
	for row, e := range all.entities {
		position := all.transforms[row].Position
		if move := position.Sub(s.startOf(e, position)); move.Finite() {
			items[row].Move = move
		} else if position.Finite() {
			s.fault(e, badMotion)
		}
	}
}

func (s *Collision) gatherOthers(_ int, span store.Span) { s.gather(span, len(s.flyers)-1+span.Offset) }

func (s *Collision) gatherProjectiles(_ int, span store.Span) {
	s.gather(span, span.Offset)
	items, flyers, projectiles := s.moving.Items[span.Offset:], s.flyers[1+span.Offset:], s.projectile.In(span)
	spendable := false
	for row, e := range span.Entities() {
		data := projectiles[row]
		flyers[row] = flyer{s.rootIfAny(s.sourceOf(e, data)), s.trails.since(e)}
		if flyers[row].since > 0 {
			items[row].Tag |= tagFresh
		}
		spendable = spendable || data.Pierce >= 0
	}
	if spendable {
		s.spendable.Store(true)
	}
}
