package store

import "time"

// A DailyCalendar is what an installation's daily puzzles follow from.
type DailyCalendar struct {
	// Secret is empty in a database that has just been upgraded from release 1.
	Secret string
	// FirstDay is the first that follows from the secret, counted from 1 January 1970.
	FirstDay int
}

// DailyCalendar returns the calendar, or ErrNotFound in a new database.
func (tx *Tx) DailyCalendar() (DailyCalendar, error) {
	return one(tx, func(c *DailyCalendar) []any { return []any{&c.Secret, &c.FirstDay} },
		`SELECT secret, first_day FROM daily_calendar`)
}

// SaveDailyCalendar replaces the calendar.
func (tx *Tx) SaveDailyCalendar(c DailyCalendar) error {
	if err := tx.exec(`DELETE FROM daily_calendar`); err != nil {
		return err
	}
	return tx.exec(`INSERT INTO daily_calendar (secret, first_day) VALUES ($1, $2)`, c.Secret, c.FirstDay)
}

// A DailyPlay is how a member fared with one day's puzzle.
type DailyPlay struct {
	Day    string `json:"day"` // as 2026-03-29
	Tries  int    `json:"tries"`
	Solved bool   `json:"solved"`
	// Opened is when the member first saw the puzzle, and Ended when they solved or lost it. Release 1 kept neither.
	Opened time.Time `json:"opened,omitzero"`
	Ended  time.Time `json:"ended,omitzero"`
	// Picture tells in emoji how it went.
	Picture string `json:"picture,omitempty"`
	// Interaction made the latest try, and SharedBy posted the result. Either may arrive twice.
	Interaction string `json:"-"`
	SharedBy    string `json:"shared_by,omitempty"`
}

// SaveDailyPlay stores or replaces a member's play.
func (tx *Tx) SaveDailyPlay(user string, p DailyPlay) error {
	return tx.exec(`
		INSERT INTO dailies (user_id, day, tries, solved, opened_at, ended_at, picture, interaction, shared_by)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (user_id, day) DO UPDATE
		SET tries = $3, solved = $4, opened_at = $5, ended_at = $6, picture = $7, interaction = $8, shared_by = $9`,
		user, p.Day, p.Tries, p.Solved, p.Opened, p.Ended, p.Picture, p.Interaction, p.SharedBy)
}

// DailyPlays returns all of a member's plays, oldest first.
func (tx *Tx) DailyPlays(user string) ([]DailyPlay, error) {
	return all(tx, func(p *DailyPlay) []any {
		return []any{
			&p.Day, &p.Tries, &p.Solved, instant{&p.Opened}, instant{&p.Ended}, &p.Picture, &p.Interaction, &p.SharedBy,
		}
	}, `SELECT day, tries, solved, opened_at, ended_at, picture, interaction, shared_by
		FROM dailies WHERE user_id = $1 ORDER BY day`, user)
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
