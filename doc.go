// Package volley is the 2D engine layer for Go games on Donburi: motion, aiming,
// firing and collision, at up to millions of entities.
//
// An [Engine] is the standard systems in the standard order, on the game's own
// Donburi world:
//
//   - Start and step it: [New], [Engine.Step], [Engine.AddSystem], [Clock]
//   - Give entities behaviour: package [github.com/volley2d/volley/components]
//   - Spawn, despawn and iterate: the methods of [ecs.World]
//   - Read contacts, events and hits, and cast rays: the methods of [systems.Space]
//   - Read other events: [Engine.Shots], [Engine.Arrivals]
//   - Draw: package [github.com/volley2d/volley/render], [Engine.Pose]
//   - Do 2D math: package [github.com/volley2d/volley/geom]
//   - Find mistakes and desyncs: [Engine.Check], [Engine.Hash], [Engine.Timings]
//
// A game that wants only some systems takes them from package [systems].
package volley
