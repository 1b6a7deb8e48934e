package store

import (
	"errors"
	"fmt"
)

var (
	// ErrNotFound means that the row asked for does not exist.
	ErrNotFound = errors.New("not found")
	// ErrNewer means that a later release has migrated the database.
	ErrNewer = errors.New("the database comes from a newer release of Gridbot and was left untouched; upgrade Gridbot")
	// ErrForeign means that the database holds something else.
	ErrForeign = errors.New("this is not a Gridbot database and was left untouched; " +
		"name a new file or an empty database")
)

// Trouble is a temporary reason for which the database is unavailable.
type Trouble string

// The kinds of trouble.
const (
	Locked      Trouble = "locked"
	Full        Trouble = "full"
	Unreachable Trouble = "unreachable"
)

// An UnavailableError says that the same request may succeed later.
type UnavailableError struct {
	Trouble Trouble
	Err     error
}

func (e *UnavailableError) Error() string {
	return fmt.Sprintf("the database is %s: %v", e.Trouble, e.Err)
}

func (e *UnavailableError) Unwrap() error { return e.Err }

// Unavailable reports whether err is, or wraps, an [UnavailableError].
func Unavailable(err error) bool {
	var unavailable *UnavailableError
	return errors.As(err, &unavailable)
}
