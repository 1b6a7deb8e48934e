package store

import (
	"database/sql"
	"time"
)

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
