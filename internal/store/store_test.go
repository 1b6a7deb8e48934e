package store_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func execute(t *testing.T, s *store.Store, query string) {
	t.Helper()
	storetest.Write(t, s, func(tx *store.Tx) { tx.Exec(query) })
}

func dump(t *testing.T, s *store.Store) map[string][]string {
	t.Helper()
	return storetest.Read(t, s, (*store.Tx).Dump)
}

func saveRole(role string) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		tx.SaveSettings("1", store.Settings{PingRole: role})
		return nil
	}
}

func TestAFailedUpdateLeavesNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		failure := errors.New("changed my mind")
		err := s.Update(t.Context(), func(tx *store.Tx) error { return errors.Join(saveRole("7")(tx), failure) })
		if !errors.Is(err, failure) || settingsOf(t, s, "1").PingRole != "" {
			t.Errorf("got %v and %+v", err, settingsOf(t, s, "1"))
		}
	})
}

func TestAFailedQueryFailsItsTransactionWhateverFollows(t *testing.T) {
	for name, then := range map[string]func(*store.Tx) error{
		"success":       saveRole("8"),
		"another error": func(*store.Tx) error { return store.ErrNotFound },
		"a panic":       func(tx *store.Tx) error { return errors.New(tx.Servers()[0]) },
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, s *store.Store) {
				err := s.Update(t.Context(), func(tx *store.Tx) error {
					tx.SaveSettings("1", store.Settings{PingRole: "7"})
					tx.Exec(`DELETE FROM no_such_table`)
					return then(tx)
				})
				if err == nil || !strings.Contains(err.Error(), "no_such_table") || settingsOf(t, s, "1").PingRole != "" {
					t.Errorf("got %v and %+v", err, settingsOf(t, s, "1"))
				}
			})
		})
	}
}

func TestAPanicFreesTheLock(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		func() {
			defer func() { _ = recover() }()
			_ = s.Update(t.Context(), func(*store.Tx) error { panic("a bug") })
		}()
		storetest.Update(t, s, saveRole("7"))
	})
}

func TestWritersOfTwoStoresTakeTurns(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, url string) {
		stores := []*store.Store{storetest.Open(t, url), storetest.Open(t, url)}
		var group errgroup.Group
		for i := range 20 {
			group.Go(func() error {
				return stores[i%2].Update(t.Context(), func(tx *store.Tx) error {
					settings := tx.Settings("1")
					return saveRole(settings.PingRole + "x")(tx)
				})
			})
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
		if got := len(settingsOf(t, stores[0], "1").PingRole); got != 20 {
			t.Errorf("%d of 20 updates survived", got)
		}
	})
}

func TestAViewIsOneSnapshot(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		seen := storetest.Read(t, s, func(tx *store.Tx) store.Settings {
			tx.Settings("1")
			storetest.Update(t, s, saveRole("7"))
			return tx.Settings("1")
		})
		if seen.PingRole != "" {
			t.Errorf("the view saw a later write: %+v", seen)
		}
	})
}

func TestBothDatabasesKeepOddTextAlike(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		storetest.Update(t, s, saveRole("a\x00b\xff'; --$2 🧩"))
		if got, want := settingsOf(t, s, "1").PingRole, "a\uFFFDb\uFFFD'; --$2 🧩"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestSQLiteCommitsAreDurable(t *testing.T) {
	s := storetest.Open(t, storetest.SQLite(t))
	for pragma, want := range map[string]string{"synchronous": "2", "journal_mode": "wal", "foreign_keys": "1"} {
		got := storetest.Get(t, s, func(tx *store.Tx) (string, error) { return tx.Text("PRAGMA " + pragma) })
		if got != want {
			t.Errorf("%s is %s, want %s", pragma, got, want)
		}
	}
}

func TestAPathIsTakenLiterally(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"my data.db", "a?mode=memory", "a#b.db", "100%41.db", "pähkinä.db", "file:x.db", ":memory:"} {
		s := storetest.Open(t, path)
		storetest.Update(t, s, saveRole("7"))
		if err := s.Close(); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Stat(path); err != nil || info.Size() == 0 || info.Mode().Perm() != 0o600 {
			t.Errorf("%q: got %v, %v", path, info, err)
		}
	}
}

func TestAMissingFolderIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "gridbot.db")
	if _, err := store.Open(t.Context(), path); !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}

func TestABadAddressIsRefusedWithoutItsPassword(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, url := range []string{
		"",
		"mysql://bot:hunter2@127.0.0.1/db",
		`"postgres://bot:hunter2@127.0.0.1/db"`,
		"host=127.0.0.1 password=hunter2",
		"postgres://bot:hunter2@127.0.0.1:port/db",
		"postgres://bot:hunter2%@127.0.0.1:port/db",
		"postgres://127.0.0.1/db?password=hunter2&sslmode=perhaps",
	} {
		if _, err := store.Open(t.Context(), url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", url, err)
		}
	}
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	for i, content := range []string{"x", "\n", "DISCORD_TOKEN=abc\n", strings.Repeat("#.##..#\n", 2000)} {
		path := filepath.Join(t.TempDir(), strconv.Itoa(i))
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := store.Open(t.Context(), path); !errors.Is(err, store.ErrForeign) {
			t.Errorf("%.20q: got %v", content, err)
		}
		if after, _ := os.ReadFile(path); string(after) != content {
			t.Errorf("%.20q was changed", content)
		}
	}
	if _, err := store.Open(t.Context(), t.TempDir()); !errors.Is(err, store.ErrForeign) {
		t.Errorf("a folder: got %v", err)
	}
}

func TestOtherDatabasesAreRefusedUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		change string
		want   error
	}{
		"newer":   {`INSERT INTO gridbot_migrations VALUES ('9999_future.sql')`, store.ErrNewer},
		"foreign": {`DROP TABLE gridbot_migrations`, store.ErrForeign},
	} {
		t.Run(name, func(t *testing.T) {
			storetest.EachURL(t, func(t *testing.T, url string) {
				s := storetest.Open(t, url)
				execute(t, s, c.change)
				before := dump(t, s)
				if _, err := store.Open(t.Context(), url); !errors.Is(err, c.want) {
					t.Errorf("got %v", err)
				}
				if !reflect.DeepEqual(dump(t, s), before) {
					t.Error("the tables were changed")
				}
				if !s.IsPostgres() {
					_ = s.Close()
					checkBytesSurviveOpen(t, url)
				}
			})
		})
	}
}

func checkBytesSurviveOpen(t *testing.T, path string) {
	t.Helper()
	before, _ := os.ReadFile(path)
	_, _ = store.Open(t.Context(), path)
	if after, _ := os.ReadFile(path); len(before) == 0 || !bytes.Equal(before, after) {
		t.Error("the file was changed")
	}
}
