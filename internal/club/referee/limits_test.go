package referee_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/members"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestADeletedContestIsLeftBehind(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p *pair) {
		deleted := p.publish("1", "Test")
		p.publish("2", "Test")
		deleteFirst := func(ctx context.Context, c contest.Contest, e history.Event) (chat.Reply, error) {
			storetest.Write(t, p.store, func(tx *store.Tx) { tx.DeleteServer("1") })
			return announce(ctx, c, e)
		}
		r := p.newReferee(deleteFirst)
		err := r.Tick(t.Context())
		if posts := p.posts(); err != nil || posts != "started" {
			t.Errorf("the posts are %q, with %v", posts, err)
		}
		_, _, err = r.Record(t.Context(), deleted, p.answer(deleted, "late", "1", true))
		if !errors.Is(err, store.ErrDeleted) {
			t.Errorf("an answer gives %v", err)
		}
	})
}

func TestAContestIsReadAnewAfterARestore(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p *pair) {
		terms := p.publish("1", "Test")
		for i, want := range []error{nil, store.ErrRewound, nil} {
			_, e, err := p.referees[0].Record(t.Context(), terms, p.answer(terms, fmt.Sprint(i), "1", false))
			if !errors.Is(err, want) || err == nil && e.Seq != 1 {
				t.Fatalf("answer %d gives event %d and %v, want %v", i, e.Seq, err, want)
			}
			storetest.Write(t, p.store, func(tx *store.Tx) { tx.DeleteServer("1") })
			storetest.Write(t, p.store, func(tx *store.Tx) { tx.AddContest(terms) })
		}
	})
}

func TestAMembersBudgetIsTheirOwnInEachContest(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, p *pair) {
		first, second := p.publish("1", "Test"), p.publish("1", "Test")
		const size = contest.MemberBudget / 4
		send := func(terms history.Terms, user string, times int) int {
			return p.race(times, func(r *referee.Referee, i int) error {
				act := p.answer(terms, fmt.Sprint(user, i), user, false)
				act.Content.Text = strings.Repeat(" ", size)
				_, _, err := r.Record(t.Context(), terms, act)
				return err
			})
		}
		got := fmt.Sprint(send(first, "a", 7), send(first, "b", 1), send(second, "a", 1))
		stored := storetest.Read(t, p.store, func(tx *store.Tx) int64 { return tx.ServerBytes("1") })
		if got != "4 1 1" || stored != 6*size {
			t.Errorf("%s answers were taken, and the server holds %d bytes", got, stored)
		}
	})
}

func TestResultsReadABoundedNumberOfContestsAndEachOnce(t *testing.T) {
	t.Parallel()
	p := &pair{t: t, store: storetest.Open(t, storetest.SQLite(t))}
	const contests = 410
	elsewhere := p.publish("2", "Test")
	storetest.Update(t, p.store, func(tx *store.Tx) error {
		for i := range contests + 1 {
			terms := elsewhere
			if i > 0 {
				terms.Server = "1"
				terms = tx.AddContest(terms.Publish(p.now()))
			}
			c, err := contest.New(terms)
			member := terms.Member("1", "Member 1")
			e := history.Event{Kind: history.Answered, At: p.now(), By: member.Player, Task: 1}
			err = errors.Join(err, storetest.AddEvent(tx, &c, store.Addition{Event: e, Members: []history.Member{member}}))
			if err != nil {
				return err
			}
		}
		return nil
	})
	for _, want := range []int{400, contests} {
		played, left, err := members.Service{Store: p.store, Referee: p.newReferee(nil)}.Results(t.Context(), "1", "1")
		if err != nil || len(played) != want || left != contests-want {
			t.Errorf("got %d results with %d left and %v, want %d", len(played), left, err, want)
		}
	}
}
