package play

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
)

// maxBoards is how many boards a member has at once in one mode. Starting another drops the one of that mode that
// has been left longest, so that free play never costs a game that counts.
const maxBoards = 200

// ErrGone means that a board has expired, or is another member's.
var ErrGone = mistake.New("this board is no longer kept; press Play on its task, or start another")

// OpenBoard returns the member's board for a task as they left it, or else a fresh one.
func (s *Service) OpenBoard(ctx context.Context, by Actor, ref Ref) (State, error) {
	turn, err := s.turn(ctx, by, ref)
	if err != nil {
		return State{}, err
	}
	return s.BoardFor(ctx, by, turn)
}

// BoardFor is [Service.OpenBoard] for a turn that has been read already.
func (s *Service) BoardFor(ctx context.Context, by Actor, turn Turn) (State, error) {
	state, err := s.open(ctx, turn, true)
	if err != nil || state.Closed {
		return state, err
	}
	if state.Task.Board == nil {
		return state, mistake.New("this task is too large for a board; press Answer")
	}
	ref := state.Ref
	var stored store.Game
	err = s.store.Write(ctx, func(tx *store.Tx) {
		if stored = tx.GameAbout(by.User.ID, ref.Server, ref.Mode, ref.Task); stored.ID != "" && ref.Secret == "" {
			return
		}
		stored = store.Game{
			ID: by.Interaction, User: by.User.ID, Started: by.At, Moved: by.At,
			Mode: ref.Mode, Task: ref.Task, Server: ref.Server, Secret: ref.Secret,
		}
		tx.KeepGames(by.User.ID, ref.Mode, maxBoards-1)
		tx.SaveGame(stored)
	})
	if err != nil {
		return state, err
	}
	state.load(stored)
	return state.submitIfOver(ctx)
}

// load sets the state's board to a stored one.
func (s *State) load(stored store.Game) {
	s.Board, s.Game = stored.ID, task.Resume(s.Task.Board, stored.Steps)
	s.measure(stored)
}

// measure sets Taps and Took. A board from before release 3 has no count of its taps.
func (s *State) measure(stored store.Game) {
	s.Taps, s.Took = max(stored.Taps, s.Game.Steps()), max(0, stored.Moved.Sub(stored.Started))
}

// Resume returns one of a member's boards as they left it.
func (s *Service) Resume(ctx context.Context, by Actor, board string) (State, error) {
	state, err := s.resume(ctx, by, board)
	if err != nil || state.Closed {
		return state, err
	}
	return state.submitIfOver(ctx)
}

// resume opens the task of one of a member's boards, in a single transaction unless its mode needs more.
func (s *Service) resume(ctx context.Context, by Actor, board string) (State, error) {
	var stored store.Game
	var ref Ref
	turn, err := store.Get(ctx, s.store, func(tx *store.Tx) (Turn, error) {
		if stored = tx.Game(by.User.ID, board); stored.ID == "" {
			return nil, ErrGone
		}
		ref = Ref{Mode: stored.Mode, Task: stored.Task, Server: stored.Server, Secret: stored.Secret}
		return s.read(tx, by, ref)
	})
	if err != nil {
		return State{}, err
	}
	state, err := s.open(ctx, turn, true)
	if err != nil {
		return state, err
	}
	if state.Ref != ref || state.Task.Board == nil {
		return state, mistake.New("that board is not for the task here; press Play on the task")
	}
	state.load(stored)
	return state, nil
}

