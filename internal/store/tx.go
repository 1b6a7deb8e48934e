package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Tx is a transaction. Its methods are the queries of this package.
//
// A failure of the database is sticky. After the first, no query runs and each finds nothing, and the transaction ends
// with that failure, whatever its function returns. So a method returns an error only if a caller may act on it, as
// on [ErrNotFound]. A transaction's function must do nothing outside the database on the strength of what it reads.
type Tx struct {
	ctx           context.Context
	sql           *sql.Tx
	store         *Store
	err           error // the first failure
	stepTimeout   time.Duration
	watchdog      *time.Timer // cancels ctx when the database stays silent
	addedDelivery bool
	unprepared    map[string]bool
}

var errSilent = errors.New("it did not answer in time")

func (s *Store) transact(ctx context.Context, options sql.TxOptions, work func(*Tx) error) error {
	s.transactions.Add(1)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	tx := &Tx{ctx: ctx, store: s, stepTimeout: s.stepTimeout, unprepared: map[string]bool{}}
	tx.watchdog = time.AfterFunc(s.stepTimeout, func() { cancel(errSilent) })
	err := tx.step(func() (err error) {
		tx.sql, err = s.db.BeginTx(ctx, &options)
		return err
	})
	if err != nil {
		return err
	}
	defer func() {
		_ = tx.step(tx.sql.Rollback) // It does nothing after a commit.
		s.statements.add(ctx, s.db, tx.unprepared)
	}()
	s.dialect.begin(tx)
	if err := tx.run(work); err != nil {
		return err
	}
	if options.ReadOnly {
		return tx.step(tx.sql.Commit)
	}
	if tx.addedDelivery {
		defer s.DeliveryAdded.Wake()
	}
	return s.dialect.commit(tx)
}

// run returns the transaction's failure if it has one, since work then had no rows to go by, and may even have
// panicked for the lack of one.
func (tx *Tx) run(work func(*Tx) error) (err error) {
	defer func() {
		if tx.err != nil && !errors.Is(err, tx.err) {
			_ = recover()
			err = tx.err
		}
	}()
	return work(tx)
}

// allowLongSteps is for statements whose work grows with the database.
func (tx *Tx) allowLongSteps() { tx.stepTimeout = 10 * time.Minute }

// step makes one call to the driver under the watchdog, and names its failure.
func (tx *Tx) step(call func() error) error {
	tx.watchdog.Reset(tx.stepTimeout)
	defer tx.watchdog.Stop()
	err := call()
	switch {
	case err == nil:
		return nil
	case errors.Is(context.Cause(tx.ctx), errSilent):
		return &UnavailableError{Trouble: Unreachable, Err: errSilent}
	case tx.ctx.Err() != nil:
		return tx.ctx.Err()
	}
	return tx.store.explain(err)
}

func (s *Store) explain(err error) error {
	if trouble, ok := s.dialect.trouble(err); ok {
		return &UnavailableError{Trouble: trouble, Err: err}
	}
	if isNotSQLite(err) {
		return ErrForeign
	}
	return err
}

// try is [Tx.step] for a query. It keeps the failure, and does nothing after one.
func (tx *Tx) try(call func() error) {
	if tx.err == nil {
		tx.err = tx.step(call)
	}
}

// exec runs a statement. Its placeholders are $1, $2 and so on.
func (tx *Tx) exec(query string, args ...any) { tx.changes(query, args...) }

// changes runs a statement, and reports whether it changed any row.
func (tx *Tx) changes(query string, args ...any) bool {
	var rows int64
	tx.try(func() error {
		result, err := tx.runStatement(query, args)
		if err == nil {
			rows, err = result.RowsAffected()
		}
		return err
	})
	return rows > 0
}

// insert adds as many rows as the values fill. The columns are separated by commas.
func (tx *Tx) insert(table, columns string, values ...any) {
	tx.exec(insertion(table, columns, len(values)), values...)
}

