package duels_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/duels"
	"github.com/gridbot/gridbot/internal/club/play"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// A duelClub is a server whose duels have an empty message, and a replay that panics.
type duelClub struct {
	duels.Service
	t   *testing.T
	now time.Time
}

func (*duelClub) Message(duels.Duel) chat.Reply { return chat.Reply{} }

func (*duelClub) Accepted(duels.Duel) chat.Reply { return chat.Reply{} }

func (*duelClub) Replay(duels.Duel, []duels.Steps) ([]chat.File, error) { panic("no picture") }

func newDuelClub(t *testing.T, s *store.Store) *duelClub {
	c := &duelClub{t: t, now: time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)}
	now, log := func() time.Time { return c.now }, slog.New(slog.DiscardHandler)
	tracker := duels.Tracker{Store: s, Now: now, Log: log, View: c}
	c.Service = duels.Service{Tracker: tracker, Referee: referee.New(referee.Config{
		Store: s, Now: now, Log: log, Due: (*store.Tx).DueDuels, Workers: 2,
		Listeners: []referee.Listener{tracker.Track},
	})}
	return c
}

func (c *duelClub) actor(user string) play.Actor {
	return play.Actor{User: chat.User{ID: user, Name: user}, At: c.now}
}

func (c *duelClub) must(d duels.Duel, err error) duels.Duel {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
	return d
}

func (c *duelClub) challenge(by play.Actor, opponent string) (duels.Duel, error) {
	return c.Challenge(c.t.Context(), "1", "2", by, chat.User{ID: opponent})
}

func (c *duelClub) start(a, b string) duels.Duel {
	c.must(c.challenge(c.actor(a), b))
	return c.must(c.challenge(c.actor(b), a))
}

func (c *duelClub) solve(d duels.Duel, by play.Actor, number int) {
	c.t.Helper()
	asked, _ := d.Task(number, 0)
	sent, err := c.Referee.Submit(c.t.Context(), d.Contest, by, number, history.Content{Text: asked.Solution})
	if err != nil || !sent.Right {
		c.t.Fatalf("%+v, %v", sent.Event, err)
	}
}

func (c *duelClub) pass(d time.Duration) {
	c.t.Helper()
	c.now = c.now.Add(d)
	c.must(duels.Duel{}, c.Referee.Tick(c.t.Context()))
}

// beat plays a duel to its end, which the first member wins.
func (c *duelClub) beat(winner, loser string) duels.Duel {
	d := c.start(winner, loser)
	c.solve(d, c.actor(winner), 1)
	c.pass(time.Hour)
	return d
}

// The plain way to rate is to go through every duel's events from the start.
func TestStoredRatingsFollowFromTheDuelsEvenAfterLateAnswers(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, random := newDuelClub(t, s), rand.New(rand.NewPCG(1, 2))
		var played []duels.Duel
		var late []func()
		for range 12 {
			users := random.Perm(4)
			a, b := fmt.Sprint("user", users[0]), fmt.Sprint("user", users[1])
			d := c.start(a, b)
			played = append(played, d)
			if random.IntN(3) > 0 {
				c.solve(d, c.actor(a), 1)
			}
			inTime := c.actor(b)
			late = append(late, func() { c.solve(d, inTime, 2) })
			c.pass(time.Duration(1+random.IntN(200)) * time.Hour)
		}
		for _, i := range random.Perm(len(late))[:6] {
			late[i]()
			c.pass(time.Second)
		}

		want := map[string]history.Rating{}
		for _, d := range played {
			d = c.must(c.Load(t.Context(), "1", d.Number))
			a, b := d.Pairing.Sides[0].User, d.Pairing.Sides[1].User
			after := duels.RatingsAfter(history.Pairing{
				Sides: [2]history.Duellist{{Rating: want[a]}, {Rating: want[b]}},
				Began: d.Start, Rated: true, Result: d.Duel.Result(),
			})
			want[a], want[b] = after[0], after[1]
		}
		got, err := c.Ratings(t.Context(), "1")
		if err != nil || len(got) != 4 {
			t.Fatalf("%d ratings, %v", len(got), err)
		}
		for i, duellist := range got {
			if duellist.Rating != want[duellist.User] {
				t.Errorf("rank %d is %+v, want %+v", i+1, duellist, want[duellist.User])
			}
		}
	})
}

func TestChallengesAreLimitedByTheHourAndTheDay(t *testing.T) {
	c := newDuelClub(t, storetest.Open(t, storetest.SQLite(t)))
	for hour, want := range []int{10, 10, 10, 10, 0} {
		made := 0
		d, err := c.challenge(c.actor("a"), "")
		for ; err == nil && made <= want; d, err = c.challenge(c.actor("a"), "") {
			c.must(c.Act(t.Context(), d.Terms, c.actor("a"), history.Cancelled))
			made++
		}
		if made != want || !strings.Contains(fmt.Sprint(err), "10 challenges in an hour") {
			t.Fatalf("in hour %d: %d challenges, then %v", hour, made, err)
		}
		c.pass(time.Hour)
	}
	c.start("b", "a")
}

