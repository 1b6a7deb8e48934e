package store_test

import (
	"slices"
	"testing"

	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestCorrectingAnOlderOutcomeMakesNoChampion(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		for _, step := range []struct {
			contest, winner string
			corrected       bool
			want            string
		}{
			{"2", "ann", false, "ann"},
			{"3", "bob", false, "bob"},
			{"2", "cy", true, "bob"},
			{"1", "cy", true, "bob"}, // Its first results came before outcomes were kept.
			{"3", "cy", true, "cy"},
		} {
			storetest.Write(t, s, func(tx *store.Tx) {
				tx.SaveAward(store.Award{
					Server: "1", Name: step.contest, Won: true, Winners: []string{step.winner}, Corrected: step.corrected,
				})
			})
			got := storetest.Read(t, s, func(tx *store.Tx) []string { return tx.Champions("1") })
			if !slices.Equal(got, []string{step.want}) {
				t.Errorf("after %+v the champions are %q", step, got)
			}
		}
	})
}
