package store

import "time"

// A DailyPuzzle is a day's puzzle in one server, or in DMs. Its day is counted from 1 January 1970.
type DailyPuzzle struct {
	// ID is 0 for a puzzle of release 1 or 2, which all servers and DMs share.
	ID                  int64
	Day                 int
	Puzzle, Kind, Level string
	// Salt follows the date in the task's seed.
	Salt  string
	Shown time.Time
}

// DailyPuzzles returns a server's stored puzzles from one day to another. The empty server stands for DMs.
func (tx *Tx) DailyPuzzles(server string, first, last int) ([]DailyPuzzle, error) {
	return all(tx, func(p *DailyPuzzle) []any {
		return []any{&p.ID, &p.Day, &p.Puzzle, &p.Kind, &p.Level, &p.Salt, instant{&p.Shown}}
	}, `SELECT id, day, puzzle, kind, level, salt, shown_at FROM daily_puzzles
		WHERE server_id IN ($1, '') AND day BETWEEN $2 AND $3 AND (server_id = $1 OR id = 0)`, server, first, last)
}

// AddDailyPuzzle stores a server's puzzle of a day, and returns it with its ID.
func (tx *Tx) AddDailyPuzzle(server string, p DailyPuzzle) (_ DailyPuzzle, err error) {
	if p.ID, err = tx.nextID("daily_puzzles"); err != nil {
		return p, err
	}
	if err := tx.listServer(server); err != nil {
		return p, err
	}
	return p, tx.exec(`INSERT INTO daily_puzzles (server_id, day, id, puzzle, kind, level, salt, shown_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`, server, p.Day, p.ID, p.Puzzle, p.Kind, p.Level, p.Salt, p.Shown)
}

// listServer makes sure that [Tx.Servers] lists a server.
func (tx *Tx) listServer(server string) error {
	if server == "" {
		return nil
	}
	return tx.exec(`INSERT INTO servers (server_id) VALUES ($1) ON CONFLICT DO NOTHING`, server)
}

// An OldCalendar is what the daily puzzles of releases 1 and 2 followed from.
type OldCalendar struct {
	// Secret is empty in a database from release 1.
	Secret string
	// FirstDay is the first that followed from the secret. Earlier ones had release 1's puzzles.
	FirstDay int
	// LastOpened and LastPosted are the latest such dates, as 2026-03-29, or empty.
	LastOpened, LastPosted string
}

// OldCalendar returns the calendar of a database whose old puzzles are still to be stored, or else ErrNotFound.
func (tx *Tx) OldCalendar() (OldCalendar, error) {
	return one(tx, func(c *OldCalendar) []any { return []any{&c.Secret, &c.FirstDay, &c.LastOpened, &c.LastPosted} }, `
		SELECT secret, first_day, (SELECT COALESCE(MAX(day), '') FROM dailies),
			(SELECT COALESCE(MAX(daily_posted), '') FROM servers)
		FROM daily_calendar`)
}

// AddOldDailyPuzzles stores a puzzle that all servers share, on its day and then every so many days up to the last.
func (tx *Tx) AddOldDailyPuzzles(p DailyPuzzle, every, last int) error {
	return tx.exec(`
		WITH RECURSIVE days (day) AS (SELECT CAST($1 AS BIGINT) UNION ALL SELECT day + $2 FROM days WHERE day < $3)
		INSERT INTO daily_puzzles (server_id, day, id, puzzle, kind, level, salt, shown_at)
		SELECT '', day, 0, $4, $5, $6, $7, $8 FROM days WHERE day <= $3`,
		p.Day, every, last, p.Puzzle, p.Kind, p.Level, p.Salt, p.Shown)
}

// DeleteOldCalendar ends the upgrade of the daily puzzles.
func (tx *Tx) DeleteOldCalendar() error { return tx.exec(`DELETE FROM daily_calendar`) }
