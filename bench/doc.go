// Package bench times Volley through the calls that a game makes. The module in
// ./peers compares it with other libraries.
//
// Each benchmark builds only what is selected, and uses the default number of
// workers, which -cpu sets. Give it one number a run: of a list, package testing
// runs the first under the last one's setting.
//
//	go test ./bench -bench 'System/facing/100k/packed' -cpu 1
//
// The benchmarks, with the parts of their names:
//
//   - System/work/size/storage: each system, iteration, events and a whole step
//   - Layout/work/layout/storage: fresh, churned, churning and 32 archetypes
//   - Swarm/size/storage: a step of the sandbox's swarm
//   - Spawn/way/size/storage: births and deaths
//   - Scene/scene/size: collision in awkward scenes
//   - Query/kind/size: spatial queries
//   - Workers/size/workers and Engines/count/workers: sharing the CPUs
//   - Memory/scene/size/storage: the engine's bytes on top of Donburi's, and after a peak
//   - Soak/size: the spread and drift of step times; -benchtime 100000x sets the steps
//
// Sizes are 100, 1k, 100k and 1M (select the first with 100$), and storage is
// plain or packed.
package bench
