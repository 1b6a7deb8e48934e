package play

import (
	"cmp"
	"context"
	"crypto/rand"
	mathrand "math/rand/v2"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// The modes of free play, which are open to anyone and count for nothing.
const (
	Practice   = "practice"
	Mastermind = "mastermind"
)

// Free is a turn at a task that is open to anyone, and whose answers are only judged.
type Free Access

// Open implements [Turn].
func (f Free) Open(context.Context, bool) (Access, error) { return Access(f), nil }

// Submit implements [Turn]. In golf any valid entry is a solve, though the board stays open to a better one.
func (Free) Submit(_ context.Context, asked task.Task, answer Answer) (Result, error) {
	if answer.Game != nil && answer.Game.IsOver() {
		return Result{Done: true}, nil // The board itself shows how the game ended.
	}
	verdict, err := asked.Judge([]byte(answer.Text))
	return Result{Verdict: verdict, Done: verdict.Accepted}, Unreadable(err)
}

// PracticeMode is the [Mode] of [Practice].
func PracticeMode(_ *store.Tx, _ Actor, ref Ref) (Turn, error) {
	spec := PracticeSpec(ref)
	makeTask := func() (task.Task, error) { return puzzle.NewTask(spec) }
	return Free{Ref: PracticeRef(spec), Make: makeTask, Key: ref.Task, Assisted: true}, nil
}

// PracticeRef names a task for practice.
func PracticeRef(spec task.Spec) Ref {
	return NewRef(Practice, spec.Puzzle, string(spec.Kind), string(spec.Level), spec.Seed)
}

// PracticeSpec is the inverse of [PracticeRef].
func PracticeSpec(ref Ref) task.Spec {
	return task.Spec{
		Puzzle: ref.Part(0), Kind: task.Kind(ref.Part(1)), Level: task.Level(ref.Part(2)), Seed: ref.Part(3),
	}
}

// NewPractice names a fresh task. The bot picks what is left empty. It is a mistake if no task fits.
func NewPractice(name string, kind task.Kind, level task.Level) (Ref, error) {
	picks := puzzle.Picks(task.Spec{Puzzle: name, Kind: kind, Level: cmp.Or(level, task.Easy)})
	if len(picks) == 0 {
		return Ref{}, mistake.New("%s has no %s task", cmp.Or(puzzle.Title(name), "the bot"), kind)
	}
	spec := puzzle.Draw(picks)
	spec.Seed = rand.Text()[:10]
	return PracticeRef(spec), nil
}

// MastermindMode is the [Mode] of [Mastermind], whose secret is stored with its board.
func MastermindMode(_ *store.Tx, _ Actor, ref Ref) (Turn, error) {
	if ref.Secret == "" {
		return nil, ErrGone
	}
	return Free{Ref: ref, Make: func() (task.Task, error) { return mastermind.Game(engine.Code(ref.Secret)), nil }}, nil
}

// NewMastermind names a fresh game of Mastermind.
func NewMastermind(server string) Ref {
	secret := mastermind.RandomSecret(mathrand.New(mathrand.NewPCG(mathrand.Uint64(), mathrand.Uint64())))
	return Ref{Mode: Mastermind, Server: server, Secret: string(secret)}
}

// Guess plays a typed guess on a board of Mastermind. One that cannot be read, or was made before, is a mistake.
func (s *Service) Guess(ctx context.Context, by Actor, board, typed string) (State, error) {
	return s.change(ctx, by, board, func(state *State) error {
		game, ok := state.Game.Board.(*mastermind.GameBoard)
		if !ok || game.Over() {
			return nil
		}
		code, err := mastermind.ParseSecret(typed, engine.Classic())
		if err != nil {
			return err
		}
		if err := game.Repeats(code); err != nil {
			return err
		}
		state.Game.Step(string(code), mastermind.MoveGuess)
		return nil
	})
}
