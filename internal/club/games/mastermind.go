// Package games keeps members' games of Mastermind.
package games

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// Tries is how many guesses a player has.
const Tries = 10

// A Game is a member's game under the classic rules.
type Game struct {
	Record  store.Game
	Guesses []mastermind.Code
	// Typed holds the letters pressed so far. It is stored rather than carried
	// in the buttons, so that presses quicker than the redraws lose none.
	Typed    string
	Resigned bool
}

// A stored game reads "AABB ACAC DA": its guesses and, after the last space, the typed letters or this.
const resignedMark = "resigned"

func load(record store.Game) Game {
	fields := strings.Split(record.Guesses, " ")
	game := Game{Record: record, Typed: fields[len(fields)-1]}
	if game.Typed == resignedMark {
		game.Typed, game.Resigned = "", true
	}
	for _, guess := range fields[:len(fields)-1] {
		game.Guesses = append(game.Guesses, mastermind.Code(guess))
	}
	return game
}

func (g *Game) stored() store.Game {
	var moves strings.Builder
	for _, guess := range g.Guesses {
		moves.WriteString(string(guess) + " ")
	}
	if g.Resigned {
		moves.WriteString(resignedMark)
	} else {
		moves.WriteString(g.Typed)
	}
	record := g.Record
	record.Guesses = moves.String()
	return record
}

// Secret is the code to break.
func (g *Game) Secret() mastermind.Code { return mastermind.Code(g.Record.Secret) }

// Won reports whether the secret was guessed.
func (g *Game) Won() bool { return slices.Contains(g.Guesses, g.Secret()) }

// Over reports whether the game takes no more guesses.
func (g *Game) Over() bool {
	return g.Won() || g.Resigned || len(g.Guesses) >= Tries
}

// TypedAll reports whether a whole guess has been typed.
func (g *Game) TypedAll() bool { return len(g.Typed) == len(g.Secret()) }

// Guess plays a code. A repeat would tell nothing, so it costs no turn.
func (g *Game) Guess(code mastermind.Code) error {
	if earlier := slices.Index(g.Guesses, code); earlier >= 0 {
		return mistake.New("%s was your guess %d already", code, earlier+1)
	}
	g.Guesses, g.Typed = append(g.Guesses, code), ""
	return nil
}

// A Service keeps each game for its player alone.
type Service struct{ Store *store.Store }

// Start stores a game with a fresh secret.
func (s Service) Start(ctx context.Context, record store.Game) (Game, error) {
	rules := mastermind.Classic()
	for range rules.Length {
		record.Secret += string(rules.Letters()[rand.IntN(rules.Colors)])
	}
	return load(record), s.Store.Update(ctx, func(tx *store.Tx) error { return tx.SaveGame(record) })
}

// Move changes a user's game, unless it is over, and returns it as it then stands.
func (s Service) Move(ctx context.Context, id, user string, change func(*Game) error) (game Game, err error) {
	err = s.Store.Update(ctx, func(tx *store.Tx) error {
		record, err := tx.Game(id)
		if errors.Is(err, store.ErrNotFound) || err == nil && record.User != user {
			return mistake.New("this game is no longer kept; start another with /mastermind play")
		}
		game = load(record)
		if err != nil || game.Over() {
			return err
		}
		if err := change(&game); err != nil {
			return err
		}
		return tx.SaveGame(game.stored())
	})
	return game, err
}
