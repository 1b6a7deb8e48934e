package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
)

// Inspect finds out whether [Open] and writes would succeed, and whether the
// database would first be created or migrated. It changes and creates nothing.
func Inspect(ctx context.Context, address string) (current bool, err error) {
	if isSQLite(address) {
		return inspectSQLite(ctx, address)
	}
	s, err := connect(address)
	if err != nil {
		return false, err
	}
	defer func() { _ = s.Close() }()
	current, err = s.isCurrent(ctx)
	if err != nil {
		return false, err
	}
	return current, s.view(ctx, func(tx *Tx) error {
		writable, err := one(tx, column[bool], `
			SELECT NOT pg_is_in_recovery() AND current_setting('default_transaction_read_only') = 'off'
				AND ($1 OR COALESCE(has_schema_privilege(current_schema(), 'CREATE'), FALSE))`, current)
		if err == nil && !writable {
			return errors.New("the database is read-only, or its schema is missing or does not grant this user CREATE")
		}
		return err
	})
}

func inspectSQLite(ctx context.Context, path string) (current bool, err error) {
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
	s, err := openReadOnly(path)
	if err != nil {
		return false, err
	}
	defer func() { _ = s.Close() }()
	return s.isCurrent(ctx)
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
