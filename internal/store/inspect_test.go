package store_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestInspectMigratesNothing(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, url string) {
		inspect := func(wantCurrent bool, wantErr error) {
			t.Helper()
			current, err := store.Inspect(t.Context(), url)
			if current != wantCurrent || !errors.Is(err, wantErr) {
				t.Fatalf("got %v and %v, want %v and %v", current, err, wantCurrent, wantErr)
			}
		}
		inspect(false, nil)
		inspect(false, nil)
		s := storetest.Open(t, url)
		inspect(true, nil)
		storetest.Write(t, s, func(tx *store.Tx) {
			tx.Exec(`INSERT INTO gridbot_migrations (name) VALUES ('9999.sql')`)
		})
		inspect(false, store.ErrNewer)
	})
}

func TestInspectFindsThatPostgresTakesNoWrites(t *testing.T) {
	url := storetest.Postgres(t)
	for _, url := range []string{
		url + "&default_transaction_read_only=on",
		strings.Replace(url, "search_path=", "search_path=no_", 1),
	} {
		_, err := store.Inspect(t.Context(), url)
		if err == nil || !strings.Contains(err.Error(), "read-only, or its schema is missing") {
			t.Errorf("got %v", err)
		}
	}
}
