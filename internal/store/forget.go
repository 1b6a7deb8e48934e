package store

import (
	"context"
	"time"

	"github.com/gridbot/gridbot/internal/job"
)

// An erasure is a forgotten player's contents in one contest. What they send after lastSeq stays.
type erasure struct {
	contest, player int64
	lastSeq         int
}

func erasureFields(e *erasure) []any { return []any{&e.contest, &e.player, &e.lastSeq} }

// Forget deletes a person's dailies, games and drafts, and their name, ID, content and questions in every contest.
// Their events stay under a pseudonym, so others keep their ranks and used tries stay used.
//
// Drafts go first, one at a time, and the rest is one short transaction. Unless that finished the work,
// [Store.FinishForgetting] deletes the remaining content.
func (s *Store) Forget(ctx context.Context, user string, now time.Time) (finished bool, err error) {
	err = s.UpdateInBatches(ctx, func(tx *Tx) (bool, error) {
		return tx.deleteSome("contest_drafts", 1, `user_id = $1`, user)
	})
	if err != nil {
		return false, err
	}
	err = s.Update(ctx, func(tx *Tx) error {
		erasures, err := all(tx, erasureFields, `
			INSERT INTO contest_erasures (contest_id, player, last_seq)
			SELECT contest_id, player, seq FROM contest_members JOIN contests ON id = contest_id WHERE user_id = $1
			RETURNING contest_id, player, last_seq`, user)
		if err != nil {
			return err
		}
		if err := tx.keepRepliesToAll(user); err != nil {
			return err
		}
		if err := tx.markForgotten(user, now); err != nil {
			return err
		}
		if err := tx.anonymizeDailyResults(user); err != nil {
			return err
		}
		if err := tx.erasePlaces(user); err != nil {
			return err
		}
		for _, table := range []string{
			"dailies", "daily_members", "daily_hidden",
			"games", "contest_members", "contest_messages", "contest_drafts", "season_members", "winners",
		} {
			if err := tx.exec(`DELETE FROM `+table+` WHERE user_id = $1`, user); err != nil {
				return err
			}
		}
		finished, err = tx.eraseBatch(erasures)
		return err
	})
	if err == nil {
		s.scrub(ctx)
	}
	return finished, err
}

// FinishForgetting deletes what any process's [Store.Forget] has left, a batch to a transaction.
func (s *Store) FinishForgetting(ctx context.Context) error {
	for {
		erasures, err := Get(ctx, s, (*Tx).erasures)
		if len(erasures) == 0 {
			return err
		}
		began := time.Now()
		var finished bool
		err = s.Update(ctx, func(tx *Tx) (err error) {
			finished, err = tx.eraseBatch(erasures)
			return err
		})
		if err != nil {
			return err
		}
		if finished {
			s.scrub(ctx)
		}
		if !job.Sleep(ctx, time.Since(began)) { // SQLite keeps no queue for the writers of other processes.
			return ctx.Err()
		}
	}
}

func (tx *Tx) erasures() ([]erasure, error) {
	return all(tx, erasureFields, `SELECT contest_id, player, last_seq FROM contest_erasures LIMIT 100`)
}

// eraseBatch deletes one batch of contents, and the erasures that this completes.
func (tx *Tx) eraseBatch(erasures []erasure) (finished bool, err error) {
	const owned = `contest_id = $1 AND owner = $2`
	var batch contentBatch
	for _, e := range erasures {
		end, err := batch.take(tx, e.lastSeq, owned, e.contest, e.player)
		if err != nil {
			return false, err
		}
		err = tx.exec(`DELETE FROM contest_contents WHERE `+owned+` AND seq <= $3`, e.contest, e.player, end)
		if err != nil || batch.full() {
			return false, err
		}
		err = tx.exec(`DELETE FROM contest_erasures WHERE contest_id = $1 AND player = $2 AND last_seq = $3`,
			e.contest, e.player, e.lastSeq)
		if err != nil {
			return false, err
		}
	}
	return true, nil
}
