package systems

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scratch"
	"github.com/volley2d/volley/internal/store"
)

// TransformBridge serves a game that keeps its poses in Donburi's
// features/transform, in degrees. For each entity that has both that component
// and the engine's Transform, Import runs before the engine's systems and Export
// after them. An entity whose Donburi parent is gone is left out.
//
// Donburi's children follow what the engine does to their parents one step
// later, and do not swing round them. A Child does both at once.
type TransformBridge struct {
	*readers
	bridged *store.Query
	locals  store.Component[transform.TransformData]
	updates []localPose
}

type localPose struct {
	data     *transform.TransformData
	position dmath.Vec2
	degrees  float64
}

// NewTransformBridge returns the bridge.
func NewTransformBridge(w *ecs.World) *TransformBridge {
	r := newBase(w).readers
	return &TransformBridge{readers: r, bridged: r.query(filter.Contains(c.Transform, transform.Transform)), locals: store.Access(r.world, transform.Transform)}
}

// Import copies Donburi's world positions and rotations to Transform and
// Rotation. As a system, it is ecs.SystemFunc(bridge.Import).
func (b *TransformBridge) Import(float64) error {
	b.each(func(place store.Place, _ *transform.TransformData, position geom.Vec2, degrees float64) {
		b.transform.At(place).Position = position
		if rotation := b.rotation.At(place); rotation != nil {
			rotation.Angle = geom.Deg(degrees).Wrap()
		}
	})
	return nil
}

// Export applies what has happened to Transform and Rotation since Import to
// Donburi's local positions and rotations.
func (b *TransformBridge) Export(float64) error {
	b.each(func(place store.Place, local *transform.TransformData, position geom.Vec2, degrees float64) {
		update := localPose{local, local.LocalPosition, local.LocalRotation}
		if now := b.transform.At(place).Position; now != position {
			parent := position.Sub(geom.Vec2(local.LocalPosition))
			update.position = dmath.Vec2(now.Sub(parent))
		}
		if rotation := b.rotation.At(place); rotation != nil {
			update.degrees += geom.Deg(degrees).Wrap().TurnTo(rotation.Angle).Degrees()
		}
		b.updates = append(b.updates, update)
	})
	// Only now, or a child would be measured against a parent that has moved.
	for _, update := range b.updates {
		update.data.LocalPosition, update.data.LocalRotation = update.position, update.degrees
	}
	clear(b.updates)
	b.updates = scratch.Reset(b.updates)
	return nil
}

// each visits the bridged entities with their poses in Donburi's world space.
func (b *TransformBridge) each(visit func(place store.Place, local *transform.TransformData, position geom.Vec2, degrees float64)) {
	for _, t := range b.bridged.Tables() {
		for row, e := range t.Entities() {
			if entry := b.world.Donburi().Entry(e); !orphaned(entry) {
				visit(b.world.Find(e), b.locals.Cells(t)[row], geom.Vec2(transform.WorldPosition(entry)), transform.WorldRotation(entry))
			}
		}
	}
}

// orphaned reports whether one of an entry's ancestors is gone, in which case
// Donburi's WorldPosition would read a dead entry.
func orphaned(entry *donburi.Entry) bool {
	for {
		parent, ok := transform.GetParent(entry)
		if !ok {
			data := *transform.GetTransform(entry) // Its one private field says that it has a parent.
			return data != transform.TransformData{LocalPosition: data.LocalPosition, LocalRotation: data.LocalRotation, LocalScale: data.LocalScale}
		}
		if !parent.HasComponent(transform.Transform) { // The entry now serves the heir of its id.
			return true
		}
		entry = parent
	}
}
