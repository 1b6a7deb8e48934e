package daily

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/club/play"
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

func serviceAt(t *testing.T, url, moment string) Service {
	now := must(time.Parse(time.DateTime, moment))
	return Service{Store: storetest.Open(t, url), Now: func() time.Time { return now }}
}

func TestTheRotaFollowsTheWeightsOnBoards(t *testing.T) {
	monday, days := mustParse(t, "2027-01-04"), map[task.Spec]int{}
	for day := monday; day < monday+7*rotaWeeks; day++ {
		p := Puzzle{Day: day, Spec: newRota().on(day)}
		made, weekday := must(p.Task()), (day-monday)%7
		days[task.Spec{Puzzle: p.Spec.Puzzle, Kind: p.Spec.Kind, Level: task.Easy}]++
		switch {
		case made.Board == nil, p.Spec.Puzzle == newRota().on(day-1).Puzzle:
			t.Errorf("%s has %+v, after %+v", day, p.Spec, newRota().on(day-1))
		case p.IsGame() != (weekday == 2), (p.Spec.Level == task.Medium) != (weekday >= 4):
			t.Errorf("%s, a %s, has %+v", day, day.Format("Monday"), p.Spec)
		case !must(made.Judge([]byte(made.Solution))).Accepted:
			t.Errorf("%s has no solution", day)
		}
	}
	picks, picked := puzzle.Picks(task.Spec{Level: task.Easy}), 0
	for _, a := range picks {
		picked += days[a.Spec]
		for _, b := range picks {
			if days[a.Spec] == 0 || a.Weight > b.Weight && days[a.Spec] <= days[b.Spec] {
				t.Errorf("%v has %d days, and %v has %d", a, days[a.Spec], b, days[b.Spec])
			}
		}
	}
	if picked != 6*rotaWeeks {
		t.Errorf("the rota has other tasks than the bot's picks: %v", days)
	}
	t.Log(days)
}

func TestEachServerHasOnePuzzleOfItsOwn(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, url string) {
		const now = "2026-05-01 12:00:00"
		day := mustParse(t, "2026-05-01")
		var shards [4]Puzzle
		var starting sync.WaitGroup
		for i := range shards {
			starting.Go(func() { shards[i] = must(serviceAt(t, url, now).Puzzle(t.Context(), "1", day)) })
		}
		starting.Wait()
		copied := storetest.SQLite(t)
		must(store.Copy(t.Context(), url, copied))
		s := serviceAt(t, copied, now)
		want := must(s.Puzzle(t.Context(), "1", day))
		if !reflect.DeepEqual(shards, [4]Puzzle{want, want, want, want}) {
			t.Errorf("the shards have %v, and the copy %v", shards, want)
		}
		inputs := map[string]bool{}
		for _, server := range []string{"1", "2", ""} {
			inputs[must(must(s.Puzzle(t.Context(), server, day)).Task()).Input] = true
		}
		if len(inputs) != 3 {
			t.Error("two servers, or a server and DMs, share a puzzle")
		}
	})
}

func TestAStoredPuzzleOutlivesTheRotaButNotItsServer(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		c, day := newClub(t, s, "UTC", "2026-01-01", 0), mustParse(t, "2026-01-01")
		storetest.Write(t, s, func(tx *store.Tx) {
			tx.AddDailyPuzzle("2", store.DailyPuzzle{Day: int(day), Puzzle: "voronoi", Shown: c.now})
		})
		titles := must(c.poster().Titles(t.Context(), Player{Actor: play.Actor{Server: "2"}, Today: day,
			schedule: store.DailyPost{Zone: time.UTC}}, day-1))
		if p := c.solve("10", "2", day, 0, 1); p.Spec.Puzzle != "voronoi" || titles[day] != puzzle.Title("voronoi") ||
			titles[day-1] != puzzle.Title(newRota().on(day-1).Puzzle) {
			t.Errorf("got %+v, and the suggestions %+v", p.Spec, titles)
		}
		for _, server := range []string{"2", ""} {
			member := storetest.Read(t, s, func(tx *store.Tx) store.Member { return tx.Member("10") })
			listed := slices.Contains(storetest.Read(t, s, (*store.Tx).Servers), "2")
			if play := member.Dailies[0]; play.Server != server || !play.Solved || listed != (server != "") {
				t.Errorf("got %+v; is the server listed? %t", play, listed)
			}
			storetest.Write(t, s, func(tx *store.Tx) { tx.DeleteServer("2") })
		}
	})
}

// upgraded returns a service on a copy of a fixture, in the database at a URL.
func upgraded(t *testing.T, fixture, url, moment string) Service {
	old := filepath.Join(t.TempDir(), fixture)
	if err := os.WriteFile(old, must(os.ReadFile("../../store/testdata/"+fixture)), 0o600); err != nil {
		t.Fatal(err)
	}
	must(store.Copy(t.Context(), old, url))
	return serviceAt(t, url, moment)
}

// The digests were taken with release 2.
func TestAnUpgradeKeepsEachPuzzleThatMayHaveBeenOpened(t *testing.T) {
	for _, test := range []struct{ fixture, moment, last, digest string }{
		{"1.db", "2026-04-01 08:59:00", "2026-04-01", "07d400e0933c50ef"},
		{"1.db", "2026-04-01 09:15:00", "2026-04-02", "aa7170a26ffb641c"}, // midnight at UTC+14:45
		{"2.db", "2026-04-01 12:00:00", "2026-04-01", "de940c25329e7957"}, // the latest that was posted
		{"2.db", "2026-05-03 12:00:00", "2026-05-01", "b16650e010a4a09d"}, // the latest that is over in UTC
	} {
		storetest.EachURL(t, func(t *testing.T, url string) {
			s, last, digest := upgraded(t, test.fixture, url, test.moment), mustParse(t, test.last), sha256.New()
			for day := last - 24; day <= last+1; day++ {
				p, inDM := must(s.Puzzle(t.Context(), "1", day)), must(s.Puzzle(t.Context(), "", day))
				if p.Shared() != (day <= last) || p.Shared() != (reflect.DeepEqual(p, inDM)) {
					t.Errorf("%+v: on %s a server has %+v, and DMs %+v", test, day, p, inDM)
				}
				if made := must(p.Task()); p.Shared() {
					fmt.Fprintln(digest, made.Input, made.Solution)
				}
			}
			if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != test.digest {
				t.Errorf("%+v: the puzzles have changed, and their digest is %s", test, got)
			}
		})
	}
}
