package art

import (
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/scene"
)

// picture is drawn in units of half its entity's width, and points along +x.
type picture struct {
	extent geom.Vec2 // From the centre to the edges of the sprite.
	detail float64   // Pixels per unit.
	order  int32
	coats  []coat
}

// The draw orders.
const (
	scenery int32 = iota
	bodies
	mounts
	lights
)

const (
	white  rgb = 0xffffff
	ink    rgb = 0x0d1122
	cyan   rgb = 0x4fd8ff
	violet rgb = 0x8f7bff
	pink   rgb = 0xff5f9e
	gold   rgb = 0xffc75c
	red    rgb = 0xff5a4e
	steel  rgb = 0x39456b
)

func drawn(order int32, width, height, detail float64, coats ...coat) picture {
	return picture{geom.Vec2{X: width, Y: height}, detail, order, coats}
}

var (
	everywhere = slab(-9, -9, 9, 9, 0)
	unitDisc   = disc(0, 0, 1)
	unitBlock  = slab(-1, -1, 1, 1, 0.16)

	rocketHull = polygon(1, 0, -0.7, 0.68, -0.4, 0, -0.7, -0.68)
	rockFace   = polygon(1.02, 0.05, 0.8, 0.62, 0.3, 0.86, -0.1, 1.03, -0.68, 0.74, -1.02, 0.15, -0.85, -0.25, -0.78, -0.7, -0.2, -1.02, 0.35, -0.9, 0.85, -0.58)
	runnerBody = slab(-1, -1.33, 1, 1.33, 0.55)
	liftDeck   = slab(-1, -0.15, 1, 0.15, 0.07)
	tracks     = slab(-0.92, 0.46, 0.92, 0.82, 0.12).mirrored()
	hullDeck   = polygon(0.9, 0.34, 0.66, 0.58, -0.8, 0.58, -0.8, -0.58, 0.66, -0.58, 0.9, -0.34)
)

var pictures = [...]picture{
	scene.Beacon: drawn(lights, 2, 2, 32, glow(disc(0, 0, 0.1), white, 1.9).faint(0.8),
		fill(disc(0, 0, 0.7).rim(0.1), white), fill(disc(0, 0, 0.2), white)),
	scene.Scout:   ship(pink, polygon(1.2, 0, -0.95, 0.85, -0.45, 0, -0.95, -0.85)),
	scene.Fighter: ship(0x9a5cff, polygon(1.2, 0, 0, 0.4, -0.5, 1, -1, 1, -0.6, 0, -1, -1, -0.5, -1, 0, -0.4)),
	scene.Cruiser: ship(0x2f7dff, polygon(1.2, 0, -0.1, 0.4, 0.3, 0.8, -1, 0.85, -0.6, 0, -1, -0.85, 0.3, -0.8, -0.1, -0.4)),
	scene.Tracer:  streak(0xff9a2e),

	scene.Runner: drawn(mounts, 1.8, 2.1, 32, glow(runnerBody, gold, 0.7).faint(0.35), fill(runnerBody, 0xffb347),
		fill(runnerBody.within(slab(-2, 0.65, 2, 2, 0)), 0xe8833a), fill(slab(-0.72, -0.8, 0.72, 0.05, 0.35), ink),
		fill(disc(-0.3, -0.38, 0.16), cyan), fill(disc(0.3, -0.38, 0.16), cyan)),
	scene.Grass: drawn(scenery, 1, 1, 32, soil(fill(slab(-9, -9, 9, -0.5, 0), 0x2fbf9b), fill(disc(0, -0.55, 0.25).repeated(0.5), 0x2fbf9b),
		fill(slab(-9, -9, 9, -0.8, 0), 0x7df0c4))...),
	scene.Earth: drawn(scenery, 1, 1, 32, soil()...),
	scene.Ledge: drawn(scenery, 1, 0.34, 48, fill(slab(-0.96, -0.33, 0.96, 0.33, 0.12), 0xb8734f),
		fill(slab(-0.96, -0.33, 0.96, -0.1, 0.1), 0xf0b27d), fill(disc(0, 0.1, 0.07), 0x5d3530)),
	scene.Lift: drawn(bodies, 1.15, 0.35, 68, glow(liftDeck, cyan, 0.15).faint(0.5), fill(liftDeck, steel),
		fill(liftDeck.rim(0.035), cyan), fill(disc(0, 0, 0.04).repeated(0.25).within(slab(-0.9, -1, 0.9, 1, 0)), white)),
	scene.Coin: drawn(scenery, 2, 2, 24, glow(unitDisc, gold, 1).faint(0.45), fill(unitDisc, 0xffd75e),
		fill(disc(0, 0, 0.7).rim(0.14), 0xd9922b), fill(slab(-0.1, -0.35, 0.1, 0.35, 0.1), 0xd9922b)),
	scene.Ball: orb(pink),

	scene.Rocket: drawn(mounts, 1.5, 1.3, 48, glow(rocketHull, cyan, 0.5).faint(0.55), fill(rocketHull, 0x12304d),
		fill(rocketHull.rim(0.1), 0xbdf3ff), fill(polygon(0.5, 0, -0.05, 0.16, -0.05, -0.16), cyan)),
	scene.Spark: drawn(lights, 1, 1, 16, glow(disc(0, 0, 0.15), gold, 0.85), glow(disc(0, 0, 0.1), white, 0.35)),
	scene.Rock: drawn(bodies, 1.2, 1.2, 64, glow(rockFace, violet, 0.17).faint(0.4), fill(rockFace, 0x3a3760),
		fill(rockFace.within(polygon(-2, 1, -0.2, 0.35, 0.45, 0.2, 2, -0.9, 2, 2, -2, 2)), 0x2b294c),
		fill(disc(-0.35, -0.3, 0.24), 0x26243f), fill(disc(-0.35, -0.3, 0.26).rim(0.035), 0x56528a),
		fill(disc(0.35, -0.45, 0.13), 0x26243f), fill(disc(0.2, 0.55, 0.16), 0x201e38), fill(rockFace.rim(0.045), 0xb3a8ff)),
	scene.Bolt: streak(cyan),

	scene.Hull: drawn(bodies, 1.2, 1.1, 60, glow(hullDeck, cyan, 0.3).faint(0.3), fill(tracks, 0x4a5884),
		fill(slab(-0.04, -1, 0.04, 1, 0).repeated(0.2).within(tracks), 0x28314f), fill(hullDeck, 0x1f6f96),
		fill(hullDeck.rim(0.06), cyan), fill(disc(0.72, 0.25, 0.07).mirrored(), white)),
	scene.Turret: turret(0x2b9cc9, 0xbdf3ff),
	scene.Bunker: drawn(scenery, 1.3, 1.3, 56, glow(unitBlock, red, 0.3).faint(0.4), fill(unitBlock, 0x3d2233),
		fill(unitBlock.rim(0.08), 0xc44a4f), fill(disc(0, 0.72, 0.08).repeated(0.72).mirrored().within(unitBlock), 0xc44a4f)),
	scene.EnemyTurret: turret(0xc9413f, 0xffc2b0),
	scene.EnemyBolt:   streak(red),
	scene.Wall: drawn(scenery, 1, 1, 40, fill(unitBlock, steel), fill(unitBlock.rim(0.1), 0x6676ab),
		fill(slab(-0.5, -0.5, 0.5, 0.5, 0.1), 0x2c3657)),

	scene.Carriage: drawn(mounts, 1, 0.8, 56, fill(disc(0, -0.15, 0.55).within(slab(-1, -1, 1, 0.3, 0)), 0x2b9cc9),
		fill(disc(0, -0.36, 0.14), 0xbdf3ff), fill(slab(-0.98, 0.15, 0.98, 0.72, 0.28), ink), fill(slab(-0.98, 0.15, 0.98, 0.72, 0.28).rim(0.06), cyan),
		fill(disc(0, 0.435, 0.14).repeated(0.34).within(slab(-0.85, 0, 0.85, 1, 0)), 0x6676ab)),
	scene.Barrel: drawn(bodies, 1.05, 0.2, 72, fill(slab(0, -0.1, 0.95, 0.1, 0.03), 0xbdf3ff), fill(slab(0.8, -0.14, 1, 0.14, 0.04), 0x2b9cc9)),
	scene.Shell: drawn(lights, 1.8, 1.3, 24, glow(slab(-0.8, -0.3, 0.8, 0.3, 0.3), gold, 1).faint(0.8),
		fill(polygon(1, 0, 0.4, 0.4, -0.8, 0.4, -0.8, -0.4, 0.4, -0.4), 0xfff3d1)),
	scene.Balloon: drawn(bodies, 1.6, 2.1, 36, append([]coat{
		fill(slab(-0.025, 1, 0.025, 2, 0), white).faint(0.6), fill(polygon(0, 0.9, 0.18, 1.2, -0.18, 1.2), pink),
	}, orb(pink).coats...)...),
}

