// Package knockout holds the rules of a cup's bracket. It knows players only by their seeds, which count from 1.
package knockout

import (
	"math/bits"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// How many players a bracket takes.
const (
	MinPlayers = 2
	MaxPlayers = 64
)

// Final is the number of the last match. The winners of matches 2n and 2n+1 meet in match n.
const Final = 1

// Grace is how long a deadline waits for what was sent just before it.
const Grace = 2 * time.Second

// A Bracket is who has met whom, and how it went. The names in its JSON are a stored format.
type Bracket struct {
	Players int `json:"players"`
	// Matches are indexed by their numbers.
	Matches [MaxPlayers]Match `json:"matches"`
}

// A Match is a meeting of two players. It is zero until both are known.
type Match struct {
	// Seeds and Ready have the higher seed first.
	Seeds [2]int  `json:"seeds,omitzero"`
	Ready [2]bool `json:"ready,omitzero"`
	// Deadline is when the time to get ready ends.
	Deadline time.Time `json:"deadline,omitzero"`
	// Duels holds the numbers of the first duel and, after a draw, the second. Draws is the index of the current one.
	Duels  [2]int `json:"duels,omitzero"`
	Draws  int    `json:"draws,omitzero"`
	Winner int    `json:"winner,omitzero"`
	Reason Reason `json:"reason,omitzero"`
}

// A Reason says why a match's winner goes on.
type Reason string

// The reasons.
const (
	Bye        Reason = "bye"
	WonDuel    Reason = "won"
	DrewTwice  Reason = "drew twice"
	OneAbsent  Reason = "one absent"
	BothAbsent Reason = "both absent"
	Withdrawal Reason = "withdrawal"
	Awarded    Reason = "awarded"
)

// Open reports whether the match has both its players, and no winner yet.
func (m Match) Open() bool { return m.Seeds[0] != 0 && m.Winner == 0 }

// Duel returns the number of the current duel, or 0 if that has not begun.
func (m Match) Duel() int { return m.Duels[m.Draws] }

// Waiting reports whether the match is open and its duel has not begun.
func (m Match) Waiting() bool { return m.Open() && m.Duel() == 0 }

// Loser returns the seed that is out, once the match is decided.
func (m Match) Loser() int { return m.Seeds[0] + m.Seeds[1] - m.Winner }

// BothReady reports whether the duel may begin.
func (m Match) BothReady() bool { return m.Ready[0] && m.Ready[1] }

// Due returns when the wait for the players ends, or the zero time if nobody is waited for.
func (m Match) Due() time.Time {
	if !m.Waiting() || m.BothReady() {
		return time.Time{}
	}
	return m.Deadline.Add(Grace)
}

// Forfeit decides the match against whoever is not ready. If neither is, the higher seed goes on.
func (m *Match) Forfeit() {
	m.Winner, m.Reason = m.Seeds[0], BothAbsent
	if side := slices.Index(m.Ready[:], true); side >= 0 {
		m.Winner, m.Reason = m.Seeds[side], OneAbsent
	}
}

// New returns the bracket for so many players. The top seeds get any byes, and can meet each other only at the end.
func New(players int) Bracket {
	b := Bracket{Players: players}
	for n := b.size() / 2; n < b.size(); n++ {
		if b.slot(2*n+1) == 0 {
			b.Matches[n] = Match{Winner: b.slot(2 * n), Reason: Bye}
		}
	}
	return b
}

// size is the number of players with the byes: a power of two.
func (b *Bracket) size() int { return 1 << bits.Len(uint(max(b.Players, 1)-1)) }

// Remaining is how many players the round of match n has room for: 2 in the final, 4 in a semi-final, and so on.
func Remaining(n int) int { return 1 << bits.Len(uint(n)) }

// favourite returns the seed that comes out of match n if the higher seed always wins.
func favourite(n int) int {
	switch {
	case n == Final:
		return 1
	case n%2 == 0:
		return favourite(n / 2)
	}
	return Remaining(n/2) + 1 - favourite(n/2)
}

// slot returns the winner of match n, or 0. The numbers past the last match hold the players of the first round.
func (b *Bracket) slot(n int) int {
	switch {
	case n < b.size():
		return b.Matches[n].Winner
	case favourite(n) > b.Players:
		return 0
	}
	return favourite(n)
}

// Slots lists the winners of the matches by their numbers, and after them the players of the first round in order.
// It has 0 for a winner who is not known yet, and opposite a player who has a bye.
func (b *Bracket) Slots() []int {
	slots := make([]int, 2*b.size())
	for n := Final; n < len(slots); n++ {
		slots[n] = b.slot(n)
	}
	return slots
}

// Champion returns the winner of the final, or 0.
func (b *Bracket) Champion() int { return b.Matches[Final].Winner }

// Place returns a player's place in a finished cup. Those who lost in the same round share one: 2, 3, 5, 9 and so on.
func (b *Bracket) Place(seed int) int {
	for n, m := range b.Matches {
		if m.Loser() == seed {
			return Remaining(n)/2 + 1
		}
	}
	return 1
}

// Advance opens each match whose players are known, and gives them until a deadline to get ready. It decides those
// from which a player has withdrawn.
func (b *Bracket) Advance(deadline time.Time, withdrawn func(seed int) bool) {
	for n := b.size() - 1; n >= Final; n-- {
		m := &b.Matches[n]
		if one, other := b.slot(2*n), b.slot(2*n+1); one != 0 && other != 0 {
			m.Seeds = [2]int{min(one, other), max(one, other)}
		}
		if !m.Waiting() {
			continue
		}
		if m.Deadline.IsZero() {
			m.Deadline = deadline
		}
		switch higher, lower := m.Seeds[0], m.Seeds[1]; {
		case withdrawn(lower):
			m.Winner, m.Reason = higher, Withdrawal
		case withdrawn(higher):
			m.Winner, m.Reason = lower, Withdrawal
		}
	}
}

// Due returns the earliest [Match.Due], or the zero time.
func (b *Bracket) Due() (due time.Time) {
	for _, m := range b.Matches {
		if at := m.Due(); !at.IsZero() && (due.IsZero() || at.Before(due)) {
			due = at
		}
	}
	return due
}

// Record takes the higher seed's result in a duel, if that is one of the bracket's. No result counts as a draw.
// A corrected result replaces the first, unless a host has ruled or the bracket has moved on from it.
func (b *Bracket) Record(duel int, result history.DuelResult) {
	n := slices.IndexFunc(b.Matches[:], func(m Match) bool { return slices.Contains(m.Duels[:], duel) })
	if n < 0 {
		return
	}
	m, next := &b.Matches[n], &b.Matches[n/2]
	replayed := duel == m.Duels[0] && m.Duels[1] != 0
	if replayed || m.Reason == Awarded || next.Duels[0] != 0 || next.Winner != 0 {
		return
	}
	former := m.Winner
	switch {
	case result == history.Won:
		m.Winner, m.Reason = m.Seeds[0], WonDuel
	case result == history.Lost:
		m.Winner, m.Reason = m.Seeds[1], WonDuel
	case duel == m.Duels[1]:
		m.Winner, m.Reason = m.Seeds[0], DrewTwice
	case m.Draws == 0 || m.Reason == WonDuel:
		*m = Match{Seeds: m.Seeds, Duels: m.Duels, Draws: 1}
	}
	if m.Winner != former {
		*next = Match{}
	}
}
