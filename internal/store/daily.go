package store

import (
	"time"

	"github.com/gridbot/gridbot/internal/when"
)

// A DailyPuzzle is a day's puzzle in one server, or in DMs. Its day is counted from 1 January 1970.
type DailyPuzzle struct {
	// ID is 0 for a puzzle of release 1 or 2, which all servers and DMs share.
	ID                  int64
	Day                 int
	Puzzle, Kind, Level string
	// Salt follows the date in the task's seed.
	Salt  string
	Shown time.Time
	// Problem is the ID of a [DailyProblem], or 0 for a generated puzzle.
	Problem int64
	// Opened is set by [Tx.MarkOpened].
	Opened bool
}

// DailyPuzzles returns a server's stored puzzles from one day to another. The empty server stands for DMs.
func (tx *Tx) DailyPuzzles(server string, first, last int) []DailyPuzzle {
	return all(tx, func(p *DailyPuzzle) []any {
		return []any{&p.ID, &p.Day, &p.Puzzle, &p.Kind, &p.Level, &p.Salt, &p.Shown, &p.Problem, &p.Opened}
	}, `SELECT id, day, puzzle, kind, level, salt, shown_at, problem_id, opened FROM daily_puzzles
		WHERE server_id IN ($1, '') AND day BETWEEN $2 AND $3 AND (server_id = $1 OR id = 0)`, server, first, last)
}

// LastDailyDay returns the latest day for which a server has a stored puzzle, or 0.
func (tx *Tx) LastDailyDay(server string) int {
	return one(tx, column[int], `SELECT COALESCE(MAX(day), 0) FROM (
		SELECT MAX(day) AS day FROM daily_puzzles WHERE server_id = $1
		UNION ALL SELECT (SELECT day FROM daily_puzzles WHERE id = 0 ORDER BY day DESC LIMIT 1)) AS days`, server)
}

// AddDailyPuzzle stores a server's puzzle of a day, with a new ID.
func (tx *Tx) AddDailyPuzzle(server string, p DailyPuzzle) {
	tx.listServer(server)
	tx.insert("daily_puzzles", `server_id, day, id, puzzle, kind, level, salt, shown_at, problem_id`,
		server, p.Day, tx.nextID("daily_puzzles"), p.Puzzle, p.Kind, p.Level, p.Salt, p.Shown, p.Problem)
}

// A DailyPlay is a member's progress on one day's puzzle, in one server or in DMs.
type DailyPlay struct {
	Day string `json:"day"` // as 2026-03-29
	// Puzzle is the ID of a [DailyPuzzle].
	Puzzle int64 `json:"puzzle,omitempty"`
	// Server is that of the puzzle, while it is stored. Only an export fills it in.
	Server string `json:"server,omitempty"`
	Tries  int    `json:"tries"`
	Solved bool   `json:"solved"`
	// Opened is when the member first saw the puzzle, and Ended when they solved or lost it. Release 1 kept neither.
	Opened time.Time `json:"opened,omitzero"`
	Ended  time.Time `json:"ended,omitzero"`
	// Picture shows the tries as emoji.
	Picture string `json:"picture,omitempty"`
	// WrongAnswers holds a short hash of each, with spaces between them, until the play ends.
	WrongAnswers string `json:"wrong_answer_hashes,omitempty"`
	// SharedBy is the interaction that posted the result, which may arrive twice.
	SharedBy string `json:"shared_by,omitempty"`
	// Setter is set if the member knew the answer to the server's own problem. Only [Tx.MarkSetters] stores it.
	Setter bool `json:"setter,omitempty"`
}

// Finished reports whether the puzzle is solved, or its game lost.
func (p DailyPlay) Finished() bool { return p.Solved || !p.Ended.IsZero() }

// SaveDailyPlay stores or replaces a member's play.
func (tx *Tx) SaveDailyPlay(user string, p DailyPlay) {
	tx.upsert("dailies", `user_id, day, puzzle_id`, `tries, solved, opened_at, ended_at, picture, wrong_answers,
		shared_by`,
		user, p.Day, p.Puzzle, p.Tries, p.Solved, p.Opened, p.Ended, p.Picture, p.WrongAnswers, p.SharedBy)
}

const selectPlays = `SELECT day, puzzle_id, tries, solved, opened_at, ended_at, picture, wrong_answers, shared_by,
	setter FROM dailies WHERE user_id = $1 `

func playFields(p *DailyPlay) []any {
	return []any{&p.Day, &p.Puzzle, &p.Tries, &p.Solved, &p.Opened, &p.Ended,
		&p.Picture, &p.WrongAnswers, &p.SharedBy, &p.Setter}
}

// DailyPlays returns all of a member's plays, oldest first.
func (tx *Tx) DailyPlays(user string) []DailyPlay {
	return all(tx, playFields, selectPlays+`ORDER BY day, puzzle_id`, user)
}

