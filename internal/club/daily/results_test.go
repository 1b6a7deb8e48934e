package daily

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func (c *club) open(user, server string, day Day) *Turn {
	by := play.Actor{User: chat.User{ID: user, Name: "Member " + user}, Server: server, At: c.now}
	turn := must(store.Get(c.t.Context(), c.store, func(tx *store.Tx) (*Turn, error) {
		return c.poster().turn(tx, by, play.NewRef(Current, day.String()))
	}))
	must(turn.Open(c.t.Context(), true))
	return turn
}

// answer sends an answer, which is right if it is "right".
func (c *club) answer(user, server string, day Day, answer string) (p Play, repeated bool) {
	turn := c.open(user, server, day)
	repeated = must(turn.countTry(c.t.Context(), task.Verdict{Accepted: answer == "right", Read: answer}))
	return turn.Play, repeated
}

// solve opens a day's puzzle, and solves it after a time and so many tries.
func (c *club) solve(user, server string, day Day, took time.Duration, tries int) Play {
	c.t.Helper()
	c.open(user, server, day)
	c.now = c.now.Add(took)
	for try := 1; try < tries; try++ {
		c.answer(user, server, day, fmt.Sprint(try))
	}
	p, _ := c.answer(user, server, day, "right")
	return p
}

func TestTriesCountOncePerAnswerAndEndWithTheSolve(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, day := newClub(t, s, "UTC", "2026-01-01", 0), mustParse(t, "2026-01-01")
		c.open("10", "1", day)
		for i, answer := range []string{"wrong", "wrong too", "wrong", "right", "right", "wrong later"} {
			c.now = c.now.Add(50 * time.Second)
			if _, repeated := c.answer("10", "1", day, answer); repeated != (i == 2) {
				t.Errorf("is answer %d repeated? %t", i+1, repeated)
			}
		}
		p := c.open("10", "1", day)
		if took, _ := p.Time(); p.Progress.Tries != 3 || took != 200*time.Second || p.Picture() != "🟦❌🟦❌🟦🟦✅" ||
			p.Progress.WrongAnswers != "" {
			t.Errorf("got %+v", p.Progress)
		}
	})
}

func TestForgettingIsNoGainAndCostsTheServerNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, day := newClub(t, s, "UTC", "2026-01-01", 0), mustParse(t, "2026-01-01")
		c.tick()
		c.solve("10", "1", day, time.Minute, 3)
		must(s.Forget(t.Context(), "10", c.now))
		for i, want := range []Recap{
			{DailyTally: store.DailyTally{Solved: 1, Median: time.Minute}, Streak: 1,
				Best: store.DailyResult{Tries: 3, Millis: 60_000}},
			{},
			{DailyTally: store.DailyTally{Solved: 1, Median: time.Minute}, Streak: 1,
				Best: store.DailyResult{Name: "Member 10", Tries: 1, Millis: 60_000}},
		} {
			if p := c.solve("10", "1", day+Day(i), time.Minute, 1); p.Ranks() != (i == 2) || p.Streak(p.Today) != i+1 {
				t.Errorf("%d days after forgetting: %+v", i, p)
			}
			c.now = (day + Day(i) + 1).At(0, c.zone)
			if c.tick(); c.recap != want {
				t.Errorf("got %+v, want %+v", c.recap, want)
			}
		}
	})
}

func TestNoPuzzleRanksAfterTheHashOfSomeoneWhoSawItHasExpired(t *testing.T) {
	// With the clocks going back, the puzzle of this date counts for 49 hours.
	c := newClub(t, storetest.Open(t, storetest.SQLite(t)), "Europe/Berlin", "2026-10-24", 0)
	day := mustParse(t, "2026-10-24")
	c.solve("10", "1", day, time.Minute, 5)
	must(c.store.Forget(t.Context(), "10", c.now))
	c.now = c.now.Add(store.ForgottenPeriod)
	if p := c.solve("10", "1", day, time.Second, 1); !p.Counts() || p.RecentlyForgotten() || p.Ranks() {
		t.Errorf("got %+v", p)
	}
}

