package store

import "time"

// AddSetter records that a member has seen a problem's answer. From then on they are not ranked on it.
func (tx *Tx) AddSetter(problem int64, user string) {
	tx.exec(`INSERT INTO daily_setters (problem_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		problem, user)
	tx.MarkSetters(problem)
}

// MarkSetters marks the plays of a problem's setters, if it has been shown, and makes those that are missing.
func (tx *Tx) MarkSetters(problem int64) {
	shown := one(tx, func(p *DailyPuzzle) []any { return []any{&p.ID, &p.Day} }, `
		SELECT z.id, z.day FROM daily_problems p JOIN daily_puzzles z USING (server_id, day)
		WHERE p.id = $1 AND z.problem_id = $1`, problem)
	if shown.ID == 0 {
		return
	}
	tx.exec(`
		INSERT INTO dailies (user_id, day, puzzle_id, tries, solved, picture, wrong_answers, shared_by, setter)
		SELECT user_id, CAST($2 AS TEXT), CAST($3 AS BIGINT), 0, FALSE, '', '', '', TRUE
		FROM daily_setters WHERE problem_id = $1 AND NOT forgotten
		ON CONFLICT (user_id, day, puzzle_id) DO UPDATE SET setter = TRUE`, problem, dateOf(shown.Day), shown.ID)
}

// hashSetter keeps a keyed hash of a setter who is being forgotten, so that they stay unranked on their problems.
func (tx *Tx) hashSetter(user string) {
	tx.exec(`INSERT INTO daily_setters (problem_id, user_id, forgotten)
		SELECT problem_id, CAST($2 AS TEXT), TRUE FROM daily_setters WHERE user_id = $1
		ON CONFLICT DO NOTHING`, user, tx.forgettingHash(user))
}

// RestoreSetter makes a member a problem's setter again, if they were one when they were forgotten.
func (tx *Tx) RestoreSetter(problem int64, user string) (restored bool) {
	restored = tx.changes(`DELETE FROM daily_setters WHERE problem_id = $1 AND user_id = $2`,
		problem, tx.forgettingHash(user))
	if restored {
		tx.AddSetter(problem, user)
	}
	return restored
}

// MarkOpened notes that a member has opened a server's puzzle of a day. It returns ErrNotFound if that is gone.
func (tx *Tx) MarkOpened(puzzle int64) error {
	_, err := find(tx, column[int64], `UPDATE daily_puzzles SET opened = TRUE WHERE id = $1 RETURNING id`, puzzle)
	return err
}

// RecallProblem puts a server's problem of a day back in the queue if no member can have seen it: none has opened
// it, and the post of the given name has certainly not arrived.
func (tx *Tx) RecallProblem(server string, day int, post string) {
	problem := one(tx, column[int64], `
		DELETE FROM daily_puzzles WHERE server_id = $1 AND day = $2 AND problem_id <> 0 AND NOT opened
		AND NOT EXISTS (SELECT 1 FROM named_posts WHERE server_id = $1 AND name = $3 AND message_id <> '')
		AND NOT EXISTS (SELECT 1 FROM posts WHERE server_id = $1 AND name = $3 AND unsure_since IS NOT NULL)
		RETURNING problem_id`, server, day, post)
	if problem == 0 {
		return
	}
	tx.deleteDeliveries(`server_id = $1 AND name = $2`, server, post)
	tx.exec(`UPDATE daily_problems SET status = 'waiting', channel_id = '' WHERE id = $1`, problem)
}

// OpenProblemsOf lets every member see the problems that were posted in a channel.
func (tx *Tx) OpenProblemsOf(server, channel string) {
	tx.exec(`UPDATE daily_problems SET channel_id = '' WHERE server_id = $1 AND channel_id = $2`,
		server, channel)
}

// A DailyTry is a member's answer to a server's own problem.
type DailyTry struct {
	ID      int64  `json:"-"`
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
	// Hash is of the answer as it was read. Only [Tx.DailyTryHashes] reads it back.
	Hash string `json:"-"`
}

// DailyTriesKept is how long a try is stored.
const DailyTriesKept = 30 * 24 * time.Hour

// AddDailyTry stores a try, with a new ID.
func (tx *Tx) AddDailyTry(t DailyTry) {
	id := tx.nextID("daily_tries")
	tx.insert("daily_tries", `id, problem_id, user_id, number, name, sent_at, ranked, hash, answer`,
		id, t.Problem, t.User, t.Number, t.Name, t.Sent, t.Ranked, t.Hash, t.Answer)
}

// DailyTryHashes returns the hash of each of a member's tries at a problem.
func (tx *Tx) DailyTryHashes(problem int64, user string) []string {
	return all(tx, column[string], `SELECT hash FROM daily_tries WHERE problem_id = $1 AND user_id = $2`, problem, user)
}

// TriesByPlayer returns the tries at a problem of a limited number of players, in the order of their first tries.
// It starts after the first try that has an ID.
func (tx *Tx) TriesByPlayer(problem, after int64, most int) [][]DailyTry {
	users := all(tx, column[string], `SELECT user_id FROM daily_tries
		WHERE problem_id = $1 AND number = 1 AND id > $2 ORDER BY id LIMIT $3`, problem, after, most)
	tries := make([][]DailyTry, len(users))
	for i := range users {
		tries[i] = tx.dailyTries(`problem_id = $1 AND user_id = $2`, problem, users[i])
	}
	return tries
}

func (tx *Tx) dailyTries(condition string, args ...any) []DailyTry {
	return all(tx, func(t *DailyTry) []any {
		return []any{&t.ID, &t.Problem, &t.User, &t.Server, &t.Number, &t.Name, &t.Sent, &t.Ranked, &t.Answer}
	}, `SELECT t.id, problem_id, user_id, server_id, number, name, sent_at, ranked, answer
		FROM daily_tries t JOIN daily_problems p ON p.id = problem_id WHERE `+condition+` ORDER BY t.id`, args...)
}

// DeleteOldDailyTries deletes the tries that are older than [DailyTriesKept], and the hashes of forgotten setters
// whose problems no longer rank.
func (tx *Tx) DeleteOldDailyTries(now time.Time) {
	tx.exec(`DELETE FROM daily_tries WHERE sent_at < $1`, now.Add(-DailyTriesKept))
	tx.exec(`DELETE FROM daily_setters WHERE forgotten AND EXISTS (
		SELECT 1 FROM daily_problems p JOIN daily_puzzles z USING (server_id, day)
		WHERE p.id = daily_setters.problem_id AND z.problem_id = p.id AND shown_at <= $1)`, now.Add(-ForgottenPeriod))
}

// A DailyCorrection is how far the tries at a corrected problem have been judged again.
type DailyCorrection struct {
	Problem int64
	// Server and Day are those of the problem. They are only read.
	Server string
	Day    int
	// Step changes whenever the correction does.
	Step int64
	// Judged is the ID of the first try of the last player who is done.
	Judged int64
	// Gained and Lost count solves.
	Gained, Lost int
	// Reworded is set if the statement has changed, and DropsAnswer if an answer is no longer accepted.
	Reworded, DropsAnswer bool
}

const selectCorrections = `SELECT problem_id, server_id, day, step, judged, gained, lost, reworded, drops_answer
	FROM daily_corrections JOIN daily_problems ON id = problem_id WHERE `

func correctionFields(c *DailyCorrection) []any {
	return []any{&c.Problem, &c.Server, &c.Day, &c.Step, &c.Judged, &c.Gained, &c.Lost, &c.Reworded, &c.DropsAnswer}
}

// DailyCorrection returns a problem's unfinished correction, or the zero value.
func (tx *Tx) DailyCorrection(problem int64) DailyCorrection {
	return one(tx, correctionFields, selectCorrections+`problem_id = $1`, problem)
}

// StalledCorrections lists the corrections that have taken no step since a time.
func (tx *Tx) StalledCorrections(since time.Time) []DailyCorrection {
	return all(tx, correctionFields, selectCorrections+`stepped_at < $1`, since)
}

// SaveDailyCorrection stores a correction with a new step.
func (tx *Tx) SaveDailyCorrection(c DailyCorrection, now time.Time) {
	step := tx.nextID("daily_corrections")
	tx.upsert("daily_corrections", `problem_id`, `step, stepped_at, judged, gained, lost, reworded, drops_answer`,
		c.Problem, step, now, c.Judged, c.Gained, c.Lost, c.Reworded, c.DropsAnswer)
}

// DeleteDailyCorrection ends a problem's correction.
func (tx *Tx) DeleteDailyCorrection(problem int64) {
	tx.exec(`DELETE FROM daily_corrections WHERE problem_id = $1`, problem)
}
