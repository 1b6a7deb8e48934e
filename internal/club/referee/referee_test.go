package referee_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/members"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// A pair is two referees that share nothing but a database, as two processes do.
type pair struct {
	t        *testing.T
	store    *store.Store
	referees [2]*referee.Referee
	minute   atomic.Int64
}

func onEachDatabase(t *testing.T, test func(*testing.T, *pair)) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, url string) {
		p := &pair{t: t}
		for i := range p.referees {
			p.store = storetest.Open(t, url)
			p.referees[i] = p.newReferee(announce)
		}
		test(t, p)
	})
}

func (p *pair) newReferee(announce referee.Announcer) *referee.Referee {
	return referee.New(referee.Config{
		Store: p.store, Now: p.now, Log: slog.New(slog.DiscardHandler),
		Due: (*store.Tx).DueContests, Workers: 4, Announce: announce,
	})
}

func announce(_ context.Context, c contest.Contest, e history.Event) (chat.Reply, error) {
	if c.Title == "broken" {
		panic("cannot draw")
	}
	return chat.Reply{Text: string(e.Kind)}, nil
}

func (p *pair) now() time.Time { return time.Unix(1_800_000_000+60*p.minute.Load(), 0) }

func (p *pair) publish(server, title string) (terms history.Terms) {
	terms = history.Terms{
		Server: server, Channel: server, Title: title, Preset: contest.Sprint, Puzzles: []string{"rotate"}, Level: "easy",
		Start: p.now(), End: p.now().Add(time.Hour),
	}
	storetest.Write(p.t, p.store, func(tx *store.Tx) { terms = tx.AddContest(terms.Publish(p.now())) })
	return terms
}

func (p *pair) answer(terms history.Terms, interaction, user string, right bool) referee.Act {
	e := history.Event{Kind: history.Answered, At: p.now(), Task: 1, Right: right}
	return referee.Act{
		Interaction: interaction, Members: []history.Member{terms.Member(user, "Member "+user)}, Content: history.Content{Text: "by " + user},
		Event: func(contest.Contest) history.Event { return e },
	}
}

// race runs work n times at once, on both referees in turn, and counts how often the rules allowed it.
func (p *pair) race(n int, work func(r *referee.Referee, i int) error) int {
	var allowed atomic.Int64
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() {
			if err := work(p.referees[i%2], i); err == nil {
				allowed.Add(1)
			} else if !mistake.Is(err) {
				p.t.Error(err)
			}
		})
	}
	group.Wait()
	return int(allowed.Load())
}

func (p *pair) tick() {
	p.race(2, func(r *referee.Referee, _ int) error { return r.Tick(p.t.Context()) })
}

// posts empties the outbox.
func (p *pair) posts() string {
	var texts []string
	storetest.Update(p.t, p.store, func(tx *store.Tx) error {
		for {
			stored, err := tx.DueDelivery(p.now(), "")
			if errors.Is(err, store.ErrNotFound) {
				return nil
			}
			body, bodyErr := tx.DeliveryBody(stored.ID)
			var post chat.Post
			tx.DeleteDelivery(stored.ID)
			if err := errors.Join(err, bodyErr, json.Unmarshal(body, &post)); err != nil {
				return err
			}
			texts = append(texts, post.Reply.Text)
		}
	})
	return strings.Join(texts, " ")
}

func TestRacingAnswersAreRecordedOnce(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p *pair) {
		terms := p.publish("1", "Test")
		submit := func(act func(i int) referee.Act) int {
			return p.race(20, func(r *referee.Referee, i int) error {
				_, _, err := r.Record(t.Context(), terms, act(i))
				return errors.Join(err, r.Tick(t.Context()))
			})
		}
		redelivered := submit(func(int) referee.Act { return p.answer(terms, "same", "1", false) })
		repeated := submit(func(i int) referee.Act { return p.answer(terms, fmt.Sprint("again", i), "1", true) })
		others := submit(func(i int) referee.Act { return p.answer(terms, fmt.Sprint("other", i), fmt.Sprint(i+2), true) })
		if posts := p.posts(); redelivered != 20 || repeated != 1 || others != 20 || posts != "started first-solved" {
			t.Errorf("%d, %d and %d were allowed, and the posts are %q", redelivered, repeated, others, posts)
		}

		fresh := p.newReferee(nil)
		want, err := fresh.Load(t.Context(), terms)
		if rows := want.Standings(p.now()); err != nil || len(rows) != 21 || rows[20].Cells[0].Tries != 2 {
			t.Fatalf("the standings are %+v, %v", rows, err)
		}
		for _, r := range p.referees {
			if got, err := r.Load(t.Context(), terms); err != nil || got.Digest != want.Digest {
				t.Errorf("what a referee holds differs from what is stored: %v", err)
			}
		}
	})
}

func TestTheTimerAndTheHostEndAContestOnce(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p *pair) {
		for range 10 {
			terms := p.publish("1", "Test")
			p.minute.Add(61)
			end := referee.Act{
				Members: []history.Member{terms.Member("1", "Moderator")},
				Event:   func(c contest.Contest) history.Event { return c.EndEarly(terms.End.Add(-time.Second)) },
			}
			ended := p.race(4, func(r *referee.Referee, i int) error {
				if i < 2 {
					return r.Tick(t.Context())
				}
				_, _, err := r.Record(t.Context(), terms, end)
				return err
			}) - 2
			p.tick()
			if posts := p.posts(); ended > 1 || posts != "started frozen results" {
				t.Fatalf("hosts ended it %d times, and the posts are %q", ended, posts)
			}
		}
	})
}

func TestABrokenPostHoldsUpNoOtherContest(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p *pair) {
		p.publish("1", "broken")
		p.publish("2", "Test")
		p.tick()
		due := storetest.Read(t, p.store, func(tx *store.Tx) []store.Listing { return tx.DueContests(p.now()) })
		if posts := p.posts(); posts != "started" || len(due) != 0 {
			t.Errorf("the posts are %q, and %d contests are due again at once", posts, len(due))
		}
	})
}

func TestForgettingAndDeletingTouchNobodyElse(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p *pair) {
		for _, server := range []string{"1", "2"} {
			terms := p.publish(server, "Test")
			for _, user := range []string{"7", "8"} {
				if _, _, err := p.referees[0].Record(t.Context(), terms, p.answer(terms, user, user, user == "7")); err != nil {
					t.Fatal(err)
				}
			}
		}
		p.minute.Add(61)
		p.tick()
		kept := func(user string) (summary string) {
			member, err := members.Service{Store: p.store, Referee: p.referees[0]}.Export(t.Context(), user)
			if err != nil {
				t.Fatal(err)
			}
			for _, h := range member.Contests {
				summary += fmt.Sprintf("%s in %s solved %d, rank %d of %d, %q;", h.Name, h.Server, h.Solved, h.Rank, h.Players, h.Entries[0].Text)
			}
			return summary
		}
		if got := kept("7"); strings.Count(got, `solved 1, rank 1 of 2`) != 2 || strings.Count(got, `"by 7"`) != 2 {
			t.Errorf("the history is %s", got)
		}
		if _, err := p.store.Forget(t.Context(), "7", time.Now()); err != nil {
			t.Fatal(err)
		}
		storetest.Write(t, p.store, func(tx *store.Tx) { tx.DeleteServer("1") })
		if got := kept("7") + kept("8"); got != `Member 8 in 2 solved 0, rank 2 of 2, "by 8";` {
			t.Errorf("what is left is %s", got)
		}
	})
}
