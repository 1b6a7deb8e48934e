package store

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// SaveDraft keeps a draft, in the place of any with its ID.
func (tx *Tx) SaveDraft(d history.Draft) error {
	terms, termsErr := json.Marshal(d.Terms)
	problems, problemsErr := json.Marshal(d.Problems)
	if err := cmp.Or(termsErr, problemsErr); err != nil {
		return err
	}
	return tx.exec(`
		INSERT INTO contest_drafts (id, server_id, user_id, revision, expires_at, terms, problems, problem_bytes,
			season)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (id) DO UPDATE SET revision = $4, expires_at = $5, terms = $6, problems = $7, problem_bytes = $8,
			season = $9`,
		d.ID, d.Terms.Server, d.Host, d.Revision, d.Expires, terms, problems, d.Problems.Size(), d.Season)
}

// Draft returns one of a host's drafts, or ErrNotFound. One of release 1 has no host and no problems.
func (tx *Tx) Draft(server, host, id string, now time.Time) (history.Draft, error) {
	return one(tx, func(d *history.Draft) []any {
		return append(draftFields(d), asJSON[history.Problems]{&d.Problems})
	},
		`SELECT `+draftColumns+`, problems FROM contest_drafts
		WHERE id = $1 AND server_id = $2 AND user_id IN ($3, '') AND expires_at > $4`, id, server, host, now)
}

// Drafts lists a host's drafts without their problems, the last changed first, in one server or, for "", in all.
func (tx *Tx) Drafts(server, host string, now time.Time) ([]history.Draft, error) {
	return all(tx, draftFields, `SELECT `+draftColumns+` FROM contest_drafts
		WHERE user_id = $1 AND $2 IN ('', server_id) AND expires_at > $3
		ORDER BY expires_at DESC, revision DESC`, host, server, now)
}

const draftColumns = `id, user_id, revision, expires_at, terms, season`

func draftFields(d *history.Draft) []any {
	return []any{&d.ID, &d.Host, &d.Revision, instant{&d.Expires}, asJSON[history.Terms]{&d.Terms}, &d.Season}
}

// A DraftNote tells a host of a draft. It leaves out the tasks, as no export may hold their answers.
type DraftNote struct {
	Server  string    `json:"server"`
	Title   string    `json:"title"`
	Expires time.Time `json:"expires"`
}

func (tx *Tx) draftNotes(host string) (notes []DraftNote, err error) {
	drafts, err := tx.Drafts("", host, time.UnixMilli(1))
	for _, d := range drafts {
		notes = append(notes, DraftNote{d.Terms.Server, d.Terms.Title, d.Expires})
	}
	return notes, err
}

// DeleteDraft deletes a draft.
func (tx *Tx) DeleteDraft(id string) error {
	return tx.exec(`DELETE FROM contest_drafts WHERE id = $1`, id)
}

// DeleteExpiredDraft deletes one draft, of any server, whose time is up, and reports whether it found one.
func (tx *Tx) DeleteExpiredDraft(now time.Time) (found bool, err error) {
	return tx.deleteSome("contest_drafts", 1, `expires_at <= $1`, now)
}

// AddProblems stores the problems that a contest's terms name.
func (tx *Tx) AddProblems(t history.Terms, problems history.Problems) error {
	data, err := json.Marshal(problems)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO contest_problems (contest_id, problem_bytes, problems) VALUES ($1, $2, $3)`,
		int64(t.ID()), problems.Size(), data)
}

// Problems returns the problems that a contest's terms name, or ErrNotFound.
func (tx *Tx) Problems(t history.Terms) (history.Problems, error) {
	return one(tx, func(p *history.Problems) []any { return []any{asJSON[history.Problems]{p}} },
		`SELECT problems FROM contest_problems WHERE contest_id = $1`, int64(t.ID()))
}

// asJSON reads a column of JSON, where NULL leaves the value as it is.
type asJSON[T any] struct{ value *T }

func (j asJSON[T]) Scan(column any) error {
	data, _ := column.([]byte)
	if len(data) == 0 {
		return nil
	}
	return json.Unmarshal(data, j.value)
}
