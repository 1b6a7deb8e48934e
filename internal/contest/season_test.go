package contest_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
)

func TestSeasonPoints(t *testing.T) {
	for place, want := range map[byte]int{0: 0, 1: 100, 2: 75, 3: 60, 4: 50, 5: 43, 10: 25, 98: 3, 199: 1, 255: 1} {
		if got := contest.SeasonPoints(place); got != want {
			t.Errorf("place %d earns %d, want %d", place, got, want)
		}
	}
	for contests, want := range map[int]int{3: 0, 4: 1, 11: 2, 20: 5, 365: 5} {
		if got := contest.Dropped(contests); got != want {
			t.Errorf("%d of %d are dropped, want %d", got, contests, want)
		}
	}
}

// plainSeasonRow sorts a member's results, and adds up the best.
func plainSeasonRow(contests [][]byte, member int) contest.SeasonRow {
	row, earned := contest.SeasonRow{Member: member, Rank: 1}, make([]int, len(contests))
	for i, places := range contests {
		if member < len(places) && places[member] != 0 {
			earned[i] = contest.SeasonPoints(places[member])
			row.Played++
			if places[member] == 1 {
				row.Firsts++
			}
		}
	}
	slices.Sort(earned)
	for _, points := range earned[contest.Dropped(len(contests)):] {
		row.Points += points
	}
	return row
}

func TestSeasonTableAgreesWithThePlainOne(t *testing.T) {
	const members = 12
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		contests := make([][]byte, random.IntN(26))
		for i := range contests {
			for range random.IntN(members + 1) {
				contests[i] = append(contests[i], byte(random.IntN(1<<random.IntN(9))))
			}
		}
		var want []contest.SeasonRow
		for member := range members {
			row := plainSeasonRow(contests, member)
			for other := range members {
				if plainSeasonRow(contests, other).Points > row.Points {
					row.Rank++
				}
			}
			if row.Played > 0 {
				want = append(want, row)
			}
		}
		slices.SortStableFunc(want, func(a, b contest.SeasonRow) int { return a.Rank - b.Rank })
		if got := contest.SeasonTable(contests); !slices.Equal(got, want) {
			t.Fatalf("%v gives %v, want %v", contests, got, want)
		}
	}
}

func TestPlacesShareAmongTeamsAndLeaveOutTheUnranked(t *testing.T) {
	const founder, mate, tied, third, triedOnly, juror, cheat, team = 1, 2, 3, 4, 5, 6, 7, 99
	c := firstOfSeries(t, contest.Sprint, history.Daily, time.Unix(1e9, 0).UTC(), time.Hour)
	answer := func(by, team history.Player, minute time.Duration, right bool) history.Event {
		return history.Event{Kind: history.Answered, By: by, Team: team, Task: 1, Right: right, At: c.Start.Add(minute * time.Minute)}
	}
	for _, e := range []history.Event{
		{Kind: history.Founded, By: founder, Team: team}, {Kind: history.Joined, By: mate, Team: team},
		answer(cheat, 0, 1, true), answer(juror, 0, 1, true), answer(founder, team, 2, true), answer(tied, 0, 2, true),
		answer(third, 0, 3, true), answer(triedOnly, 0, 3, false),
		{Kind: history.Seated, By: juror}, {Kind: history.Disqualified, Player: cheat}, {Kind: history.Results},
	} {
		c = c.With(e)
	}
	places, winners := c.Places()
	if want := (map[history.Player]byte{founder: 1, mate: 1, tied: 1, third: 3, triedOnly: 255, cheat: 0}); !maps.Equal(places, want) {
		t.Errorf("the places are %v, want %v", places, want)
	}
	if want := []history.Player{tied, founder, mate}; !slices.Equal(winners, want) {
		t.Errorf("the winners are %v, want %v", winners, want)
	}
	if got := c.Result(third); got.Rank != 3 || got.Players != 4 {
		t.Errorf("the result is place %d of %d, want 3 of the 4 who are ranked", got.Rank, got.Players)
	}
}
