// Package scene holds the small games that the sandbox, the benchmarks and the
// golden tests share. They use only the engine's public API, take their input as
// plain data and know nothing of drawing.
package scene

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley"
	"github.com/volley2d/volley/components"
	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/systems"
)

// DT is the length of every step, in seconds.
const DT = 1.0 / 60

// Config sets up a scene.
type Config struct {
	Entities int // The swarm's population. The other scenes have a fixed cast.
	Seed     uint64
	Workers  int  // 0 is the engine's default.
	Plain    bool // Leave off the packed tag.

	// Dress, if set, returns what to add to an entity to make it visible, with a
	// picture so many world units wide.
	Dress func(role Role, width float64) []ecs.Value
}

// Input is what the player does during one step.
type Input struct {
	Cursor geom.Vec2 // In the world.
	Move   geom.Vec2 // Each axis is -1, 0 or 1; up is negative.
	Fire   bool
	Click  bool
}

// Counts says how many of each event the engine reported.
type Counts struct{ Contacts, Begins, Ends, Hits, Shots int }

func (c Counts) plus(d Counts) Counts {
	return Counts{c.Contacts + d.Contacts, c.Begins + d.Begins, c.Ends + d.Ends, c.Hits + d.Hits, c.Shots + d.Shots}
}

// Ray is a ray that a scene cast.
type Ray struct {
	From, To geom.Vec2
	Hit      systems.CastHit
	Blocked  bool // Whether it hit anything.
}

// Scene is a running game. Its fields are for reading.
type Scene struct {
	Engine      *volley.Engine
	Area        geom.Rect      // Where the action is.
	Player      donburi.Entity // What the input controls.
	Ticks       int            // Steps taken.
	Last, Total Counts         // Of the last step, and of all steps.
	Score       int
	Rays        []Ray       // Cast in the last step.
	Preview     []geom.Vec2 // Where a shot fired now would be, step by step.

	config Config
	random *rand.Rand
	placed *ecs.Query
	input  Input
	rules  rules
}

// rules is what sets one scene apart from another.
type rules interface {
	script(tick int) Input
	control(in Input) // Runs before the engine's systems.
	react()           // Runs after them.
}

type entry struct {
	name  string
	build func(*Scene) rules
}

var catalog = []entry{
	{"swarm", newSwarm},
	{"platformer", newPlatformer},
	{"asteroids", newAsteroids},
	{"tank", newTank},
	{"artillery", newArtillery},
}

// Names returns the name of every scene.
func Names() []string {
	var names []string
	for _, e := range catalog {
		names = append(names, e.name)
	}
	return names
}

// New builds the named scene in a world of its own.
func New(name string, config Config) (*Scene, error) {
	index := slices.Index(Names(), name)
	if index < 0 {
		return nil, fmt.Errorf("unknown scene %q: choose from %s", name, strings.Join(Names(), ", "))
	}
	s := &Scene{
		Engine: volley.New(donburi.NewWorld(), volley.Workers(config.Workers)),
		config: config,
		random: rand.New(rand.NewPCG(config.Seed, 0)),
	}
	s.placed = ecs.NewQuery(s.Engine.World, filter.Contains(components.Transform))
	s.rules = catalog[index].build(s)
	s.Engine.AddSystem(volley.Input, "scene input", ecs.SystemFunc(s.control))
	s.Engine.AddSystem(volley.React, "scene events", ecs.SystemFunc(s.react))
	return s, nil
}

// Close stops the engine's workers.
func (s *Scene) Close() { s.Engine.Close() }

// Script returns the scripted input for the coming step.
func (s *Scene) Script() Input { return s.rules.script(s.Ticks) }

// Step advances the scene by DT.
func (s *Scene) Step(in Input) error {
	s.input, s.Rays = in, s.Rays[:0]
	err := s.Engine.Step(DT)
	s.Ticks++
	return err
}

// Population returns the number of live entities.
func (s *Scene) Population() int { return s.placed.Count() }

// Hash returns a digest of the simulation's state.
func (s *Scene) Hash() uint64 { return s.Engine.Hash(shuttle, breakage, armor) }

func (s *Scene) control(float64) error {
	s.rules.control(s.input)
	return nil
}

func (s *Scene) react(float64) error {
	e := s.Engine
	s.Last = Counts{count(e.Contacts()), count(e.Begins()), count(e.Ends()), count(e.Hits()), count(e.Shots())}
	s.Total = s.Total.plus(s.Last)
	s.rules.react()
	return nil
}

func count[T any](events iter.Seq[T]) int {
	n := 0
	for range events {
		n++
	}
	return n
}
