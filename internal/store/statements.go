package store

import (
	"context"
	"database/sql"
	"sync"
)

// statements keeps the queries that SQLite has parsed, since parsing a small one takes longer than running it.
// It is safe for concurrent use. It stays small, because no query has a changing value in its text.
type statements struct{ byQuery sync.Map }

// maxPreparedArgs leaves out long lists, where each length makes another query.
const maxPreparedArgs = 32

// add prepares queries. That takes a connection, so it must not happen within a transaction, which holds another.
func (s *statements) add(ctx context.Context, db *sql.DB, queries map[string]bool) {
	for query := range queries {
		statement, err := db.PrepareContext(ctx, query)
		if err != nil {
			return // It runs just as well unprepared.
		}
		if _, known := s.byQuery.LoadOrStore(query, statement); known {
			_ = statement.Close()
		}
	}
}

// prepared returns a query's statement, or else notes that it is to be prepared after the transaction.
func (tx *Tx) prepared(query string, args []any) (*sql.Stmt, bool) {
	if !tx.store.dialect.keepsStatements() || !tx.store.migrated.Load() || len(args) > maxPreparedArgs {
		return nil, false
	}
	statement, ok := tx.store.statements.byQuery.Load(query)
	if !ok {
		tx.unprepared[query] = true
		return nil, false
	}
	return tx.sql.StmtContext(tx.ctx, statement.(*sql.Stmt)), true
}

func (tx *Tx) runStatement(query string, args []any) (sql.Result, error) {
	if statement, ok := tx.prepared(query, args); ok {
		return statement.ExecContext(tx.ctx, portable(args)...)
	}
	return tx.sql.ExecContext(tx.ctx, query, portable(args)...)
}

func (tx *Tx) runQuery(query string, args []any) (*sql.Rows, error) {
	if statement, ok := tx.prepared(query, args); ok {
		return statement.QueryContext(tx.ctx, portable(args)...)
	}
	return tx.sql.QueryContext(tx.ctx, query, portable(args)...)
}
