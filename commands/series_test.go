package commands_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest/record"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
	"github.com/gridbot/gridbot/internal/testenv"
)

func (a *arena) plans(count int, start string) {
	a.t.Helper()
	listings := a.listings()
	if got := listings[0].Start.Format(time.DateTime); len(listings) != count || got != start {
		a.t.Fatalf("there are %d contests, the latest at %s; want %d, at %s", len(listings), got, count, start)
	}
}

func TestSeriesOutlivesAClockChangeAnOutageAndACancelling(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	preview := a.Wait(a.Moderator.Run("host create", standin.Opt("preset", "sprint"), standin.Opt("repeat", "weekly"),
		standin.Opt("start", "2027-03-12 20:00 Europe/Berlin")))
	a.Says(preview, "every Friday at 20:00, Europe/Berlin time")
	a.Wait(a.Moderator.Press(preview.Message, "Publish"))
	a.race(a.Member)
	a.plans(2, "2027-03-19 19:00:00")

	a.Stop()
	a.pass(21 * 24 * time.Hour)
	a.Start()
	results := a.postsWith(2, "is over")
	a.plans(3, "2027-04-09 18:00:00")
	export := a.Wait(a.Moderator.Run("host export", standin.Opt("contest", "2")))
	if report, err := record.Verify(t.Context(), recordParts(t, export.Messages...), record.Posted{}); err != nil || report.Changes != nil {
		t.Errorf("the record does not verify: %v %q", err, report.Changes)
	} else {
		a.Says(results, report.Contest.Digest.String())
	}

	a.Says(a.Wait(a.Moderator.Run("host cancel")), "Its series goes on")
	a.plans(4, "2027-04-16 18:00:00")
	a.Says(a.Wait(a.Member.Run("contest list")), "weekly · starts")
	stopped := a.Wait(a.Moderator.Run("host stop"))
	a.Says(stopped, "is stopped", "number 4")
	a.Refuses(a.Moderator.Run("host stop"), "does not repeat")
	a.hides(a.Wait(a.Moderator.Press(stopped.Message, "Cancel that one too")), "goes on")
	a.plans(4, "2027-04-16 18:00:00")
}

func TestSeriesKeepsItsPlaceInAFullServer(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	for range 24 {
		a.host("codejam", "rotate", standin.Opt("start", "in 30d"))
	}
	a.host("sprint", "rotate", standin.Opt("repeat", "daily"))
	a.pass(time.Hour + time.Second) // over, but with no results yet
	preview := a.Wait(a.Moderator.Run("host create", standin.Opt("preset", "sprint")))
	a.Refuses(a.Moderator.Press(preview.Message, "Publish"), "at most 25")
	a.race()
	a.plans(26, "2027-01-02 12:00:00")
}

func TestSeriesRefusesWhatCannotRepeat(t *testing.T) {
	a := newArena(t, bottest.Options{})
	create := func(more ...standin.Arg) *standin.Interaction {
		return a.Moderator.Run("host create", append(more, standin.Opt("preset", "custom"), standin.Opt("repeat", "daily"))...)
	}
	a.Refuses(create(standin.Opt("duration", "25h")), "lasts at most 1 day")
	a.Refuses(create(standin.Opt("puzzles", "classify"), standin.Attach("file", "rows.txt", []byte("#.##\n"))), "of your own")
	a.Wait(create())
	a.Refuses(a.Moderator.Run("host add", standin.Opt("title", "Sum"), standin.Opt("statement", "1+1"), standin.Opt("answer", "2")),
		"of your own")
}

