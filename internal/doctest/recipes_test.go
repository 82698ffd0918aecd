package doctest

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/spatial"
	"github.com/volley2d/volley/systems"
)

// at places an entity.
func at(x, y float64) ecs.Value {
	return components.At(geom.Vec2{X: x, Y: y})
}

// moving gives an entity a velocity.
func moving(x, y float64) ecs.Value {
	return components.Moving(geom.Vec2{X: x, Y: y})
}

// sized gives an entity a box to collide with.
func sized(width, height float64) ecs.Value {
	return ecs.With(components.AABB, components.AABBData{Size: geom.Vec2{X: width, Y: height}})
}

// run takes so many steps of 1/60 s.
func run(engine *volley.Engine, steps int) {
	for range steps {
		if err := engine.Step(1.0 / 60); err != nil {
			panic(err)
		}
	}
}

func Example_moveAlongAHeading() {
	fmt.Printf("%.2f\n", geom.Polar(2, geom.Deg(60))) // speed and heading to x and y

	keys := geom.Vec2{X: 1, Y: -1} // right and up are held
	position := geom.Vec2{X: 110, Y: 43}.Add(keys.WithLength(5))
	fmt.Printf("%.2f, drawn at %v\n", position, position.Snap(1))
	// Output:
	// {1.00 1.73}
	// {113.54 39.46}, drawn at {114 39}
}

func Example_timeAndSpeed() {
	from, to := geom.Vec2{X: 100, Y: 300}, geom.Vec2{X: -150, Y: -50}
	fmt.Printf("%.1f %v\n", from.Distance(to), from.Within(200, to))

	fmt.Println(geom.SpeedToReach(800, 2))  // distance, seconds
	fmt.Println(geom.TimeToReach(600, 300)) // distance, speed
	fmt.Println(geom.TimeToReach(600, -50)) // moving away: never
	// Output:
	// 430.1 false
	// 400 true
	// 2 true
	// 0 false
}

func Example_moveToAPoint() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	unit := engine.Spawn(ecs.NoPrefab, at(0, 0), moving(0, 0),
		ecs.With(components.MoveTo, components.MoveToData{Goal: geom.Vec2{X: 25}, Speed: 420}))
	for range 5 {
		run(engine, 1)
		for range engine.Arrivals() { // once, and with no overshoot
			fmt.Println("arrived at", ecs.Get(engine.World, unit, components.Transform).Position)
		}
	}
	// Output: arrived at {25 0}
}

func Example_slowDown() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	puck := engine.Spawn(ecs.NoPrefab, at(0, 0), moving(200, 0),
		ecs.With(components.Drag, components.DragData{Rate: geom.DragKeeping(0.25)})) // 25% left after 1 s
	run(engine, 60)
	fmt.Printf("%.1f\n", ecs.Get(engine.World, puck, components.Velocity).X)
	// Output: 50.0
}

func Example_flyAShip() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	screen := geom.Rect{Max: geom.Vec2{X: 640, Y: 360}}
	ship := engine.Spawn(ecs.NoPrefab, at(320, 10), moving(0, 0),
		ecs.With(components.Rotation, components.RotationData{Angle: geom.Up}),
		ecs.With(components.Thrust, components.ThrustData{Forward: 100}),
		ecs.With(components.SpeedLimit, components.SpeedLimitData{Max: 250}),
		ecs.With(components.Bounds, components.BoundsData{Area: screen, Edge: components.EdgeWrap}))
	run(engine, 60) // 50 units up: off the top and back in at the bottom
	fmt.Printf("%.0f\n", ecs.Get(engine.World, ship, components.Transform).Position)
	// Output: {320 320}
}

func Example_aimAtAPoint() {
	ship, cursor := geom.Vec2{X: 10, Y: 10}, geom.Vec2{X: -20, Y: 50}
	heading := ship.AngleTo(cursor)
	fmt.Printf("heading %.0f°\n", heading.Degrees())
	fmt.Printf("turn art that points up by %.0f°\n", geom.Up.TurnTo(heading).Degrees())
	// Output:
	// heading 127°
	// turn art that points up by -143°
}

