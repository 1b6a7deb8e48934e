package history

import "time"

// A Draft is a contest that its host may still change, and has yet to publish.
type Draft struct {
	ID   string
	Host string // a user ID
	// Revision is the interaction that last changed the draft.
	Revision string
	Expires  time.Time
	Terms    Terms
	Problems Problems
	// Season names the season in which it will count, if any.
	Season string
}
