package store

import "time"

// A Game is one game of Mastermind. Its secret and guesses are opaque here.
type Game struct {
	ID      string    `json:"-"`
	Server  string    `json:"server,omitempty"` // empty in a direct message
	User    string    `json:"-"`
	Secret  string    `json:"-"` // an export must not spoil a running game
	Guesses string    `json:"guesses"`
	Started time.Time `json:"started"`
}

const selectGames = `SELECT id, server_id, user_id, secret, guesses, started_at FROM games `

func gameFields(g *Game) []any {
	return []any{&g.ID, &g.Server, &g.User, &g.Secret, &g.Guesses, instant{&g.Started}}
}

// SaveGame stores a new game, or the guesses of a known one.
func (tx *Tx) SaveGame(g Game) error {
	return tx.exec(`
		INSERT INTO games (id, server_id, user_id, secret, guesses, started_at) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (id) DO UPDATE SET guesses = $5`,
		g.ID, g.Server, g.User, g.Secret, g.Guesses, g.Started)
}

// Game returns a game, or ErrNotFound.
func (tx *Tx) Game(id string) (Game, error) {
	return one(tx, gameFields, selectGames+`WHERE id = $1`, id)
}

// Games returns a member's games, oldest first.
func (tx *Tx) Games(user string) ([]Game, error) {
	return all(tx, gameFields, selectGames+`WHERE user_id = $1 ORDER BY started_at`, user)
}

// DeleteGamesBefore deletes the games that started before a time.
func (tx *Tx) DeleteGamesBefore(t time.Time) error {
	return tx.exec(`DELETE FROM games WHERE started_at < $1`, t)
}
