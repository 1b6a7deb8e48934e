package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// ErrUnconfirmed means that the database went away during a commit, which may or may not have taken effect.
var ErrUnconfirmed = errors.New("the commit was not confirmed")

const commitPollInterval = 100 * time.Millisecond

func (sqliteDialect) commit(tx *Tx) error { return tx.step(tx.sql.Commit) }

// commit asks on another connection what became of a COMMIT whose answer was lost.
func (postgresDialect) commit(tx *Tx) error {
	id, err := one(tx, column[sql.NullInt64], `SELECT txid_current_if_assigned()`)
	if err != nil {
		return err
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
