package store

import "time"

// AddSetter records that a member has seen a problem's answer. From then on they are not ranked on it.
func (tx *Tx) AddSetter(problem int64, user string) error {
	err := tx.exec(`INSERT INTO daily_setters (problem_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		problem, user)
	if err != nil {
		return err
	}
	return tx.MarkSetters(problem)
}

// MarkSetters marks the plays of a problem's setters, if it has been shown, and makes those that are missing.
func (tx *Tx) MarkSetters(problem int64) error {
	shown, err := oneOrZero(tx, func(p *DailyPuzzle) []any { return []any{&p.ID, &p.Day} }, `
		SELECT z.id, z.day FROM daily_problems p JOIN daily_puzzles z USING (server_id, day)
		WHERE p.id = $1 AND z.problem_id = $1`, problem)
	if shown.ID == 0 {
		return err
	}
	return tx.exec(`
		INSERT INTO dailies (user_id, day, puzzle_id, tries, solved, picture, wrong_answers, shared_by, setter)
		SELECT user_id, CAST($2 AS TEXT), CAST($3 AS BIGINT), 0, FALSE, '', '', '', TRUE
		FROM daily_setters WHERE problem_id = $1
		ON CONFLICT (user_id, day, puzzle_id) DO UPDATE SET setter = TRUE`, problem, dateOf(shown.Day), shown.ID)
}

// MarkOpened notes that a member has opened a server's puzzle of a day. It returns ErrNotFound if that is gone.
func (tx *Tx) MarkOpened(puzzle int64) error {
	_, err := one(tx, column[int64], `UPDATE daily_puzzles SET opened = TRUE WHERE id = $1 RETURNING id`, puzzle)
	return err
}

// RecallProblem puts a server's problem of a day back in the queue if no member can have seen it: none has opened
// it, and the post of the given name has certainly not arrived.
func (tx *Tx) RecallProblem(server string, day int, post string) error {
	problem, err := oneOrZero(tx, column[int64], `
		DELETE FROM daily_puzzles WHERE server_id = $1 AND day = $2 AND problem_id <> 0 AND NOT opened
		AND NOT EXISTS (SELECT 1 FROM named_posts WHERE server_id = $1 AND name = $3 AND message_id <> '')
		AND NOT EXISTS (SELECT 1 FROM posts WHERE server_id = $1 AND name = $3 AND unsure_since IS NOT NULL)
		RETURNING problem_id`, server, day, post)
	if problem == 0 {
		return err
	}
	if err := tx.deleteDeliveries(`server_id = $1 AND name = $2`, server, post); err != nil {
		return err
	}
	return tx.exec(`UPDATE daily_problems SET status = 'waiting', channel_id = '' WHERE id = $1`, problem)
}

// OpenProblemsOf lets every member see the problems that were posted in a channel.
func (tx *Tx) OpenProblemsOf(server, channel string) error {
	return tx.exec(`UPDATE daily_problems SET channel_id = '' WHERE server_id = $1 AND channel_id = $2`,
		server, channel)
}

// A DailyTry is a member's answer to a server's own problem.
type DailyTry struct {
	Problem int64  `json:"-"`
	User    string `json:"-"`
	// Server is that of the problem. It is only read.
	Server string    `json:"server"`
	Number int       `json:"number"`
	Name   string    `json:"name"`
	Sent   time.Time `json:"sent"`
	// Ranked is set if the answer, were it right, would be a result in the server.
	Ranked bool   `json:"ranked"`
	Answer string `json:"answer"`
}

// DailyTriesKept is how long a try is stored.
const DailyTriesKept = 30 * 24 * time.Hour

// AddDailyTry stores a try.
func (tx *Tx) AddDailyTry(t DailyTry) error {
	return tx.exec(`INSERT INTO daily_tries (problem_id, user_id, number, name, sent_at, ranked, answer)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`, t.Problem, t.User, t.Number, t.Name, t.Sent, t.Ranked, t.Answer)
}

// DailyTries returns a member's tries at a problem, in order.
func (tx *Tx) DailyTries(problem int64, user string) ([]DailyTry, error) {
	return tx.dailyTries(`problem_id = $1 AND user_id = $2`, problem, user)
}

// ProblemPlayers lists the members who have a try at a problem.
func (tx *Tx) ProblemPlayers(problem int64) ([]string, error) {
	return all(tx, column[string], `SELECT DISTINCT user_id FROM daily_tries WHERE problem_id = $1`, problem)
}

func (tx *Tx) dailyTries(condition string, args ...any) ([]DailyTry, error) {
	return all(tx, func(t *DailyTry) []any {
		return []any{&t.Problem, &t.User, &t.Server, &t.Number, &t.Name, instant{&t.Sent}, &t.Ranked, &t.Answer}
	}, `SELECT problem_id, user_id, server_id, number, name, sent_at, ranked, answer
		FROM daily_tries JOIN daily_problems ON id = problem_id WHERE `+condition+` ORDER BY problem_id, number`, args...)
}

// DeleteOldDailyTries deletes the tries that are older than [DailyTriesKept].
func (tx *Tx) DeleteOldDailyTries(now time.Time) error {
	return tx.exec(`DELETE FROM daily_tries WHERE sent_at < $1`, now.Add(-DailyTriesKept))
}
