package systems

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/internal/store"
)

// Interpolation gives poses within the last step, for a screen that is drawn at
// another rate than the world is stepped. It runs before the systems that move
// and turn.
type Interpolation struct {
	base
	turners *loop
	before  []formerPose
	slots   []poseSlot // By id.
}

type poseSlot struct {
	index   uint32 // In before, if the entity there agrees.
	version uint32 // The lower half of the last entity seen with this id, or 0.
}

type formerPose struct {
	entity  donburi.Entity
	seal    uint64 // Of its position.
	heading geom.Angle
}

// NewInterpolation returns the system.
func NewInterpolation(w *ecs.World) *Interpolation {
	s := &Interpolation{base: newBase(w)}
	s.trails.interpolating = true
	s.turners = s.loop(medium, s.remember, filter.Contains(c.Transform, c.Rotation))
	return s
}

// Update notes the poses from which the step starts.
func (s *Interpolation) Update(dt float64) error {
	if err := s.begin(dt); err != nil {
		return err
	}
	s.before, s.slots = scratch.Resize(s.before, s.turners.Rows()), scratch.Reach(s.slots, s.world.IDs())
	s.turners.run()
	return nil
}

func (s *Interpolation) remember(_ int, span store.Span) {
	transforms, rotations := s.transform.In(span), s.rotation.In(span)
	for row, e := range span.Entities() {
		var pose formerPose // A newcomer has none: its Facing or its parent has yet to give it a heading.
		if s.slots[e.Id()].version == uint32(e) {
			pose = formerPose{e, seal(e, transforms[row].Position), rotations[row].Angle}
		}
		s.slots[e.Id()], s.before[span.Offset+row] = poseSlot{uint32(span.Offset + row), uint32(e)}, pose
	}
}

// Pose returns where e was, and its heading, at the fraction alpha of the last
// step. An entity that was spawned or teleported since is where it is now. The
// result is zero if e has no Transform. Many goroutines may call it between steps.
func (s *Interpolation) Pose(e donburi.Entity, alpha float64) (position geom.Vec2, heading geom.Angle) {
	transform := s.transform.Stored(e)
	if transform == nil {
		return geom.Vec2{}, 0
	}
	now := transform.Position
	position, heading = now, s.headingAt(s.world.Find(e))
	if !(alpha < 1) {
		return position, heading
	}
	alpha = max(alpha, 0)
	trail := s.trails.find(e, now)
	if trail != nil {
		since := s.trails.since(e)
		position = trail.from.Lerp(now, max(alpha-since, 0)/(1-since))
	}
	if id := int(e.Id()); id < len(s.slots) && int(s.slots[id].index) < len(s.before) {
		if was := &s.before[s.slots[id].index]; was.entity == e && (trail != nil || was.seal == seal(e, now)) {
			heading = (was.heading + geom.Angle(float64(was.heading.TurnTo(heading))*alpha)).Wrap()
		}
	}
	return position, heading
}
