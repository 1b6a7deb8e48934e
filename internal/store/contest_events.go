package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/mistake"
)

var (
	// ErrOvertaken means that another process recorded an event first. Catch up, and decide again.
	ErrOvertaken = errors.New("the contest has moved on")
	// ErrRewound means that events which were read are stored no longer, as after a restore. Read the contest anew.
	ErrRewound = errors.New("the database has lost the contest's latest events")
	// ErrDeleted means that the contest was deleted after it was read.
	ErrDeleted = mistake.New("this contest has been deleted")
)

// An Addition is an event with all that is stored beside it.
type Addition struct {
	Event   contest.Event
	Content contest.Content
	// Interaction, if set, lets [Tx.EventOf] find the event.
	Interaction string
	// Members are those whom the event names. One who is known already keeps
	// their name, since a change would show through a freeze.
	Members []contest.Member
}

// AddEvent stores the event that makes a contest into after.
func (tx *Tx) AddEvent(after contest.Contest, add Addition) error {
	id, e := int64(after.ID()), add.Event
	var due time.Time
	if next, ok := after.Next(); ok {
		due = next.At
	}
	moved, err := tx.count(`UPDATE contests SET seq = $2, ends_at = $3, cancelled = $4, due_at = $5 WHERE id = $1 AND seq + 1 = $2`,
		id, after.Seq, after.Ends(), after.Phase(e.At) == contest.CalledOff, due)
	if err != nil {
		return err
	}
	if moved == 0 {
		return tx.explainConflict(after)
	}
	err = tx.exec(`INSERT INTO contest_events (contest_id, interaction, seq, `+eventColumns+`)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)`,
		id, add.Interaction, after.Seq, string(e.Kind), e.At, int64(e.By), e.Task, int64(e.Input), e.Right, e.Score,
		optionalHash{&e.Text}.bytes(), optionalHash{&e.Source}.bytes(), e.Until, int64(e.Player), e.Entry, e.Elegance, e.Performance)
	for _, m := range add.Members {
		if err == nil {
			err = tx.exec(`INSERT INTO contest_members (contest_id, player, user_id, name) VALUES ($1, $2, $3, $4) ON CONFLICT (contest_id, player) DO NOTHING`,
				id, int64(m.Player), m.User, m.Name)
		}
	}
	if err != nil || add.Content.Text == "" {
		return err
	}
	return tx.addContent(after, e.Owner(), add.Content)
}

// explainConflict says why an event does not follow the latest that is stored.
func (tx *Tx) explainConflict(after contest.Contest) error {
	stored, err := one(tx, column[int], `SELECT seq FROM contests WHERE id = $1`, int64(after.ID()))
	switch {
	case errors.Is(err, ErrNotFound):
		return ErrDeleted
	case err != nil:
		return err
	case stored < after.Seq:
		return ErrRewound
	}
	return ErrOvertaken
}

func (tx *Tx) addContent(after contest.Contest, owner contest.Player, c contest.Content) error {
	id := int64(after.ID())
	err := tx.exec(`
		INSERT INTO contest_contents (contest_id, seq, owner, consent, source_type, body, source)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		id, after.Seq, int64(owner), c.Consent, c.SourceType, []byte(c.Text), c.Source)
	if err != nil {
		return err
	}
	err = tx.exec(`UPDATE contest_members SET content_bytes = content_bytes + $3 WHERE contest_id = $1 AND player = $2`,
		id, int64(owner), c.Size())
	if err != nil || len(c.Source) == 0 {
		return err
	}
	return tx.SetConsent(after.Terms, after.Seq, owner, c.Consent)
}

const eventColumns = `kind, happened_at, actor, task, input, is_right, score, text_hash, source_hash, until_at, player, entry, elegance, performance`

// eventFields matches seq and then eventColumns.
func eventFields(e *contest.Event) []any {
	return []any{&e.Seq, (*string)(&e.Kind), instant{&e.At}, (*int64)(&e.By), &e.Task, (*int64)(&e.Input), &e.Right, &e.Score,
		optionalHash{&e.Text}, optionalHash{&e.Source}, instant{&e.Until}, (*int64)(&e.Player), &e.Entry, &e.Elegance, &e.Performance}
}

// CatchUp applies to a contest the events that it has not seen.
func (tx *Tx) CatchUp(c contest.Contest) (contest.Contest, error) {
	var e contest.Event
	into := eventFields(&e)
	err := tx.each(func(rows *sql.Rows) error {
		err := rows.Scan(into...)
		if err == nil {
			c = c.With(e)
		}
		return err
	}, `SELECT seq, `+eventColumns+` FROM contest_events WHERE contest_id = $1 AND seq > $2 ORDER BY seq`, int64(c.ID()), c.Seq)
	return c, err
}

// EventOf returns the event that an interaction has caused, or ErrNotFound.
func (tx *Tx) EventOf(t contest.Terms, interaction string) (contest.Event, error) {
	return one(tx, eventFields, `SELECT seq, `+eventColumns+` FROM contest_events WHERE contest_id = $1 AND interaction = $2`, int64(t.ID()), interaction)
}

// History yields a contest's events after a Seq, as its record holds them.
// It reads a batch at a time, and holds no connection while it yields.
func (s *Store) History(ctx context.Context, c contest.Contest, after int) iter.Seq2[contest.SealedEvent, error] {
	return func(yield func(contest.SealedEvent, error) bool) {
		for seq := after; seq < c.Seq; {
			events, err := Get(ctx, s, func(tx *Tx) ([]contest.SealedEvent, error) { return tx.historyBatch(c, seq) })
			if len(events) == 0 {
				yield(contest.SealedEvent{}, cmp.Or(err, ErrNotFound))
				return
			}
			for _, e := range events {
				seq = e.Seq
				if !yield(contest.Seal(e.Event, e.Content), nil) {
					return
				}
			}
		}
	}
}

// historyBatch leaves out content that is forgotten but not yet deleted.
func (tx *Tx) historyBatch(c contest.Contest, after int) ([]contest.SealedEvent, error) {
	id := int64(c.ID())
	var batch contentBatch
	end, err := batch.take(tx, min(c.Seq, after+contentBatchRows), `contest_id = $1 AND seq > $2`, id, after)
	if err != nil {
		return nil, err
	}
	fields := func(e *contest.SealedEvent) []any { return append(eventFields(&e.Event), contentFields(&e.Content)...) }
	return all(tx, fields, `
		SELECT e.seq, `+eventColumns+`, `+contentColumns+` FROM contest_events e
		LEFT JOIN contest_contents c ON c.contest_id = e.contest_id AND c.seq = e.seq AND NOT EXISTS (
			SELECT 1 FROM contest_erasures x WHERE x.contest_id = $1 AND x.player = c.owner AND x.last_seq >= c.seq)
		WHERE e.contest_id = $1 AND e.seq > $2 AND e.seq <= $3 ORDER BY e.seq`, id, after, end)
}

// optionalHash stores the zero hash as NULL.
type optionalHash struct{ hash *contest.Hash }

func (o optionalHash) bytes() []byte {
	if *o.hash == (contest.Hash{}) {
		return nil
	}
	return o.hash[:]
}

func (o optionalHash) Scan(value any) error {
	data, _ := value.([]byte)
	if *o.hash = (contest.Hash{}); len(data) != 0 && len(data) != len(o.hash) {
		return fmt.Errorf("a hash is stored in %d bytes", len(data))
	}
	copy(o.hash[:], data)
	return nil
}
