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
		return tx.deleteOne("contest_drafts", `user_id = $1`, user), nil
	})
	if err != nil {
		return false, err
	}
	err = s.Write(ctx, func(tx *Tx) {
		erasures := all(tx, erasureFields, `
			INSERT INTO contest_erasures (contest_id, player, last_seq)
			SELECT contest_id, player, seq FROM contest_members JOIN contests ON id = contest_id WHERE user_id = $1
			RETURNING contest_id, player, last_seq`, user)
		tx.forgetInCups(user, now)
		tx.markForgotten(user, now)
		tx.keepRepliesToAll(user)
		tx.exec(`UPDATE daily_results SET user_id = '' WHERE user_id = $1`, user) // They still count for a server.
		tx.forgetProblems(user)
		tx.erasePlaces(user)
		for _, table := range []string{
			"dailies", "daily_members", "daily_hidden", "daily_setters", "daily_tries",
			"games", "contest_members", "contest_messages", "contest_drafts", "season_members", "winners",
		} {
			tx.exec(`DELETE FROM `+table+` WHERE user_id = $1`, user)
		}
		finished = tx.eraseBatch(erasures)
	})
	if err == nil {
		s.scrub(ctx)
	}
	return finished, err
}

// FinishForgetting deletes what any process's [Store.Forget] has left, one batch in each transaction.
func (s *Store) FinishForgetting(ctx context.Context) error {
	if erasures, err := Read(ctx, s, (*Tx).erasures); len(erasures) == 0 {
		return err // Looking takes no write lock.
	}
	defer s.scrub(ctx)
	return s.UpdateInBatches(ctx, func(tx *Tx) (bool, error) {
		erasures := tx.erasures()
		tx.eraseBatch(erasures)
		return len(erasures) > 0, nil
	})
}

func (tx *Tx) erasures() []erasure {
	return all(tx, erasureFields, `SELECT contest_id, player, last_seq FROM contest_erasures LIMIT 100`)
}

// eraseBatch deletes one batch of contents, and the erasures that this completes.
func (tx *Tx) eraseBatch(erasures []erasure) (finished bool) {
	const owned = `contest_id = $1 AND owner = $2`
	var batch contentBatch
	for _, e := range erasures {
		end := batch.take(tx, e.lastSeq, owned, e.contest, e.player)
		tx.exec(`DELETE FROM contest_contents WHERE `+owned+` AND seq <= $3`, e.contest, e.player, end)
		if batch.full() {
			return false
		}
		tx.exec(`DELETE FROM contest_erasures WHERE contest_id = $1 AND player = $2 AND last_seq = $3`,
			e.contest, e.player, e.lastSeq)
	}
	return true
}

// ForgottenPeriod is how long a keyed hash of a forgotten member's ID is kept, so that being forgotten resets no limit.
const ForgottenPeriod = 48 * time.Hour

// ForgottenUntil returns when the hash of a forgotten member expires, or the zero time if none is kept.
func (tx *Tx) ForgottenUntil(user string) time.Time {
	hash := tx.forgettingHash(user)
	if hash == "" {
		return time.Time{}
	}
	return one(tx, column[time.Time], `SELECT expires_at FROM forgotten WHERE hash = $1`, hash)
}

// forgettingHash returns the keyed hash of a user's ID. It is empty until someone has been forgotten.
func (tx *Tx) forgettingHash(user string) string {
	key := one(tx, column[string], `SELECT secret FROM forgetting_key`)
	if key == "" {
		return ""
	}
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(user))
	return hex.EncodeToString(mac.Sum(nil))
}

// markForgotten stores a user's hash, and puts it in place of their ID and name in duels.
func (tx *Tx) markForgotten(user string, now time.Time) {
	tx.exec(`INSERT INTO forgetting_key (secret)
		SELECT CAST($1 AS TEXT) WHERE NOT EXISTS (SELECT 1 FROM forgetting_key)`, rand.Text())
	hash := tx.forgettingHash(user)
	tx.upsert("forgotten", `hash`, `expires_at`, hash, now.Add(ForgottenPeriod))
	tx.exec(`UPDATE duellists SET user_id = '', name = '', forgotten_hash = $2 WHERE user_id = $1`, user, hash)
}

// DeleteExpiredHashes deletes the hashes of those who were forgotten more than [ForgottenPeriod] ago.
func (tx *Tx) DeleteExpiredHashes(now time.Time) {
	tx.exec(`UPDATE duellists SET forgotten_hash = NULL
		WHERE forgotten_hash IN (SELECT hash FROM forgotten WHERE expires_at <= $1)`, now)
	tx.exec(`DELETE FROM forgotten WHERE expires_at <= $1`, now)
}
