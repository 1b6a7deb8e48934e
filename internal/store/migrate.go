package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"
)

// migrations run in the order of their names. A released file never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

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
	current, err := s.isCurrent(ctx)
	if err != nil {
		return err
	}
	if err := s.dialect.configure(ctx, s.db); err != nil {
		return s.explain(err)
	}
	if !current {
		if err := s.update(ctx, applyMigrations); err != nil {
			return err
		}
	}
	s.migrated.Store(true)
	return nil
}

func (s *Store) isCurrent(ctx context.Context) (current bool, err error) {
	err = s.view(ctx, func(tx *Tx) error {
		pending, err := pendingMigrations(tx)
		current = err == nil && len(pending) == 0
		return err
	})
	return current, err
}

func applyMigrations(tx *Tx) error {
	pending, err := pendingMigrations(tx) // another process may have come first
	if err != nil {
		return err
	}
	tx.allowLongSteps()
	for _, name := range pending {
		script, err := migrations.ReadFile("migrations/" + name)
		if err != nil {
			return err
		}
		if err := tx.exec(string(script)); err != nil {
			return fmt.Errorf("migration %s: %w", name, err)
		}
		if err := tx.exec(`INSERT INTO gridbot_migrations (name) VALUES ($1)`, name); err != nil {
			return err
		}
	}
	// No script can tell a new database from an old one that happens to be empty.
	if slices.Contains(pending, dailyMigration) && !slices.Contains(pending, firstMigration) {
		return tx.exec(`INSERT INTO daily_calendar (secret, first_day) VALUES ('', 0)`)
	}
	return nil
}

func pendingMigrations(tx *Tx) ([]string, error) {
	files, err := fs.ReadDir(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	var pending []string
	for _, file := range files {
		pending = append(pending, file.Name())
	}
	tables, err := tx.store.dialect.tables(tx)
	if err != nil || len(tables) == 0 {
		return pending, err
	}
	if !slices.Contains(tables, migrationsTable) {
		return nil, ErrForeign
	}
	applied, err := appliedMigrations(tx)
	for _, name := range applied {
		i := slices.Index(pending, name)
		if i < 0 {
			return nil, ErrNewer
		}
		pending = slices.Delete(pending, i, i+1)
	}
	return pending, err
}

func appliedMigrations(tx *Tx) ([]string, error) {
	return all(tx, column[string], `SELECT name FROM gridbot_migrations`)
}
