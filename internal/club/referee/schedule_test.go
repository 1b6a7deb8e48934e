package referee_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func TestTheTimerPostsOnScheduleAndRetriesAfterAMinute(t *testing.T) {
	storetest.OnFakeTime(t, func(t *testing.T, s *store.Store) {
		now := time.Now()
		terms := history.Terms{
			Server: "1", Channel: "2", Preset: contest.Sprint, Puzzles: []string{"rotate"}, Level: "easy",
			Start: now.Add(10 * time.Second), End: now.Add(110 * time.Second),
		}
		storetest.Write(t, s, func(tx *store.Tx) { terms = tx.AddContest(terms.Publish(now)) })
		var got []string
		r := referee.New(referee.Config{
			Store: s, Now: time.Now, Log: slog.New(slog.DiscardHandler), Due: (*store.Tx).DueContests, Workers: 1,
			Announce: func(_ context.Context, _ contest.Contest, e history.Event) (chat.Reply, error) {
				got = append(got, fmt.Sprint(e.Kind, " ", time.Since(now).Truncate(time.Second)))
				if len(got) == 2 {
					return chat.Reply{}, errors.New("cannot draw")
				}
				return chat.Reply{Text: string(e.Kind)}, nil
			},
		})
		storetest.RunJob(t, r.Run, nil)
		time.Sleep(2 * time.Minute)
		synctest.Wait()
		want := []string{"announced 0s", "started 10s", "started 1m10s", "frozen 1m30s", "results 1m52s"}
		if !slices.Equal(got, want) {
			t.Errorf("the posts were worded as %q, want %q", got, want)
		}
	})
}
