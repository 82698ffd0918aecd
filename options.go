package volley

import "fmt"

// Option changes one default of [New].
type Option func(*options)

type options struct {
	workers, maxContacts, maxShots int
	interpolate                    bool
}

// Workers sets how many goroutines share a large step, the caller included.
// Results do not depend on it. The default, and 0, is one for each CPU, up to 8.
func Workers(n int) Option { return func(o *options) { o.workers = n } }

// MaxContacts sets [systems.Collision.MaxContacts] and [systems.Solids.MaxContacts].
// The default is 10 million.
func MaxContacts(n int) Option {
	mustBeLimit("MaxContacts", n)
	return func(o *options) { o.maxContacts = n }
}

// MaxShots sets [systems.Firing.MaxShots]. The default is 1 million.
func MaxShots(n int) Option {
	mustBeLimit("MaxShots", n)
	return func(o *options) { o.maxShots = n }
}

// Interpolate makes the engine remember the start of each step, for
// [Engine.Pose]. It is off by default, as it costs time for every entity and a
// game that draws once after each step gains nothing.
func Interpolate() Option { return func(o *options) { o.interpolate = true } }

func mustBeLimit(name string, n int) {
	if n <= 0 {
		panic(fmt.Sprintf("volley: %s must be above 0, but is %d", name, n))
	}
}
