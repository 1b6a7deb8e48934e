package daily

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	mathrand "math/rand/v2"
	"time"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// A Calendar gives each date its puzzle, which is the same for everyone who uses one installation.
type Calendar store.DailyCalendar

// Calendar returns the installation's calendar. The first process to ask makes its secret.
func (s Service) Calendar(ctx context.Context) (Calendar, error) {
	calendar, err := store.Get(ctx, s.Store, loadCalendar)
	if calendar.Secret != "" || err != nil && !errors.Is(err, store.ErrNotFound) {
		return calendar, err
	}
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		calendar, err = loadCalendar(tx)
		upgraded := err == nil
		if calendar.Secret != "" || !upgraded && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		calendar.Secret = rand.Text()
		if upgraded {
			const furthestEast = 15 * time.Hour // A host may choose up to UTC+14:45.
			calendar.FirstDay = int(On(s.Now().Add(furthestEast), time.UTC)) + 1
		}
		return tx.SaveDailyCalendar(store.DailyCalendar(calendar))
	})
	return calendar, err
}

func loadCalendar(tx *store.Tx) (Calendar, error) {
	stored, err := tx.DailyCalendar()
	return Calendar(stored), err
}

// game is the kind of the day that has a game of Mastermind. No puzzle has tasks of it.
const game task.Kind = "game"

// Spec names a day's task. It has no seed, so it may be shown.
func (c Calendar) Spec(day Day) task.Spec {
	if int(day) < c.FirstDay {
		return firstReleaseSpec(day)
	}
	easy := func(name string, kind task.Kind) task.Spec {
		return task.Spec{Puzzle: name, Kind: kind, Level: task.Easy}
	}
	medium := func(name string, kind task.Kind) task.Spec {
		return task.Spec{Puzzle: name, Kind: kind, Level: task.Medium}
	}
	// A row is a weekday from Monday on, whose tasks take turns by the week. A change would alter past dates.
	rota := [7][]task.Spec{
		{easy("rotate", task.Logic), easy("voronoi", task.Logic), easy("mastermind", task.Inverse)},
		{easy("connect", task.Forward), easy("solitaire", task.Logic), easy("voronoi", task.Inverse)},
		{easy("mastermind", game)},
		{easy("classify", task.Logic), easy("connect", task.Inverse), easy("rotate", task.Inverse)},
		{medium("voronoi", task.Logic), medium("rotate", task.Logic), medium("solitaire", task.Logic)},
		{medium("solitaire", task.Logic), medium("mastermind", task.Logic), medium("connect", task.Forward)},
		{medium("connect", task.Inverse), medium("classify", task.Logic), medium("voronoi", task.Inverse)},
	}
	weekday, week := day.weekday()
	return rota[weekday][week%len(rota[weekday])]
}

// firstReleaseSpec follows release 1, in which the puzzles took turns, and each was forward and inverse by turns.
func firstReleaseSpec(day Day) task.Spec {
	puzzles := []string{"classify", "rotate", "voronoi", "solitaire", "mastermind", "connect"}
	round, turn := int(day)/len(puzzles), int(day)%len(puzzles)
	kinds := []task.Kind{task.Forward, task.Inverse}
	return task.Spec{Puzzle: puzzles[turn], Kind: kinds[(round+turn)%len(kinds)], Level: task.Easy}
}

// IsGame reports whether a day has a game of Mastermind, which is played only on its board, and can be lost.
func (c Calendar) IsGame(day Day) bool { return c.Spec(day).Kind == game }

// Task makes a day's task. It does so for any day, so ask [Service.Player] whether a member may see it.
func (c Calendar) Task(day Day) (task.Task, error) {
	spec := c.Spec(day)
	spec.Seed = day.String()
	if int(day) >= c.FirstDay {
		spec.Seed += "/" + c.Secret
	}
	if spec.Kind == game {
		return mastermind.Game(code(spec.Seed)), nil
	}
	return puzzle.NewTask(spec)
}

func code(seed string) engine.Code {
	return mastermind.RandomSecret(mathrand.New(mathrand.NewChaCha8(sha256.Sum256([]byte(seed)))))
}
