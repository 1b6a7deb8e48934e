package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/gridbot/gridbot/internal/lazy"
)

func isPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

// strayAt matches a URL whose password would spill into the names of the host
// or the database, which errors do print.
var strayAt = lazy.MustCompile(`://([^@?]*@[^?]*@|[^@]*:[^@]*[/?#][^@=]*@)`)

func openPostgres(url string) (*sql.DB, dialect, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil || strayAt().MatchString(url) {
		// The parser's own message may quote the password.
		return nil, nil, errors.New("the PostgreSQL URL is not valid: " +
			"write postgres://user:password@host:5432/database, with any of @ / ? # % in the password percent-encoded")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = lockTimeout
	}
	// A pooler such as PgBouncer may give each transaction another session, so
	// nothing is kept in one: neither named statements nor the search path.
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	searchPath := config.RuntimeParams["search_path"]
	delete(config.RuntimeParams, "search_path")
	return stdlib.OpenDB(*config), postgresDialect{searchPath}, nil
}

type postgresDialect struct{ searchPath string }

func (d postgresDialect) begin(tx *Tx) {
	if d.searchPath != "" {
		tx.exec(`SELECT set_config('search_path', $1, true)`, d.searchPath)
	}
}

// lock takes a lock that ends with the transaction. The server ends the
// transaction of a process that hangs or vanishes while it holds the lock.
func (postgresDialect) lock(tx *Tx) {
	tx.exec(fmt.Sprintf(`
		SET LOCAL lock_timeout = %d;
		SET LOCAL idle_in_transaction_session_timeout = '30s';
		SELECT pg_advisory_xact_lock(hashtext('gridbot'), hashtext(current_schema()))`, lockTimeout.Milliseconds()))
}

func (postgresDialect) keepsStatements() bool { return false }

func (postgresDialect) tables(tx *Tx) []string {
	return all(tx, column[string], `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`)
}

func (postgresDialect) configure(context.Context, *sql.DB) error { return nil }

func (postgresDialect) scrub(context.Context, *sql.DB) error { return nil }

func (postgresDialect) trouble(err error) (Trouble, bool) {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return postgresTrouble(refusal.Code)
	}
	var connect *pgconn.ConnectError
	var network net.Error
	lost := errors.As(err, &connect) || errors.As(err, &network) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, driver.ErrBadConn)
	return Unreachable, lost
}

// postgresTrouble sorts SQLSTATE codes, whose first two characters are a class.
func postgresTrouble(code string) (Trouble, bool) {
	switch code {
	case "55P03", "40P01": // lock not available, deadlock
		return Locked, true
	case "53100": // disk full
		return Full, true
	case "25006", "25P03": // read-only, as in a failover; idle for too long
		return Unreachable, true
	}
	switch code[:min(2, len(code))] {
	case "08", "53", "57", "58": // connection, resources, shutdown, input and output
		return Unreachable, true
	}
	return "", false
}

// ErrUnconfirmed means that the database went away during a commit, which may or may not have taken effect.
var ErrUnconfirmed = errors.New("the commit was not confirmed")

const commitPollInterval = 100 * time.Millisecond

// commit asks on another connection what became of a COMMIT whose answer was lost.
func (postgresDialect) commit(tx *Tx) error {
	id := one(tx, column[sql.NullInt64], `SELECT txid_current_if_assigned()`)
	if tx.err != nil {
		return tx.err
	}
	failure := tx.step(tx.sql.Commit)
	if failure == nil || !id.Valid { // A transaction that wrote nothing has no ID.
		return failure
	}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(tx.ctx), tx.store.stepTimeout)
	defer cancel()
	for ctx.Err() == nil {
		var status string
		_ = tx.store.db.QueryRowContext(ctx, `SELECT txid_status($1)`, id.Int64).Scan(&status) // asked again below
		switch status {
		case "committed":
			return nil
		case "aborted":
			return failure
		}
		time.Sleep(commitPollInterval)
	}
	return &UnavailableError{Trouble: Unreachable, Err: fmt.Errorf("%w: %w", ErrUnconfirmed, failure)}
}
