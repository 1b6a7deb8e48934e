package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/gridbot/gridbot/internal/lazy"
)

// serverAddress matches what is no path, and may hold a password.
var serverAddress = lazy.MustCompile(`(?i)[a-z]{2}://|(^|\s)(host|dbname|password)=`)

func isSQLite(url string) bool {
	return strings.TrimSpace(url) != "" && !serverAddress().MatchString(url)
}

func openSQLite(path string) (*sql.DB, dialect, error) {
	err := createPrivate(path)
	if errors.Is(err, fs.ErrExist) {
		err = checkFile(path)
	}
	if err != nil {
		return nil, nil, err
	}
	db, err := openFile(path, url.Values{
		"_txlock": {"immediate"},
		"_pragma": {
			fmt.Sprintf("busy_timeout(%d)", lockTimeout.Milliseconds()),
			"foreign_keys(on)",
			"secure_delete(on)",
			"synchronous(full)",
		},
	})
	return db, sqliteDialect{}, err
}

// openFile puts the settings in the address, so that they reach every connection of the pool.
func openFile(path string, settings url.Values) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: settings.Encode(),
	}
	return sql.Open("sqlite", address.String())
}

// checkFile refuses a path that holds no database, where SQLite would fail obscurely or overwrite it.
func checkFile(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	// SQLite takes a file of one byte for an empty one, and would overwrite it.
	if !info.Mode().IsRegular() || info.Size() == 1 {
		return ErrForeign
	}
	return nil
}

func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

type sqliteDialect struct{}

func (sqliteDialect) begin(*Tx) {}

func (sqliteDialect) keepsStatements() bool { return true }

// lock has nothing to do: BEGIN IMMEDIATE took the lock.
func (sqliteDialect) lock(*Tx) {}

func (sqliteDialect) tables(tx *Tx) []string {
	return all(tx, column[string], `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`)
}

// configure turns on the write-ahead log, which lets readers and a writer overlap.
// SQLite does not wait for the lock that this change needs, hence the loop.
func (sqliteDialect) configure(ctx context.Context, db *sql.DB) error {
	for deadline := time.Now().Add(lockTimeout); ; time.Sleep(10 * time.Millisecond) {
		_, err := db.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
		if sqliteCode(err) != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
	}
}

// scrub empties the write-ahead log, which holds old copies of pages. secure_delete clears the main file.
func (sqliteDialect) scrub(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}

func (sqliteDialect) trouble(err error) (Trouble, bool) {
	switch sqliteCode(err) {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
		return Locked, true
	case sqlite3.SQLITE_FULL:
		return Full, true
	case sqlite3.SQLITE_IOERR:
		return Unreachable, true
	}
	return "", false
}

func isNotSQLite(err error) bool { return sqliteCode(err) == sqlite3.SQLITE_NOTADB }

// sqliteCode is the primary result code in err, or 0.
func sqliteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

func (sqliteDialect) commit(tx *Tx) error { return tx.step(tx.sql.Commit) }
