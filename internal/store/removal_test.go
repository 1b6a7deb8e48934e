package store_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestAServerShrinksAFewMiBAtATime(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		other := storetest.Publish(t, s, "2", time.Now())
		storetest.Answer(t, s, other, "7", "kept", 1)
		storetest.Answer(t, s, storetest.Publish(t, s, "1", time.Now()), "7", strings.Repeat("x", 1<<20), 9)
		var left []string
		err := s.UpdateInBatches(t.Context(), func(tx *store.Tx) (bool, error) {
			count, err := tx.Text(`SELECT CAST(COUNT(*) AS TEXT) FROM contest_contents`)
			if err != nil {
				return false, err
			}
			left = append(left, count)
			return tx.ShrinkServer("1"), nil
		})
		if got := strings.Join(left, " "); err != nil || got != "10 6 2 1" {
			t.Errorf("the batches found %s answers, with %v", got, err)
		}
	})
}
