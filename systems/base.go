package systems

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/volley2d/volley/ecs"
	"github.com/volley2d/volley/internal/store"
)

// instant is in seconds: times this close are equal.
const instant = 1e-9

// base is what every system has.
type base struct {
	*readers
	dt       float64 // Of the running Update.
	lastStep uint64

	mutex  sync.Mutex // Guards faults.
	faults []*ecs.EntityError
}

func newBase(w *ecs.World) base { return base{readers: store.Shared((*store.World)(w), newReaders)} }

// begin is the first call of an Update.
func (b *base) begin(dt float64) error {
	if err := ecs.CheckStep(dt); err != nil {
		return err
	}
	b.dt = dt
	b.world.Enter(&b.lastStep)
	b.forgetLineages()
	return nil
}

// fault reports a bad entity. Any goroutine may call it.
func (b *base) fault(e donburi.Entity, reason string) {
	if !b.world.Current(e) {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, known := range b.faults {
		if known.Reason == reason {
			known.Entity = min(known.Entity, e)
			known.Others++
			return
		}
	}
	b.faults = append(b.faults, &ecs.EntityError{Entity: e, Reason: reason})
}

// finish is the last call of an Update, and returns its faults.
func (b *base) finish() error {
	if len(b.faults) == 0 {
		return nil
	}
	slices.SortFunc(b.faults, func(x, y *ecs.EntityError) int { return strings.Compare(x.Reason, y.Reason) })
	errs := make([]error, len(b.faults))
	for i, fault := range b.faults {
		errs[i] = fault
	}
	b.faults = nil
	return errors.Join(errs...)
}

// update is the whole Update of a system that is only some loops.
func (b *base) update(dt float64, loops ...*loop) error {
	if err := b.begin(dt); err != nil {
		return err
	}
	for _, l := range loops {
		l.run()
	}
	return b.finish()
}

func anyOf(components ...donburi.IComponentType) filter.LayoutFilter {
	filters := make([]filter.LayoutFilter, len(components))
	for i, component := range components {
		filters[i] = filter.Contains(component)
	}
	return filter.Or(filters...)
}

func without(component donburi.IComponentType) filter.LayoutFilter {
	return filter.Not(filter.Contains(component))
}
