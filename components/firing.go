package components

import (
	"github.com/yohamta/donburi"

	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
)

// Weapon says what an entity fires. It needs a [Transform] and a [Trigger], and
// fires along the entity's [Rotation]. Without one, a [Child] fires the way that
// it is mounted, and any other entity along +x. The engine only reads it.
var Weapon = register[WeaponData]("Weapon")

// WeaponData is the data of [Weapon].
type WeaponData struct {
	Muzzle   geom.Vec2 // Where shots start: x ahead of the shooter, y to its right.
	Interval float64   // Seconds between shots. A held trigger needs it above 0.
	Speed    float64   // Units per second.

	// Fan is the angle from the first of Count projectiles to the last. A full
	// turn makes an evenly spaced ring.
	Fan geom.Angle
	// Spread is the width of the cone within which each projectile strays at
	// random. The draws follow from Seed, the shooter and its count of shots.
	Spread geom.Angle
	Seed   uint32
	Count  uint16 // Projectiles in one shot. 0 means 1.

	InheritVelocity bool // Add the shooter's velocity to the projectile's.

	// Prefab is the projectile; 0 fires nothing. The engine sets its Transform,
	// Velocity, Rotation and owner, and adds those components, Projectile and a
	// Lifetime of DefaultLifetime where the prefab lacks them.
	Prefab ecs.PrefabID
}

// DefaultLifetime is how many seconds a projectile lives if its prefab has no
// [Lifetime]: long enough to cross any screen, and misses do not pile up.
const DefaultLifetime = 10.0

// Trigger fires an entity's [Weapon]. It is a component of its own so that a
// step reads 16 bytes of each weapon that does not fire.
var Trigger = register[TriggerData]("Trigger")

// TriggerData is the data of [Trigger]. Write to Held or Once, and leave the
// rest: replacing the whole value resets the cooldown.
type TriggerData struct {
	Cooldown float64 // Seconds until the weapon is ready.
	Held     bool    // Fire as fast as the weapon can.
	Once     bool    // Fire one shot as soon as the weapon is ready; the engine then clears it.
	Shots    uint32  // Written by the engine: shots fired so far.
}

// AutoFire holds an entity's [Trigger] while what it faces is in range and
// lined up, and releases it otherwise. A child with no [Facing] of its own goes
// by its nearest ancestor's.
var AutoFire = register[AutoFireData]("AutoFire")

// AutoFireData is the data of [AutoFire].
type AutoFireData struct {
	Range     float64    // 0 is any distance.
	Tolerance geom.Angle // How far off the heading may be, to either side.
}

// Projectile is swept, so that it cannot pass through anything, and is spent by
// its hits. It ignores its owner, the rest of its owner's hierarchy and their
// other projectiles.
var Projectile = register[ProjectileData]("Projectile")

// ProjectileData is the data of [Projectile].
type ProjectileData struct {
	Owner donburi.Entity // The entity that fired it.
	// Carrier is the top of the owner's hierarchy, if that was a child. It stands
	// in for an owner that is gone, so that a turret's last shots miss its hull.
	Carrier donburi.Entity
	// Pierce is how many more targets it passes through: at 0 the next hit
	// spends it. If negative, it is never spent.
	Pierce int32
}

// Lifetime despawns an entity when its time is up.
var Lifetime = register[LifetimeData]("Lifetime")

// LifetimeData is the data of [Lifetime].
type LifetimeData struct {
	Remaining float64 // Seconds.
}
