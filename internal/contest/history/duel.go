package history

import (
	"time"

	"github.com/gridbot/gridbot/internal/glicko"
)

// What the two players of a duel do, besides answering. A challenge that is withdrawn is [Cancelled].
const (
	Challenged EventKind = "challenged" // the event's Player, or anyone
	Accepted   EventKind = "accepted"
	Declined   EventKind = "declined"
	Resigned   EventKind = "resigned"
)

// A DuelResult is how a duel ended for one of its players. It is empty if there is no result.
type DuelResult string

// The results.
const (
	Won  DuelResult = "won"
	Drew DuelResult = "drew"
	Lost DuelResult = "lost"
)

// For turns the challenger's result into that of a side, and back.
func (r DuelResult) For(side int) DuelResult {
	if side == 0 {
		return r
	}
	return map[DuelResult]DuelResult{Won: Lost, Drew: Drew, Lost: Won}[r]
}

// A Rating sums up a member's rated duels in one server. It is zero before the first.
// It is stored as its bytes, so its fields may never change.
type Rating struct {
	glicko.Rating
	Wins, Draws, Losses int32
	// Latest is when the last of those duels began, in Unix seconds.
	Latest int64
}

// Duels counts the rated duels.
func (r Rating) Duels() int { return int(r.Wins + r.Draws + r.Losses) }

// ProvisionalDuels is how many rated duels it takes for a rating to be ranked.
const ProvisionalDuels = 5

// Provisional reports whether the rating rests on too few duels to be ranked.
func (r Rating) Provisional() bool { return r.Duels() < ProvisionalDuels }

// A Duellist is a member as one server's duels know them. One who was forgotten has no User and no Name.
type Duellist struct {
	ID         int64
	User, Name string
	Rating     Rating
}

// A Pairing is what ratings need of a duel, kept so that they read no events.
type Pairing struct {
	Contest Fingerprint
	// Sides are the challenger and the opponent, with their ratings before the duel.
	// An opponent is stored only once they accept.
	Sides [2]Duellist
	// Turn orders accepted duels. It is 0 for a challenge.
	Turn  int64
	Began time.Time
	Rated bool
	// Result is the challenger's.
	Result DuelResult
}
