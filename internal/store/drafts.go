package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// longAnswerBytes is more than can be typed.
const longAnswerBytes = 16 << 10

// SaveDraft keeps a draft, in the place of any with its ID. It moves the problems' large parts to rows of their own.
func (tx *Tx) SaveDraft(d *history.Draft) {
	d.Problems = slices.Clone(d.Problems)
	added, kept, size := map[string]history.Problem{}, map[string]bool{}, 0
	for i, p := range d.Problems {
		// An answer with unclear bars stays in the draft, where the host's choice may still split it.
		long := len(p.Answers) > longAnswerBytes && !p.UnclearBars
		if p.Apart.ID == "" && (long || p.Input.Data != nil || p.Picture.Data != nil) {
			large := history.Problem{Input: p.Input, Picture: p.Picture}
			if p.Input.Data, p.Picture.Data = nil, nil; long {
				large.Answers, p.Answers = p.Answers, ""
			}
			id := fmt.Sprint(d.Revision, "/", i)
			p.Apart = history.Apart{ID: id, Bytes: history.Problems{large}.Size(), Answer: long}
			d.Problems[i], added[id] = p, large
		}
		kept[p.Apart.ID], size = true, size+p.Apart.Bytes
	}
	terms, problems := encode(d.Terms), encode(d.Problems)
	tx.upsert("contest_drafts", `id`, `server_id, user_id, revision, expires_at, terms, problems, problem_bytes,
		season`,
		d.ID, d.Terms.Server, d.Host, d.Revision, d.Expires, terms, problems, size+len(terms)+len(problems), d.Season)
	tx.saveDraftFiles(d.ID, added, kept)
}

func (tx *Tx) saveDraftFiles(draft string, added map[string]history.Problem, kept map[string]bool) {
	for _, id := range all(tx, column[string], `SELECT id FROM draft_files WHERE draft_id = $1`, draft) {
		if !kept[id] {
			tx.exec(`DELETE FROM draft_files WHERE draft_id = $1 AND id = $2`, draft, id)
		}
	}
	for id, p := range added {
		tx.exec(`INSERT INTO draft_files (draft_id, id, answer, input, picture) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT DO NOTHING`, draft, id, p.Answers, p.Input.Data, p.Picture.Data)
	}
}

// Draft returns one of a host's drafts without the large parts of its problems, or ErrNotFound.
func (tx *Tx) Draft(server, host, id string, now time.Time) (history.Draft, error) {
	fields := func(d *history.Draft) []any { return append(draftFields(d), asJSON[history.Problems]{&d.Problems}) }
	return find(tx, fields, `SELECT `+draftColumns+`, problems FROM contest_drafts
		WHERE id = $1 AND server_id = $2 AND user_id = $3 AND expires_at > $4`, id, server, host, now)
}

// WholeProblem returns a problem of a draft with its large parts, or ErrNotFound if it was removed.
func (tx *Tx) WholeProblem(draft string, p history.Problem) (history.Problem, error) {
	if p.Apart.ID == "" {
		return p, nil
	}
	large, err := find(tx, func(p *history.Problem) []any { return []any{&p.Answers, &p.Input.Data, &p.Picture.Data} },
		`SELECT answer, input, picture FROM draft_files WHERE draft_id = $1 AND id = $2`, draft, p.Apart.ID)
	p.Answers, p.Input.Data, p.Picture.Data = cmp.Or(p.Answers, large.Answers), large.Input.Data, large.Picture.Data
	p.Apart = history.Apart{}
	return p, err
}

// Drafts lists a host's drafts without their problems, the last changed first, in one server or, for "", in all.
func (tx *Tx) Drafts(server, host string, now time.Time) []history.Draft {
	return all(tx, draftFields, `SELECT `+draftColumns+` FROM contest_drafts
		WHERE user_id = $1 AND $2 IN ('', server_id) AND expires_at > $3
		ORDER BY expires_at DESC, revision DESC`, host, server, now)
}

const draftColumns = `id, user_id, revision, expires_at, terms, season`

func draftFields(d *history.Draft) []any {
	return []any{&d.ID, &d.Host, &d.Revision, &d.Expires, asJSON[history.Terms]{&d.Terms}, &d.Season}
}

// A DraftNote describes a draft in its host's export. It leaves out the tasks, as no export may hold their answers.
type DraftNote struct {
	Server  string    `json:"server"`
	Title   string    `json:"title"`
	Expires time.Time `json:"expires"`
}

func (tx *Tx) draftNotes(host string) (notes []DraftNote) {
	for _, d := range tx.Drafts("", host, time.UnixMilli(1)) {
		notes = append(notes, DraftNote{d.Terms.Server, d.Terms.Title, d.Expires})
	}
	return notes
}

// DeleteDraft deletes a draft.
func (tx *Tx) DeleteDraft(id string) {
	tx.exec(`DELETE FROM contest_drafts WHERE id = $1`, id)
}

// DeleteExpiredDraft deletes one draft, of any server, whose time is up, and reports whether it found one.
func (tx *Tx) DeleteExpiredDraft(now time.Time) (found bool) {
	return tx.deleteOne("contest_drafts", `expires_at <= $1`, now)
}

// EncodedProblems are ready to be stored. They may have megabytes, so they are encoded before the write begins.
type EncodedProblems []byte

// EncodeProblems returns nil for no problems.
func EncodeProblems(problems history.Problems) EncodedProblems {
	if problems == nil {
		return nil
	}
	return encode(problems)
}

// encode writes JSON in which "<" takes one byte, and not six.
func encode[T history.Terms | history.Problems](value T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // These types always encode.
	return out.Bytes()
}

// AddProblems stores the problems that a contest's terms name, if any.
func (tx *Tx) AddProblems(t history.Terms, problems EncodedProblems) {
	if problems == nil {
		return
	}
	tx.insert("contest_problems", `contest_id, problem_bytes, problems`, int64(t.ID()), len(problems), []byte(problems))
}

// Problems returns the problems that a contest's terms name, or ErrNotFound.
func (tx *Tx) Problems(t history.Terms) (history.Problems, error) {
	return find(tx, func(p *history.Problems) []any { return []any{asJSON[history.Problems]{p}} },
		`SELECT problems FROM contest_problems WHERE contest_id = $1`, int64(t.ID()))
}