// The database's sums, medians and streaks are held to a plain list of results.
func TestRecapsAndStandingsFollowFromTheResults(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, first := newClub(t, s, "Europe/Berlin", "2026-03-23", 0), mustParse(t, "2026-03-23")
		random, points, streak := rand.New(rand.NewPCG(1, 2)), map[string]int{}, 0
		for day := first; day < first+14; day++ {
			c.now = day.At(3*60, c.zone) // The day has come in UTC too.
			c.tick()
			if day.Format("2") == "1" {
				clear(points)
			}
			var results []store.DailyResult
			var times []time.Duration
			for _, user := range random.Perm(6)[:random.IntN(6)] {
				took, tries := time.Duration(1+random.IntN(3000))*time.Second, 1+random.IntN(7)
				server := []string{"1", "1", "1", "other", ""}[random.IntN(5)]
				p := c.solve(fmt.Sprint(user), server, day, took, tries)
				if server == "1" {
					results = append(results, store.DailyResult{Name: p.User.Name, Tries: tries, Millis: took.Milliseconds()})
					times, points[p.User.ID] = append(times, took), points[p.User.ID]+p.Points(tries)
				}
			}
			var want Recap
			if n := len(results); n > 0 {
				slices.Sort(times)
				want.Solved, want.Median, want.Streak = n, (times[n/2]+times[(n-1)/2])/2, streak+1
				want.Best = slices.MinFunc(results, func(a, b store.DailyResult) int {
					return cmp.Or(a.Tries-b.Tries, int(a.Millis-b.Millis))
				})
			}
			c.now, streak = (day+1).At(0, c.zone), want.Streak
			c.tick()
			if c.recap != want {
				t.Errorf("got %+v, want %+v", c.recap, want)
			}
		}
		standings := must(c.poster().Standings(t.Context(), "1"))
		for i, s := range standings {
			if s.Points != points[s.User] || s.Rank != i+1 || s.Points > standings[max(0, i-1)].Points {
				t.Errorf("got %+v, want %d points", s, points[s.User])
			}
		}
		if len(standings) != len(points) {
			t.Errorf("got %d members, want %d", len(standings), len(points))
		}
	})
}

func TestAPostIsEditedOnceAMinuteAtMostAndEndsUpRight(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, day := newClub(t, s, "UTC", "2026-01-01", 0), mustParse(t, "2026-01-01")
		c.tick()
		for user := range 15 {
			c.solve(fmt.Sprint(user), "1", day, 10*time.Second, 1)
			c.tick()
		}
		c.run(time.Hour)
		if !slices.Equal(c.edits, []string{"1 at 00:10", "7 at 01:10", "13 at 02:10", "15 at 32:30"}) {
			t.Errorf("got the edits %q", c.edits)
		}
	})
}

func TestAResultIsRankedUntilItsSolutionIsPosted(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, day := newClub(t, s, "UTC", "2026-01-01", 18*60), mustParse(t, "2026-01-01")
		c.run(41 * time.Hour)
		c.solve("before", "1", day, time.Minute, 1)
		c.run(2 * time.Hour)
		late := c.solve("after", "1", day, time.Second, 1)
		standings := must(c.poster().Standings(t.Context(), "1"))
		if len(standings) != 1 || standings[0].User != "before" || late.Streak(late.Today) != 1 {
			t.Errorf("got %+v, and %+v", standings, late.Calendar)
		}
	})
}

func TestAPlayBegunUnderReleaseOneIsNotRanked(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, day := newClub(t, s, "UTC", "2026-01-01", 0), mustParse(t, "2026-01-01")
		id := must(c.poster().Puzzle(t.Context(), "1", day)).ID
		storetest.Write(t, s, func(tx *store.Tx) {
			tx.SaveDailyPlay("10", store.DailyPlay{Day: day.String(), Puzzle: id, Tries: 2})
		})
		p := c.solve("10", "1", day, time.Minute, 1)
		standings := must(c.poster().Standings(t.Context(), "1"))
		if _, timed := p.Time(); timed || p.Picture() != "❌❌✅" || len(standings) > 0 {
			t.Errorf("got %+v, and %+v", standings, p.Calendar)
		}
	})
}

func TestStandingsStartAgainEachMonthOnTheServersClock(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, last := newClub(t, s, "Asia/Tokyo", "2026-01-31", 0), mustParse(t, "2026-01-31")
		c.solve("veteran", "1", last, time.Hour, 1)
		c.now = (last + 1).At(0, c.zone)
		if standings := must(c.poster().Standings(t.Context(), "1")); len(standings) > 0 {
			t.Errorf("a new month has %+v", standings)
		}
		c.solve("late", "1", last, time.Minute, 1) // January's last puzzle scores in January.
		c.solve("veteran", "1", last+1, time.Minute, 2)
		c.solve("newcomer", "1", last+1, time.Minute, 1)
		c.solve("newcomer", "1", last, time.Minute, 1)
		got := fmt.Sprint(must(c.poster().Standings(t.Context(), "1")))
		if got != "[{1 {newcomer Member newcomer 5 1 60000}} {2 {veteran Member veteran 4 1 60000}}]" {
			t.Errorf("got %s", got)
		}
	})
}
