package store

import (
	"slices"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// A Season adds up some of a server's contests. Its ID is never 0.
type Season struct {
	ID           int64
	Server, Name string
	Closed       bool
}

const seasonColumns = `seasons.id, seasons.server_id, seasons.name, closed`

func seasonFields(s *Season) []any { return []any{&s.ID, &s.Server, &s.Name, &s.Closed} }

// AddSeason stores an open season.
func (tx *Tx) AddSeason(server, name string) Season {
	id := tx.nextID("seasons")
	tx.insert("seasons", `id, server_id, name`, id, server, name)
	return Season{ID: id, Server: server, Name: name}
}

// Seasons lists a server's seasons, first the one that counts the latest contest.
func (tx *Tx) Seasons(server string) []Season {
	return all(tx, seasonFields,
		`SELECT `+seasonColumns+` FROM seasons WHERE server_id = $1 ORDER BY latest DESC, id DESC`, server)
}

// SeasonOf returns a contest's season, which is zero if it has none.
func (tx *Tx) SeasonOf(t history.Terms) Season {
	return one(tx, seasonFields,
		`SELECT `+seasonColumns+` FROM contests JOIN seasons ON seasons.id = season_id WHERE contests.id = $1`,
		int64(t.ID()))
}

// SetSeason makes a contest count in a season or, for the zero one, in none.
func (tx *Tx) SetSeason(t history.Terms, s Season) {
	tx.exec(`UPDATE contests SET season_id = $2 WHERE id = $1`, int64(t.ID()), s.ID)
}

// UncountedContests lists a season's contests that have yet to give their first results.
func (tx *Tx) UncountedContests(s Season) []Listing {
	return tx.listings(`server_id = $1 AND season_id = $2 AND NOT cancelled
		AND id NOT IN (SELECT contest_id FROM season_places WHERE season_id = $2) ORDER BY number`, s.Server, s.ID)
}

// CloseSeason marks a season as closed, and its final post as due in a channel. For "" no post is made.
func (tx *Tx) CloseSeason(s Season, channel string) {
	tx.exec(`UPDATE seasons SET closed = TRUE, post_due = TRUE, post_channel = $2 WHERE id = $1`, s.ID, channel)
}

// A DueSeason is a closed season whose final post and winners are missing or out of date.
type DueSeason struct {
	Season
	// Channel is where the post is to be made. It is empty if there is at most a post to edit.
	Channel  string
	revision int64
}

// DueSeasons lists those of all servers.
func (tx *Tx) DueSeasons() []DueSeason {
	return all(tx, func(s *DueSeason) []any { return append(seasonFields(&s.Season), &s.Channel, &s.revision) },
		`SELECT `+seasonColumns+`, post_channel, revision FROM seasons WHERE post_due ORDER BY id`)
}

// MarkSeasonPosted reports whether a season is still due and unchanged since it was listed. If so, it is due no more.
func (tx *Tx) MarkSeasonPosted(s DueSeason) bool {
	return tx.changes(`UPDATE seasons SET post_due = FALSE, post_channel = ''
		WHERE id = $1 AND post_due AND revision = $2`, s.ID, s.revision)
}

// SavePlaces stores a contest's places in its season, by member, instead of any earlier ones.
// That makes a closed season due again.
func (tx *Tx) SavePlaces(s Season, t history.Terms, places []byte, contested bool) {
	tx.savePlaces(s, int64(t.ID()), t.Number, places, contested)
}

// SaveCupPlaces is [Tx.SavePlaces] for a cup, which is as recent as its server's latest contest.
func (tx *Tx) SaveCupPlaces(s Season, c Cup, places []byte) {
	number := one(tx, column[int], `SELECT COALESCE(MAX(number), 0) FROM contests WHERE hosted_in = $1`, c.Server)
	tx.savePlaces(s, c.ID, max(number, 1), places, len(places) > 0)
}

func (tx *Tx) savePlaces(s Season, id int64, number int, places []byte, contested bool) {
	tx.upsert("season_places", `season_id, contest_id`, `places, contested`, s.ID, id, places, contested)
	tx.exec(`UPDATE seasons SET latest = CASE WHEN latest < $2 THEN $2 ELSE latest END,
		revision = revision + 1, post_due = closed WHERE id = $1`, s.ID, number)
}

// A SeasonPlayer is a contest's player at an index of its season's places.
type SeasonPlayer struct {
	Player history.Player
	Index  int
}

// AddSeasonMembers gives each member of a contest an index in the season, and the name that they have there,
// unless the season has counted a later contest.
func (tx *Tx) AddSeasonMembers(s Season, t history.Terms) []SeasonPlayer {
	tx.exec(`
		INSERT INTO season_members (season_id, user_id, name, member)
		SELECT CAST($1 AS BIGINT), c.user_id, c.name, COALESCE(s.member,
			(SELECT COALESCE(MAX(member), -1) FROM season_members WHERE season_id = $1)
			+ ROW_NUMBER() OVER (PARTITION BY s.member IS NULL ORDER BY c.player))
		FROM contest_members c LEFT JOIN season_members s ON s.season_id = $1 AND s.user_id = c.user_id
		WHERE c.contest_id = $2 AND (s.member IS NULL
			OR s.name <> c.name AND $3 >= (SELECT latest FROM seasons WHERE id = $1))
		ON CONFLICT (season_id, user_id) DO UPDATE SET name = excluded.name`, s.ID, int64(t.ID()), t.Number)
	return all(tx, func(m *SeasonPlayer) []any { return []any{(*int64)(&m.Player), &m.Index} }, `
		SELECT player, member FROM contest_members JOIN season_members USING (user_id)
		WHERE season_id = $1 AND contest_id = $2`, s.ID, int64(t.ID()))
}

// SaveSeasonMember gives a user a name in a season, and returns their index in its places.
func (tx *Tx) SaveSeasonMember(s Season, user, name string) int {
	return one(tx, column[int], `INSERT INTO season_members (season_id, user_id, name, member)
		VALUES ($1, $2, $3, (SELECT COALESCE(MAX(member), -1) + 1 FROM season_members WHERE season_id = $1))
		ON CONFLICT (season_id, user_id) DO UPDATE SET name = $3 RETURNING member`, s.ID, user, name)
}

// SeasonChannels lists the channels of the contests and cups in each of a server's seasons, by the season's ID.
func (tx *Tx) SeasonChannels(server string) map[int64][]string {
	channels := map[int64][]string{}
	scanPairs(tx, func(season int64, channel string) { channels[season] = append(channels[season], channel) },
		`SELECT season_id, channel_id FROM contests WHERE hosted_in = $1 AND season_id <> 0
		UNION SELECT s.id, channel_id FROM cups JOIN seasons s USING (server_id)
		WHERE server_id = $1 AND season = s.name AND phase <> $2`, server, CupDraft)
	return channels
}

// SeasonPlaces returns the places, by member, in each of a season's contests and cups that anyone has played,
// except those in the hidden channels.
func (tx *Tx) SeasonPlaces(s Season, hidden ...string) (places [][]byte) {
	scanPairs(tx, func(channel string, byMember []byte) {
		if !slices.Contains(hidden, channel) {
			places = append(places, byMember)
		}
	}, `SELECT COALESCE(contests.channel_id, cups.channel_id, ''), places FROM season_places p
		LEFT JOIN contests ON contests.id = contest_id LEFT JOIN cups ON cups.id = contest_id
		WHERE p.season_id = $1 AND LENGTH(places) > 0`, s.ID)
	return places
}

// SeasonContested reports whether a season is known to have had two players, whether or not its places show it.
func (tx *Tx) SeasonContested(s Season) bool {
	return one(tx, column[bool], `SELECT TRUE FROM season_places WHERE season_id = $1 AND contested LIMIT 1`, s.ID)
}

// A SeasonMember is a user at an index of a season's places.
type SeasonMember struct {
	Index      int
	User, Name string
}

// SeasonMembers lists a season's members.
func (tx *Tx) SeasonMembers(s Season) []SeasonMember {
	return all(tx, func(m *SeasonMember) []any { return []any{&m.Index, &m.User, &m.Name} },
		`SELECT member, user_id, name FROM season_members WHERE season_id = $1`, s.ID)
}

// A SeasonNote is a member's part in a season, for their export. Rank and Points are computed, not stored.
type SeasonNote struct {
	Server string `json:"server"`
	Season string `json:"season"`
	Name   string `json:"name"`
	Rank   int    `json:"rank,omitzero"`
	Points int    `json:"points"`
}

func (tx *Tx) seasonNotes(user string) []SeasonNote {
	return all(tx, func(n *SeasonNote) []any { return []any{&n.Server, &n.Season, &n.Name} }, `
		SELECT server_id, seasons.name, season_members.name FROM season_members JOIN seasons ON id = season_id
		WHERE user_id = $1 ORDER BY id`, user)
}

// erasePlaces blanks a user's places in every season, since their index would link their pseudonyms.
// Where someone else has a place too, it notes that they did not play the season alone.
func (tx *Tx) erasePlaces(user string) {
	tx.exec(`UPDATE seasons SET revision = revision + 1
		WHERE id IN (SELECT season_id FROM season_members WHERE user_id = $1)`, user)
	type held struct {
		season, contest int64
		index           int
		places          []byte
	}
	rows := all(tx, func(h *held) []any { return []any{&h.season, &h.contest, &h.index, &h.places} }, `
		SELECT season_id, contest_id, member, places FROM season_members JOIN season_places USING (season_id)
		WHERE user_id = $1`, user)
	rivals := map[int64]bool{}
	for _, h := range rows {
		for index, place := range h.places {
			if place != 0 && index != h.index {
				rivals[h.season] = true
				break
			}
		}
	}
	for _, h := range rows {
		if h.index < len(h.places) && h.places[h.index] != 0 {
			h.places[h.index] = 0
			tx.exec(`UPDATE season_places SET places = $3, contested = contested OR $4
				WHERE season_id = $1 AND contest_id = $2`, h.season, h.contest, h.places, rivals[h.season])
		}
	}
}
