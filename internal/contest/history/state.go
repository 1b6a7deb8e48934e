package history

import "time"

// A Phase is a stage in the life of a contest.
type Phase int

// The phases.
const (
	Upcoming Phase = iota
	Running
	Judging // over, and waiting for its jury
	Finished
	CalledOff
)

// A State is what lists and the timer need of a contest, kept so that they read no events.
type State struct {
	Ends      time.Time
	Cancelled bool
	// AwaitsJury is set until a jury's marks are final.
	AwaitsJury bool
	// Due is when the bot posts next, if it has anything to post.
	Due time.Time
}

// A Result is how one player has done in a contest.
type Result struct {
	// Played is false for one who only hosted or judged.
	Played bool `json:"played"`
	Solved int  `json:"solved"`
	// Rank, among so many Players, and Won are set once the results are out.
	Rank    int  `json:"rank,omitzero"`
	Players int  `json:"players,omitzero"`
	Won     bool `json:"won,omitzero"`
}