// DailyPlay returns a member's play of a day's puzzle, or the zero value.
func (tx *Tx) DailyPlay(user, day string, puzzle int64) DailyPlay {
	return one(tx, playFields, selectPlays+`AND day = $2 AND puzzle_id = $3`, user, day, puzzle)
}

// dailyPlaysWithServers returns a member's plays as an export gives them.
func (tx *Tx) dailyPlaysWithServers(user string) []DailyPlay {
	plays := tx.DailyPlays(user)
	for i := range plays {
		plays[i].Server = one(tx, column[string],
			`SELECT server_id FROM daily_puzzles WHERE id = $1 LIMIT 1`, plays[i].Puzzle)
	}
	return plays
}

// DailyHidden reports whether a member has asked not to be named.
func (tx *Tx) DailyHidden(user string) bool {
	return one(tx, column[bool], `SELECT TRUE FROM daily_hidden WHERE user_id = $1`, user)
}

// SaveDailyHidden records whether a member has asked not to be named.
func (tx *Tx) SaveDailyHidden(user string, hidden bool) {
	if hidden {
		tx.exec(`INSERT INTO daily_hidden (user_id) VALUES ($1) ON CONFLICT DO NOTHING`, user)
	} else {
		tx.exec(`DELETE FROM daily_hidden WHERE user_id = $1`, user)
	}
}

// A DailyResult is a solve that is ranked in a server. Its day is counted from 1 January 1970.
type DailyResult struct {
	Server, User, Name string
	Day, Tries         int
	Millis             int64
}

// LongestDailyTime is the most that a result adds to a score's time, so that one break does not spoil an average.
const LongestDailyTime = time.Hour

// A DailyScore sums up a member's results in a server, in the latest month in which they had one.
type DailyScore struct {
	User   string `json:"-"`
	Name   string `json:"name"`
	Points int    `json:"points"`
	Solved int    `json:"solved"`
	Millis int64  `json:"milliseconds"`
}

// AddDailyResult stores a result, and adds it to the member's score of a month with the given points.
// A score that has moved on to a later month stays as it is.
func (tx *Tx) AddDailyResult(r DailyResult, month string, points int) {
	tx.listServer(r.Server)
	tx.exec(`
		INSERT INTO daily_members AS m (server_id, user_id, name, month, points, solved, millis)
		VALUES ($1, $2, $3, $4, $5, 1, $6) ON CONFLICT (server_id, user_id) DO UPDATE SET name = $3, month = $4,
			points = $5 + CASE m.month WHEN $4 THEN m.points ELSE 0 END,
			solved = 1 + CASE m.month WHEN $4 THEN m.solved ELSE 0 END,
			millis = $6 + CASE m.month WHEN $4 THEN m.millis ELSE 0 END
		WHERE m.month <= $4`,
		r.Server, r.User, r.Name, month, points, min(r.Millis, LongestDailyTime.Milliseconds()))
	tx.insert("daily_results", `user_id, day, server_id, tries, millis`, r.User, r.Day, r.Server, r.Tries, r.Millis)
}

// RemoveDailyResult undoes [Tx.AddDailyResult] for a member who has a result of the day, worth the given points.
func (tx *Tx) RemoveDailyResult(server, user string, day int, month string, points int) {
	millis := all(tx, column[int64], `DELETE FROM daily_results
		WHERE user_id = $1 AND server_id = $2 AND day = $3 RETURNING millis`, user, server, day)
	if len(millis) == 0 {
		return
	}
	tx.exec(`UPDATE daily_members SET points = points - $4, solved = solved - 1, millis = millis - $5
		WHERE server_id = $1 AND user_id = $2 AND month = $3`,
		server, user, month, points, min(millis[0], LongestDailyTime.Milliseconds()))
}

// DeleteAnonymousResults deletes a server's results of a day whose members were forgotten.
func (tx *Tx) DeleteAnonymousResults(server string, day int) {
	tx.exec(`DELETE FROM daily_results WHERE user_id = '' AND server_id = $1 AND day = $2`, server, day)
}

// DailyScores returns a month's scores of a server's members who do not hide, in no order.
func (tx *Tx) DailyScores(server, month string) []DailyScore {
	return all(tx, func(s *DailyScore) []any { return []any{&s.User, &s.Name, &s.Points, &s.Solved, &s.Millis} }, `
		SELECT user_id, name, points, solved, millis FROM daily_members m WHERE server_id = $1 AND month = $2
		AND solved > 0 AND NOT EXISTS (SELECT 1 FROM daily_hidden h WHERE h.user_id = m.user_id)`, server, month)
}

// A DailyTally counts a server's results of one day, and gives their median time.
type DailyTally struct {
	Solved int
	Median time.Duration
}

