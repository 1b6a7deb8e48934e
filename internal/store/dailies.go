package store

import (
	"database/sql"
	"time"
)

// A DailyPlay is how a member fared with one day's puzzle.
type DailyPlay struct {
	Day    string `json:"day"` // as 2026-03-29
	Tries  int    `json:"tries"`
	Solved bool   `json:"solved"`
}

// CountDailyTry records an answer, unless the puzzle is solved already or the
// same interaction was just counted.
func (tx *Tx) CountDailyTry(user, day, interaction string, right bool) error {
	return tx.exec(`
		INSERT INTO dailies (user_id, day, tries, solved, interaction) VALUES ($1, $2, 1, $3, $4)
		ON CONFLICT (user_id, day) DO UPDATE SET tries = dailies.tries + 1, solved = $3, interaction = $4
		WHERE NOT dailies.solved AND dailies.interaction <> $4`, user, day, right, interaction)
}

// DailyPlays returns all of a member's plays, oldest first.
func (tx *Tx) DailyPlays(user string) ([]DailyPlay, error) {
	return all(tx, func(p *DailyPlay) []any { return []any{&p.Day, &p.Tries, &p.Solved} },
		`SELECT day, tries, solved FROM dailies WHERE user_id = $1 ORDER BY day`, user)
}

// A DailyPost says where and when a server has the daily puzzle posted.
type DailyPost struct {
	Server  string
	Channel string         // empty if nowhere
	Minute  int            // after midnight, on the server's clock
	Posted  string         // the latest day that needs no post
	Zone    *time.Location // from the server's Settings
}

// DailyPost returns a server's schedule, which has no channel until one is saved.
func (tx *Tx) DailyPost(server string) (DailyPost, error) {
	posts, err := tx.dailyPosts(`server_id = $1`, server)
	if len(posts) == 0 {
		return DailyPost{Server: server, Zone: time.UTC}, err
	}
	return posts[0], nil
}

// DailyPosts returns the schedules of all servers that have one, and have the bot.
func (tx *Tx) DailyPosts() ([]DailyPost, error) {
	return tx.dailyPosts(`daily_channel <> '' AND removed_at IS NULL`)
}

func (tx *Tx) dailyPosts(condition string, args ...any) ([]DailyPost, error) {
	var posts []DailyPost
	zones := map[string]*time.Location{} // loading one reads a file
	err := tx.each(func(rows *sql.Rows) error {
		var p DailyPost
		var zone string
		err := rows.Scan(&p.Server, &p.Channel, &p.Minute, &p.Posted, &zone)
		if zones[zone] == nil {
			zones[zone] = Settings{TimeZone: zone}.Location()
		}
		p.Zone = zones[zone]
		posts = append(posts, p)
		return err
	}, `SELECT server_id, daily_channel, daily_minute, daily_posted, time_zone FROM servers WHERE `+condition, args...)
	if err != nil {
		return nil, err
	}
	return posts, nil
}

// SaveDailyPost stores a schedule, but not its Zone.
func (tx *Tx) SaveDailyPost(p DailyPost) error {
	return tx.exec(`
		INSERT INTO servers (server_id, daily_channel, daily_minute, daily_posted) VALUES ($1, $2, $3, $4)
		ON CONFLICT (server_id) DO UPDATE SET daily_channel = $2, daily_minute = $3, daily_posted = $4`,
		p.Server, p.Channel, p.Minute, p.Posted)
}
