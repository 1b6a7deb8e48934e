package history

import "time"

// A Repeat is how often a series has a contest.
type Repeat string

// The repeats.
const (
	Daily   Repeat = "daily"
	Weekly  Repeat = "weekly"
	Monthly Repeat = "monthly"
)

// A Series is the timetable that a row of contests share. It is zero for a single contest.
type Series struct {
	Repeat Repeat `json:"repeat"`
	// Zone names the clock on which each contest starts at the same time as the first.
	Zone string `json:"zone"`
	// First and Length are the first contest's start and length, as published.
	First  time.Time     `json:"first,omitzero"`
	Length time.Duration `json:"length_ns,omitzero"`
}