func TestChallengeThatCrossesAnEarlierRecordedOneAcceptsIt(t *testing.T) {
	c := newDuelClub(t, storetest.Open(t, storetest.SQLite(t)))
	overtaken := c.actor("b")
	c.pass(time.Second)
	c.must(c.challenge(c.actor("a"), "b"))
	if c.must(c.challenge(c.actor("c"), "a")).Duel.Accepted || !c.must(c.challenge(overtaken, "a")).Duel.Accepted {
		t.Error("the challenge must go to b alone")
	}
}

func TestTheTimerOfContestsDrawsNoReplay(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newDuelClub(t, s)
		d := c.start("a", "b")
		c.now = c.now.Add(time.Hour)
		contests := referee.New(referee.Config{Store: s, Now: c.Now, Due: (*store.Tx).DueContests, Workers: 1})
		for i, tick := range []func(context.Context) error{contests.Tick, c.Referee.Tick} {
			d = c.must(d, tick(t.Context()))
			if ended := c.must(c.Load(t.Context(), "1", d.Number)).Settled(); ended != (i == 1) {
				t.Errorf("after timer %d, the duel has ended: %t", i, ended)
			}
		}
	})
}

func TestBeingForgottenGivesAPairNoMoreRatedDuels(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newDuelClub(t, s)
		rated := func(a, b string) bool {
			return c.beat(a, b).Pairing.Rated
		}
		for i := range duels.RatedPerDay + 1 {
			if !rated("a", fmt.Sprint("other", i)) {
				t.Error("a duel against someone else is unrated")
			}
		}
		for i := range duels.RatedPerDay + 1 {
			if rated("a", "b") != (i < duels.RatedPerDay) {
				t.Errorf("want only the first %d duels rated, and duel %d differs", duels.RatedPerDay, i+1)
			}
			if _, err := s.Forget(t.Context(), "b", c.now); err != nil {
				t.Fatal(err)
			}
		}
		if !rated("a", "c") {
			t.Error("the duels against someone who was forgotten count for another pair")
		}
	})
}

func TestForgettingKeepsTheLimitsOnChallengesAndItsHashExpires(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newDuelClub(t, s)
		forgetAndExpect := func(refusal string) {
			t.Helper()
			if _, err := s.Forget(t.Context(), "a", c.now); err != nil {
				t.Fatal(err)
			}
			if _, err := c.challenge(c.actor("a"), ""); !strings.Contains(fmt.Sprint(err), refusal) {
				t.Errorf("got %v, want %q", err, refusal)
			}
		}
		c.start("a", "b")
		forgetAndExpect("in a duel already")
		c.pass(time.Hour)
		for range 9 {
			d := c.must(c.challenge(c.actor("a"), ""))
			c.must(c.Act(t.Context(), d.Terms, c.actor("a"), history.Cancelled))
		}
		c.must(c.challenge(c.actor("a"), ""))
		forgetAndExpect("still open")
		c.pass(contest.ChallengeTime)
		forgetAndExpect("10 challenges in an hour")
		c.must(c.Challenge(t.Context(), "another server", "3", c.actor("a"), chat.User{}))

		for _, after := range []time.Duration{store.ForgottenPeriod - time.Second, store.ForgottenPeriod} {
			storetest.Write(t, s, func(tx *store.Tx) { tx.DeleteExpiredHashes(c.now.Add(after)) })
			member := storetest.Read(t, s, func(tx *store.Tx) store.Member { return tx.Member("a") })
			if member.ForgottenUntil.IsZero() != (after == store.ForgottenPeriod) {
				t.Errorf("after %s the hash is kept until %s", after, member.ForgottenUntil)
			}
		}
		c.must(c.challenge(c.actor("a"), "")) // Nothing leads to the old duellists any more.
	})
}

func TestDuelsWithoutAResultUseUpNoRatedOnes(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newDuelClub(t, s)
		for range duels.RatedPerDay {
			c.start("a", "b")
			c.pass(time.Hour)
		}
		for i := range duels.RatedPerDay + 1 {
			if rated := c.beat("b", "a").Pairing.Rated; rated != (i < duels.RatedPerDay) {
				t.Errorf("is duel %d with a result rated? %t", i+1, rated)
			}
		}
	})
}

func TestProvisionalRatingsAreListedBelowTheOthers(t *testing.T) {
	c := newDuelClub(t, storetest.Open(t, storetest.SQLite(t)))
	for i, want := range []string{"winner", "winner", "winner", "winner", "loser"} {
		c.beat([]string{"winner", "winner", "winner", "other", "other"}[i], "loser")
		table, err := c.Ratings(t.Context(), "1")
		if err != nil || table[0].User != want {
			t.Fatalf("after %d duels the table is %+v, %v", i+1, table, err)
		}
	}
}

func TestAnOpenChallengeIsTakenUpOnlyInItsChannel(t *testing.T) {
	c := newDuelClub(t, storetest.Open(t, storetest.SQLite(t)))
	c.must(c.challenge(c.actor("a"), ""))
	if d := c.must(c.Challenge(t.Context(), "1", "elsewhere", c.actor("b"), chat.User{ID: "a"})); d.Duel.Accepted {
		t.Errorf("a challenge from elsewhere began a duel in channel %s", d.Channel)
	}
	if !c.must(c.challenge(c.actor("c"), "a")).Duel.Accepted {
		t.Error("a challenge in the same channel began no duel")
	}
}