// change edits a board as it is stored, however old the message that shows it. The edit holds no lock, so it is
// made again if another has come between. Past [task.MaxSteps], it is a mistake.
func (s *Service) change(ctx context.Context, by Actor, board string, edit func(*State) error) (State, error) {
	state, err := s.resume(ctx, by, board)
	if err != nil || state.Closed {
		return state, err
	}
	for {
		before := state.Game.String()
		if err := edit(&state); err != nil {
			return state, err
		}
		if state.Game.Steps() > task.MaxSteps {
			return state, mistake.New("a board takes %s; undo some, or start over",
				english.Count(task.MaxSteps, "move"))
		}
		var stored store.Game
		err := s.store.Update(ctx, func(tx *store.Tx) error {
			if stored = tx.Game(by.User.ID, board); stored.ID == "" {
				return ErrGone
			}
			if stored.Steps != before || state.Game.String() == before {
				return nil
			}
			changed := stored
			changed.Steps, changed.Taps, changed.Moved = state.Game.String(), stored.Taps+1, by.At
			state.measure(changed)
			tx.SaveGame(changed)
			return nil
		})
		if err != nil {
			return state, err
		}
		if stored.Steps == before {
			return state.submitIfOver(ctx)
		}
		state.load(stored)
	}
}

// Tap makes a move, if one of the board's keys offers it now.
func (s *Service) Tap(ctx context.Context, by Actor, board, move string) (State, error) {
	return s.change(ctx, by, board, func(state *State) error {
		state.Game.Tap(move)
		return nil
	})
}

// Undo takes back the last step, unless the board has answered it, as in Mastermind.
func (s *Service) Undo(ctx context.Context, by Actor, board string) (State, error) {
	return s.takeBack(ctx, by, board, (*task.Game).Undo)
}

// Reset takes back every step, if [Service.Undo] could.
func (s *Service) Reset(ctx context.Context, by Actor, board string) (State, error) {
	return s.takeBack(ctx, by, board, (*task.Game).Reset)
}

func (s *Service) takeBack(ctx context.Context, by Actor, board string, steps func(*task.Game)) (State, error) {
	return s.change(ctx, by, board, func(state *State) error {
		if !state.Game.Responds() {
			steps(state.Game)
		}
		return nil
	})
}

// GiveUp ends a game that is still running, if it is one that can be lost, as Mastermind is.
func (s *Service) GiveUp(ctx context.Context, by Actor, board string) (State, error) {
	return s.change(ctx, by, board, func(state *State) error {
		if state.Game.Responds() && !state.Game.IsOver() {
			state.Game.Step(task.GiveUp)
		}
		return nil
	})
}

// Hint makes the next deduction on an assisted board, and explains it in the state's Note.
func (s *Service) Hint(ctx context.Context, by Actor, board string) (State, error) {
	return s.change(ctx, by, board, func(state *State) error {
		if state.Assisted && state.Game.HasHints() {
			state.Note = state.Task.Hint(state.Game)
		}
		return nil
	})
}

// Check submits a board's answer. An unfinished board costs nothing.
func (s *Service) Check(ctx context.Context, by Actor, board string) (State, error) {
	state, err := s.resume(ctx, by, board)
	switch {
	case err != nil || state.Closed:
		return state, err
	case state.Game.Responds():
		return state.submitIfOver(ctx)
	case state.Game.Answer() == "":
		state.Note = "The board is not finished yet, so that cost nothing."
		return state, nil
	}
	return state.submitBoard(ctx)
}

// submitIfOver submits a game that has ended by itself.
func (s State) submitIfOver(ctx context.Context) (State, error) {
	if !s.Game.IsOver() {
		return s, nil
	}
	return s.submitBoard(ctx)
}

// submitBoard puts a refusal in the Note, so that the board stays in place.
func (s State) submitBoard(ctx context.Context) (State, error) {
	answer := Answer{Text: s.Game.Answer(), Game: s.Game}
	answer.ID = fmt.Sprintf("%s-%.8x", s.Board, sha256.Sum256([]byte(answer.Text)))
	result, err := s.Turn.Submit(ctx, s.Task, answer)
	if refusal, refused := mistake.Message(err); refused {
		s.Note = english.Sentence(refusal)
		return s, nil
	}
	s.Result = &result
	return s, err
}

// Steps lists the steps on a member's board for a task. A board that is not kept has none.
func Steps(tx *store.Tx, user string, ref Ref) []string {
	return strings.Fields(tx.GameAbout(user, ref.Server, ref.Mode, ref.Task).Steps)
}