func ship(hue rgb, outline shape) picture {
	return drawn(bodies, 1.25, 1.1, 32, fill(outline, hue), fill(outline.within(slab(-2, 0, 2, 2, 0)), ink).faint(0.3),
		fill(polygon(0.6, 0, 0, 0.18, -0.2, 0, 0, -0.18), white).faint(0.7))
}

// streak is a shot, with its head at the entity and a tail behind.
func streak(hue rgb) picture {
	core := polygon(0.25, 0, 0.05, 0.11, -1.2, 0, 0.05, -0.11)
	return drawn(lights, 1.6, 0.6, 30, glow(core, hue, 0.48).faint(0.6), fill(core, hue), glow(disc(0, 0, 0.04), white, 0.25))
}

func orb(hue rgb) picture {
	return drawn(bodies, 1.6, 1.6, 32, glow(unitDisc, hue, 0.6).faint(0.35), fill(unitDisc, hue),
		fill(unitDisc.within(disc(-0.25, -0.3, 2).rim(0.95)), ink).faint(0.25), glow(disc(-0.35, -0.4, 0.1), white, 0.4))
}

func turret(body, trim rgb) picture {
	return drawn(mounts, 1.05, 0.5, 72, glow(disc(0, 0, 0.33), ink, 0.15).faint(0.7), fill(slab(0, -0.06, 0.9, 0.06, 0), trim),
		fill(slab(0.76, -0.095, 0.95, 0.095, 0.03), body), fill(disc(0, 0, 0.33), body), fill(disc(0, 0, 0.33).rim(0.04), trim),
		fill(disc(-0.06, 0, 0.12), ink).faint(0.6))
}

// soil fills the whole cell, so that tiles meet without a seam.
func soil(topping ...coat) []coat {
	return append([]coat{
		fill(everywhere, 0x1c1838), fill(disc(-0.45, 0.1, 0.13), 0x2c2752), fill(disc(0.4, 0.6, 0.1), 0x2c2752), fill(disc(0.5, -0.45, 0.08), 0x14112b),
	}, topping...)
}
