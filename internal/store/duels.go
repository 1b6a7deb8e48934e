package store

import (
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
)

// AddDuel stores the published terms of a duel, and returns them with their number. A server's duels count down from
// -1, so that they leave no gaps in the numbers of its hosted contests.
func (tx *Tx) AddDuel(t history.Terms) history.Terms {
	t.Number = one(tx, column[int],
		`SELECT COALESCE(MIN(number), 0) - 1 FROM contests WHERE server_id = $1 AND number < 0`, t.Server)
	tx.insertContest(t, "")
	return t
}

// Duel finds one of a server's duels, or returns ErrNotFound.
func (tx *Tx) Duel(server string, number int) (Listing, error) {
	return tx.listing(`server_id = $1 AND number = $2 AND hosted_in = ''`, server, number)
}

// DueDuels lists the duels, of all servers, whose end is due.
func (tx *Tx) DueDuels(now time.Time) []Listing {
	return tx.listings(`due_at <= $1 AND hosted_in = '' ORDER BY due_at`, now)
}

// NextTurn returns a number that is greater than any earlier duel's turn.
func (tx *Tx) NextTurn() int64 { return tx.nextID("duels") }

// SavePairing stores what ratings need of a duel, or changes it.
func (tx *Tx) SavePairing(p history.Pairing) {
	tx.upsert("duels", `contest_id`, `challenger, opponent, turn, began_at, rated, outcome, challenger_rating,
		opponent_rating`,
		int64(p.Contest), p.Sides[0].ID, p.Sides[1].ID, p.Turn, p.Began, p.Rated, string(p.Result),
		storedRating{&p.Sides[0].Rating}.bytes(), storedRating{&p.Sides[1].Rating}.bytes())
}

func (tx *Tx) pairings(condition string, args ...any) []history.Pairing {
	return all(tx, func(p *history.Pairing) []any {
		a, b := &p.Sides[0], &p.Sides[1]
		return []any{(*int64)(&p.Contest), &p.Turn, &p.Began, &p.Rated, (*string)(&p.Result),
			&a.ID, &a.User, &a.Name, storedRating{&a.Rating}, &b.ID, &b.User, &b.Name, storedRating{&b.Rating}}
	}, `SELECT contest_id, turn, began_at, rated, outcome, challenger, a.user_id, a.name, challenger_rating,
			opponent, COALESCE(b.user_id, ''), COALESCE(b.name, ''), opponent_rating
		FROM duels CROSS JOIN duellists a LEFT JOIN duellists b ON b.id = opponent
		WHERE a.id = challenger AND `+condition, args...) // CROSS makes SQLite begin with the duels.
}

// Pairing returns that of a duel, or ErrDeleted.
func (tx *Tx) Pairing(t history.Terms) (history.Pairing, error) {
	pairings := tx.pairings(`contest_id = $1`, int64(t.ID()))
	if len(pairings) == 0 {
		return history.Pairing{}, ErrDeleted
	}
	return pairings[0], nil
}

// PairingsFrom lists a server's accepted duels in order, from a turn on.
func (tx *Tx) PairingsFrom(server string, turn int64) []history.Pairing {
	return tx.pairings(`turn >= $1 AND a.server_id = $2 ORDER BY turn`, turn, server)
}

// sameMember is a subquery for the duellist in a placeholder, and those that the same member was in that server
// before they were lately forgotten. The limits below count them all.
func sameMember(placeholder string) string {
	return `(SELECT CAST(` + placeholder + ` AS BIGINT) UNION SELECT earlier.id
		FROM duellists d JOIN duellists earlier USING (forgotten_hash, server_id) WHERE d.id = ` + placeholder + `)`
}

// ChallengesSince counts the challenges of a duellist that were made or accepted after a time.
func (tx *Tx) ChallengesSince(challenger int64, since time.Time) int {
	return one(tx, column[int],
		`SELECT COUNT(*) FROM duels WHERE challenger IN `+sameMember("$1")+` AND began_at > $2`, challenger, since)
}

