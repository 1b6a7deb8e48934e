package games_test

import (
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/club/games"
	"github.com/gridbot/gridbot/internal/puzzle/mastermind"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestAMoveHoldsNoLockAndLosesNoOtherMove(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		service, now, board := games.Service{Store: s}, time.Now(), mastermind.Game("ABCD").Board
		stored, err := service.Open(t.Context(), store.Game{ID: "1", User: "1", Subject: "test", Started: now})
		if err != nil {
			t.Fatal(err)
		}
		game, err := service.Change(t.Context(), stored, board, now, func(slow *task.Game) (err error) {
			if slow.Steps() == 0 {
				_, err = service.Change(t.Context(), stored, board, now, func(quick *task.Game) error {
					quick.Tap("A")
					return nil
				})
			}
			slow.Tap("B")
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		saved, err := service.Find(t.Context(), "1", "1")
		if err != nil || game.String() != "A B" || saved.Steps != "A B" {
			t.Errorf("the game is %q, and saved as %q, with %v", game, saved.Steps, err)
		}
	})
}
