package play

import (
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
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