func Example_turnAtARate() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	turret := engine.Spawn(ecs.NoPrefab, at(0, 0), ecs.Has(components.Rotation),
		ecs.With(components.Facing, components.FacePoint(geom.Vec2{Y: -100})),
		ecs.With(components.TurnRate, components.TurnRateData{PerSecond: geom.Deg(60)}))
	for range 3 {
		run(engine, 60)
		fmt.Printf("%.0f°\n", ecs.Get(engine.World, turret, components.Rotation).Angle.Degrees())
	}
	// Output:
	// -60°
	// -90°
	// -90°
}

func Example_spriteFrames() {
	fmt.Println(geom.Vec2{X: 1, Y: -1}.Angle().Frame(8), geom.Up.Frame(8))
	fmt.Println(geom.FrameAngle(6, 8).Degrees())
	// Output:
	// 1 2
	// 90
}

func Example_otherConventions() {
	target := geom.Vec2{X: 100, Y: 0}.FlipY(0) // from y up to y down
	fmt.Println(geom.Vec2{}.AngleTo(target).ClockwiseDegrees(geom.Up))

	heading := geom.FromClockwiseDegrees(30, geom.Up)
	fmt.Printf("%.1f\n", geom.Polar(100, heading).FlipY(0)) // and back to y up
	// Output:
	// 90
	// {50.0 86.6}
}

func Example_fireFromAMuzzle() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	bullet := engine.NewPrefab(sized(2, 2))
	ship := engine.Spawn(ecs.NoPrefab, at(200, 100), ecs.Has(components.Trigger),
		ecs.With(components.Rotation, components.RotationData{Angle: geom.Down}),
		ecs.With(components.Weapon, components.WeaponData{
			Prefab: bullet, Muzzle: geom.Vec2{X: 8}, Speed: 300, Interval: 0.1,
		}))

	ecs.Get(engine.World, ship, components.Trigger).Held = true // or Once, for one shot
	run(engine, 1)
	for shot := range engine.Shots() {
		fmt.Printf("%.0f\n", shot.Position)
	}
	// Output: {200 108}
}

func Example_fireAFan() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	engine.Spawn(ecs.NoPrefab, at(0, 0),
		ecs.With(components.Trigger, components.TriggerData{Once: true}),
		ecs.With(components.Weapon, components.WeaponData{
			Prefab: engine.NewPrefab(sized(2, 2)), Speed: 300, Count: 3, Fan: geom.Deg(30),
		}))
	run(engine, 1)
	for shot := range engine.Shots() {
		fmt.Printf("%.0f°\n", shot.Heading.Degrees())
	}
	// Output:
	// -15°
	// 0°
	// 15°
}

func Example_leadATarget() {
	gun, target := geom.Vec2{}, geom.Vec2{X: 100}
	point, seconds, ok := geom.Intercept(gun, 50, target, geom.Vec2{Y: 30})
	fmt.Println(point, seconds, ok)

	_, _, ok = geom.Intercept(gun, 50, target, geom.Vec2{X: 60}) // it outruns the shot
	fmt.Println(ok)
	// Output:
	// {100 75} 2.5 true
	// false
}

func Example_automaticTurret() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	const enemies spatial.Layer = 1 << 1
	enemy := engine.Spawn(ecs.NoPrefab, at(100, 0), moving(0, 30), sized(4, 4),
		ecs.With(components.Layers, components.LayersData{Is: enemies}))
	engine.Spawn(ecs.NoPrefab, at(0, 0), ecs.Has(components.Rotation), ecs.Has(components.Trigger),
		ecs.With(components.Target, components.TargetData{Layers: enemies, Range: 300}),
		ecs.With(components.Facing, components.FaceTarget().Leading()),
		ecs.With(components.AutoFire, components.AutoFireData{Tolerance: geom.Deg(2)}),
		ecs.With(components.Weapon, components.WeaponData{
			Prefab: engine.NewPrefab(sized(2, 2)), Speed: 50, Interval: 5,
		}))
	for range 180 {
		run(engine, 1)
		for hit := range engine.Hits() {
			fmt.Println("hit the enemy:", hit.Target == enemy)
		}
	}
	// Output: hit the enemy: true
}

