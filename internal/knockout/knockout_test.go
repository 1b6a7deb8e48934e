package knockout_test

import (
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/knockout"
)

var noon = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)

func nobody(int) bool { return false }

func TestTheTopSeedsGetTheByesAndMeetLast(t *testing.T) {
	if b := knockout.New(5); !slices.Equal(b.Slots()[8:], []int{1, 0, 4, 5, 2, 0, 3, 0}) {
		t.Errorf("five players are drawn as %v", b.Slots())
	}
	for players := knockout.MinPlayers; players <= knockout.MaxPlayers; players++ {
		b := knockout.New(players)
		for n := knockout.MaxPlayers - 1; n >= knockout.Final; n-- {
			if b.Advance(noon, nobody); b.Matches[n].Open() {
				b.Matches[n].Forfeit()
			}
		}
		played, byes := 0, len(b.Slots())/2-players
		for _, m := range b.Matches {
			if m.Reason == knockout.BothAbsent {
				played++
			} else if m.Winner > byes {
				t.Errorf("of %d players, seed %d has a bye", players, m.Winner)
			}
		}
		for seed, place := 1, 1; seed <= players; seed++ {
			if slices.Contains([]int{2, 3, 5, 9, 17, 33}, seed) {
				place = seed
			}
			if b.Place(seed) != place || played != players-1 {
				t.Fatalf("of %d players, seed %d is placed %d after %d matches", players, seed, b.Place(seed), played)
			}
		}
	}
}

func TestWhoeverDoesNotComeForfeits(t *testing.T) {
	for _, test := range []struct {
		ready             [2]bool
		withdrawn, winner int
	}{
		{[2]bool{false, true}, 0, 2},
		{[2]bool{true, false}, 0, 1},
		{[2]bool{false, false}, 0, 1},
		{[2]bool{true, true}, 0, 0},
		{[2]bool{true, false}, 1, 2},
		{[2]bool{false, true}, 2, 1},
	} {
		b := knockout.New(2)
		final := &b.Matches[knockout.Final]
		final.Ready = test.ready
		b.Advance(noon, func(seed int) bool { return seed == test.withdrawn })
		if b.Due().Equal(noon.Add(knockout.Grace)) {
			final.Forfeit()
		}
		if b.Champion() != test.winner {
			t.Errorf("%+v: the winner is %d", test, b.Champion())
		}
	}
}

func TestDrawsAndCorrections(t *testing.T) {
	b := knockout.New(3)
	semi, final := &b.Matches[3], &b.Matches[knockout.Final]
	record := func(duel int, result history.DuelResult, finalists [2]int) {
		t.Helper()
		b.Record(duel, result)
		if b.Advance(noon, nobody); final.Seeds != finalists {
			t.Fatalf("after duel %d is %q, the finalists are %v", duel, result, final.Seeds)
		}
	}
	record(-9, history.Won, [2]int{}) // not the cup's
	semi.Duels[0], semi.Ready = -1, [2]bool{true, true}
	record(-1, history.Won, [2]int{1, 2})
	record(-1, history.Lost, [2]int{1, 3})
	record(-1, history.Drew, [2]int{})
	if !semi.Waiting() || semi.Ready != [2]bool{} {
		t.Errorf("after a draw the match is %+v", semi)
	}
	semi.Duels[1] = -2
	record(-1, history.Lost, [2]int{}) // The second duel has begun.
	record(-2, "", [2]int{1, 2})
	final.Duels[0] = -3
	record(-2, history.Lost, [2]int{1, 2}) // The final has begun.
}
