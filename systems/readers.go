package systems

import (
	"iter"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/store"
)

// readers is what all systems of one world share.
type readers struct {
	world  *store.World
	trails *trails
	rows   [][spanRows]uint32 // By worker: scratch for a list of rows.
	solids *Solids            // Nil unless the world has that system.

	transform    store.Component[c.TransformData]
	rotation     store.Component[c.RotationData]
	velocity     store.Component[c.VelocityData]
	acceleration store.Component[c.AccelerationData]
	thrust       store.Component[c.ThrustData]
	drag         store.Component[c.DragData]
	speedLimit   store.Component[c.SpeedLimitData]
	bounds       store.Component[c.BoundsData]
	spin         store.Component[c.SpinData]
	drive        store.Component[c.DriveData]
	moveTo       store.Component[c.MoveToData]
	chase        store.Component[c.ChaseData]
	facing       store.Component[c.FacingData]
	turnRate     store.Component[c.TurnRateData]
	target       store.Component[c.TargetData]
	weapon       store.Component[c.WeaponData]
	trigger      store.Component[c.TriggerData]
	autoFire     store.Component[c.AutoFireData]
	projectile   store.Component[c.ProjectileData]
	lifetime     store.Component[c.LifetimeData]
	aabb         store.Component[c.AABBData]
	circle       store.Component[c.CircleData]
	layers       store.Component[c.LayersData]
	solid        store.Component[c.SolidData]
	body         store.Component[c.BodyData]
	child        store.Component[c.ChildData]
}

func newReaders(w *store.World) *readers {
	return &readers{
		world:  w,
		trails: newTrails(w),
		rows:   make([][spanRows]uint32, w.Pool().Workers()),

		transform:    store.Pack(w, c.Transform),
		rotation:     store.Pack(w, c.Rotation),
		velocity:     store.Pack(w, c.Velocity),
		acceleration: store.Pack(w, c.Acceleration),
		thrust:       store.Pack(w, c.Thrust),
		drag:         store.Pack(w, c.Drag),
		speedLimit:   store.Pack(w, c.SpeedLimit),
		bounds:       store.Pack(w, c.Bounds),
		spin:         store.Pack(w, c.Spin),
		drive:        store.Pack(w, c.Drive),
		moveTo:       store.Pack(w, c.MoveTo),
		chase:        store.Pack(w, c.Chase),
		facing:       store.Pack(w, c.Facing),
		turnRate:     store.Pack(w, c.TurnRate),
		target:       store.Pack(w, c.Target),
		weapon:       store.Pack(w, c.Weapon),
		trigger:      store.Pack(w, c.Trigger),
		autoFire:     store.Pack(w, c.AutoFire),
		projectile:   store.Pack(w, c.Projectile),
		lifetime:     store.Pack(w, c.Lifetime),
		aabb:         store.Pack(w, c.AABB),
		circle:       store.Pack(w, c.Circle),
		layers:       store.Pack(w, c.Layers),
		solid:        store.Pack(w, c.Solid),
		body:         store.Pack(w, c.Body),
		child:        store.Pack(w, c.Child),
	}
}

func (r *readers) query(filters ...filter.LayoutFilter) *store.Query {
	return r.world.Query(filters...)
}

// lineage yields e, then its ancestors. In a cycle it ends within a few laps.
func (r *readers) lineage(e donburi.Entity) iter.Seq[donburi.Entity] {
	return func(yield func(donburi.Entity) bool) {
		mark := e // Moves up after each power of two of steps: Brent's test.
		for steps := 1; yield(e); steps++ {
			link := r.child.Of(e)
			if link == nil || link.Parent == donburi.Null || link.Parent == mark {
				return
			}
			if e = link.Parent; steps&(steps-1) == 0 {
				mark = e
			}
		}
	}
}

// root returns the top of e's hierarchy, which may be e.
func (r *readers) root(e donburi.Entity) (root donburi.Entity) {
	for root = range r.lineage(e) { //nolint:revive // The last value is the result.
	}
	return root
}

// velocityOf returns the velocity of e or, for a child, of what carries it.
func (r *readers) velocityOf(e donburi.Entity) geom.Vec2 {
	if v := r.velocity.Of(r.root(e)); v != nil {
		return v.Vec2
	}
	return geom.Vec2{}
}

// positionOf returns the address of e's position, or nil if it has no finite one.
func (r *readers) positionOf(e donburi.Entity) *geom.Vec2 {
	if t := r.transform.Of(e); t != nil && t.Position.Finite() {
		return &t.Position
	}
	return nil
}

// headingAt returns the heading of the entity at a place, which is 0 if it has none.
func (r *readers) headingAt(place store.Place) geom.Angle {
	if rotation := r.rotation.At(place); rotation != nil {
		return rotation.Angle
	}
	return 0
}

// headingOf is headingAt, but a child with no Rotation has the heading of its mount.
func (r *readers) headingOf(e donburi.Entity, place store.Place) (heading geom.Angle) {
	if rotation := r.rotation.At(place); rotation != nil {
		return rotation.Angle
	}
	for ancestor := range r.lineage(e) {
		if rotation := r.rotation.Of(ancestor); rotation != nil {
			return heading + rotation.Angle
		}
		if link := r.child.Of(ancestor); link != nil && link.Parent != donburi.Null {
			heading += link.Angle
		}
	}
	return heading
}

// familyOf returns the top of the hierarchy that e belongs to, or was fired from.
func (r *readers) familyOf(e donburi.Entity) donburi.Entity {
	if projectile := r.projectile.Of(e); projectile != nil && projectile.Owner != donburi.Null {
		e = projectile.Owner
	}
	return r.root(e)
}
