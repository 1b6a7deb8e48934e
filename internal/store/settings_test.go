package store_test

import (
	"testing"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func settingsOf(t *testing.T, s *store.Store, server string) store.Settings {
	t.Helper()
	return storetest.Read(t, s, func(tx *store.Tx) store.Settings { return tx.Settings(server) })
}

func TestSettingsBelongToOneServer(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		for _, want := range []store.Settings{{TimeZone: "Europe/Berlin", PingRole: "7"}, {JuryRole: "8"}} {
			storetest.Write(t, s, func(tx *store.Tx) { tx.SaveSettings("1", want) })
			if got := settingsOf(t, s, "1"); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
		if got := settingsOf(t, s, "2"); got != (store.Settings{}) {
			t.Errorf("another server has %+v", got)
		}
	})
}
