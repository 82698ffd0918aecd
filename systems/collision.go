package systems

import (
	"errors"

	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/collider"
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
	movers                *loop
	swept                 *store.Query
	children              *store.Query
	sweeping, anyChildren bool // In this step.
	finder                bvh.Finder
	narrowing
}

// NewCollision returns the system.
func NewCollision(w *ecs.World) *Collision {
	s := &Collision{MaxContacts: DefaultMaxContacts, base: newBase(w)}
	s.Space = &Space{entities: s.world, fixed: s.statics()}
	s.sets = []*collider.Set{&s.moving, &s.fixed.settled, &s.fixed.recent}
	s.movers = s.loop(medium, s.gather, hasCollider(), without(c.Static))
	s.swept = s.query(hasCollider(), anyOf(c.Swept, c.Projectile))
	s.children = s.query(filter.Contains(c.Child))
	s.narrowJob = s.narrow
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
	s.moving.Resize(s.movers.Rows(), s.world.IDs())
	s.movers.run()
	for _, e := range s.world.Doomed() {
		if it := s.moving.Find(uint32(e.Id())); it != nil && entityOf(it) == e {
			*it = bvh.Absent()
		}
	}
	pool := s.world.Pool()
	s.moving.Tree.Build(s.moving.Items, pool)
	others := [...]*bvh.Tree{&s.fixed.settled.Tree, &s.fixed.recent.Tree}
	limit := min(s.MaxContacts, maxCandidates)
	candidates, within := s.finder.Find(&s.moving.Tree, others[:], s.world.IDs(), limit, pool)
	s.resolve(candidates)

	if !within {
		return errors.Join(&ecs.LimitError{What: "contacts", Limit: limit}, s.finish())
	}
	return s.finish()
}

func (s *Collision) gather(_ int, span store.Span) {
	all := s.collidersIn(span)
	for row, e := range all.entities {
		it := s.moving.Place(span.Offset+row, uint32(e.Id()))
		if fault := all.read(row, it); fault != "" {
			s.fault(e, fault)
		} else if s.sweeping {
			position := all.transforms[row].Position
			if move := position.Sub(s.startOf(e, position)); move.Finite() {
				it.Move = move
			} else {
				s.fault(e, badMotion)
			}
		}
	}
}
