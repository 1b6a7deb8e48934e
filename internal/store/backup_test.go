package store_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestABackupOfALiveDatabaseIsConsistent(t *testing.T) {
	url, folder := storetest.SQLite(t), t.TempDir()
	s := storetest.Open(t, url)
	// Each transaction gives two servers the same role, large enough to span pages.
	writeBoth := func(n int) func(*store.Tx) error {
		settings := store.Settings{PingRole: strings.Repeat(strconv.Itoa(n), 5000)}
		return func(tx *store.Tx) error {
			tx.SaveSettings("1", settings)
			tx.SaveSettings("2", settings)
			return nil
		}
	}
	storetest.Update(t, s, writeBoth(0))
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() {
		var err error
		for n := 1; err == nil; n++ {
			err = s.Update(ctx, writeBoth(n))
		}
		stopped <- err
	}()

	const backups = 5
	for i := range backups {
		file := filepath.Join(folder, "it's #"+strconv.Itoa(i)+"?.db")
		if err := store.Backup(t.Context(), url, file); err != nil {
			t.Fatal(err)
		}
		backup := storetest.Open(t, file)
		if first := settingsOf(t, backup, "1"); first.PingRole == "" || first != settingsOf(t, backup, "2") {
			t.Error("the backup holds half a transaction, or none")
		}
		_ = backup.Close()
	}
	stop()
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Errorf("the writer was disturbed: %v", err)
	}
	if files, _ := os.ReadDir(folder); len(files) != backups {
		t.Errorf("the folder holds %v", files)
	}
}

func TestANewerDatabaseCanBeBackedUp(t *testing.T) {
	url, file := storetest.SQLite(t), storetest.SQLite(t)
	execute(t, storetest.Open(t, url), `INSERT INTO gridbot_migrations VALUES ('9999_future.sql')`)
	if err := store.Backup(t.Context(), url, file); err != nil {
		t.Fatal(err)
	}
	if _, err := store.Open(t.Context(), file); !errors.Is(err, store.ErrNewer) {
		t.Errorf("got %v", err)
	}
}
