package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Backup writes a consistent copy of a SQLite database, which may be in use, to
// a new file. It migrates nothing, so it is safe to run before an upgrade.
func Backup(ctx context.Context, url, file string) error {
	if isPostgres(url) {
		return errors.New("only a SQLite database is backed up this way; for PostgreSQL use pg_dump")
	}
	if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		if err == nil {
			err = fmt.Errorf("%s exists already; name a new file", file)
		}
		return err
	}
	s, err := connectExisting(ctx, url)
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()

	// The file gets its name only when it is whole and on the disk.
	file, err = filepath.Abs(file)
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(file), "gridbot-backup-*.partial")
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", filepath.Dir(file), errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(partial.Name()) }()
	_, err = s.db.ExecContext(ctx, `VACUUM INTO $1`, partial.Name())
	if err := errors.Join(s.explain(err), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), file)
}

// connectExisting connects to a database that Gridbot has used, and creates none.
func connectExisting(ctx context.Context, url string) (*Store, error) {
	if isSQLite(url) {
		if _, err := os.Stat(url); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("there is no database at %s", url)
		}
	}
	s, err := connect(url)
	if err != nil {
		return nil, err
	}
	err = s.view(ctx, func(tx *Tx) error {
		tables, err := s.dialect.tables(tx)
		if err == nil && !slices.Contains(tables, migrationsTable) {
			return errors.New("the database holds no data of Gridbot's")
		}
		return err
	})
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}
