package store

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// ForgottenPeriod is how long a keyed hash of a forgotten member's ID is kept, so that forgetting is never a gain.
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
