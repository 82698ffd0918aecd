// Package systems holds the engine's systems. Each is built on an [ecs.World],
// has Update(dt), and works alone, in an [ecs.Schedule], or in Donburi's own
// scheduler through [ecs.Adapt]. Their standard order is:
//
//   - Steer: [Targeting], [Steering]
//   - Move: [Integration], [Solids], [Bounds], [Arrival]
//   - Aim: [Facing], [Hierarchy]
//   - Fire: [AutoFire], [Firing]
//   - Collide: [Collision], whose results and queries are in [Space]
//   - Expire: [Lifetime]
//
// [Interpolation] serves drawing between steps, [TransformBridge] games that use
// Donburi's features/transform, and [Check] tests.
//
// Every Update returns an [*ecs.StepError] for a bad dt, and an
// [*ecs.EntityError] for each kind of bad entity that it left alone.
package systems
