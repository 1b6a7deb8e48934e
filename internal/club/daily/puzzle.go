package daily

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	mathrand "math/rand/v2"
	"time"

	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// A Puzzle is a day's puzzle in one server, or in DMs. It is stored when it is first shown, and never changes.
type Puzzle struct {
	ID  int64
	Day Day
	// Spec has no seed, so it may be shown.
	Spec  task.Spec
	salt  string
	shown time.Time
}

// game is the kind of the day that has a game of Mastermind. No puzzle has tasks of it.
const game task.Kind = "game"

// IsGame reports whether it is a game of Mastermind, which is played only on its board, and can be lost.
func (p Puzzle) IsGame() bool { return p.Spec.Kind == game }

// Shared reports whether it is from before the upgrade, when all servers and DMs had the same puzzle.
func (p Puzzle) Shared() bool { return p.ID == 0 }

func (p Puzzle) seed() string { return p.Day.String() + p.salt }

// Task makes the puzzle's task.
func (p Puzzle) Task() (task.Task, error) {
	spec := p.Spec
	spec.Seed = p.seed()
	if p.IsGame() {
		random := mathrand.New(mathrand.NewChaCha8(sha256.Sum256([]byte(spec.Seed))))
		return mastermind.Game(mastermind.RandomSecret(random)), nil
	}
	return puzzle.NewTask(spec)
}

// rota chooses the task of a day that has none stored. It may change freely.
func rota(day Day) task.Spec {
	easy := func(name string, kind task.Kind) task.Spec {
		return task.Spec{Puzzle: name, Kind: kind, Level: task.Easy}
	}
	medium := func(name string, kind task.Kind) task.Spec {
		return task.Spec{Puzzle: name, Kind: kind, Level: task.Medium}
	}
	// A row is a weekday from Monday on, whose tasks take turns by the week.
	rows := [7][]task.Spec{
		{easy("rotate", task.Logic), easy("voronoi", task.Logic), easy("mastermind", task.Inverse)},
		{easy("connect", task.Forward), easy("solitaire", task.Logic), easy("voronoi", task.Inverse)},
		{easy("mastermind", game)},
		{easy("classify", task.Logic), easy("connect", task.Inverse), easy("rotate", task.Inverse)},
		{medium("voronoi", task.Logic), medium("rotate", task.Logic), medium("solitaire", task.Logic)},
		{medium("solitaire", task.Logic), medium("mastermind", task.Logic), medium("connect", task.Forward)},
		{medium("connect", task.Inverse), medium("classify", task.Logic), medium("voronoi", task.Inverse)},
	}
	weekday, week := day.weekday()
	return rows[weekday][week%len(rows[weekday])]
}

// Puzzle returns a server's puzzle of a day, and stores one if it has none. The empty server stands for DMs.
// It does so for any day: [Service.Read] checks whether a member may see it.
func (s Service) Puzzle(ctx context.Context, server string, day Day) (Puzzle, error) {
	stored, err := s.storedPuzzles(ctx, server, day, day)
	p, found := stored[day]
	if err != nil || found {
		return p, err
	}
	if err := s.upgrade(ctx); err != nil {
		return p, err
	}
	err = s.Store.Update(ctx, func(tx *store.Tx) (err error) {
		p, err = ensurePuzzle(tx, server, day, s.Now())
		return err
	})
	return p, err
}

// Specs names the tasks that a server's days have, or would get if they were opened now. It stores nothing.
func (s Service) Specs(ctx context.Context, server string, first, last Day) (map[Day]task.Spec, error) {
	stored, err := s.storedPuzzles(ctx, server, first, last)
	specs := map[Day]task.Spec{}
	for day := first; day <= last; day++ {
		specs[day] = cmp.Or(stored[day].Spec, rota(day))
	}
	return specs, err
}

func (s Service) storedPuzzles(ctx context.Context, server string, first, last Day) (map[Day]Puzzle, error) {
	return store.Get(ctx, s.Store, func(tx *store.Tx) (map[Day]Puzzle, error) {
		return loadPuzzles(tx, server, first, last)
	})
}

func loadPuzzles(tx *store.Tx, server string, first, last Day) (map[Day]Puzzle, error) {
	rows, err := tx.DailyPuzzles(server, int(first), int(last))
	puzzles := make(map[Day]Puzzle, len(rows))
	for _, row := range rows {
		puzzles[Day(row.Day)] = puzzleOf(row)
	}
	return puzzles, err
}

// ensurePuzzle returns a server's puzzle of a day, which it first stores if there is none.
func ensurePuzzle(tx *store.Tx, server string, day Day, now time.Time) (Puzzle, error) {
	stored, err := loadPuzzles(tx, server, day, day)
	if p, found := stored[day]; err != nil || found {
		return p, err
	}
	spec := rota(day)
	row, err := tx.AddDailyPuzzle(server, store.DailyPuzzle{
		Day: int(day), Puzzle: spec.Puzzle, Kind: string(spec.Kind), Level: string(spec.Level),
		Salt: "/" + rand.Text(), Shown: now,
	})
	return puzzleOf(row), err
}

func puzzleOf(row store.DailyPuzzle) Puzzle {
	spec := task.Spec{Puzzle: row.Puzzle, Kind: task.Kind(row.Kind), Level: task.Level(row.Level)}
	return Puzzle{ID: row.ID, Day: Day(row.Day), Spec: spec, salt: row.Salt, shown: row.Shown}
}
