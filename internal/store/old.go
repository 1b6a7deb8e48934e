package store

// An OldCalendar is what the daily puzzles of releases 1 and 2 were derived from.
type OldCalendar struct {
	// Secret is empty in a database from release 1.
	Secret string
	// FirstDay is the first whose puzzle came from the secret. Earlier ones had release 1's puzzles.
	FirstDay int
	// LastOpened and LastPosted are the latest such dates, as 2026-03-29, or empty.
	LastOpened, LastPosted string
}

// OldCalendar returns the calendar of a database whose old puzzles are still to be stored, or else ErrNotFound.
func (tx *Tx) OldCalendar() (OldCalendar, error) {
	return find(tx, func(c *OldCalendar) []any { return []any{&c.Secret, &c.FirstDay, &c.LastOpened, &c.LastPosted} }, `
		SELECT secret, first_day, (SELECT COALESCE(MAX(day), '') FROM dailies),
			(SELECT COALESCE(MAX(daily_posted), '') FROM servers)
		FROM daily_calendar`)
}

// AddOldDailyPuzzles stores a puzzle that all servers share, on its day and then at an interval of days up to the last.
func (tx *Tx) AddOldDailyPuzzles(p DailyPuzzle, every, last int) {
	tx.exec(`
		WITH RECURSIVE days (day) AS (SELECT CAST($1 AS BIGINT) UNION ALL SELECT day + $2 FROM days WHERE day < $3)
		INSERT INTO daily_puzzles (server_id, day, id, puzzle, kind, level, salt, shown_at)
		SELECT '', day, 0, $4, $5, $6, $7, $8 FROM days WHERE day <= $3`,
		p.Day, every, last, p.Puzzle, p.Kind, p.Level, p.Salt, p.Shown)
}

// DeleteOldCalendar ends the upgrade of the daily puzzles.
func (tx *Tx) DeleteOldCalendar() { tx.exec(`DELETE FROM daily_calendar`) }