// upsert is [Tx.insert] for the columns of a key and then the others. If a row has that key, it sets the others there.
func (tx *Tx) upsert(table, key, others string, values ...any) {
	var sets []string
	for name := range strings.FieldsSeq(strings.ReplaceAll(others, ",", " ")) {
		sets = append(sets, name+" = excluded."+name)
	}
	tx.exec(insertion(table, key+", "+others, len(values))+
		` ON CONFLICT (`+key+`) DO UPDATE SET `+strings.Join(sets, ", "), values...)
}

// insertion writes the statement that inserts so many values.
func insertion(table, columns string, values int) string {
	width := strings.Count(columns, ",") + 1
	query := []byte(`INSERT INTO ` + table + ` (` + columns + `) VALUES ($1`)
	for i := 1; i < values; i++ {
		separator := ", $"
		if i%width == 0 {
			separator = "), ($"
		}
		query = strconv.AppendInt(append(query, separator...), int64(i+1), 10)
	}
	return string(query) + ")"
}

// each calls visit on every row of a query. It must not run queries on tx itself.
func (tx *Tx) each(visit func(*sql.Rows) error, query string, args ...any) {
	tx.try(func() error {
		rows, err := tx.runQuery(query, args)
		if err != nil {
			return err
		}
		defer func() { _ = rows.Close() }()
		for rows.Next() {
			if err := visit(rows); err != nil {
				return err
			}
			tx.watchdog.Reset(tx.stepTimeout)
		}
		return rows.Err()
	})
}

// scan calls visit with each row of a query. fields lists where in a T the columns go.
func scan[T any](tx *Tx, fields func(*T) []any, visit func(T), query string, args ...any) {
	var value, zero T
	into := fields(&value)
	for i, field := range into {
		if t, ok := field.(*time.Time); ok {
			into[i] = instant{t}
		}
	}
	tx.each(func(rows *sql.Rows) error {
		value = zero
		err := rows.Scan(into...)
		if err == nil {
			visit(value)
		}
		return err
	}, query, args...)
}

// scanPairs calls visit with each row of a query that selects two columns.
func scanPairs[A, B any](tx *Tx, visit func(A, B), query string, args ...any) {
	type pair struct {
		a A
		b B
	}
	scan(tx, func(p *pair) []any { return []any{&p.a, &p.b} }, func(p pair) { visit(p.a, p.b) }, query, args...)
}

// all returns the rows of a query.
func all[T any](tx *Tx, fields func(*T) []any, query string, args ...any) (values []T) {
	scan(tx, fields, func(value T) { values = append(values, value) }, query, args...)
	return values
}

// find returns the first row of a query, or else ErrNotFound or the transaction's failure.
func find[T any](tx *Tx, fields func(*T) []any, query string, args ...any) (value T, err error) {
	values := all(tx, fields, query, args...)
	if len(values) == 0 {
		return value, cmp.Or(tx.err, ErrNotFound)
	}
	return values[0], nil
}

// one returns the first row of a query, or the zero value if it has none.
func one[T any](tx *Tx, fields func(*T) []any, query string, args ...any) (value T) {
	return append(all(tx, fields, query, args...), value)[0]
}

// column scans a query that selects a single column.
func column[T any](value *T) []any { return []any{value} }

// nextID counts up from 1 for each name, and never gives a number twice.
func (tx *Tx) nextID(name string) int64 {
	return one(tx, column[int64], `
		INSERT INTO counters (name, value) VALUES ($1, 1)
		ON CONFLICT (name) DO UPDATE SET value = counters.value + 1
		RETURNING value`, name)
}

// appendList adds numbers to a query's arguments, and returns their placeholders as a list for IN.
func appendList[N ~int | ~int32 | ~int64](args []any, numbers []N) (list string, all []any) {
	places := []string{"NULL"}
	for _, number := range numbers {
		args = append(args, int64(number))
		places = append(places, fmt.Sprint("$", len(args)))
	}
	return "(" + strings.Join(places, ", ") + ")", args
}

// deleteOne deletes one of the rows that meet a condition, and reports whether it found any.
func (tx *Tx) deleteOne(table, condition string, args ...any) (found bool) {
	first := `SELECT id FROM ` + table + ` WHERE ` + condition + ` LIMIT 1`
	return tx.changes(`DELETE FROM `+table+` WHERE id IN (`+first+`)`, args...)
}
