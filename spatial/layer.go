package spatial

import "github.com/volley2d/volley/internal/kernel"

// Layer is a set of layers, one bit each. A game names up to 31 of its own:
//
//	const (
//		Ship spatial.Layer = 1 << iota
//		Rock
//	)
type Layer uint32

const (
	// Unlayered is the layer of everything that names none.
	Unlayered Layer = kernel.Unlayered
	// AllLayers holds every layer, Unlayered too.
	AllLayers Layer = 1<<32 - 1
)

// Layers says what a thing is and what it hits. A pair counts when either side
// hits a layer that the other is on. The zero value hits everything; once Is is
// set, it hits only what Hits names.
type Layers struct{ Is, Hits Layer }

// Resolved returns l with its defaults filled in.
func (l Layers) Resolved() Layers {
	resolved := kernel.Layers{Is: uint32(l.Is), Hits: uint32(l.Hits)}.Resolved()
	return Layers{Layer(resolved.Is), Layer(resolved.Hits)}
}

// Meets reports whether a pair with layers l and m counts.
func (l Layers) Meets(m Layers) bool {
	l, m = l.Resolved(), m.Resolved()
	return l.Is&m.Hits|m.Is&l.Hits != 0
}

// OrAll returns l, or AllLayers if l is empty. Queries read their layers so.
func (l Layer) OrAll() Layer {
	if l == 0 {
		return AllLayers
	}
	return l
}