func Example_predictAnArc() {
	arc := geom.Trajectory{Velocity: geom.Vec2{X: 120, Y: -300}, Acceleration: geom.Vec2{Y: 600}}

	apex, seconds := arc.Apex()
	fmt.Printf("apex %.0f after %.2f s\n", apex, seconds)
	if point, seconds, ok := arc.Landing(0); ok { // the ground is at y = 0
		fmt.Printf("range %.0f after %.2f s\n", point.X, seconds)
	}
	if point, _, ok := arc.AtX(96); ok {
		fmt.Printf("passes x = 96 at y = %.0f\n", point.Y)
	}
	// Output:
	// apex {60 -75} after 0.50 s
	// range 120 after 1.00 s
	// passes x = 96 at y = -48
}

func Example_previewWithDrag() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	arc := geom.Trajectory{Velocity: geom.Vec2{X: 120, Y: -300}, Acceleration: geom.Vec2{Y: 600}, Drag: 0.8}
	shell := engine.Spawn(ecs.NoPrefab, at(0, 0), moving(120, -300),
		ecs.With(components.Acceleration, components.AccelerationData{Vec2: arc.Acceleration}),
		ecs.With(components.Drag, components.DragData{Rate: arc.Drag}))
	run(engine, 90)

	preview, _ := arc.At(1.5)
	fmt.Println(preview.Within(1e-9, ecs.Get(engine.World, shell, components.Transform).Position))
	// Output: true
}

func Example_lobAtAPoint() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	gravity, target := geom.Vec2{Y: 9.81}, geom.Vec2{X: 30}
	low, high, ok := geom.LaunchAngles(geom.Vec2{}, target, 20, gravity, 0) // speed 20, no drag
	fmt.Printf("%.1f° %.1f° %v\n", low.Degrees(), high.Degrees(), ok)

	shell := engine.NewPrefab(sized(0.1, 0.1),
		ecs.With(components.Acceleration, components.AccelerationData{Vec2: gravity}),
		ecs.With(components.Facing, components.FaceVelocity()))
	engine.Spawn(ecs.NoPrefab, at(0, 0),
		ecs.With(components.Rotation, components.RotationData{Angle: high}),
		ecs.With(components.Trigger, components.TriggerData{Once: true}),
		ecs.With(components.Weapon, components.WeaponData{Prefab: shell, Speed: 20}))
	engine.Spawn(ecs.NoPrefab, at(target.X, target.Y), sized(0.5, 0.5))
	for range 240 {
		run(engine, 1)
		for hit := range engine.Hits() {
			fmt.Printf("lands at x = %.0f\n", hit.Point.X)
		}
	}
	// Output:
	// -23.7° -66.3° true
	// lands at x = 30
}

func Example_follow() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	player := engine.Spawn(ecs.NoPrefab, at(300, 400))
	dog := engine.Spawn(ecs.NoPrefab, at(0, 0), moving(0, 0),
		ecs.With(components.Chase, components.ChaseData{Entity: player, Speed: 300, Distance: 50}))
	run(engine, 120)
	fmt.Printf("%.0f\n", ecs.Get(engine.World, dog, components.Transform).Position)
	// Output: {270 360}
}

func Example_homingMissile() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	ship := engine.Spawn(ecs.NoPrefab, at(0, 300), moving(40, 0), sized(16, 16))
	engine.Spawn(ecs.NoPrefab, at(0, 0), moving(0, 0), sized(4, 4),
		ecs.Has(components.Projectile), ecs.Has(components.Rotation),
		ecs.With(components.Facing, components.FaceEntity(ship)),
		ecs.With(components.TurnRate, components.TurnRateData{PerSecond: geom.Deg(180)}),
		ecs.With(components.Drive, components.DriveData{Speed: 200}))
	for range 180 {
		run(engine, 1)
		for hit := range engine.Hits() {
			fmt.Println("hit the ship:", hit.Target == ship)
		}
	}
	// Output: hit the ship: true
}

