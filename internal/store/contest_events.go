package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
)

var (
	// ErrOvertaken means that another process recorded an event first. Catch up, and decide again.
	ErrOvertaken = errors.New("the contest has moved on")
	// ErrRewound means that events which were read are no longer stored, as after a restore. Read the contest again.
	ErrRewound = errors.New("the database has lost the contest's latest events")
	// ErrDeleted means that the contest was deleted after it was read.
	ErrDeleted = mistake.New("this contest has been deleted")
)

// An Addition is an event with all that is stored beside it.
type Addition struct {
	// Event must have the Seq that follows the latest.
	Event history.Event
	// State is the contest's after the event.
	State   history.State
	Content history.Content
	// Interaction, if set, lets [Tx.EventOf] find the event.
	Interaction string
	// Members are the members that the event names. A known member keeps their stored
	// name, since a change would be visible while the standings are frozen.
	Members []history.Member
}

// AddEvent stores a contest's next event.
func (tx *Tx) AddEvent(t history.Terms, add Addition) error {
	id, e, state := int64(t.ID()), add.Event, add.State
	moved := tx.changes(`
		UPDATE contests SET seq = $2, ends_at = $3, cancelled = $4, awaits_jury = $5, due_at = $6
		WHERE id = $1 AND seq + 1 = $2`, id, e.Seq, state.Ends, state.Cancelled, state.AwaitsJury, state.Due)
	if !moved {
		return tx.explainConflict(t, e)
	}
	var changed []byte
	if len(e.Changed) > 0 {
		changed, _ = json.Marshal(e.Changed) // never fails
	}
	tx.insert("contest_events", `contest_id, interaction, seq, `+eventColumns,
		id, add.Interaction, e.Seq, string(e.Kind), e.At, int64(e.By), e.Task, int64(e.Input), e.Right, e.Score,
		optionalHash{&e.Text}.bytes(), optionalHash{&e.Source}.bytes(), e.Until, int64(e.Player), e.Entry,
		e.Elegance, e.Performance, int64(e.Team), int64(e.Guess), e.Answers, int64(e.ByName), int64(e.PlayerName),
		changed)
	for _, m := range add.Members {
		tx.exec(`INSERT INTO contest_members (contest_id, player, user_id, name) VALUES ($1, $2, $3, $4)
			ON CONFLICT (contest_id, player) DO NOTHING`, id, int64(m.Player), m.User, m.Name)
	}
	if add.Content.Text == "" {
		return nil
	}
	return tx.addContent(t, e, add.Content)
}

// explainConflict says why an event does not follow the latest that is stored.
func (tx *Tx) explainConflict(t history.Terms, e history.Event) error {
	stored, err := find(tx, column[int], `SELECT seq FROM contests WHERE id = $1`, int64(t.ID()))
	switch {
	case errors.Is(err, ErrNotFound):
		return ErrDeleted
	case err != nil:
		return err
	case stored < e.Seq:
		return ErrRewound
	}
	return ErrOvertaken
}

func (tx *Tx) addContent(t history.Terms, e history.Event, c history.Content) error {
	id, owner := int64(t.ID()), e.Owner()
	tx.insert("contest_contents", `contest_id, seq, owner, consent, source_type, body, source, salt, reading, likeness`,
		id, e.Seq, int64(owner), c.Consent, c.SourceType, []byte(c.Text), c.Source, string(c.Salt), c.Read,
		int64(c.Likeness))
	tx.exec(`UPDATE contest_members SET content_bytes = content_bytes + $3 WHERE contest_id = $1 AND player = $2`,
		id, int64(owner), c.Size())
	if len(c.Source) == 0 {
		return nil
	}
	return tx.SetConsent(t, e.Seq, owner, c.Consent)
}

const eventColumns = `kind, happened_at, actor, task, input, is_right, score, text_hash, source_hash,
	until_at, player, entry, elegance, performance, team, guess, answers, actor_name, player_name, changed`

// eventFields matches seq and then eventColumns.
func eventFields(e *history.Event) []any {
	return []any{&e.Seq, (*string)(&e.Kind), &e.At, (*int64)(&e.By), &e.Task, (*int64)(&e.Input),
		&e.Right, &e.Score, optionalHash{&e.Text}, optionalHash{&e.Source},
		&e.Until, (*int64)(&e.Player), &e.Entry, &e.Elegance, &e.Performance, (*int64)(&e.Team),
		(*int64)(&e.Guess), &e.Answers, (*int64)(&e.ByName), (*int64)(&e.PlayerName), asJSON[[]int]{&e.Changed}}
}

