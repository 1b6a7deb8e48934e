package store

import "time"

// A DailyPlay is how a member fared with one day's puzzle, in one server or in DMs.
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
	// Picture tells in emoji how it went.
	Picture string `json:"picture,omitempty"`
	// WrongAnswers holds a short hash of each, with spaces between them, until the play ends.
	WrongAnswers string `json:"wrong_answer_hashes,omitempty"`
	// SharedBy is the interaction that posted the result, which may arrive twice.
	SharedBy string `json:"shared_by,omitempty"`
}

// Finished reports whether the puzzle is solved, or its game lost.
func (p DailyPlay) Finished() bool { return p.Solved || !p.Ended.IsZero() }

// SaveDailyPlay stores or replaces a member's play.
func (tx *Tx) SaveDailyPlay(user string, p DailyPlay) error {
	return tx.exec(`
		INSERT INTO dailies
			(user_id, day, puzzle_id, tries, solved, opened_at, ended_at, picture, wrong_answers, shared_by)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (user_id, day, puzzle_id) DO UPDATE
		SET tries = $4, solved = $5, opened_at = $6, ended_at = $7, picture = $8, wrong_answers = $9, shared_by = $10`,
		user, p.Day, p.Puzzle, p.Tries, p.Solved, p.Opened, p.Ended, p.Picture, p.WrongAnswers, p.SharedBy)
}

// DailyPlays returns all of a member's plays, oldest first.
func (tx *Tx) DailyPlays(user string) ([]DailyPlay, error) {
	return all(tx, func(p *DailyPlay) []any {
		return []any{&p.Day, &p.Puzzle, &p.Tries, &p.Solved, instant{&p.Opened}, instant{&p.Ended},
			&p.Picture, &p.WrongAnswers, &p.SharedBy}
	}, `SELECT day, puzzle_id, tries, solved, opened_at, ended_at, picture, wrong_answers, shared_by
		FROM dailies WHERE user_id = $1 ORDER BY day, puzzle_id`, user)
}

// dailyPlaysWithServers returns a member's plays as an export gives them.
func (tx *Tx) dailyPlaysWithServers(user string) ([]DailyPlay, error) {
	plays, err := tx.DailyPlays(user)
	for i := 0; err == nil && i < len(plays); i++ {
		plays[i].Server, err = oneOrZero(tx, column[string],
			`SELECT server_id FROM daily_puzzles WHERE id = $1 LIMIT 1`, plays[i].Puzzle)
	}
	return plays, err
}

// DailyHidden reports whether a member has asked not to be named.
func (tx *Tx) DailyHidden(user string) (bool, error) {
	return oneOrZero(tx, column[bool], `SELECT TRUE FROM daily_hidden WHERE user_id = $1`, user)
}

// SaveDailyHidden stores that wish, or drops it.
func (tx *Tx) SaveDailyHidden(user string, hidden bool) error {
	if hidden {
		return tx.exec(`INSERT INTO daily_hidden (user_id) VALUES ($1) ON CONFLICT DO NOTHING`, user)
	}
	return tx.exec(`DELETE FROM daily_hidden WHERE user_id = $1`, user)
}
