package play

import (
	"database/sql"
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestAMoveHoldsNoLockAndLosesNoOtherMove(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		service := New(s, map[string]Mode{Mastermind: MastermindMode})
		by := Actor{User: chat.User{ID: "1"}, Interaction: "1", At: time.Now()}
		opened, err := service.OpenBoard(t.Context(), by, NewMastermind(""))
		if err != nil {
			t.Fatal(err)
		}
		changed, err := service.change(t.Context(), by, opened.Board, func(slow *State) (err error) {
			if slow.Game.Steps() == 0 {
				_, err = service.Tap(t.Context(), by, opened.Board, "A")
			}
			slow.Game.Tap("B")
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		saved, err := service.resume(t.Context(), by, opened.Board)
		if err != nil || changed.Game.String() != "A B" || saved.Game.String() != "A B" {
			t.Errorf("the game is %q, and saved as %q, with %v", changed.Game, saved.Game, err)
		}
	})
}

func TestBoardsOfReleaseTwoStillOpen(t *testing.T) {
	path := storetest.SQLite(t)
	fixture, err := os.ReadFile("../../store/testdata/2.db")
	if err := errors.Join(err, os.WriteFile(path, fixture, 0o600)); err != nil {
		t.Fatal(err)
	}
	refs := map[string]Ref{
		"practice:rotate:logic:easy:SEED": PracticeRef(task.Spec{Puzzle: "rotate", Kind: task.Logic, Level: task.Easy, Seed: "SEED"}),
		"daily:2026-03-31":                NewRef("daily", "2026-03-31"),
		"daily-past:2026-03-01":           NewRef("daily-past", "2026-03-01"),
		"contest:3:1":                     NewRef("contest", "3", "1"),
		"duel:-2:5":                       NewRef("duel", "-2", "5"),
		"tinker:n:R2,C2,M0,S2..3":         NewRef("tinker", "n", "R2,C2,M0,S2..3"),
		"mastermind":                      NewRef(Mastermind),
	}
	old, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	for subject := range refs {
		_, err := old.ExecContext(t.Context(), `INSERT INTO games (id, server_id, user_id, secret, steps, started_at, subject)
			VALUES ($1, '', '1', '', '1 2', 0, $1)`, subject)
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := old.Close(); err != nil {
		t.Fatal(err)
	}

	s := storetest.Open(t, path)
	for subject, ref := range refs {
		steps := storetest.Read(t, s, func(tx *store.Tx) []string { return Steps(tx, "1", ref) })
		if !slices.Equal(steps, []string{"1", "2"}) {
			t.Errorf("%s has the steps %q", subject, steps)
		}
	}
	by := Actor{User: chat.User{ID: "1"}, At: time.Now()}
	state, err := New(s, map[string]Mode{Practice: PracticeMode}).Undo(t.Context(), by, "practice:rotate:logic:easy:SEED")
	if err != nil || state.Game.String() != "1" {
		t.Errorf("Undo leaves %q, with %v", state.Game, err)
	}
}

// A form cannot be deferred, so the request for one must not have to make a hard task again.
func TestATaskWithoutABoardIsMadeOnce(t *testing.T) {
	made := 0
	service := New(nil, map[string]Mode{Practice: func(_ *store.Tx, _ Actor, ref Ref) (Turn, error) {
		return Free{Ref: ref, Key: ref.Task, Make: func() (task.Task, error) {
			made++
			return task.Task{}, nil
		}}, nil
	}})
	for range 2 {
		if _, err := service.Open(t.Context(), Actor{}, NewRef(Practice, "hard")); err != nil || made != 1 {
			t.Errorf("it was made %d times: %v", made, err)
		}
	}
}
