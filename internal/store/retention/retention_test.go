package retention

import (
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

// Of two shards, the first holds a and b, and the second holds c.
const a, b, c = "1", "2", "4194304"

// A step is an event on a day. A restart comes first, if asked for.
type step struct {
	day     int
	restart bool
	event   chat.ServerEvent
}

func connected(present ...string) chat.ServerEvent {
	return chat.ServerEvent{Present: present, Complete: true, Shard: chat.Shard{Count: 2}}
}

func TestAServerIsDeleted30DaysAfterItsRemoval(t *testing.T) {
	start := step{event: connected(a, b)}
	removeA := step{day: 1, event: chat.ServerEvent{Removed: []string{a}}}
	useA := step{day: 20, event: chat.ServerEvent{Used: []string{a}}}
	for name, test := range map[string]struct {
		steps []step
		kept  []string
	}{
		"not a day early":        {[]step{start, removeA, {day: 30}}, []string{a, b, c}},
		"on the day":             {[]step{start, removeA, {day: 31}}, []string{b, c}},
		"restarts do not delay":  {[]step{start, removeA, {20, true, connected(b)}, {day: 31}}, []string{b, c}},
		"removed while down":     {[]step{start, {5, true, connected(b)}, {day: 35}}, []string{b, c}},
		"counted from discovery": {[]step{start, {40, true, connected(b)}}, []string{a, b, c}},
		"added again":            {[]step{start, removeA, {day: 29, event: chat.ServerEvent{Present: []string{a}}}, {day: 99}}, []string{a, b, c}},
		"added again while down": {[]step{start, removeA, {day: 40, restart: true}, {day: 40, event: connected(a, b)}}, []string{a, b, c}},
		"left to its own shard":  {[]step{start, {day: 1, event: chat.ServerEvent{Removed: []string{c}}}, {day: 99}}, []string{a, b, c}},
		"in use without the bot": {[]step{{event: connected(b)}, useA, {40, true, connected(b)}, {day: 49}}, []string{a, b, c}},
		"out of use":             {[]step{{event: connected(b)}, useA, {day: 50}}, []string{b, c}},
		"several at once":        {[]step{{event: connected()}, {day: 30}}, []string{c}},
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, s *store.Store) {
				for _, server := range []string{a, b, c} {
					storetest.Write(t, s, func(tx *store.Tx) { tx.SaveSettings(server, store.Settings{PingRole: "7"}) })
				}
				play(t, s, test.steps)
				kept := storetest.Read(t, s, (*store.Tx).Servers)
				if slices.Sort(kept); !slices.Equal(kept, test.kept) {
					t.Errorf("kept %v, want %v", kept, test.kept)
				}
			})
		})
	}
}

func TestTheJobDeletesWithinAnHourOfTheTime(t *testing.T) {
	storetest.OnFakeTime(t, func(t *testing.T, s *store.Store) {
		storetest.Write(t, s, func(tx *store.Tx) { tx.SaveSettings(a, store.Settings{PingRole: "7"}) })
		cleaner := &Cleaner{Store: s, Now: time.Now, Log: slog.New(slog.DiscardHandler)}
		if err := cleaner.OnServers(t.Context(), connected()); err != nil {
			t.Fatal(err)
		}
		time.Sleep(Period - 150*time.Minute)
		storetest.RunJob(t, cleaner.Run, nil)
		for _, step := range []struct {
			wait time.Duration
			kept int
		}{{149 * time.Minute, 1}, {time.Hour, 0}} {
			time.Sleep(step.wait)
			if kept := storetest.Read(t, s, (*store.Tx).Servers); len(kept) != step.kept {
				t.Errorf("at %v the servers are %v, want %d", time.Now(), kept, step.kept)
			}
		}
	})
}

func onDay(day int) time.Time { return time.Date(2026, 1, 1+day, 0, 0, 0, 0, time.UTC) }

func play(t *testing.T, s *store.Store, steps []step) {
	t.Helper()
	var keeper *Cleaner
	for _, step := range steps {
		if keeper == nil || step.restart {
			keeper = &Cleaner{Store: s, Log: slog.New(slog.DiscardHandler)}
		}
		keeper.Now = func() time.Time { return onDay(step.day) }
		if err := errors.Join(keeper.OnServers(t.Context(), step.event), keeper.deleteOld(t.Context())); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOldGamesAreDeleted(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		storetest.Write(t, s, func(tx *store.Tx) {
			tx.SaveGame(store.Game{ID: "old", User: "10", Started: onDay(0), Moved: onDay(0)})
			tx.SaveGame(store.Game{ID: "new", User: "10", Started: onDay(0), Moved: onDay(2)})
		})
		play(t, s, []step{{day: 31}})
		games := storetest.Read(t, s, func(tx *store.Tx) []store.Game { return tx.Games("10") })
		if len(games) != 1 || games[0].ID != "new" {
			t.Errorf("kept %+v", games)
		}
	})
}

func TestAForgottenMembersHashIsDeletedAfterTwoDays(t *testing.T) {
	s, now := storetest.Open(t, storetest.SQLite(t)), time.Date(2026, 3, 28, 12, 0, 0, 0, time.UTC)
	if _, err := s.Forget(t.Context(), "10", now); err != nil {
		t.Fatal(err)
	}
	cleaner := Cleaner{Store: s, Now: func() time.Time { return now }}
	for _, wantKept := range []bool{true, false} {
		now = now.Add(24 * time.Hour)
		err := cleaner.deleteOld(t.Context())
		until := storetest.Read(t, s, func(tx *store.Tx) time.Time { return tx.ForgottenUntil("10") })
		if err != nil || until.IsZero() == wantKept {
			t.Errorf("at %s the hash is kept until %s: %v", now, until, err)
		}
	}
}

func TestAnAbsentServersTimeRunsFromTheEndOfAnExtendedContest(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := storetest.Load(t, s, storetest.Publish(t, s, a, onDay(0)))
		storetest.Update(t, s, func(tx *store.Tx) error {
			extension := history.Event{Kind: history.Extended, At: onDay(0), Until: onDay(10)}
			return storetest.AddEvent(tx, &c, store.Addition{Event: extension})
		})
		cleaner := &Cleaner{Store: s, Now: func() time.Time { return onDay(1) }, Log: slog.New(slog.DiscardHandler)}
		if err := cleaner.OnServers(t.Context(), connected()); err != nil {
			t.Fatal(err)
		}
		if got := storetest.Read(t, s, (*store.Tx).RemovedServers)[a]; !got.Equal(onDay(10)) {
			t.Errorf("its 30 days run from %s, want %s", got, onDay(10))
		}
	})
}
