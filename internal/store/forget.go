package store

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// An erasure is the pending deletion of a forgotten player's contents in one contest.
// What they send after lastSeq stays.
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
		return tx.deleteOne("contest_drafts", `user_id = $1`, user)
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
		if err := tx.forgetInCups(user, now); err != nil {
			return err
		}
		if err := tx.markForgotten(user, now); err != nil {
			return err
		}
		for _, anonymize := range []func(string) error{
			tx.keepRepliesToAll, tx.anonymizeDailyResults, tx.forgetProblems, tx.erasePlaces,
		} {
			if err := anonymize(user); err != nil {
				return err
			}
		}
		for _, table := range []string{
			"dailies", "daily_members", "daily_hidden", "daily_setters", "daily_tries",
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

// FinishForgetting deletes what any process's [Store.Forget] has left, one batch in each transaction.
func (s *Store) FinishForgetting(ctx context.Context) error {
	if erasures, err := Get(ctx, s, (*Tx).erasures); len(erasures) == 0 {
		return err // Looking takes no write lock.
	}
	defer s.scrub(ctx)
	return s.UpdateInBatches(ctx, func(tx *Tx) (bool, error) {
		erasures, err := tx.erasures()
		if len(erasures) == 0 {
			return false, err
		}
		_, err = tx.eraseBatch(erasures)
		return true, err
	})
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

// ForgottenPeriod is how long a keyed hash of a forgotten member's ID is kept, so that being forgotten resets no limit.
const ForgottenPeriod = 48 * time.Hour

// ForgottenUntil returns when the hash of a forgotten member expires, or the zero time if none is kept.
func (tx *Tx) ForgottenUntil(user string) (time.Time, error) {
	hash, err := tx.forgettingHash(user)
	if err != nil || hash == "" {
		return time.Time{}, err
	}
	return oneOrZero(tx, func(t *time.Time) []any { return []any{instant{t}} },
		`SELECT expires_at FROM forgotten WHERE hash = $1`, hash)
}

// forgettingHash returns the keyed hash of a user's ID. It is empty until someone has been forgotten.
func (tx *Tx) forgettingHash(user string) (string, error) {
	key, err := oneOrZero(tx, column[string], `SELECT secret FROM forgetting_key`)
	if key == "" {
		return "", err
	}
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(user))
	return hex.EncodeToString(mac.Sum(nil)), nil
}

// markForgotten stores a user's hash, and puts it in place of their ID and name in duels.
func (tx *Tx) markForgotten(user string, now time.Time) error {
	err := tx.exec(`INSERT INTO forgetting_key (secret)
		SELECT CAST($1 AS TEXT) WHERE NOT EXISTS (SELECT 1 FROM forgetting_key)`, rand.Text())
	if err != nil {
		return err
	}
	hash, err := tx.forgettingHash(user)
	if err != nil {
		return err
	}
	err = tx.exec(`INSERT INTO forgotten (hash, expires_at) VALUES ($1, $2)
		ON CONFLICT (hash) DO UPDATE SET expires_at = $2`, hash, now.Add(ForgottenPeriod))
	if err != nil {
		return err
	}
	return tx.exec(`UPDATE duellists SET user_id = '', name = '', forgotten_hash = $2 WHERE user_id = $1`, user, hash)
}

// DeleteExpiredHashes deletes the hashes of those who were forgotten more than [ForgottenPeriod] ago.
func (tx *Tx) DeleteExpiredHashes(now time.Time) error {
	err := tx.exec(`UPDATE duellists SET forgotten_hash = NULL
		WHERE forgotten_hash IN (SELECT hash FROM forgotten WHERE expires_at <= $1)`, now)
	if err != nil {
		return err
	}
	return tx.exec(`DELETE FROM forgotten WHERE expires_at <= $1`, now)
}
