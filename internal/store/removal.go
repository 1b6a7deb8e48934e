package store

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// serverTables lists the tables with a server_id. A server's other rows go with these, by cascade.
func serverTables() []string {
	return []string{
		"servers", "contests", "contest_drafts", "games", "posts", "named_posts", "daily_members", "duellists",
		"seasons", "outcomes", "lost_deliveries",
	}
}

// Servers lists the servers of which anything is stored.
func (tx *Tx) Servers() ([]string, error) {
	var selects []string
	for _, table := range serverTables() {
		selects = append(selects, `SELECT server_id FROM `+table+` WHERE server_id <> ''`)
	}
	return all(tx, column[string], strings.Join(selects, " UNION "))
}

// MarkRemoved notes that a server has dropped the bot. An earlier mark stands.
func (tx *Tx) MarkRemoved(server string, at time.Time) error {
	return tx.exec(`
		INSERT INTO servers (server_id, removed_at) VALUES ($1, $2)
		ON CONFLICT (server_id) DO UPDATE SET removed_at = $2 WHERE servers.removed_at IS NULL`, server, at)
}

// MarkUsed moves a server's mark of removal, if it has one, forward to when its commands were used.
func (tx *Tx) MarkUsed(server string, at time.Time) error {
	return tx.exec(`UPDATE servers SET removed_at = $2 WHERE server_id = $1 AND removed_at < $2`, server, at)
}

// MarkPresent notes that a server has the bot again.
func (tx *Tx) MarkPresent(server string) error {
	return tx.exec(`UPDATE servers SET removed_at = NULL WHERE server_id = $1`, server)
}

// Removed reports whether a server lacks the bot.
func (tx *Tx) Removed(server string) (bool, error) {
	return oneOrZero(tx, column[bool], `SELECT removed_at IS NOT NULL FROM servers WHERE server_id = $1`, server)
}

// RemovedServers returns when each server that lacks the bot was found to.
func (tx *Tx) RemovedServers() (map[string]time.Time, error) {
	type removal struct {
		server string
		at     time.Time
	}
	removals, err := all(tx, func(r *removal) []any { return []any{&r.server, instant{&r.at}} },
		`SELECT server_id, removed_at FROM servers WHERE removed_at IS NOT NULL`)
	removed := make(map[string]time.Time, len(removals))
	for _, r := range removals {
		removed[r.server] = r.at
	}
	return removed, err
}

// ShrinkServer deletes a transaction's worth of a server's larger rows, and reports whether it found any.
func (tx *Tx) ShrinkServer(server string) (found bool, err error) {
	tx.allowLongSteps()
	for _, table := range []string{"contest_drafts", "posts"} {
		if found, err := tx.deleteSome(table, 1, `server_id = $1`, server); found || err != nil {
			return found, err
		}
	}
	ids, err := all(tx, column[int64], `SELECT id FROM contests WHERE server_id = $1 ORDER BY number LIMIT 1`, server)
	if len(ids) == 0 {
		return false, err
	}
	var batch contentBatch
	end, err := batch.take(tx, math.MaxInt32, `contest_id = $1`, ids[0])
	switch {
	case err != nil:
		return false, err
	case batch.full():
		return true, tx.exec(`DELETE FROM contest_contents WHERE contest_id = $1 AND seq <= $2`, ids[0], end)
	}
	return true, tx.exec(`DELETE FROM contests WHERE id = $1`, ids[0])
}

// DeleteServer deletes all that is stored of a server. [Tx.ShrinkServer] comes first, to keep that short.
func (tx *Tx) DeleteServer(server string) error {
	tx.allowLongSteps()
	// These two are too long for [Tx.Servers] to read, so a server that is in them also has a row in servers.
	for _, table := range append(serverTables(), "daily_puzzles", "daily_results") {
		if err := tx.exec(`DELETE FROM `+table+` WHERE server_id = $1`, server); err != nil {
			return err
		}
	}
	return nil
}

// deleteSome deletes at most so many rows that meet a condition, and reports whether it found any.
func (tx *Tx) deleteSome(table string, most int, condition string, args ...any) (found bool, err error) {
	deleted, err := tx.count(fmt.Sprintf(`DELETE FROM %s WHERE id IN (SELECT id FROM %[1]s WHERE %s LIMIT %d)`,
		table, condition, most), args...)
	return deleted > 0, err
}
