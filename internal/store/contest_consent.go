package store

import "github.com/gridbot/gridbot/internal/contest/history"

// SetConsent records whether an author lets their source for an entry's task be shown. Giving consent covers
// that entry and later ones, and withdrawing it covers all. It returns ErrNotFound if the entry is not the author's.
func (tx *Tx) SetConsent(t history.Terms, entry int, author history.Player, consent bool) error {
	id := int64(t.ID())
	task, err := one(tx, column[int], `
		SELECT task FROM contest_contents JOIN contest_events USING (contest_id, seq)
		WHERE contest_id = $1 AND seq = $2 AND owner = $3`, id, entry, int64(author))
	if err != nil {
		return err
	}
	first := 0
	if consent {
		first = entry
	}
	return tx.exec(`
		UPDATE contest_contents SET consent = $5
		WHERE contest_id = $1 AND owner = $2 AND seq >= $3 AND consent <> $5 AND EXISTS (
			SELECT 1 FROM contest_events
			WHERE contest_id = $1 AND seq = contest_contents.seq AND task = $4 AND source_hash IS NOT NULL)`,
		id, int64(author), first, task, consent)
}

// WithdrawSources withdraws a user's consent in every contest, and lists those in which they had given it.
func (tx *Tx) WithdrawSources(user string) ([]Listing, error) {
	const shared = `consent AND (contest_id, owner) IN (
		SELECT contest_id, player FROM contest_members WHERE user_id = $1)`
	listings, err := tx.listings(`id IN (SELECT contest_id FROM contest_contents WHERE `+shared+`)`, user)
	if err != nil {
		return nil, err
	}
	return listings, tx.exec(`UPDATE contest_contents SET consent = FALSE WHERE `+shared, user)
}
