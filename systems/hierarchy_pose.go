package systems

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
)

func (s *Hierarchy) placeGeneration(_, from, to int) {
	for _, i := range s.generation[from:to] {
		n := &s.nodes[i]
		if n.parent != donburi.Null {
			if n.placed = s.place(n, int(i)); n.placed {
				continue
			}
			s.fault(n.entity, "its parent has no Transform, or its own or its parent's pose is not finite")
		}
		n.heading = s.headingAt(s.world.Find(n.entity))
	}
}

func (s *Hierarchy) place(n *node, index int) bool {
	own, parent := s.world.Find(n.entity), s.world.Find(n.parent)
	anchor, link := s.transform.At(parent), s.child.At(own)
	if anchor == nil {
		return false
	}
	if elder := s.find(s.nodes, n.parent); elder != nil {
		n.parentHeading = elder.heading
	} else {
		n.parentHeading = s.headingAt(parent)
	}
	arm := link.Offset.Rotate(n.parentHeading)
	position, heading := anchor.Position.Add(arm), (n.parentHeading + link.Angle).Wrap()
	if !position.Finite() || math.IsNaN(float64(heading)) {
		return false
	}
	if s.firstTrail >= 0 {
		// The child's trail follows the parent's, so their teleports are the same.
		if !n.placed {
			n.arm = arm
		}
		s.trails.put(s.firstTrail+index, n.entity, s.startOf(n.parent, anchor.Position).Add(n.arm), position)
	}
	n.arm, n.heading, s.transform.At(own).Position = arm, heading, position
	if rotation := s.rotation.At(own); rotation != nil {
		rotation.Angle = heading
	}
	return true
}

// childAimer is one worker's scratch memory for gathering children into rows that a turner takes.
type childAimer struct {
	turner
	nodes      []*node
	entities   []donburi.Entity
	transforms []*c.TransformData
	facings    []*c.FacingData
	rotations  []*c.RotationData
	rates      []*c.TurnRateData
}

func (s *Hierarchy) aimGeneration(worker, from, to int) {
	for some := range slices.Chunk(s.generation[from:to], spanRows) {
		s.aimChildren(&s.aimers[worker], some, false)
		s.aimChildren(&s.aimers[worker], some, true)
	}
}

// aimChildren turns those of some children that have a TurnRate, or those that do not.
func (s *Hierarchy) aimChildren(a *childAimer, some []uint32, gradual bool) {
	a.nodes, a.entities, a.transforms, a.facings = a.nodes[:0], a.entities[:0], a.transforms[:0], a.facings[:0]
	a.rotations, a.rates = a.rotations[:0], a.rates[:0]
	for _, i := range some {
		n := &s.nodes[i]
		if !n.faces || !n.placed && n.parent != donburi.Null {
			continue
		}
		place := s.world.Find(n.entity)
		rate := s.turnRate.At(place)
		if gradual != (rate != nil) {
			continue
		}
		if gradual {
			a.rates = append(a.rates, rate)
		}
		a.nodes, a.entities = append(a.nodes, n), append(a.entities, n.entity)
		a.transforms, a.facings = append(a.transforms, s.transform.At(place)), append(a.facings, s.facing.At(place))
		a.rotations = append(a.rotations, s.rotation.At(place))
	}
	a.turn(&s.base, a.entities, a.transforms, a.facings, a.rotations, a.rates)
	for row, n := range a.nodes {
		if heading := a.rotations[row].Angle; heading != n.heading {
			n.heading = heading
			s.child.At(s.world.Find(n.entity)).Angle = n.parentHeading.TurnTo(heading)
		}
	}
}
