package systems

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/parallel"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/internal/store"
)

// Hierarchy places each entity that has a Transform and a Child by its parent,
// then turns it by its own Facing, parents first and at any depth.
//
// Despawning a parent despawns, at once, the children that it had in the last
// step. Newer ones, and those of a parent that Donburi removed, follow in the
// next Update. Children in or under a cycle stay where they are, as errors.
type Hierarchy struct {
	base
	children *store.Query

	nodes, previous []node
	nodeOf          []uint32 // By id: an index in nodes, if the entity there agrees.
	firstChild      []uint32 // By id: 1 + an index in nodes, or 0.
	order           []uint32 // Indices in nodes, by depth.

	generation       []uint32 // The part of order that the jobs are working on.
	firstTrail       int      // -1 while nothing needs trails.
	placeJob, aimJob parallel.Job
	aimers           []childAimer // By worker.
}

type node struct {
	entity, parent donburi.Entity
	arm            geom.Vec2  // From the parent, in world space.
	heading        geom.Angle // Kept here as a child may have no Rotation.
	parentHeading  geom.Angle
	nextSibling    uint32 // Like firstChild.
	placed         bool   // arm is known: from the last step, until this one places it.
	faces          bool
}

// NewHierarchy returns the system.
func NewHierarchy(w *ecs.World) *Hierarchy {
	s := &Hierarchy{base: newBase(w)}
	s.children = s.query(filter.Contains(c.Transform, c.Child))
	s.placeJob, s.aimJob = s.placeGeneration, s.aimGeneration
	s.aimers = make([]childAimer, s.world.Pool().Workers())
	s.world.OnDespawn(s.despawnChildren)
	return s
}

// Update places the children, and turns them for dt seconds.
func (s *Hierarchy) Update(dt float64) error {
	if err := s.begin(dt); err != nil {
		return err
	}
	anyFace := s.link()
	s.firstTrail = -1
	if len(s.nodes) > 0 && s.trails.on() {
		s.firstTrail = s.trails.reserve(len(s.nodes))
	}
	s.listEldest()
	for done := 0; done < len(s.order); {
		s.generation, done = s.order[done:], len(s.order)
		s.world.Pool().Run(len(s.generation), spanRows, s.placeJob)
		if anyFace {
			s.world.Pool().Run(len(s.generation), spanRows, s.aimJob)
		}
		for _, i := range s.generation {
			for next := s.firstChild[s.nodes[i].entity.Id()]; next != 0; next = s.nodes[next-1].nextSibling {
				s.order = append(s.order, next-1)
			}
		}
	}
	s.reportCycles()
	return s.finish()
}

// link lists the live children and chains each parent's together. It reports whether any has a Facing.
func (s *Hierarchy) link() (anyFace bool) {
	for i := range s.nodes {
		if id := uint64(s.nodes[i].parent.Id()); id < uint64(len(s.firstChild)) {
			s.firstChild[id] = 0
		}
	}
	s.nodes, s.previous = scratch.Resize(s.previous, s.children.Rows())[:0], s.nodes
	for _, t := range s.children.Tables() {
		s.nodeOf, s.firstChild = scratch.Reach(s.nodeOf, s.world.IDs()), scratch.Reach(s.firstChild, s.world.IDs())
		links, faces := s.child.Cells(t), t.Has(c.Facing) && t.Has(c.Rotation)
		anyFace = anyFace || faces
		for row, e := range t.Entities() {
			n := node{entity: e, parent: links[row].Parent, faces: faces}
			if n.parent != donburi.Null && !s.world.Alive(n.parent) {
				s.world.Despawn(e)
			}
			if !s.world.Current(e) {
				continue
			}
			if was := s.find(s.previous, e); was != nil && was.parent == n.parent {
				n.arm, n.placed = was.arm, was.placed
			}
			n.nextSibling, s.nodeOf[e.Id()] = s.firstChild[n.parent.Id()], uint32(len(s.nodes))
			s.nodes = append(s.nodes, n)
			s.firstChild[n.parent.Id()] = uint32(len(s.nodes))
		}
	}
	return anyFace
}

func (s *Hierarchy) find(nodes []node, e donburi.Entity) *node {
	if i := int(s.nodeOf[e.Id()]); i < len(nodes) && nodes[i].entity == e {
		return &nodes[i]
	}
	return nil
}

// listEldest starts order with the children whose parents are no children.
func (s *Hierarchy) listEldest() {
	s.order = scratch.Resize(s.order, len(s.nodes))[:0]
	for i := range s.nodes {
		if s.find(s.nodes, s.nodes[i].parent) == nil {
			s.order = append(s.order, uint32(i))
		}
	}
}

func (s *Hierarchy) reportCycles() {
	if len(s.order) == len(s.nodes) {
		return
	}
	reached := make([]bool, len(s.nodes))
	for _, i := range s.order {
		reached[i] = true
	}
	for i := range s.nodes {
		if !reached[i] {
			s.fault(s.nodes[i].entity, "its chain of parents runs in a cycle")
		}
	}
}

func (s *Hierarchy) despawnChildren(parent donburi.Entity) {
	if int(parent.Id()) >= len(s.firstChild) {
		return
	}
	for next := s.firstChild[parent.Id()]; next != 0; next = s.nodes[next-1].nextSibling {
		if link := s.child.Of(s.nodes[next-1].entity); link != nil && link.Parent == parent {
			s.world.Despawn(s.nodes[next-1].entity)
		}
	}
}
