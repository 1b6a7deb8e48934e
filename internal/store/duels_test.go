package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/glicko"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// addDuel stores a challenge by a member with a rating.
func addDuel(t *testing.T, url string) {
	t.Helper()
	storetest.Write(t, storetest.Open(t, url), func(tx *store.Tx) {
		terms := tx.AddDuel(history.Terms{
			Server: "1", Preset: contest.Duel, Secret: "a duel's", Published: noon, Start: noon, End: noon.Add(time.Minute),
		})
		d := tx.SaveDuellist("1", "3", "Ada")
		d.Rating = history.Rating{Rating: glicko.Initial(), Draws: 1, Latest: noon.Unix()}
		tx.SaveRating(d.ID, d.Rating)
		tx.SavePairing(history.Pairing{Contest: terms.ID(), Sides: [2]history.Duellist{d}, Began: noon})
	})
}

func TestDuelsTakeNoNumberFromContests(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, url string) {
		addDuel(t, url)
		s := storetest.Open(t, url)
		first := storetest.Publish(t, s, "1", noon)
		listed := storetest.Read(t, s, func(tx *store.Tx) []store.Listing { return tx.Contests("1", noon) })
		if first.Number != 1 || len(listed) != 1 {
			t.Errorf("the first contest has the number %d, and %d are listed", first.Number, len(listed))
		}
	})
}

func TestRelease2sDuelKeepsItsNumberAndIsNoHostedContest(t *testing.T) {
	const server = "906875633664000000"
	s := storetest.Open(t, scratchCopy(t, "testdata/2.db"))
	duel := storetest.Get(t, s, func(tx *store.Tx) (store.Listing, error) { return tx.Duel(server, -1) })
	hosted := storetest.Read(t, s, func(tx *store.Tx) []store.Listing { return tx.Contests(server, noon) })
	_, err := store.Get(t.Context(), s, func(tx *store.Tx) (store.Listing, error) { return tx.Contest(server, -1) })
	if duel.Preset != contest.Duel || duel.Hosted || len(hosted) != 7 || !errors.Is(err, store.ErrNotFound) {
		t.Errorf("the duel is %+v, %d contests are hosted, and looking for it among them gives %v", duel, len(hosted), err)
	}
}
