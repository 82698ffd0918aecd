package systems

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/bvh"
	"github.com/volley2d/volley/internal/store"
)

type componentList = []donburi.IComponentType

// rule ties a component to some others.
type rule struct {
	component donburi.IComponentType
	others    componentList
}

// writtenWith lists the components that the engine writes, each with those that make it do so.
var writtenWith = []rule{
	{c.Transform, componentList{c.Velocity, c.Bounds, c.Child}},
	{c.Velocity, componentList{c.Acceleration, c.Thrust, c.Drag, c.SpeedLimit, c.MoveTo, c.Drive, c.Chase, c.Body, c.Bounds}},
	{c.Rotation, componentList{c.Facing, c.Spin, c.Child}},
	{c.Child, componentList{c.Facing, c.Spin}},
	{c.MoveTo, componentList{c.MoveTo}},
	{c.Target, componentList{c.Target}},
	{c.Trigger, componentList{c.Weapon, c.AutoFire}},
	{c.Projectile, componentList{c.Projectile}},
	{c.Lifetime, componentList{c.Lifetime}},
	{c.Body, componentList{c.Body}},
}

// neededBy lists components, each with those that do nothing without it.
var neededBy = []rule{
	{c.Transform, componentList{c.Velocity, c.Bounds, c.Facing, c.Target, c.Weapon, c.AABB, c.Circle, c.Child}},
	{c.Velocity, componentList{c.Acceleration, c.Thrust, c.Drag, c.SpeedLimit, c.MoveTo, c.Drive, c.Chase, c.Body}},
	{c.Rotation, componentList{c.Facing, c.Spin, c.Drive}},
	{c.Trigger, componentList{c.Weapon, c.AutoFire}},
}

// Check is a slow audit, for tests and debugging, of the mistakes that are too
// costly to look for in every step. It returns an [*ecs.EntityError] for:
//
//   - entities that share, through Set, a value that the engine writes for both;
//   - a Static entity that has changed with no call to [Space.UpdateStatic];
//   - a component that does nothing because the entity lacks another;
//   - a position that is not finite.
func Check(w *ecs.World) error {
	audit := newBase(w)
	for _, written := range writtenWith {
		audit.checkSharing(written)
	}
	for _, t := range audit.world.Tables() {
		audit.checkTable(t)
	}
	audit.checkStatics()
	return audit.finish()
}

func (b *base) checkSharing(written rule) {
	users := map[unsafe.Pointer]donburi.Entity{}
	var sharers []Pair
	for _, t := range b.query(anyOf(written.others...)).Tables() {
		for row, cell := range t.Cells(written.component) {
			if e := t.Entities()[row]; !b.world.Current(e) {
				continue
			} else if other, shared := users[cell]; shared {
				sharers = append(sharers, Pair{min(e, other), max(e, other)})
			} else {
				users[cell] = e
			}
		}
	}
	if len(sharers) > 0 {
		first := slices.MinFunc(sharers, func(a, b Pair) int { return cmp.Compare(a.order(), b.order()) })
		b.faults = append(b.faults, &ecs.EntityError{Entity: first.A, Others: len(sharers) - 1, Reason: fmt.Sprintf(
			"it shares its %s with entity %d, and the engine writes it for both", written.component.Name(), first.B.Id())})
	}
}

func (b *base) checkTable(t *store.Table) {
	for _, needed := range neededBy {
		if i := slices.IndexFunc(needed.others, t.Has); i >= 0 && !t.Has(needed.component) {
			reason := fmt.Sprintf("its %s does nothing, as it has no %s", needed.others[i].Name(), needed.component.Name())
			for _, e := range t.Entities() {
				b.fault(e, reason)
			}
		}
	}
	for row, transform := range b.transform.Cells(t) {
		if !transform.Position.Finite() {
			b.fault(t.Entities()[row], "its position is not finite")
		}
	}
}

func (b *base) checkStatics() {
	index := b.statics()
	pending := slices.Sorted(slices.Values(index.pending))
	for _, set := range index.sets() {
		for i := range set.Items {
			var now bvh.Item
			e := entityOf(&set.Items[i])
			_, updated := slices.BinarySearch(pending, e)
			if _, static := index.read(e, &now); static && !updated && now != set.Items[i] {
				b.fault(e, "it is Static, and has changed with no call to UpdateStatic")
			}
		}
	}
}
