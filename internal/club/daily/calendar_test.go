package daily

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func calendarAt(t *testing.T, url, moment string) Calendar {
	now := must(time.Parse(time.DateTime, moment))
	return must(Service{Store: storetest.Open(t, url), Now: func() time.Time { return now }}.Calendar(t.Context()))
}

func TestTheWeekHasBoardsAndNoDrillsAndNeverChanges(t *testing.T) {
	calendar, monday, digest := Calendar{Secret: "secret"}, mustParse(t, "2027-01-04"), sha256.New()
	for day := monday; day < monday+12*7; day++ {
		spec, made, weekday := calendar.Spec(day), must(calendar.Task(day)), day-monday
		p, _ := puzzle.Find(spec.Puzzle)
		switch {
		case made.Board == nil, p.HasDrill && spec.Kind == task.Forward, spec.Seed != "":
			t.Errorf("%s has %+v", day, spec)
		case calendar.IsGame(day) != (weekday%7 == 2), (spec.Level == task.Medium) != (weekday%7 >= 4):
			t.Errorf("%s, a %s, has %+v", day, day.Format("Monday"), spec)
		case !must(made.Judge([]byte(made.Solution))).Accepted:
			t.Errorf("%s has no solution", day)
		}
		fmt.Fprintln(digest, made.Input, made.Solution)
	}
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != "7e1cba820263c9f8" {
		t.Errorf("the puzzles of past dates have changed: their digest is %s", got)
	}
}

func TestEachInstallationHasOneSecretFromTheStart(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, url string) {
		var shards [4]Calendar
		var starting sync.WaitGroup
		for i := range shards {
			starting.Go(func() { shards[i] = calendarAt(t, url, "2026-05-01 12:00:00") })
		}
		starting.Wait()
		copied := storetest.SQLite(t)
		must(store.Copy(t.Context(), url, copied))
		want := calendarAt(t, copied, "2027-01-01 00:00:00")
		if shards != [4]Calendar{want, want, want, want} || want.FirstDay != 0 {
			t.Errorf("the shards have %v, and the copy %v", shards, want)
		}
		other := calendarAt(t, storetest.SQLite(t), "2026-05-01 12:00:00")
		for _, date := range []string{"2020-02-02", "2026-05-01"} {
			if day := mustParse(t, date); must(want.Task(day)).Input == must(other.Task(day)).Input {
				t.Errorf("two installations share the puzzle of %s", date)
			}
		}
	})
}

func TestAnUpgradeKeepsEachDateThatHadComeAnywhere(t *testing.T) {
	for moment, first := range map[string]string{
		"2026-04-01 08:59:00": "2026-04-02", "2026-04-01 09:15:00": "2026-04-03", // midnight at UTC+14:45
	} {
		storetest.EachURL(t, func(t *testing.T, url string) {
			old := filepath.Join(t.TempDir(), "1.db")
			if err := os.WriteFile(old, must(os.ReadFile("../../store/testdata/1.db")), 0o600); err != nil {
				t.Fatal(err)
			}
			must(store.Copy(t.Context(), old, url))
			calendar := calendarAt(t, url, moment)
			if later := calendarAt(t, url, "2027-01-01 00:00:00"); Day(calendar.FirstDay).String() != first || later != calendar {
				t.Errorf("at %s the calendar is %v, and later %v", moment, calendar, later)
			}
			for day := mustParse(t, first) - 2; day < mustParse(t, first)+2; day++ {
				spec := firstReleaseSpec(day)
				spec.Seed = day.String()
				same := must(calendar.Task(day)).Statement == must(puzzle.NewTask(spec)).Statement
				if same != (day.String() < first) {
					t.Errorf("has %s release 1's puzzle? %v", day, same)
				}
			}
		})
	}
}