// DailyTally sums up a server's results of a day.
func (tx *Tx) DailyTally(server string, day int) DailyTally {
	const results = `FROM daily_results WHERE server_id = $1 AND day = $2`
	count := one(tx, column[int], `SELECT COUNT(*) `+results, server, day)
	middle := all(tx, column[time.Duration], `SELECT millis * 1000000 `+results+`
		ORDER BY millis LIMIT $3 OFFSET $4`, server, day, 2-count%2, max(0, count-1)/2)
	if len(middle) == 0 {
		return DailyTally{}
	}
	return DailyTally{count, (middle[0] + middle[len(middle)-1]) / 2}
}

// BestDailyResult returns a server's quickest result of a day among those with the fewest tries, or the zero value.
// It has no name if its member hides or was forgotten.
func (tx *Tx) BestDailyResult(server string, day int) DailyResult {
	return one(tx, func(r *DailyResult) []any { return []any{&r.Name, &r.Tries, &r.Millis} }, `
		SELECT CASE WHEN best.user_id IN (SELECT user_id FROM daily_hidden) THEN '' ELSE COALESCE(name, '') END,
			tries, best.millis
		FROM (SELECT user_id, tries, millis FROM daily_results WHERE server_id = $1 AND day = $2
			ORDER BY tries, millis, user_id LIMIT 1) best
		LEFT JOIN daily_members m ON m.server_id = $1 AND m.user_id = best.user_id`, server, day)
}

// DailyStreak counts the days in a row, ending with a day, on which a server has a result.
func (tx *Tx) DailyStreak(server string, day int) int {
	return one(tx, column[int], `
		WITH RECURSIVE days (day) AS (
			SELECT CAST($2 AS BIGINT)
			UNION ALL
			SELECT day - 1 FROM days
			WHERE (SELECT MIN(millis) FROM daily_results r WHERE server_id = $1 AND r.day = days.day) IS NOT NULL
		) SELECT COUNT(*) - 1 FROM days`, server, day)
}

// A DailyServer is a server in which a member has results, and the days of those.
type DailyServer struct {
	Server string `json:"server"`
	Month  string `json:"month"`
	DailyScore
	Days []string `json:"days"`
}

func (tx *Tx) dailyServers(user string) []DailyServer {
	servers := all(tx, func(s *DailyServer) []any {
		return []any{&s.Server, &s.Month, &s.Name, &s.Points, &s.Solved, &s.Millis}
	}, `SELECT server_id, month, name, points, solved, millis FROM daily_members
		WHERE user_id = $1 ORDER BY server_id`, user)
	for i := range servers {
		days := all(tx, column[int],
			`SELECT day FROM daily_results WHERE user_id = $1 AND server_id = $2 ORDER BY day`, user, servers[i].Server)
		for _, day := range days {
			servers[i].Days = append(servers[i].Days, dateOf(day))
		}
	}
	return servers
}

// dateOf writes a day that is counted from 1 January 1970 as 2026-03-29.
func dateOf(day int) string { return time.Unix(0, 0).UTC().AddDate(0, 0, day).Format(time.DateOnly) }

// A DailyPost says where and when a server has the daily puzzle posted.
type DailyPost struct {
	Server  string
	Channel string         // empty if nowhere
	Minute  int            // after midnight, on the server's clock
	Posted  string         // the latest day that needs no post
	Zone    *time.Location // from the server's Settings
	Ping    string         // a role, or empty
	Warned  int            // the day on which the hosts were told that few problems are left, or 0
}

// DailyPost returns a server's schedule, which has no channel until one is saved.
func (tx *Tx) DailyPost(server string) DailyPost {
	posts := tx.dailyPosts(`server_id = $1`, server)
	if len(posts) == 0 {
		return DailyPost{Server: server, Zone: time.UTC}
	}
	return posts[0]
}

// DailyPosts returns the schedules of all servers that have the bot.
func (tx *Tx) DailyPosts() []DailyPost {
	return tx.dailyPosts(`daily_channel <> '' AND removed_at IS NULL`)
}

func (tx *Tx) dailyPosts(condition string, args ...any) (posts []DailyPost) {
	var zone string
	zones := map[string]*time.Location{} // loading one reads a file
	scan(tx, func(p *DailyPost) []any {
		return []any{&p.Server, &p.Channel, &p.Minute, &p.Posted, &p.Ping, &p.Warned, &zone}
	}, func(p DailyPost) {
		if zones[zone] == nil {
			zones[zone] = when.ZoneOrUTC(zone)
		}
		p.Zone = zones[zone]
		posts = append(posts, p)
	}, `SELECT server_id, daily_channel, daily_minute, daily_posted, daily_ping, queue_warned, time_zone
		FROM servers WHERE `+condition, args...)
	return posts
}

// SaveDailyPost stores a schedule, but not its Zone.
func (tx *Tx) SaveDailyPost(p DailyPost) {
	tx.upsert("servers", `server_id`, `daily_channel, daily_minute, daily_posted, daily_ping, queue_warned`,
		p.Server, p.Channel, p.Minute, p.Posted, p.Ping, p.Warned)
}
