package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
)

// migrations run in the order of their names. A released file never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrationNames lists the migrations in order. Like [migrationScript], it reads embedded files, which cannot fail.
func migrationNames() (names []string) {
	files, _ := migrations.ReadDir("migrations")
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}

func migrationScript(name string) string {
	script, _ := migrations.ReadFile("migrations/" + name)
	return string(script)
}

const (
	migrationsTable = "gridbot_migrations"
	firstMigration  = "0001_servers.sql"
	dailyMigration  = "0013_daily.sql"
)

// migrate brings the database to the current schema, in one transaction.
func (s *Store) migrate(ctx context.Context) error {
	if s.migrated.Load() {
		return nil
	}
	// Look first, so that a database that is current or refused is not locked.
	var pending []string
	err := s.view(ctx, func(tx *Tx) (err error) {
		pending, err = pendingMigrations(tx)
		return err
	})
	if err != nil {
		return err
	}
	if err := s.dialect.configure(ctx, s.db); err != nil {
		return s.explain(err)
	}
	if len(pending) > 0 {
		if err := s.update(ctx, applyMigrations); err != nil {
			return err
		}
	}
	s.migrated.Store(true)
	return nil
}

func applyMigrations(tx *Tx) error {
	pending, err := pendingMigrations(tx) // another process may have come first
	if err != nil {
		return err
	}
	tx.allowLongSteps()
	for _, name := range pending {
		if tx.exec(migrationScript(name)); tx.err != nil {
			return fmt.Errorf("migration %s: %w", name, tx.err)
		}
		tx.insert("gridbot_migrations", `name`, name)
	}
	// No script can tell a new database from an old one that happens to be empty.
	if slices.Contains(pending, dailyMigration) && !slices.Contains(pending, firstMigration) {
		tx.exec(`INSERT INTO daily_calendar (secret, first_day) VALUES ('', 0)`)
	}
	return nil
}

func pendingMigrations(tx *Tx) ([]string, error) {
	pending, tables := migrationNames(), tx.store.dialect.tables(tx)
	if len(tables) == 0 {
		return pending, nil
	}
	if !slices.Contains(tables, migrationsTable) {
		return nil, ErrForeign
	}
	for _, name := range appliedMigrations(tx) {
		i := slices.Index(pending, name)
		if i < 0 {
			return nil, ErrNewer
		}
		pending = slices.Delete(pending, i, i+1)
	}
	return pending, nil
}

func appliedMigrations(tx *Tx) []string {
	return all(tx, column[string], `SELECT name FROM gridbot_migrations`)
}

// Inspect finds out whether [Open] and writes would succeed, and whether the
// database would first be created or migrated. It changes and creates nothing.
func Inspect(ctx context.Context, address string) (current bool, err error) {
	if isSQLite(address) {
		if exists, err := inspectFile(address); err != nil || !exists {
			return false, err
		}
	}
	err = Peek(ctx, address, func(tx *Tx) error {
		pending, err := pendingMigrations(tx)
		if current = err == nil && len(pending) == 0; err != nil || isSQLite(address) {
			return err
		}
		writable := one(tx, column[bool], `
			SELECT NOT pg_is_in_recovery() AND current_setting('default_transaction_read_only') = 'off'
				AND ($1 OR COALESCE(has_schema_privilege(current_schema(), 'CREATE'), FALSE))`, current)
		if !writable {
			return errors.New("the database is read-only, or its schema is missing or does not grant this user CREATE")
		}
		return nil
	})
	return current && err == nil, err
}

// inspectFile returns an error if a SQLite database could not be written at a path.
func inspectFile(path string) (exists bool, err error) {
	// The folder must take the write-ahead log.
	folder := filepath.Dir(path)
	if err := checkWritable(folder); err != nil {
		return false, fmt.Errorf("cannot write in the folder %s: %w", folder, err)
	}
	err = checkFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if err := checkWritable(path); err != nil {
		return false, fmt.Errorf("cannot write to %s: %w", path, err)
	}
	return true, nil
}

// Peek reads a database as it is. It changes and creates nothing.
func Peek(ctx context.Context, address string, read func(*Tx) error) error {
	open := connect
	if isSQLite(address) {
		open = openReadOnly
	}
	s, err := open(address)
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()
	return s.view(ctx, read)
}

func openReadOnly(path string) (*Store, error) {
	settings := url.Values{"mode": {"ro"}}
	if _, err := os.Stat(path + "-wal"); err != nil {
		settings.Set("immutable", "1") // or else even a reader creates a log, and leaves it behind
	}
	db, err := openFile(path, settings)
	if err != nil {
		return nil, err
	}
	return newStore(db, sqliteDialect{}), nil
}
