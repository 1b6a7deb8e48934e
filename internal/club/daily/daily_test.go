package daily

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/outbox"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func mustParse(t *testing.T, date string) Day {
	t.Helper()
	day, ok := Parse(date)
	if !ok {
		t.Fatalf("%q is no date", date)
	}
	return day
}

func FuzzParse(f *testing.F) {
	for _, date := range []string{"2026-03-29", "1969-12-31", "2026-02-30", ""} {
		f.Add(date)
	}
	f.Fuzz(func(t *testing.T, date string) {
		if day, ok := Parse(date); ok && day.String() != date {
			t.Errorf("%q reads as %s", date, day)
		}
	})
}

func TestTypedDates(t *testing.T) {
	today := mustParse(t, "2027-01-05") // a Tuesday
	for typed, want := range map[string]string{
		" Yesterday ": "2027-01-04", "2026-3-9": "2026-03-09", "24.12.2026": "2026-12-24", "Dec 24th": "2026-12-24",
		"24 december, 2025": "2025-12-24", "tuesday": "2027-01-05", "WED": "2026-12-30", "tomorrow": "2027-01-06",
		"2026-02-30": "", "1969-12-31": "", "3/4/2026": "", "": "",
	} {
		day, err := Read(typed, today)
		if (err != nil) != (want == "") || err == nil && day.String() != want {
			t.Errorf("%q reads as %s, %v", typed, day, err)
		}
	}
}

func TestStreaks(t *testing.T) {
	// A day is 1 for solved at once, 2 for on the second try, x for tried, L for lost and . for skipped.
	// Today is day 5.
	for days, want := range map[string]struct {
		streak int
		totals Totals
	}{
		"......":  {0, Totals{}},
		"...121":  {3, Totals{3, 3, 2, 3}},
		"...11.":  {2, Totals{2, 2, 2, 2}},
		"...11x":  {2, Totals{3, 2, 2, 2}},
		"1111..":  {0, Totals{4, 4, 4, 4}},
		"2222x1":  {1, Totals{6, 5, 1, 4}},
		"....111": {3, Totals{3, 3, 3, 3}},
		"...11L":  {0, Totals{3, 2, 2, 2}},
	} {
		record := Calendar{}
		for day, mark := range days {
			if mark != '.' {
				date := Day(day).String()
				play := map[rune]store.DailyPlay{
					'1': {Tries: 1, Solved: true}, '2': {Tries: 2, Solved: true}, 'x': {Tries: 1}, 'L': {Ended: time.Now()},
				}[mark]
				play.Day = date
				record.keepBest(play)
				record.keepBest(store.DailyPlay{Day: date}) // opened in another server
			}
		}
		if record.Streak(5) != want.streak || record.Totals() != want.totals {
			t.Errorf("%s: got a streak of %d and %+v", days, record.Streak(5), record.Totals())
		}
	}
}

// A club is a server with a daily post, and a clock to move.
type club struct {
	chat.Channels
	t     *testing.T
	store *store.Store
	zone  *time.Location
	now   time.Time
	posts []string // "DAY at LOCAL TIME"
	edits []string // "SOLVED at MINUTE:SECOND"
	recap Recap    // the latest that was worded
}

func newClub(t *testing.T, s *store.Store, zone, firstDay string, minute int) *club {
	t.Helper()
	settings, first := store.Settings{TimeZone: zone}, mustParse(t, firstDay)
	storetest.Write(t, s, func(tx *store.Tx) {
		tx.SaveSettings("1", settings)
		tx.SaveDailyPost(store.DailyPost{Server: "1", Channel: "2", Minute: minute, Posted: (first - 1).String()})
	})
	return &club{t: t, store: s, zone: settings.Location(), now: first.At(0, settings.Location())}
}

func (c *club) Post(_ context.Context, post chat.Post) (string, error) {
	c.posts = append(c.posts, post.Reply.Card.Title+c.now.In(c.zone).Format(" at 02 15:04 -07"))
	return "1", nil
}

func (c *club) Edit(_ context.Context, _ string, post chat.Post) error {
	c.edits = append(c.edits, post.Reply.Text+c.now.Format(" at 04:05"))
	return nil
}

func (*club) OpenThread(context.Context, string, chat.Post) error { return nil }

func (c *club) poster() Service {
	return Service{Store: c.store, Now: func() time.Time { return c.now }, Template: Template{
		Post: func(today, _ Puzzle, _ bool) (chat.Reply, error) {
			return chat.Reply{Card: &chat.Card{Title: today.Day.String()}, Below: &chat.Card{}}, nil
		},
		Recap: func(_ Puzzle, recap Recap) string {
			c.recap = recap
			return ""
		},
		Headline: func(_ Puzzle, tally store.DailyTally) string { return strconv.Itoa(tally.Solved) },
	}}
}

