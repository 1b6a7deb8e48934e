package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/lazy"
)

// Copied says how many rows of a table were copied.
type Copied struct {
	Table string
	Rows  int
}

// Copy copies one snapshot of a database into an empty one, of either kind. It
// copies everything or nothing.
func Copy(ctx context.Context, fromURL, toURL string) ([]Copied, error) {
	from, err := connectExisting(ctx, fromURL)
	if err != nil {
		return nil, fmt.Errorf("the source: %w", err)
	}
	defer func() { _ = from.Close() }()
	if err := from.migrate(ctx); err != nil {
		return nil, fmt.Errorf("the source: %w", err)
	}
	to, err := Open(ctx, toURL)
	if err != nil {
		return nil, fmt.Errorf("the destination: %w", err)
	}
	defer func() { _ = to.Close() }()

	var copied []Copied
	err = from.View(ctx, func(source *Tx) error {
		return to.Update(ctx, func(destination *Tx) (err error) {
			copied, err = copyTables(source, destination)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return copied, nil
}

func copyTables(from, to *Tx) ([]Copied, error) {
	from.allowLongSteps()
	to.allowLongSteps()
	tables := dataTables()
	for _, table := range tables {
		if one(to, column[bool], `SELECT TRUE FROM `+table+` LIMIT 1`) {
			return nil, errors.New("the destination holds data already; " +
				"copy into a new database, before the bot first runs on it")
		}
	}
	copied := make([]Copied, len(tables))
	for i, table := range tables {
		batch := batch{to: to, table: table}
		from.each(batch.add, `SELECT * FROM `+table)
		batch.flush()
		if err := cmp.Or(to.err, from.err); err != nil {
			return nil, fmt.Errorf("table %s: %w", table, err)
		}
		copied[i] = Copied{Table: table, Rows: batch.total}
	}
	return copied, nil
}

var createTable = lazy.MustCompile(`(?m)^CREATE TABLE (\w+)`)

// dataTables lists the tables in the order of their creation, which puts each
// after those that it refers to.
func dataTables() (tables []string) {
	for _, name := range migrationNames() {
		for _, match := range createTable().FindAllStringSubmatch(migrationScript(name), -1) {
			// A migration may have recreated a table.
			tables = slices.DeleteFunc(tables, func(table string) bool { return table == match[1] })
			if match[1] != migrationsTable {
				tables = append(tables, match[1])
			}
		}
	}
	return tables
}

// A batch is sent when it holds this many values or bytes.
const (
	batchValues = 500
	batchBytes  = 1 << 20
)

// A batch gathers rows into one INSERT, to save round trips.
type batch struct {
	to      *Tx
	table   string
	columns []string
	values  []any
	bytes   int
	total   int
}

func (b *batch) add(rows *sql.Rows) (err error) {
	if b.columns, err = rows.Columns(); err != nil {
		return err
	}
	row, err := scanAnyRow(rows)
	if err != nil {
		return err
	}
	for _, value := range row {
		if blob, ok := value.([]byte); ok {
			b.bytes += len(blob)
		}
	}
	b.values = append(b.values, row...)
	b.total++
	if len(b.values) >= batchValues || b.bytes >= batchBytes {
		b.flush()
	}
	return b.to.err
}

func (b *batch) flush() {
	if len(b.values) == 0 {
		return
	}
	b.to.insert(b.table, `"`+strings.Join(b.columns, `", "`)+`"`, b.values...)
	b.values, b.bytes = nil, 0
}

// scanAnyRow reads a row of any table as values that either database accepts.
func scanAnyRow(rows *sql.Rows) ([]any, error) {
	types, err := rows.ColumnTypes()
	if err != nil {
		return nil, err
	}
	row, into := make([]any, len(types)), make([]any, len(types))
	for i := range row {
		into[i] = &row[i]
	}
	if err := rows.Scan(into...); err != nil {
		return nil, err
	}
	for i, value := range row {
		switch value := value.(type) {
		case int64: // SQLite stores a boolean as a number
			if types[i].DatabaseTypeName() == "BOOLEAN" {
				row[i] = value != 0
			}
		case []byte: // its driver reads an empty blob as nil, which would be written as NULL
			if value == nil {
				row[i] = []byte{}
			}
		}
	}
	return row, nil
}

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
		if !slices.Contains(s.dialect.tables(tx), migrationsTable) {
			return errors.New("the database holds no data of Gridbot's")
		}
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}
