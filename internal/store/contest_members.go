package store

import (
	"github.com/gridbot/gridbot/internal/contest/history"
)

const contentColumns = `COALESCE(consent, FALSE), COALESCE(source_type, ''), COALESCE(body, ''), source,
	COALESCE(salt, ''), COALESCE(reading, '')`

func contentFields(c *history.Content) []any {
	return []any{&c.Consent, &c.SourceType, &c.Text, &c.Source, (*string)(&c.Salt), &c.Read}
}

// Content returns what was written for an event, which is nothing once it is forgotten.
func (tx *Tx) Content(t history.Terms, seq int) history.Content {
	return one(tx, contentFields,
		`SELECT `+contentColumns+` FROM contest_contents WHERE contest_id = $1 AND seq = $2`, int64(t.ID()), seq)
}

func memberFields(m *history.Member) []any { return []any{(*int64)(&m.Player), &m.User, &m.Name} }

// Members lists a contest's members.
func (tx *Tx) Members(t history.Terms) []history.Member {
	return all(tx, memberFields,
		`SELECT player, user_id, name FROM contest_members WHERE contest_id = $1 ORDER BY player`, int64(t.ID()))
}

// Names returns the names of a few players. A forgotten player has none.
func (tx *Tx) Names(t history.Terms, players []history.Player) map[history.Player]string {
	list, args := appendList([]any{int64(t.ID())}, players)
	names := map[history.Player]string{}
	scanPairs(tx, func(player int64, name string) { names[history.Player(player)] = name },
		`SELECT player, name FROM contest_members WHERE contest_id = $1 AND player IN `+list, args...)
	return names
}

// SetConsent records whether an author lets their source for an entry's task be shown. Giving consent covers
// that entry and later ones, and withdrawing it covers all. It returns ErrNotFound if the entry is not the author's.
func (tx *Tx) SetConsent(t history.Terms, entry int, author history.Player, consent bool) error {
	id := int64(t.ID())
	task, err := find(tx, column[int], `
		SELECT task FROM contest_contents JOIN contest_events USING (contest_id, seq)
		WHERE contest_id = $1 AND seq = $2 AND owner = $3`, id, entry, int64(author))
	if err != nil {
		return err
	}
	first := 0
	if consent {
		first = entry
	}
	tx.exec(`
		UPDATE contest_contents SET consent = $5
		WHERE contest_id = $1 AND owner = $2 AND seq >= $3 AND consent <> $5 AND EXISTS (
			SELECT 1 FROM contest_events
			WHERE contest_id = $1 AND seq = contest_contents.seq AND task = $4 AND source_hash IS NOT NULL)`,
		id, int64(author), first, task, consent)
	return nil
}

// WithdrawSources withdraws a user's consent in every contest. It lists all in which they have a source, since an
// earlier call may have withdrawn one that is still on a post.
func (tx *Tx) WithdrawSources(user string) []Listing {
	const own = `(contest_id, owner) IN (SELECT contest_id, player FROM contest_members WHERE user_id = $1)`
	tx.exec(`UPDATE contest_contents SET consent = FALSE WHERE consent AND `+own, user)
	return tx.listings(`id IN (SELECT contest_id FROM contest_contents WHERE LENGTH(source) > 0 AND `+own+`)`, user)
}

// MemberBytes is the size of what a player has stored in a contest.
func (tx *Tx) MemberBytes(t history.Terms, player history.Player) int64 {
	return one(tx, column[int64], `
		SELECT content_bytes FROM contest_members WHERE contest_id = $1 AND player = $2`, int64(t.ID()), int64(player))
}

// A SavedResult is a member's result in one contest, as it was last computed.
type SavedResult struct {
	history.Result
	Server    string
	Number    int
	Title     string
	Cancelled bool
	// Seq is the contest's latest event when the result was computed, and ContestSeq its latest event now.
	Seq, ContestSeq int
}

// SavedResults lists the contests that a user is a member of, newest first, in one server or, for "", in all.
func (tx *Tx) SavedResults(user, server string) []SavedResult {
	return all(tx, func(r *SavedResult) []any {
		return []any{&r.Server, &r.Number, &r.Title, &r.Cancelled, &r.Seq, &r.ContestSeq,
			&r.Played, &r.Solved, &r.Rank, &r.Players, &r.Won}
	}, `SELECT server_id, number, title, cancelled, result_seq, seq, played, solved, place, players, won
		FROM contest_members JOIN contests ON id = contest_id
		WHERE user_id = $1 AND $2 IN ('', server_id) AND hosted_in <> ''
		ORDER BY start_at DESC, number DESC, id`, user, server)
}

// SaveResult keeps a user's result, unless they were forgotten meanwhile.
func (tx *Tx) SaveResult(user string, r SavedResult) {
	tx.exec(`
		UPDATE contest_members SET result_seq = $4, played = $5, solved = $6, place = $7, players = $8, won = $9
		WHERE user_id = $1 AND contest_id = (SELECT id FROM contests WHERE server_id = $2 AND number = $3)`,
		user, r.Server, r.Number, r.Seq, r.Played, r.Solved, r.Rank, r.Players, r.Won)
}

// AddShownEntry records that a juror was shown an entry, unless they were forgotten meanwhile.
func (tx *Tx) AddShownEntry(t history.Terms, juror history.Player, entry int) {
	tx.exec(`INSERT INTO shown_entries (contest_id, player, entry)
		SELECT contest_id, player, CAST($3 AS BIGINT) FROM contest_members WHERE contest_id = $1 AND player = $2
		ON CONFLICT DO NOTHING`, int64(t.ID()), int64(juror), entry)
}

// ShownEntries lists the entries that a juror was shown.
func (tx *Tx) ShownEntries(t history.Terms, juror history.Player) []int {
	return all(tx, column[int], `SELECT entry FROM shown_entries WHERE contest_id = $1 AND player = $2 ORDER BY entry`,
		int64(t.ID()), int64(juror))
}