// Both processes see the contest end, and are killed between listing the next one and noting that they did.
func TestSeriesIsPlannedOnceByTwoProcesses(t *testing.T) {
	t.Parallel()
	binary := testenv.Build(t, ".")
	storetest.EachURL(t, func(t *testing.T, url string) {
		t.Parallel()
		a := &arena{t: t, Rig: bottest.New(t, bottest.Options{DatabaseURL: url, Faulty: true})}
		launch := func(shard int) *bottest.Process {
			return a.Launch(binary, fmt.Sprint("SHARD_ID=", shard), "SHARD_COUNT=2").Ready()
		}
		own := a.Guild.Shard(2)
		first, second := launch(own), launch(1-own)
		a.store = storetest.Open(t, url)
		role := a.championRole()
		a.grant(standin.ManageRoles | standin.CreateEvents)
		a.Wait(a.setUp(standin.Opt("champion", role.ID), standin.Opt("events", true)))
		a.host("sprint", "rotate", standin.Opt("repeat", "daily"), standin.Opt("season", "Cup"))
		a.solve(a.Member, 1)
		a.miss(a.Join("Bob"), 1)
		a.Until("the first event", func() bool { return len(a.Guild.Events()) == 1 })

		a.Discord.Fail(standin.CreateEvent, 1, standin.Fault{Stall: true, AfterEffect: true})
		a.begins(a.Moderator.Run("host end"), "Recorded")
		a.Until("the second event", func() bool {
			events := a.Guild.Events()
			return len(events) == 1 && time.Until(events[0].Start) > time.Hour
		})
		a.kill(first)
		a.kill(second)
		launch(own)
		a.Until("the event is looked for", func() bool { return a.Discord.Counts().Requests[standin.ListEvents] > 0 })
		a.holds(role, "Member 1")
		a.posted("has started", "First solve", "ended early", "wins!", "Nobody has to join")
		a.quiet()
		if events, contests := len(a.Guild.Events()), len(a.listings()); events != 1 || contests != 2 {
			t.Errorf("there are %d events and %d contests, want 1 and 2", events, contests)
		}
		a.ranks(a.season(a.Member), "1 100 1 1 >Member 1", "2 1 1 0 Bob")
	})
}

func TestSeriesEndsInAServerThatDroppedTheBot(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate", standin.Opt("repeat", "daily"))
	a.post("has started")
	storetest.Write(t, a.store, func(tx *store.Tx) { tx.MarkRemoved(a.Guild.ID, a.Discord.Now()) })
	a.race()
	a.plans(1, "2027-01-01 12:00:00")
}

func TestStoppingAsksWhichOfAChannelsSeries(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	a.host("sprint", "rotate", standin.Opt("repeat", "daily"), standin.Opt("title", "Nightly"))
	a.host("golf", "rotate", standin.Opt("repeat", "weekly"), standin.Opt("title", "Golf"), standin.Opt("start", "in 2d"))
	question := a.Wait(a.Moderator.Run("host stop"))
	a.Says(a.Wait(a.Moderator.Press(question.Message, question.Buttons()[1])), "The series **Golf** is stopped")
	a.Says(a.Wait(a.Moderator.Run("host stop")), "The series **Nightly** is stopped")
}

func TestAJuryMarksOneOfASeriesWhileTheNextRuns(t *testing.T) {
	t.Parallel()
	a := newArena(t, bottest.Options{})
	juror := a.seatJury()
	a.host("wundernut", "rotate", standin.Opt("repeat", "daily"), standin.Opt("duration", "1d"), standin.Opt("season", "Nuts"))
	a.solve(a.Member, 1, standin.Attach("source", "a.py", []byte("print()")))
	a.quiet()
	a.pass(24*time.Hour + time.Minute)
	a.postsWith(2, "has started")
	a.ranks(a.season(juror))

	var entry int
	if _, err := fmt.Sscanf(a.Wait(juror.Run("jury next")).Text(), "**Entry %d", &entry); err != nil {
		t.Fatal(err)
	}
	question := a.Wait(juror.Run("jury score", standin.Opt("entry", entry), standin.Opt("elegance", 9), standin.Opt("performance", 8)))
	a.Says(a.Wait(juror.Press(question.Message, question.Buttons()[0])), "You gave", "Contest 1")
	a.Says(a.Wait(juror.Run("jury finalize")), "The marks are final", "Contest 1")
	a.postsWith(2, "is over")
	a.ranks(a.season(juror), "1 100 1 1 Member 1")
	a.plans(2, "2027-01-02 12:01:00")
}

func TestSeriesOfEveryPresetVerifiesThroughEveryKind(t *testing.T) {
	t.Parallel()
	for _, preset := range []string{"sprint", "codejam", "golf"} {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			a := newArena(t, bottest.Options{})
			ann := a.Join("Ann")
			a.host(preset, "classify,rotate", standin.Opt("repeat", "daily"), standin.Opt("teams", 2))
			for number := 1; number <= 4; number++ {
				results := a.race(ann, a.Member)
				export := a.Wait(a.Moderator.Run("host export", standin.Opt("contest", fmt.Sprint(number))))
				report, err := record.Verify(t.Context(), recordParts(t, export.Messages...), record.Posted{})
				if err != nil || report.Changes != nil {
					t.Fatalf("record %d does not verify: %v %q", number, err, report.Changes)
				}
				a.Says(results, "Ann", report.Contest.Digest.String())
			}
		})
	}
}
