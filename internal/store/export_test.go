package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"
)

func (s *Store) SetStepTimeout(d time.Duration) { s.stepTimeout = d }

func (s *Store) IsPostgres() bool { return s.dialect != sqliteDialect{} }

// UseOneConnection lets a test change a setting of the connection.
func (s *Store) UseOneConnection() { s.db.SetMaxOpenConns(1) }

func (tx *Tx) Exec(query string) { tx.exec(query) }

func (tx *Tx) Text(query string) (string, error) { return find(tx, column[string], query) }

func (tx *Tx) NextID(name string) int64 { return tx.nextID(name) }

// Dump returns the sorted rows of every table that the database itself lists.
func (tx *Tx) Dump() map[string][]string {
	tables := tx.store.dialect.tables(tx)
	dump := map[string][]string{}
	for _, table := range tables {
		var lines []string
		tx.each(func(rows *sql.Rows) error {
			row, err := scanAnyRow(rows)
			var line strings.Builder
			for _, value := range row {
				if blob, ok := value.([]byte); ok {
					value = string(blob)
				}
				fmt.Fprintf(&line, "%#v ", value)
			}
			lines = append(lines, line.String())
			return err
		}, `SELECT * FROM `+table)
		slices.Sort(lines)
		dump[table] = lines
	}
	return dump
}

// ConnectionsInUse counts those that transactions hold.
func (s *Store) ConnectionsInUse() int { return s.db.Stats().InUse }

func (s *Store) ReadersWaiting() int { return s.readers.Waiting() }

// Connect opens a database without migrating it.
var Connect = connect

// ExecUnmigrated runs a script on a database as it is.
func (s *Store) ExecUnmigrated(ctx context.Context, script string) error {
	return s.update(ctx, func(tx *Tx) error {
		tx.exec(script)
		return nil
	})
}

func (s *Store) AwaitLockout() {
	if l := s.lockout.Load(); l != nil {
		<-l.over
	}
}

// CopyUnmigrated gives an empty database the schema and the rows of a SQLite file of any release.
func CopyUnmigrated(ctx context.Context, file, url string) error {
	from, err := connect(file)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := connect(url)
	if err != nil {
		return err
	}
	defer to.Close()
	return from.view(ctx, func(source *Tx) error {
		return to.update(ctx, func(destination *Tx) error { return copyUnmigrated(source, destination) })
	})
}

func copyUnmigrated(from, to *Tx) error {
	for _, name := range slices.Sorted(slices.Values(appliedMigrations(from))) {
		to.exec(migrationScript(name))
	}
	for _, table := range from.store.dialect.tables(from) { // They come in the order of their creation.
		rows := batch{to: to, table: table}
		from.each(rows.add, `SELECT * FROM `+table)
		rows.flush()
	}
	return from.err
}
