package store

import (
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
}

// Location is the server's time zone, or UTC if it has none.
func (s Settings) Location() *time.Location {
	location, err := when.Zone(s.TimeZone)
	if err != nil {
		return time.UTC
	}
	return location
}

// Settings returns a server's settings, which are empty until it has saved some.
func (tx *Tx) Settings(server string) (Settings, error) {
	return oneOrZero(tx, func(s *Settings) []any {
		return []any{&s.TimeZone, &s.PingRole, &s.JuryRole, &s.StaffChannel, &s.ChampionRole, &s.ListsEvents}
	}, `SELECT time_zone, ping_role, jury_role, staff_channel, champion_role, lists_events
		FROM servers WHERE server_id = $1`, server)
}

// SaveSettings replaces a server's settings.
func (tx *Tx) SaveSettings(server string, s Settings) error {
	return tx.exec(`
		INSERT INTO servers (server_id, time_zone, ping_role, jury_role, staff_channel, champion_role, lists_events)
		VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (server_id) DO UPDATE SET time_zone = $2, ping_role = $3, jury_role = $4, staff_channel = $5,
			champion_role = $6, lists_events = $7`,
		server, s.TimeZone, s.PingRole, s.JuryRole, s.StaffChannel, s.ChampionRole, s.ListsEvents)
}
