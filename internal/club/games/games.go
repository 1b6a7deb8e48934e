// Package games keeps members' boards, so that play outlives a restart.
package games

import (
	"context"
	"errors"
	"fmt"
	"time"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// maxGames is how many games a member has at once in one mode, such as practice or the daily. Starting another drops
// that mode's game that has been left longest, so that free play never costs a game that counts.
const maxGames = 200

// Mastermind is the subject of a game with a secret of its own.
const Mastermind = "mastermind"

// ErrGone means that a game has expired, or is another member's.
var ErrGone = mistake.New("this board is no longer kept; press Play on its task, or start another")

// A Service keeps each game for its player alone.
type Service struct{ Store *store.Store }

// Open returns the member's game about the subject of a fresh one, which it stores if they have none.
// A game with a secret is always new.
func (s Service) Open(ctx context.Context, fresh store.Game) (game store.Game, err error) {
	fresh.Moved = fresh.Started
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		game, err = tx.GameAbout(fresh.User, fresh.Server, fresh.Subject)
		if fresh.Secret == "" && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		game = fresh
		if err := tx.KeepGames(fresh.User, chat.ParseCall(fresh.Subject).Action, maxGames-1); err != nil {
			return err
		}
		return tx.SaveGame(fresh)
	})
	return game, err
}

// Find returns one of a member's games, or [ErrGone].
func (s Service) Find(ctx context.Context, user, id string) (store.Game, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) (store.Game, error) { return find(tx, user, id) })
}

// Steps returns those of a member's game about a subject, or none if it is not kept.
func (s Service) Steps(ctx context.Context, user, server, subject string) (string, error) {
	game, err := store.Get(ctx, s.Store, func(tx *store.Tx) (store.Game, error) {
		return tx.GameAbout(user, server, subject)
	})
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return game.Steps, err
}

func find(tx *store.Tx, user, id string) (store.Game, error) {
	game, err := tx.Game(user, id)
	if errors.Is(err, store.ErrNotFound) {
		return game, ErrGone
	}
	return game, err
}

// Change resumes a stored game on a fresh board, changes it and saves it. If another change has come between,
// it begins again from there. Past [task.MaxSteps], the change is a mistake.
func (s Service) Change(
	ctx context.Context, stored store.Game, start func() task.Board, now time.Time, change func(*task.Game) error,
) (*task.Game, error) {
	for {
		before := stored.Steps
		game := task.Resume(start, before)
		if err := change(game); err != nil {
			return nil, err
		}
		if game.Steps() > task.MaxSteps {
			return nil, mistake.New("a board takes %s; undo some, or start over", english.Count(task.MaxSteps, "move"))
		}
		err := s.Store.Update(ctx, func(tx *store.Tx) (err error) {
			stored, err = find(tx, stored.User, stored.ID)
			if err != nil || stored.Steps != before || game.String() == before {
				return err
			}
			changed := stored
			changed.Steps, changed.Moved = game.String(), now
			return tx.SaveGame(changed)
		})
		if err != nil || stored.Steps == before {
			return game, err
		}
	}
}

// Guesses writes a game of Mastermind as an export gives it, and nothing for any other game.
func Guesses(game store.Game) string {
	if game.Subject != Mastermind {
		return ""
	}
	return fmt.Sprint(task.Resume(mastermind.Game(engine.Code(game.Secret)).Board, game.Steps).Board)
}
