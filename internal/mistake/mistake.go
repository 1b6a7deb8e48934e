// Package mistake tells errors that the user can fix from those that they cannot.
//
// A mistake's message is plain text in the style of any Go error. It may quote
// the user: whoever shows it escapes it. Every other error is shown as internal.
package mistake

import (
	"errors"
	"fmt"
)

type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// New formats a mistake, as [fmt.Errorf] would.
func New(format string, args ...any) error {
	return mistake{fmt.Errorf(format, args...)}
}

// At formats a mistake that has a place. Both numbers count from 1, and a column of 0 is left out.
func At(line, column int, format string, args ...any) error {
	place := fmt.Sprintf("line %d", line)
	if column > 0 {
		place += fmt.Sprintf(", column %d", column)
	}
	return In(place, New(format, args...))
}

// From marks an error, such as an engine's refusal of its input, as a mistake. For nil it returns nil.
func From(err error) error {
	if err == nil {
		return nil
	}
	return mistake{err}
}

// In says where a mistake was found, as in "case 3: …". Other errors pass unchanged.
func In(place string, err error) error {
	if m, ok := errors.AsType[mistake](err); ok {
		return New("%s: %w", place, m.error)
	}
	return err
}

// Is reports whether err is or wraps a mistake.
func Is(err error) bool {
	_, ok := Message(err)
	return ok
}

// Message returns what to tell the user, if err is or wraps a mistake.
func Message(err error) (string, bool) {
	if m, ok := errors.AsType[mistake](err); ok {
		return m.Error(), true
	}
	return "", false
}

// A Reading is one way to understand an input that has several.
type Reading struct {
	// Label names the reading on a button, as in "One row".
	Label string
	// Option and Value settle the input in this way when they are added to the request.
	Option, Value string
}

type ambiguity struct {
	error
	readings []Reading
}

func (a ambiguity) Unwrap() error { return a.error }

// Ambiguous returns a mistake for an input whose readings give different results. The message of err names
// the cause and the place, and says what settles it. Chat adds a button for each reading.
func Ambiguous(err error, readings ...Reading) error { return mistake{ambiguity{err, readings}} }

// Readings returns the readings of an [Ambiguous] mistake, or nil for any other error.
func Readings(err error) []Reading {
	a, _ := errors.AsType[ambiguity](err)
	return a.readings
}