func Example_keepProportions() {
	picture := geom.Vec2{X: 640, Y: 480}
	fmt.Println(picture.ScaleToHeight(720))

	panel := geom.RectFromCorner(geom.Vec2{X: 10, Y: 10}, geom.Vec2{X: 200, Y: 200})
	fmt.Println(panel.Fit(picture))
	// Output:
	// {960 720}
	// {{10 35} {210 185}}
}

func Example_letterbox() {
	scale, offset := geom.Letterbox(geom.Vec2{X: 640, Y: 480}, geom.Vec2{X: 1280, Y: 720})
	fmt.Println(scale, offset)

	cursor := geom.Vec2{X: 640, Y: 360}
	fmt.Println(cursor.Sub(offset).Scale(1 / scale))
	// Output:
	// 1.5 {160 0}
	// {320 240}
}

func Example_touch() {
	crate := geom.Box(geom.RectFromCorner(geom.Vec2{}, geom.Vec2{X: 7, Y: 7}))
	ball := geom.Disc(geom.Vec2{X: 10, Y: 11}, 6)
	if normal, depth, ok := crate.Touch(ball); ok {
		fmt.Println(normal, depth)
		ball = ball.Translate(normal.Scale(depth)) // push it out
	}
	fmt.Printf("%.1f\n", ball.Bounds.Center())
	// Output:
	// {0.6 0.8} 1
	// {10.6 11.8}
}

func Example_sweep() {
	bullet := geom.Box(geom.Rect{Max: geom.Vec2{X: 2, Y: 2}})
	wall := geom.Box(geom.RectFromCorner(geom.Vec2{X: 31, Y: -20}, geom.Vec2{X: 1, Y: 40}))
	if impact, ok := bullet.Sweep(geom.Vec2{X: 50}, wall); ok {
		fmt.Println(impact.Time, impact.Point, impact.Normal)
	}
	// Output: 0.58 {31 1} {-1 0}
}

func Example_standOnAFloor() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	engine.Spawn(ecs.NoPrefab, at(0, 100), sized(400, 20), ecs.Has(components.Solid), ecs.Has(components.Static))
	hero := engine.Spawn(ecs.NoPrefab, at(0, 0), moving(60, 0), sized(10, 20), ecs.Has(components.Body),
		ecs.With(components.Acceleration, components.AccelerationData{Vec2: geom.Vec2{Y: 900}}))
	run(engine, 60)
	fmt.Printf("%.0f\n", ecs.Get(engine.World, hero, components.Transform).Position)
	fmt.Println("may jump:", ecs.Get(engine.World, hero, components.Body).OnFloor)
	// Output:
	// {60 80}
	// may jump: true
}

func Example_sightAndBlast() {
	engine := volley.New(donburi.NewWorld())
	defer engine.Close()

	guard := engine.Spawn(ecs.NoPrefab, at(0, 0), sized(10, 10))
	wall := engine.Spawn(ecs.NoPrefab, at(50, 0), sized(10, 100))
	engine.Spawn(ecs.NoPrefab, at(100, 0), sized(10, 10))
	run(engine, 1) // queries see the world as of the last step

	if hit, ok := engine.Ray(geom.Vec2{}, geom.Vec2{X: 100}, systems.Filter{Except: guard}); ok {
		fmt.Println("sees the wall:", hit.Entity == wall, hit.Point)
	}
	caught := engine.AppendInRadius(nil, geom.Vec2{X: 80}, 30, systems.Filter{})
	fmt.Println("in the blast:", len(caught))
	// Output:
	// sees the wall: true {45 0}
	// in the blast: 2
}
