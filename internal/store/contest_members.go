package store

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/contest"
)

const contentColumns = `COALESCE(consent, FALSE), COALESCE(source_type, ''), COALESCE(body, ''), source`

func contentFields(c *contest.Content) []any {
	return []any{&c.Consent, &c.SourceType, &c.Text, &c.Source}
}

// Content returns what was written for an event, which is nothing once it is forgotten.
func (tx *Tx) Content(t contest.Terms, seq int) (contest.Content, error) {
	content, err := one(tx, contentFields, `SELECT `+contentColumns+` FROM contest_contents WHERE contest_id = $1 AND seq = $2`, int64(t.ID()), seq)
	if errors.Is(err, ErrNotFound) {
		return contest.Content{}, nil
	}
	return content, err
}

func memberFields(m *contest.Member) []any { return []any{(*int64)(&m.Player), &m.User, &m.Name} }

// Members lists all whom a contest knows.
func (tx *Tx) Members(t contest.Terms) ([]contest.Member, error) {
	return all(tx, memberFields, `SELECT player, user_id, name FROM contest_members WHERE contest_id = $1 ORDER BY player`, int64(t.ID()))
}

// Names returns the names of a few players. One who was forgotten has none.
func (tx *Tx) Names(t contest.Terms, players []contest.Player) (map[contest.Player]string, error) {
	args, places := []any{int64(t.ID())}, []string{"NULL"}
	for _, player := range players {
		args = append(args, int64(player))
		places = append(places, fmt.Sprint("$", len(args)))
	}
	members, err := all(tx, memberFields,
		`SELECT player, user_id, name FROM contest_members WHERE contest_id = $1 AND player IN (`+strings.Join(places, ", ")+`)`, args...)
	names := make(map[contest.Player]string, len(members))
	for _, m := range members {
		names[m.Player] = m.Name
	}
	return names, err
}

// A ContestHistory is all that one contest holds of one member.
type ContestHistory struct {
	Server string         `json:"server"`
	Number int            `json:"number"`
	Title  string         `json:"title"`
	Preset contest.Preset `json:"preset"`
	Name   string         `json:"name"`
	contest.Result
	Acts    []ContestAct   `json:"acts,omitzero"`
	Entries []ContestEntry `json:"entries,omitzero"`
}

// A ContestAct is something that a member did as a juror or a host.
type ContestAct struct {
	Kind        contest.EventKind `json:"kind"`
	At          time.Time         `json:"at"`
	Task        int               `json:"task,omitzero"`
	Until       time.Time         `json:"until,omitzero"`
	Entry       int               `json:"entry,omitzero"`
	Elegance    int               `json:"elegance,omitzero"`
	Performance int               `json:"performance,omitzero"`
}

// A ContestEntry is an answer by a member, or a host's reason by or about them.
type ContestEntry struct {
	Kind  contest.EventKind `json:"kind"`
	At    time.Time         `json:"at"`
	Task  int               `json:"task,omitzero"`
	Right bool              `json:"right,omitzero"`
	Score int               `json:"score,omitzero"`
	// Omitted is set where the content was left out for its size.
	Omitted bool `json:"omitted,omitzero"`
	contest.Content

	seq, bytes int
}

// ContestHistory returns a member's part in every contest, oldest first. Its entries
// hold at most contentBytes of answers and sources, and with 0 there are none.
func (tx *Tx) ContestHistory(user string, contentBytes int) ([]ContestHistory, error) {
	listings, err := tx.listings(`id IN (SELECT contest_id FROM contest_members WHERE user_id = $1) ORDER BY start_at, id`, user)
	histories, room := make([]ContestHistory, len(listings)), contentBytes
	for i := 0; err == nil && i < len(listings); i++ {
		terms, player := listings[i].Terms, listings[i].Player(user)
		if histories[i], err = tx.contestHistory(terms, player); err == nil && contentBytes > 0 {
			histories[i].Entries, err = tx.contestEntries(terms, player, &room)
		}
		if err == nil && contentBytes > 0 {
			histories[i].Acts, err = tx.contestActs(terms, player)
		}
	}
	return histories, err
}

func (tx *Tx) contestHistory(t contest.Terms, player contest.Player) (ContestHistory, error) {
	h := ContestHistory{Server: t.Server, Number: t.Number, Title: t.Title, Preset: t.Preset}
	c, err := contest.New(t)
	if err != nil {
		return h, err
	}
	if c, err = tx.CatchUp(c); err != nil {
		return h, err
	}
	h.Result = c.Result(player)
	names, err := tx.Names(t, []contest.Player{player})
	h.Name = names[player]
	return h, err
}

func (tx *Tx) contestActs(t contest.Terms, player contest.Player) ([]ContestAct, error) {
	return all(tx, func(a *ContestAct) []any {
		return []any{&a.Kind, instant{&a.At}, &a.Task, instant{&a.Until}, &a.Entry, &a.Elegance, &a.Performance}
	}, `SELECT kind, happened_at, task, until_at, entry, elegance, performance FROM contest_events
		WHERE contest_id = $1 AND actor = $2 AND kind <> $3 ORDER BY seq`,
		int64(t.ID()), int64(player), string(contest.Answered))
}

// contestEntries reads no content for which there is no room.
func (tx *Tx) contestEntries(t contest.Terms, player contest.Player, room *int) ([]ContestEntry, error) {
	entries, err := all(tx, func(e *ContestEntry) []any {
		return []any{&e.seq, &e.bytes, &e.Kind, instant{&e.At}, &e.Task, &e.Right, &e.Score}
	}, `SELECT seq, `+contentSize+`, kind, happened_at, task, is_right, score
		FROM contest_contents JOIN contest_events USING (contest_id, seq)
		WHERE contest_id = $1 AND owner = $2 ORDER BY seq`, int64(t.ID()), int64(player))
	for i := range entries {
		e := &entries[i]
		if e.bytes > *room {
			e.Omitted = true
			continue
		}
		e.Content, err = tx.Content(t, e.seq)
		if err != nil {
			return nil, err
		}
		*room -= e.bytes + escapeBytes(e.Text)
	}
	return entries, err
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
