// Package spatial is an index of boxes: pairs, area queries and casts. It knows
// no ECS, has no world bounds and needs no cell size. See [Index].
package spatial
