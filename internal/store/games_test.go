package store_test

import (
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

var noon = time.Date(2026, 3, 28, 12, 0, 0, 0, time.UTC)

func TestAGameIsKeptUntilItIsOld(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		game := store.Game{ID: "g", Server: "1", User: "10", Secret: "1234", Started: noon, Moved: noon}
		read := func(tx *store.Tx) store.Game { return tx.Game("10", "g") }
		for _, game.Steps = range []string{"", "1122"} {
			storetest.Write(t, s, func(tx *store.Tx) {
				tx.SaveGame(game)
				tx.DeleteGamesBefore(noon)
			})
			if got := storetest.Read(t, s, read); got != game {
				t.Errorf("got %+v, want %+v", got, game)
			}
		}
		storetest.Write(t, s, func(tx *store.Tx) { tx.DeleteGamesBefore(noon.Add(time.Second)) })
		if got := storetest.Read(t, s, read); got != (store.Game{}) {
			t.Errorf("got %+v", got)
		}
	})
}
