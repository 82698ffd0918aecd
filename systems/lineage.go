package systems

import (
	"slices"
	"sync"

	"github.com/yohamta/donburi"

	c "github.com/volley2d/volley/components"
	"github.com/volley2d/volley/geom"
	"github.com/volley2d/volley/internal/store"
)

// shallow is the depth to which a chain of parents is simply walked.
const shallow = 16

// heritage works out a value that children take from their ancestors. For deep
// chains it remembers the answers, so that a system's run takes linear time.
type heritage[T any] struct {
	// own returns e's value, and whether that holds even if e has a parent.
	own func(e donburi.Entity) (value T, final bool)
	// inherit returns a child's value, given its parent's. Nil passes it on as it is.
	inherit func(parent T, link *c.ChildData) T

	child store.Component[c.ChildData]
	mutex sync.Mutex
	known map[donburi.Entity]inherited[T] // Emptied before each system.
	path  []donburi.Entity
}

type inherited[T any] struct {
	value T
	sound bool // Not in or under a cycle.
}

// of returns e's value. In or under a cycle, that is its own. Any goroutine may call it.
func (h *heritage[T]) of(e donburi.Entity) T {
	if value, ok := h.walk(e, shallow); ok {
		return value
	}
	if found := h.recall(e); found.sound {
		return found.value
	}
	value, _ := h.own(e)
	return value
}

// source returns e's own value, and the link to follow if it inherits instead.
func (h *heritage[T]) source(e donburi.Entity) (T, *c.ChildData) {
	value, final := h.own(e)
	if link := h.child.Of(e); !final && link != nil && link.Parent != donburi.Null {
		return value, link
	}
	return value, nil
}

func (h *heritage[T]) pass(value T, link *c.ChildData) T {
	if h.inherit == nil {
		return value
	}
	return h.inherit(value, link)
}

func (h *heritage[T]) walk(e donburi.Entity, steps int) (value T, ok bool) {
	value, link := h.source(e)
	if link == nil || steps == 0 {
		return value, link == nil
	}
	value, ok = h.walk(link.Parent, steps-1)
	return h.pass(value, link), ok
}

func (h *heritage[T]) recall(e donburi.Entity) inherited[T] {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.known == nil {
		h.known = map[donburi.Entity]inherited[T]{}
	}
	h.path = h.path[:0]
	found, ok := h.known[e]
	for ; !ok; found, ok = h.known[e] {
		value, link := h.source(e)
		h.known[e] = inherited[T]{value, link == nil} // Met again on the way up, it is a cycle.
		if link != nil {
			h.path, e = append(h.path, e), link.Parent
		}
	}
	for _, e := range slices.Backward(h.path) {
		found.value = h.pass(found.value, h.child.Of(e))
		h.known[e] = found
	}
	return found
}

// lineages is all that children inherit.
type lineages struct {
	roots    heritage[donburi.Entity]
	aimers   heritage[donburi.Entity] // The nearest with a Facing, or else the root.
	headings heritage[geom.Angle]     // For those with no Rotation.
}

func (r *readers) traceLineages() {
	r.roots = heritage[donburi.Entity]{child: r.child, own: func(e donburi.Entity) (donburi.Entity, bool) { return e, false }}
	r.aimers = heritage[donburi.Entity]{child: r.child, own: func(e donburi.Entity) (donburi.Entity, bool) { return e, r.facing.Of(e) != nil }}
	r.headings = heritage[geom.Angle]{
		child: r.child,
		own: func(e donburi.Entity) (geom.Angle, bool) {
			if rotation := r.rotation.Of(e); rotation != nil {
				return rotation.Angle, true
			}
			return 0, false
		},
		inherit: func(parent geom.Angle, link *c.ChildData) geom.Angle { return parent + link.Angle },
	}
}

func (l *lineages) forgetLineages() {
	clear(l.roots.known)
	clear(l.aimers.known)
	clear(l.headings.known)
}

// root returns the top of e's hierarchy, which may be e.
func (r *readers) root(e donburi.Entity) donburi.Entity {
	if r.child.Of(e) == nil {
		return e
	}
	return r.roots.of(e)
}

// familyOf returns the top of the hierarchy that e belongs to, or was fired from.
func (r *readers) familyOf(e donburi.Entity) donburi.Entity {
	if projectile := r.projectile.Of(e); projectile != nil {
		e = r.sourceOf(e, projectile)
	}
	return r.root(e)
}

// sourceOf returns a member of the hierarchy that a projectile was fired from.
func (r *readers) sourceOf(e donburi.Entity, projectile *c.ProjectileData) donburi.Entity {
	switch {
	case projectile.Owner == donburi.Null:
		return e
	case projectile.Carrier != donburi.Null && !r.world.Alive(projectile.Owner):
		return projectile.Carrier
	default:
		return projectile.Owner
	}
}
