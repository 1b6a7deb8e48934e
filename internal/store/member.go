package store

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/contest/history"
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
	DailyTries   []DailyTry       `json:"daily_tries,omitempty"`
	Proposals    []DailyProblem   `json:"proposals,omitempty"`
	UnrankedOn   []ProblemEntry   `json:"unranked_on,omitempty"`
	Games        []Game           `json:"games,omitempty"`
	Messages     []Message        `json:"messages,omitempty"`
	Drafts       []DraftNote      `json:"drafts,omitempty"`
	Ratings      []RatingNote     `json:"duel_ratings,omitempty"`
	Cups         []CupNote        `json:"cups,omitempty"`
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
func (tx *Tx) Member(user string) Member {
	return Member{
		User:           user,
		Dailies:        tx.dailyPlaysWithServers(user),
		ForgottenUntil: tx.ForgottenUntil(user),
		Hidden:         tx.DailyHidden(user),
		DailyServers:   tx.dailyServers(user),
		DailyTries:     tx.dailyTries(`user_id = $1`, user),
		Proposals:      tx.Proposals(user),
		UnrankedOn:     tx.problemsSet(user),
		Games:          tx.Games(user),
		Messages:       tx.userMessages(user),
		Drafts:         tx.draftNotes(user),
		Ratings:        tx.ratingNotes(user),
		Cups:           tx.cupNotes(user),
		Seasons:        tx.seasonNotes(user),
		Wins:           tx.wins(user),
		Contests:       tx.contestHistories(user),
	}
}

// A ContestHistory is all that one contest holds of one member.
type ContestHistory struct {
	Server string         `json:"server"`
	Number int            `json:"number"`
	Title  string         `json:"title"`
	Preset history.Preset `json:"preset"`
	Name   string         `json:"name"`
	history.Result
	Acts    []ContestAct   `json:"acts,omitzero"`
	Entries []ContestEntry `json:"entries,omitzero"`
	// Shown lists the entries that they were shown as a juror.
	Shown []int `json:"shown,omitzero"`

	// Listing is not exported, since it holds the contest's secret.
	Listing Listing `json:"-"`
}

// A ContestAct is something that a member did as a juror or a host.
type ContestAct struct {
	Kind        history.EventKind `json:"kind"`
	At          time.Time         `json:"at"`
	Task        int               `json:"task,omitzero"`
	Until       time.Time         `json:"until,omitzero"`
	Entry       int               `json:"entry,omitzero"`
	Elegance    int               `json:"elegance,omitzero"`
	Performance int               `json:"performance,omitzero"`
}

// A ContestEntry is an answer by a member, or a host's reason by or about them.
type ContestEntry struct {
	Kind  history.EventKind `json:"kind"`
	At    time.Time         `json:"at"`
	Task  int               `json:"task,omitzero"`
	Right bool              `json:"right,omitzero"`
	Score int               `json:"score,omitzero"`
	// Omitted is set where the content was left out for its size.
	Omitted bool `json:"omitted,omitzero"`
	history.Content

	seq, bytes int
}

// contestHistories returns a member's part in every contest, oldest first, without their results.
// The entries hold at most [MaxMemberBytes] of answers and sources.
func (tx *Tx) contestHistories(user string) (histories []ContestHistory) {
	room := MaxMemberBytes
	const joined = `id IN (SELECT contest_id FROM contest_members WHERE user_id = $1) ORDER BY start_at, id`
	for _, l := range tx.listings(joined, user) {
		player := l.Player(user)
		histories = append(histories, ContestHistory{
			Server: l.Server, Number: l.Number, Title: l.Title, Preset: l.Preset, Listing: l,
			Name:    tx.Names(l.Terms, []history.Player{player})[player],
			Acts:    tx.contestActs(l.Terms, player),
			Entries: tx.contestEntries(l.Terms, player, &room),
			Shown:   tx.ShownEntries(l.Terms, player),
		})
	}
	return histories
}

func (tx *Tx) contestActs(t history.Terms, player history.Player) []ContestAct {
	return all(tx, func(a *ContestAct) []any {
		return []any{&a.Kind, &a.At, &a.Task, &a.Until, &a.Entry, &a.Elegance, &a.Performance}
	}, `SELECT kind, happened_at, task, until_at, entry, elegance, performance FROM contest_events
		WHERE contest_id = $1 AND actor = $2 AND kind <> $3 ORDER BY seq`,
		int64(t.ID()), int64(player), string(history.Answered))
}

// contestEntries reads no content for which there is no room.
func (tx *Tx) contestEntries(t history.Terms, player history.Player, room *int) []ContestEntry {
	entries := all(tx, func(e *ContestEntry) []any {
		return []any{&e.seq, &e.bytes, &e.Kind, &e.At, &e.Task, &e.Right, &e.Score}
	}, `SELECT seq, `+contentSize+`, kind, happened_at, task, is_right, score
		FROM contest_contents JOIN contest_events USING (contest_id, seq)
		WHERE contest_id = $1 AND owner = $2 ORDER BY seq`, int64(t.ID()), int64(player))
	for i := range entries {
		e := &entries[i]
		if e.bytes > *room {
			e.Omitted = true
			continue
		}
		e.Content = tx.Content(t, e.seq)
		*room -= e.bytes + escapeBytes(e.Text) + len(e.Read) + escapeBytes(e.Read)
	}
	return entries
}

// escapeBytes is at least what JSON's escapes add to a text, which can be five times its length.
func escapeBytes(text string) (added int) {
	for _, r := range text {
		switch {
		case strings.ContainsRune("\"\\\n\r\t", r):
			added++
		case r < ' ', r == utf8.RuneError, r == '\u2028', r == '\u2029':
			added += 5
		}
	}
	return added
}
