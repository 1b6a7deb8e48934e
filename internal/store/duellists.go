package store

import (
	"encoding/binary"

	"github.com/gridbot/gridbot/internal/contest/history"
)

const selectDuellists = `SELECT id, user_id, name, rating FROM duellists `

func duellistFields(d *history.Duellist) []any {
	return []any{&d.ID, &d.User, &d.Name, storedRating{&d.Rating}}
}

// Duellist returns a member as a server's duels know them, or the zero value.
func (tx *Tx) Duellist(server, user string) (history.Duellist, error) {
	return oneOrZero(tx, duellistFields, selectDuellists+`WHERE user_id = $1 AND server_id = $2`, user, server)
}

// SaveDuellist adds a member to a server's duellists, or updates their name.
func (tx *Tx) SaveDuellist(server, user, name string) (history.Duellist, error) {
	d, err := tx.Duellist(server, user)
	if err == nil && d.ID == 0 {
		d.ID, err = tx.nextID("duellists")
	}
	if err != nil {
		return d, err
	}
	hash, err := tx.forgettingHash(user)
	if err != nil {
		return d, err
	}
	d.User, d.Name = user, name
	return d, tx.exec(`INSERT INTO duellists (id, server_id, user_id, name, forgotten_hash)
		VALUES ($1, $2, $3, $4, (SELECT hash FROM forgotten WHERE hash = $5))
		ON CONFLICT (id) DO UPDATE SET name = $4`, d.ID, server, user, name, hash)
}

// Rating returns a duellist's rating.
func (tx *Tx) Rating(duellist int64) (history.Rating, error) {
	d, err := one(tx, duellistFields, selectDuellists+`WHERE id = $1`, duellist)
	return d.Rating, err
}

// SaveRating sets a duellist's rating.
func (tx *Tx) SaveRating(duellist int64, rating history.Rating) error {
	return tx.exec(`UPDATE duellists SET rating = $2 WHERE id = $1`, duellist, storedRating{&rating}.bytes())
}

// RatedDuellists lists a server's members who have a rating, but none who were forgotten.
func (tx *Tx) RatedDuellists(server string) ([]history.Duellist, error) {
	return all(tx, duellistFields,
		selectDuellists+`WHERE server_id = $1 AND user_id <> '' AND rating IS NOT NULL`, server)
}

// A RatingNote tells a member how they stand in one server's duels.
type RatingNote struct {
	Server     string  `json:"server"`
	Name       string  `json:"name"`
	Rating     float64 `json:"rating,omitzero"`
	Deviation  float64 `json:"deviation,omitzero"`
	Volatility float64 `json:"volatility,omitzero"`
	Wins       int32   `json:"wins"`
	Draws      int32   `json:"draws"`
	Losses     int32   `json:"losses"`

	stored history.Rating
}

func (tx *Tx) ratingNotes(user string) ([]RatingNote, error) {
	notes, err := all(tx, func(n *RatingNote) []any { return []any{&n.Server, &n.Name, storedRating{&n.stored}} },
		`SELECT server_id, name, rating FROM duellists WHERE user_id = $1 ORDER BY id`, user)
	for i, n := range notes {
		r := n.stored
		notes[i] = RatingNote{n.Server, n.Name, r.Value, r.Deviation, r.Volatility, r.Wins, r.Draws, r.Losses, r}
	}
	return notes, err
}

// storedRating keeps every bit of a rating, and stores none as NULL.
type storedRating struct{ rating *history.Rating }

func (s storedRating) bytes() []byte {
	if s.rating.Duels() == 0 {
		return nil
	}
	data, _ := binary.Append(nil, binary.BigEndian, s.rating) // never fails for fields of a fixed size
	return data
}

func (s storedRating) Scan(value any) error {
	data, _ := value.([]byte)
	if len(data) == 0 {
		return nil
	}
	_, err := binary.Decode(data, binary.BigEndian, s.rating)
	return err
}