// RatedDuelsSince counts the rated duels of two duellists that began after a time.
// One that ended without a result does not count.
func (tx *Tx) RatedDuelsSince(a, b int64, since time.Time) int {
	first, second := sameMember("$1"), sameMember("$2")
	return one(tx, column[int], `SELECT COUNT(*) FROM duels JOIN contests ON id = contest_id
		WHERE (challenger IN `+first+` AND opponent IN `+second+` OR challenger IN `+second+` AND opponent IN `+first+`)
		AND began_at > $3 AND rated AND (outcome <> '' OR due_at IS NOT NULL)`, a, b, since)
}

// WaitingChallenges lists a duellist's challenges that can still be accepted.
func (tx *Tx) WaitingChallenges(challenger int64, now time.Time) []Listing {
	return tx.listings(`id IN (SELECT contest_id FROM duels WHERE challenger IN `+sameMember("$1")+` AND turn = 0)
		AND due_at IS NOT NULL AND ends_at > $2`, challenger, now)
}

// InDuel reports whether a duellist is in a duel whose end is not due yet.
func (tx *Tx) InDuel(duellist int64, now time.Time) bool {
	member := sameMember("$1")
	return one(tx, column[bool], `SELECT TRUE FROM duels JOIN contests ON id = contest_id
		WHERE (challenger IN `+member+` OR opponent IN `+member+`) AND turn > 0 AND due_at > $2`, duellist, now)
}

const selectDuellists = `SELECT id, user_id, name, rating FROM duellists `

func duellistFields(d *history.Duellist) []any {
	return []any{&d.ID, &d.User, &d.Name, storedRating{&d.Rating}}
}

// Duellist returns a member as a duellist of a server, or the zero value.
func (tx *Tx) Duellist(server, user string) history.Duellist {
	return one(tx, duellistFields, selectDuellists+`WHERE user_id = $1 AND server_id = $2`, user, server)
}

// SaveDuellist adds a member to a server's duellists, or updates their name.
func (tx *Tx) SaveDuellist(server, user, name string) history.Duellist {
	d := tx.Duellist(server, user)
	if d.ID == 0 {
		d.ID = tx.nextID("duellists")
	}
	hash := tx.forgettingHash(user)
	d.User, d.Name = user, name
	tx.exec(`INSERT INTO duellists (id, server_id, user_id, name, forgotten_hash)
		VALUES ($1, $2, $3, $4, (SELECT hash FROM forgotten WHERE hash = $5))
		ON CONFLICT (id) DO UPDATE SET name = $4`, d.ID, server, user, name, hash)
	return d
}

// Rating returns a duellist's rating.
func (tx *Tx) Rating(duellist int64) history.Rating {
	return one(tx, duellistFields, selectDuellists+`WHERE id = $1`, duellist).Rating
}

// SaveRating sets a duellist's rating.
func (tx *Tx) SaveRating(duellist int64, rating history.Rating) {
	tx.exec(`UPDATE duellists SET rating = $2 WHERE id = $1`, duellist, storedRating{&rating}.bytes())
}

// RatedDuellists lists a server's members who have a rating, but none who were forgotten.
func (tx *Tx) RatedDuellists(server string) []history.Duellist {
	return all(tx, duellistFields,
		selectDuellists+`WHERE server_id = $1 AND user_id <> '' AND rating IS NOT NULL`, server)
}

// A RatingNote is a member's standing in one server's duels, for their export.
type RatingNote struct {
	Server     string  `json:"server"`
	Name       string  `json:"name"`
	Rating     float64 `json:"rating,omitzero"`
	Deviation  float64 `json:"deviation,omitzero"`
	Volatility float64 `json:"volatility,omitzero"`
	Wins       int32   `json:"wins"`
	Draws      int32   `json:"draws"`
	Losses     int32   `json:"losses"`
}

func (tx *Tx) ratingNotes(user string) (notes []RatingNote) {
	servers := all(tx, column[string], `SELECT server_id FROM duellists WHERE user_id = $1 ORDER BY id`, user)
	for _, server := range servers {
		d := tx.Duellist(server, user)
		r := d.Rating
		notes = append(notes, RatingNote{server, d.Name, r.Value, r.Deviation, r.Volatility, r.Wins, r.Draws, r.Losses})
	}
	return notes
}
