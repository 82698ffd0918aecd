package systems

import (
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
	lineages

	// Systems that call on each other. Each is nil unless the world has it.
	solids  *Solids
	bounder *Bounds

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
	r := &readers{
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
	r.traceLineages()
	return r
}

func (r *readers) query(filters ...filter.LayoutFilter) *store.Query {
	return r.world.Query(filters...)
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
