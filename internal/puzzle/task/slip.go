package task

import (
	"errors"

	"github.com/gridbot/gridbot/internal/mistake"
)

// A slip is a mistake in an answer that can be read but is no attempt, such as
// too few cells or the question sent back. That an answer is a slip must not
// tell how right it is, or players could guess for free.
type slip struct{ error }

// NewSlip formats the mistake of an answer that is no attempt.
func NewSlip(format string, args ...any) error {
	return mistake.From(slip{mistake.New(format, args...)})
}

// IsSlip reports whether an answer is malformed in a way that records of release 1 hold as wrong.
func IsSlip(err error) bool {
	_, ok := errors.AsType[slip](err)
	return ok
}
