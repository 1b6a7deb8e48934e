package store

import "time"

// A DailyResult is a solve that is ranked in a server. Its day is counted from 1 January 1970.
type DailyResult struct {
	Server, User, Name string
	Day, Tries         int
	Millis             int64
}

// A DailyScore sums up a member's results in a server, in the latest month in which they had one.
type DailyScore struct {
	User   string `json:"-"`
	Name   string `json:"name"`
	Points int    `json:"points"`
	Solved int    `json:"solved"`
	Millis int64  `json:"milliseconds"`
}

// AddDailyResult stores a result, and adds it to the member's score of a month with so many points.
// A score that has moved on to a later month stays as it is.
func (tx *Tx) AddDailyResult(r DailyResult, month string, points int) error {
	if err := tx.listServer(r.Server); err != nil {
		return err
	}
	err := tx.exec(`
		INSERT INTO daily_members AS m (server_id, user_id, name, month, points, solved, millis)
		VALUES ($1, $2, $3, $4, $5, 1, $6) ON CONFLICT (server_id, user_id) DO UPDATE SET name = $3, month = $4,
			points = $5 + CASE m.month WHEN $4 THEN m.points ELSE 0 END,
			solved = 1 + CASE m.month WHEN $4 THEN m.solved ELSE 0 END,
			millis = $6 + CASE m.month WHEN $4 THEN m.millis ELSE 0 END
		WHERE m.month <= $4`,
		r.Server, r.User, r.Name, month, points, r.Millis)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO daily_results (user_id, day, server_id, tries, millis) VALUES ($1, $2, $3, $4, $5)`,
		r.User, r.Day, r.Server, r.Tries, r.Millis)
}

// anonymizeDailyResults leaves a member's results to their servers' counts and streaks, without the member's ID.
func (tx *Tx) anonymizeDailyResults(user string) error {
	return tx.exec(`UPDATE daily_results SET user_id = '' WHERE user_id = $1`, user)
}

// DailyScores returns a month's scores of a server's members who do not hide, in no order.
func (tx *Tx) DailyScores(server, month string) ([]DailyScore, error) {
	return all(tx, func(s *DailyScore) []any { return []any{&s.User, &s.Name, &s.Points, &s.Solved, &s.Millis} }, `
		SELECT user_id, name, points, solved, millis FROM daily_members m WHERE server_id = $1 AND month = $2
		AND NOT EXISTS (SELECT 1 FROM daily_hidden h WHERE h.user_id = m.user_id)`, server, month)
}

// A DailyTally counts a server's results of one day, and gives their median time.
type DailyTally struct {
	Solved int
	Median time.Duration
}

// DailyTally sums up a server's results of a day.
func (tx *Tx) DailyTally(server string, day int) (DailyTally, error) {
	const results = `FROM daily_results WHERE server_id = $1 AND day = $2`
	count, err := one(tx, column[int], `SELECT COUNT(*) `+results, server, day)
	if count == 0 {
		return DailyTally{}, err
	}
	middle, err := all(tx, column[time.Duration], `SELECT millis * 1000000 `+results+`
		ORDER BY millis LIMIT $3 OFFSET $4`, server, day, 2-count%2, (count-1)/2)
	if err != nil {
		return DailyTally{}, err
	}
	return DailyTally{count, (middle[0] + middle[len(middle)-1]) / 2}, nil
}

// BestDailyResult returns a server's quickest result of a day among those with the fewest tries, or the zero value.
// It has no name if its member hides or was forgotten.
func (tx *Tx) BestDailyResult(server string, day int) (DailyResult, error) {
	return oneOrZero(tx, func(r *DailyResult) []any { return []any{&r.Name, &r.Tries, &r.Millis} }, `
		SELECT CASE WHEN best.user_id IN (SELECT user_id FROM daily_hidden) THEN '' ELSE COALESCE(name, '') END,
			tries, best.millis
		FROM (SELECT user_id, tries, millis FROM daily_results WHERE server_id = $1 AND day = $2
			ORDER BY tries, millis, user_id LIMIT 1) best
		LEFT JOIN daily_members m ON m.server_id = $1 AND m.user_id = best.user_id`, server, day)
}

// DailyStreak counts the days in a row, ending with a day, on which a server has a result.
func (tx *Tx) DailyStreak(server string, day int) (int, error) {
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

func (tx *Tx) dailyServers(user string) ([]DailyServer, error) {
	fields := func(s *DailyServer) []any {
		return []any{&s.Server, &s.Month, &s.Name, &s.Points, &s.Solved, &s.Millis}
	}
	servers, err := all(tx, fields, `
		SELECT server_id, month, name, points, solved, millis FROM daily_members
		WHERE user_id = $1 ORDER BY server_id`, user)
	for i := 0; err == nil && i < len(servers); i++ {
		var days []int
		days, err = all(tx, column[int],
			`SELECT day FROM daily_results WHERE user_id = $1 AND server_id = $2 ORDER BY day`, user, servers[i].Server)
		for _, day := range days {
			servers[i].Days = append(servers[i].Days, time.Unix(0, 0).UTC().AddDate(0, 0, day).Format(time.DateOnly))
		}
	}
	return servers, err
}
