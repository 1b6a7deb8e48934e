package store

import (
	"slices"
	"time"
)

// MaxMemberBytes bounds the answers and sources in a [Member]. An answer counts as JSON writes it.
const MaxMemberBytes = 16 << 20

// A Member is what is stored about one person, in every server.
type Member struct {
	User    string      `json:"user_id"`
	Dailies []DailyPlay `json:"dailies,omitempty"`
	// ForgottenUntil is when the keyed hash expires that is kept of a member who was lately forgotten.
	ForgottenUntil time.Time `json:"forgotten_until,omitzero"`
	// Hidden is set for a member who has asked not to be named with the daily puzzle.
	Hidden       bool             `json:"hidden,omitempty"`
	DailyServers []DailyServer    `json:"daily_servers,omitempty"`
	Games        []Game           `json:"games,omitempty"`
	Messages     []Message        `json:"messages,omitempty"`
	Drafts       []DraftNote      `json:"drafts,omitempty"`
	Ratings      []RatingNote     `json:"duel_ratings,omitempty"`
	Seasons      []SeasonNote     `json:"seasons,omitempty"`
	Wins         []Win            `json:"wins,omitempty"`
	Contests     []ContestHistory `json:"contests,omitempty"`
}

// Abridged reports whether content was left out, because it exceeded [MaxMemberBytes].
func (m Member) Abridged() bool {
	return slices.ContainsFunc(m.Contests, func(c ContestHistory) bool {
		return slices.ContainsFunc(c.Entries, func(e ContestEntry) bool { return e.Omitted })
	})
}

// Member gathers what is stored about a person, except their results in contests.
func (tx *Tx) Member(user string) (m Member, err error) {
	m.User = user
	if m.Dailies, err = tx.dailyPlaysWithServers(user); err != nil {
		return Member{}, err
	}
	if m.ForgottenUntil, err = tx.ForgottenUntil(user); err != nil {
		return Member{}, err
	}
	if m.Hidden, err = tx.DailyHidden(user); err != nil {
		return Member{}, err
	}
	if m.DailyServers, err = tx.dailyServers(user); err != nil {
		return Member{}, err
	}
	if m.Games, err = tx.Games(user); err != nil {
		return Member{}, err
	}
	if m.Messages, err = tx.userMessages(user); err != nil {
		return Member{}, err
	}
	if m.Drafts, err = tx.draftNotes(user); err != nil {
		return Member{}, err
	}
	if m.Ratings, err = tx.ratingNotes(user); err != nil {
		return Member{}, err
	}
	if m.Seasons, err = tx.seasonNotes(user); err != nil {
		return Member{}, err
	}
	if m.Wins, err = tx.wins(user); err != nil {
		return Member{}, err
	}
	m.Contests, err = tx.contestHistories(user, MaxMemberBytes)
	return m, err
}
