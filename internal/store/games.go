package store

import "time"

// A Game is a member's board for one task of a mode of play.
type Game struct {
	ID      string    `json:"-"`
	Server  string    `json:"server,omitempty"` // empty unless the game belongs to one
	User    string    `json:"-"`
	Mode    string    `json:"mode"`
	Task    string    `json:"task,omitempty"`
	Secret  string    `json:"-"` // an export must not spoil a running game
	Steps   string    `json:"steps"`
	Taps    int       `json:"taps"`
	Started time.Time `json:"started"`
	Moved   time.Time `json:"moved"`
}

const selectGames = `SELECT id, server_id, user_id, mode, task, secret, steps, taps, started_at, moved_at FROM games `

func gameFields(g *Game) []any {
	return []any{&g.ID, &g.Server, &g.User, &g.Mode, &g.Task, &g.Secret, &g.Steps, &g.Taps, &g.Started, &g.Moved}
}

// SaveGame stores a new game, or the steps of a known one.
func (tx *Tx) SaveGame(g Game) {
	tx.exec(`
		INSERT INTO games (id, server_id, user_id, mode, task, secret, steps, taps, started_at, moved_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (id) DO UPDATE SET steps = $7, taps = $8, moved_at = $10`,
		g.ID, g.Server, g.User, g.Mode, g.Task, g.Secret, g.Steps, g.Taps, g.Started, g.Moved)
}

// Game returns one of a member's games, or the zero value.
func (tx *Tx) Game(user, id string) Game {
	return one(tx, gameFields, selectGames+`WHERE user_id = $1 AND id = $2`, user, id)
}

// GameAbout returns a member's first game about a task, or the zero value.
func (tx *Tx) GameAbout(user, server, mode, task string) Game {
	return one(tx, gameFields, selectGames+`
		WHERE user_id = $1 AND server_id = $2 AND mode = $3 AND task = $4 ORDER BY started_at LIMIT 1`,
		user, server, mode, task)
}

// Games returns a member's games, oldest first.
func (tx *Tx) Games(user string) []Game {
	return all(tx, gameFields, selectGames+`WHERE user_id = $1 ORDER BY started_at`, user)
}

// KeepGames deletes all but so many of a member's games of one mode, and keeps those that were played last.
func (tx *Tx) KeepGames(user, mode string, count int) {
	const ofMode = `FROM games WHERE user_id = $1 AND mode = $2`
	tx.exec(`DELETE `+ofMode+` AND id NOT IN (SELECT id `+ofMode+` ORDER BY moved_at DESC, id DESC LIMIT $3)`,
		user, mode, count)
}

// DeleteGamesBefore deletes the games that were last played before a time.
func (tx *Tx) DeleteGamesBefore(t time.Time) {
	tx.exec(`DELETE FROM games WHERE moved_at < $1`, t)
}
