package store

import (
	"strings"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// HasContestIn reports whether a server has had a contest in a channel.
func (tx *Tx) HasContestIn(server, channel string) (bool, error) {
	return one(tx, column[bool],
		`SELECT EXISTS (SELECT 1 FROM contests WHERE hosted_in = $1 AND channel_id = $2)`,
		server, channel)
}

// SaveFormerReaders keeps the roles that could see a deleted channel, with its contests.
func (tx *Tx) SaveFormerReaders(server, channel string, roles []string) error {
	return tx.exec(`UPDATE contests SET former_readers = $3 WHERE hosted_in = $1 AND channel_id = $2`,
		server, channel, strings.Join(roles, " "))
}

// FormerReaders lists the roles that are known to have been able to see a deleted channel.
func (tx *Tx) FormerReaders(server, channel string) ([]string, error) {
	roles, err := oneOrZero(tx, column[string], `SELECT former_readers FROM contests
		WHERE hosted_in = $1 AND channel_id = $2 AND former_readers <> '' LIMIT 1`, server, channel)
	return strings.Fields(roles), err
}

// AddShownEntry records that a juror was shown an entry, unless they were forgotten meanwhile.
func (tx *Tx) AddShownEntry(t history.Terms, juror history.Player, entry int) error {
	return tx.exec(`INSERT INTO shown_entries (contest_id, player, entry)
		SELECT contest_id, player, CAST($3 AS BIGINT) FROM contest_members WHERE contest_id = $1 AND player = $2
		ON CONFLICT DO NOTHING`, int64(t.ID()), int64(juror), entry)
}

// ShownEntries lists the entries that a juror was shown.
func (tx *Tx) ShownEntries(t history.Terms, juror history.Player) ([]int, error) {
	return all(tx, column[int], `SELECT entry FROM shown_entries WHERE contest_id = $1 AND player = $2 ORDER BY entry`,
		int64(t.ID()), int64(juror))
}