// run has the bot up for a time, and looks at the clock every half hour.
func (c *club) run(duration time.Duration) {
	c.t.Helper()
	for end := c.now.Add(duration); c.now.Before(end); c.now = c.now.Add(30 * time.Minute) {
		c.tick()
	}
}

func (c *club) tick() {
	c.t.Helper()
	sender := outbox.Sender{Store: c.store, Now: c.poster().Now, Log: slog.New(slog.DiscardHandler)}
	if err := errors.Join(c.poster().PostDue(c.t.Context()), sender.Flush(c.t.Context(), c)); err != nil {
		c.t.Fatal(err)
	}
}

func (c *club) expect(posts ...string) {
	c.t.Helper()
	if !slices.Equal(c.posts, posts) {
		c.t.Errorf("got %q, want %q", c.posts, posts)
	}
}

func TestTheJobPostsAtTheServersHour(t *testing.T) {
	storetest.OnFakeTime(t, func(t *testing.T, s *store.Store) {
		poster := newClub(t, s, "Europe/Berlin", "2000-01-01", 63).poster() // at 00:03 UTC
		poster.Now = time.Now
		storetest.RunJob(t, poster.Run, nil)
		for _, step := range []struct {
			wait   time.Duration
			posted string
		}{{3*time.Minute - time.Second, "1999-12-31"}, {2 * time.Second, "2000-01-01"}} {
			time.Sleep(step.wait)
			if got := storetest.Read(t, s, (*store.Tx).DailyPosts)[0].Posted; got != step.posted {
				t.Errorf("at %v the latest post is of %s, want %s", time.Now(), got, step.posted)
			}
		}
	})
}

func TestOnePostPerDateThroughClockChanges(t *testing.T) {
	for name, test := range map[string]struct {
		zone, first string
		minute      int
		want        []string
	}{
		"an hour that is skipped": {"Europe/Berlin", "2026-03-28", 150, []string{
			"2026-03-28 at 28 02:30 +01", "2026-03-29 at 29 03:00 +02", "2026-03-30 at 30 02:30 +02"}},
		"an hour that comes twice": {"Europe/Berlin", "2026-10-24", 150, []string{
			"2026-10-24 at 24 02:30 +02", "2026-10-25 at 25 02:30 +02", "2026-10-26 at 26 02:30 +01"}},
		"the day's last hour is skipped": {"America/Nuuk", "2025-03-28", 23*60 + 30, []string{
			"2025-03-28 at 28 23:30 -02", "2025-03-29 at 30 00:00 -01", "2025-03-30 at 30 23:30 -01"}},
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, s *store.Store) {
				c := newClub(t, s, test.zone, test.first, test.minute)
				c.run(72 * time.Hour)
				c.expect(test.want...)
			})
		})
	}
}

func TestAfterAnOutageOnlyTheLatestDayIsPosted(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newClub(t, s, "UTC", "2026-01-01", 9*60)
		c.now = c.now.Add(4*24*time.Hour + 12*time.Hour)
		c.run(time.Hour)
		c.expect("2026-01-05 at 05 12:00 +00")
	})
}

func TestTwoPostersPostOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newClub(t, s, "UTC", "2026-01-01", 0)
		seenByBoth := storetest.Read(t, s, (*store.Tx).DailyPosts)
		for range 2 {
			if err := c.poster().Post(t.Context(), seenByBoth...); err != nil {
				t.Fatal(err)
			}
		}
		c.run(time.Hour)
		c.expect("2026-01-01 at 01 00:00 +00")
	})
}

func TestOneServersFailureStopsNoOtherPost(t *testing.T) {
	c := newClub(t, storetest.Open(t, storetest.SQLite(t)), "UTC", "2026-01-01", 0)
	broken := store.DailyPost{Server: "0", Channel: "3", Zone: time.UTC}
	poster := c.poster()
	poster.Log = slog.New(slog.DiscardHandler)
	brokenPuzzle := must(poster.Puzzle(t.Context(), broken.Server, On(c.now, time.UTC)))
	poster.Template.Post = func(today, _ Puzzle, _ bool) (chat.Reply, error) {
		if today.ID == brokenPuzzle.ID {
			panic("no picture")
		}
		return chat.Reply{Card: &chat.Card{Title: "made"}, Below: &chat.Card{}}, nil
	}
	if err := poster.Post(t.Context(), broken, storetest.Read(t, c.store, (*store.Tx).DailyPosts)[0]); err != nil {
		t.Fatal(err)
	}
	c.tick()
	c.expect("made at 01 00:00 +00")
}

func TestAServerWithoutTheBotGetsNoPost(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c := newClub(t, s, "UTC", "2026-01-01", 0)
		storetest.Write(t, s, func(tx *store.Tx) { tx.MarkRemoved("1", c.now) })
		c.run(time.Hour)
		c.expect()
	})
}