// Events calls each for a contest's events after a Seq, in order.
func (tx *Tx) Events(t history.Terms, after int, each func(history.Event)) {
	scan(tx, eventFields, each,
		`SELECT seq, `+eventColumns+` FROM contest_events WHERE contest_id = $1 AND seq > $2 ORDER BY seq`,
		int64(t.ID()), after)
}

// EventOf returns the event that an interaction has caused, or ErrNotFound.
func (tx *Tx) EventOf(t history.Terms, interaction string) (history.Event, error) {
	return find(tx, eventFields,
		`SELECT seq, `+eventColumns+` FROM contest_events WHERE contest_id = $1 AND interaction = $2`,
		int64(t.ID()), interaction)
}

// Answers calls each with the Seq and the text of every answer to a task, except forgotten ones.
func (tx *Tx) Answers(t history.Terms, task int, each func(seq int, text string)) {
	scanPairs(tx, each, `
		SELECT seq, body FROM contest_contents JOIN contest_events USING (contest_id, seq)
		WHERE contest_id = $1 AND kind = $2 AND task = $3`, int64(t.ID()), string(history.Answered), task)
}

// AnyAlike reports whether one of a few answers, given by Seq, has a likeness.
func (tx *Tx) AnyAlike(t history.Terms, answers []int, likeness history.Fingerprint) bool {
	if len(answers) == 0 {
		return false
	}
	list, args := appendList([]any{int64(t.ID()), int64(likeness)}, answers)
	return one(tx, column[bool], `SELECT TRUE FROM contest_contents
		WHERE contest_id = $1 AND likeness = $2 AND seq IN `+list, args...)
}

// History yields a contest's events after one Seq and up to another, with their contents.
// It reads a batch at a time, and holds no connection while it yields.
func (s *Store) History(ctx context.Context, t history.Terms, after, last int) iter.Seq2[history.FullEvent, error] {
	return func(yield func(history.FullEvent, error) bool) {
		for seq := after; seq < last; {
			events, err := Read(ctx, s, func(tx *Tx) []history.FullEvent { return tx.historyBatch(t, seq, last) })
			if len(events) == 0 {
				yield(history.FullEvent{}, cmp.Or(err, ErrNotFound))
				return
			}
			for _, e := range events {
				seq = e.Seq
				if !yield(e, nil) {
					return
				}
			}
		}
	}
}

// historyBatch leaves out content that is forgotten but not yet deleted.
func (tx *Tx) historyBatch(t history.Terms, after, last int) []history.FullEvent {
	id := int64(t.ID())
	var batch contentBatch
	end := batch.take(tx, min(last, after+contentBatchRows), `contest_id = $1 AND seq > $2`, id, after)
	fields := func(e *history.FullEvent) []any { return append(eventFields(&e.Event), contentFields(&e.Content)...) }
	return all(tx, fields, `
		SELECT e.seq, `+eventColumns+`, `+contentColumns+` FROM contest_events e
		LEFT JOIN contest_contents c ON c.contest_id = e.contest_id AND c.seq = e.seq AND NOT EXISTS (
			SELECT 1 FROM contest_erasures x WHERE x.contest_id = $1 AND x.player = c.owner AND x.last_seq >= c.seq)
		WHERE e.contest_id = $1 AND e.seq > $2 AND e.seq <= $3 ORDER BY e.seq`, id, after, end)
}

// Work on a contest's contents is split into transactions of about this size, since there may be gigabytes.
const (
	contentBatchRows  = 1000
	contentBatchBytes = 4 << 20
)

// contentSize needs no content to be read, in either database.
const contentSize = `COALESCE(LENGTH(body), 0) + COALESCE(LENGTH(source), 0)`

// A contentBatch counts what one transaction has processed.
type contentBatch struct{ rows, bytes int }

func (b *contentBatch) full() bool { return b.rows >= contentBatchRows || b.bytes >= contentBatchBytes }

// take adds the contents of a contest that meet a condition, in order, and returns
// the Seq at which the batch is full, or else last.
func (b *contentBatch) take(tx *Tx, last int, condition string, args ...any) int {
	type sized struct{ seq, bytes int }
	contents := all(tx, func(c *sized) []any { return []any{&c.seq, &c.bytes} }, fmt.Sprintf(
		`SELECT seq, %s FROM contest_contents WHERE %s AND seq <= $%d ORDER BY seq LIMIT %d`,
		contentSize, condition, len(args)+1, contentBatchRows), append(args, last)...)
	for _, content := range contents {
		b.rows++
		b.bytes += content.bytes
		if b.full() {
			return content.seq
		}
	}
	return last
}
