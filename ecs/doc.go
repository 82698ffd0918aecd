// Package ecs is fast, safe use of a Donburi world. It knows no game component,
// and every Donburi call keeps working beside it.
//
//   - Wrap a world: [NewWorld]
//   - Look an entity up: [World.Alive], [World.Entry], [Get]
//   - Create entities: [World.NewPrefab], [World.Spawn], [World.AppendSpawn], [With], [Has]
//   - Change them from inside any loop: [World.Despawn], [World.Add], [World.Remove]
//   - Iterate: [NewQuery], [NewField], [Query.Rows], [Query.Blocks]
//   - Store a swarm densely: [Packed], [Pack]
//   - Run systems: [Schedule], or [Adapt] for Donburi's scheduler
//   - Tell errors apart: [StepError], [EntityError], [LimitError]
//
// Like its Donburi world, a World is used by one goroutine at a time.
package ecs
