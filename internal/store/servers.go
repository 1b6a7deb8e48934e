package store

import (
	"math"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/when"
)

// Settings are what the hosts of a server have chosen. Empty means not set.
type Settings struct {
	TimeZone string // an IANA name, or an offset such as UTC+5:30
	PingRole string
	JuryRole string
	// StaffChannel is where the hosts get questions and alerts.
	StaffChannel string
	// ChampionRole goes to the latest winners.
	ChampionRole string
	// ListsEvents has contests listed among the server's scheduled events.
	ListsEvents bool
	// NoProposals keeps members from proposing problems for the daily.
	NoProposals bool
}

// Location is the server's time zone, or UTC if it has none.
func (s Settings) Location() *time.Location { return when.ZoneOrUTC(s.TimeZone) }

// Settings returns a server's settings, which are empty until it has saved some.
func (tx *Tx) Settings(server string) Settings {
	return one(tx, func(s *Settings) []any {
		return []any{
			&s.TimeZone, &s.PingRole, &s.JuryRole, &s.StaffChannel, &s.ChampionRole, &s.ListsEvents, &s.NoProposals,
		}
	}, `SELECT time_zone, ping_role, jury_role, staff_channel, champion_role, lists_events, no_proposals
		FROM servers WHERE server_id = $1`, server)
}

// SaveSettings replaces a server's settings.
func (tx *Tx) SaveSettings(server string, s Settings) {
	tx.upsert("servers", `server_id`, `time_zone, ping_role, jury_role, staff_channel, champion_role, lists_events,
		no_proposals`,
		server, s.TimeZone, s.PingRole, s.JuryRole, s.StaffChannel, s.ChampionRole, s.ListsEvents, s.NoProposals)
}

// listServer makes sure that [Tx.Servers] lists a server.
func (tx *Tx) listServer(server string) {
	if server != "" {
		tx.exec(`INSERT INTO servers (server_id) VALUES ($1) ON CONFLICT DO NOTHING`, server)
	}
}

// serverTables lists the tables with a server_id. A server's other rows go with these, by cascade.
func serverTables() []string {
	return []string{
		"servers", "contests", "contest_drafts", "games", "posts", "named_posts", "daily_members", "duellists",
		"seasons", "outcomes", "lost_deliveries", "cups",
	}
}

// Servers lists the servers of which anything is stored.
func (tx *Tx) Servers() []string {
	var selects []string
	for _, table := range serverTables() {
		selects = append(selects, `SELECT server_id FROM `+table+` WHERE server_id <> ''`)
	}
	return all(tx, column[string], strings.Join(selects, " UNION "))
}

// MarkRemoved notes that a server has dropped the bot. An earlier mark is kept.
func (tx *Tx) MarkRemoved(server string, at time.Time) {
	tx.exec(`
		INSERT INTO servers (server_id, removed_at) VALUES ($1, $2)
		ON CONFLICT (server_id) DO UPDATE SET removed_at = $2 WHERE servers.removed_at IS NULL`, server, at)
}

// MarkUsed moves a server's mark of removal, if it has one, forward to when its commands were used.
func (tx *Tx) MarkUsed(server string, at time.Time) {
	tx.exec(`UPDATE servers SET removed_at = $2 WHERE server_id = $1 AND removed_at < $2`, server, at)
}

// MarkPresent notes that a server has the bot again.
func (tx *Tx) MarkPresent(server string) {
	tx.exec(`UPDATE servers SET removed_at = NULL WHERE server_id = $1`, server)
}

// Removed reports whether a server lacks the bot.
func (tx *Tx) Removed(server string) bool {
	return one(tx, column[bool], `SELECT removed_at IS NOT NULL FROM servers WHERE server_id = $1`, server)
}

// RemovedServers returns the time of removal of each server that lacks the bot.
func (tx *Tx) RemovedServers() map[string]time.Time {
	removed := map[string]time.Time{}
	scanPairs(tx, func(server string, at time.Time) { removed[server] = at },
		`SELECT server_id, removed_at FROM servers WHERE removed_at IS NOT NULL`)
	return removed
}

// ShrinkServer deletes a transaction's worth of a server's larger rows, and reports whether it found any.
func (tx *Tx) ShrinkServer(server string) (found bool) {
	tx.allowLongSteps()
	for _, table := range []string{"contest_drafts", "posts", "daily_problems"} {
		if tx.deleteOne(table, `server_id = $1`, server) {
			return true
		}
	}
	ids := all(tx, column[int64], `SELECT id FROM contests WHERE server_id = $1 ORDER BY number LIMIT 1`, server)
	if len(ids) == 0 {
		return false
	}
	var batch contentBatch
	end := batch.take(tx, math.MaxInt32, `contest_id = $1`, ids[0])
	if batch.full() {
		tx.exec(`DELETE FROM contest_contents WHERE contest_id = $1 AND seq <= $2`, ids[0], end)
	} else {
		tx.exec(`DELETE FROM contests WHERE id = $1`, ids[0])
	}
	return true
}

// DeleteServer deletes all that is stored of a server. [Tx.ShrinkServer] comes first, to keep that short.
func (tx *Tx) DeleteServer(server string) {
	tx.allowLongSteps()
	// These are too long for [Tx.Servers] to read, so a server that is in them also has a row in servers.
	for _, table := range append(serverTables(), "daily_puzzles", "daily_results", "daily_problems") {
		tx.exec(`DELETE FROM `+table+` WHERE server_id = $1`, server)
	}
}

// CommandScopes lists where this database has registered an application's commands.
// A scope is a server's ID, or empty for the global commands.
func (tx *Tx) CommandScopes(application string) []string {
	return all(tx, column[string], `SELECT scope FROM command_scopes WHERE application_id = $1`, application)
}

// AddCommandScope notes that the commands have been registered in a scope.
func (tx *Tx) AddCommandScope(application, scope string) {
	tx.exec(`INSERT INTO command_scopes (application_id, scope) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		application, scope)
}

// DeleteCommandScope notes that the commands have been removed from a scope.
func (tx *Tx) DeleteCommandScope(application, scope string) {
	tx.exec(`DELETE FROM command_scopes WHERE application_id = $1 AND scope = $2`, application, scope)
}
