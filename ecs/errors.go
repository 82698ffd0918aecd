package ecs

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"
)

// StepError refuses a dt that is negative, NaN or infinite. Nothing happened.
type StepError struct{ DT float64 }

func (e *StepError) Error() string {
	return fmt.Sprintf("volley: dt must be a finite number of seconds, 0 or more, but is %v", e.DT)
}

// CheckStep returns a [*StepError] if no system can take a step of dt.
func CheckStep(dt float64) error {
	if dt >= 0 && dt <= math.MaxFloat64 {
		return nil
	}
	return &StepError{dt}
}

// EntityError names an entity whose data a system cannot use. The system left
// it as it was, and stepped all others as usual.
type EntityError struct {
	Entity donburi.Entity // Of several with the same fault, the one with the lowest id.
	Reason string
	Others int // How many more entities have the same fault.
}

func (e *EntityError) Error() string {
	message := fmt.Sprintf("volley: entity %d (version %d): %s", e.Entity.Id(), e.Entity.Version(), e.Reason)
	if e.Others > 0 {
		message += fmt.Sprintf(" (and so for %d more)", e.Others)
	}
	return message
}

// LimitError says that a step had more contacts or shots than allowed. It has
// none of them, or the bodies in a heap of solids stayed where they were, and the rest of the step happened as usual.
type LimitError struct {
	What  string // "contacts", "shots" or "contacts with heaped solids".
	Limit int
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("volley: more than the limit of %d %s in one step", e.Limit, e.What)
}
