package scene

// Role is the part that an entity plays, by which [Config.Dress] picks its picture.
type Role uint8

// The roles.
const (
	Beacon Role = iota
	Scout
	Fighter
	Cruiser
	Tracer

	Runner
	Grass
	Earth
	Ledge
	Lift
	Coin
	Ball

	Rocket
	Spark
	Rock
	Bolt

	Hull
	Turret
	Bunker
	EnemyTurret
	EnemyBolt
	Wall

	Carriage
	Barrel
	Shell
	Balloon
)
