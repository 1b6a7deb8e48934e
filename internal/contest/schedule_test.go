package contest_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
)

func TestPostsComeOnceAndInOrder(t *testing.T) {
	g := play(t, contest.Sprint, "rotate", "voronoi")
	g.posts(0, "started")
	g.solve(10, "b", 1)
	g.solve(9, "a", 1)
	g.posts(10, "first-solved a")
	g.solve(11, "c", 1)
	g.posts(79, "")
	g.posts(80, "frozen")
	g.solve(81, "a", 2)
	g.posts(99, "")
	g.posts(101, "results")
	g.posts(999, "")
}

func TestOverduePostsKeepTheirOrder(t *testing.T) {
	g := play(t, contest.Sprint, "rotate")
	g.Published = g.at(-60)
	g.refuses(g.answer(-1, "a", 1, true, 0), "starts in 1 minute")
	g.posts(999, "announced, started, frozen, results")
}

func TestASlowUploadCountsAndCorrectsTheResults(t *testing.T) {
	g := play(t, contest.CodeJam, "rotate")
	g.posts(101, "started, results")
	g.refuses(g.answer(100, "a", 1, true, 0), "has ended")
	g.solve(99, "a", 1)
	if !g.ResultsStale() || g.Settled() {
		t.Error("the old results still stand")
	}
	g.posts(101, "results")
	g.shows(101, "1 a 1 99.00")
}

func TestExtendingMovesTheFreeze(t *testing.T) {
	g := play(t, contest.Sprint, "rotate")
	g.posts(85, "started, frozen")
	g.solve(85, "a", 1)
	g.do(g.Extend(g.at(90), 5*time.Minute))
	g.posts(90, "")
	g.shows(90)
	g.do(g.Extend(g.at(90), 95*time.Minute))
	g.posts(159, "first-solved a")
	g.shows(159, "1 a 1 85.00")
	g.posts(160, "frozen")
	g.refuses(g.Extend(g.at(161), 366*24*time.Hour), "at most")

	g.posts(201, "results")
	g.refuses(g.Extend(g.at(199), time.Hour), "already ended") // the secret is out
}

func TestEndingEarlyKeepsWhatWasAccepted(t *testing.T) {
	g := play(t, contest.Sprint, "rotate")
	g.refuses(g.EndEarly(g.at(-1)), "not started")
	g.solve(31, "a", 1)
	g.do(g.EndEarly(g.at(30)))
	g.refuses(g.EndEarly(g.at(30)), "already ended")
	g.refuses(g.answer(32, "b", 1, true, 0), "has ended")
	g.posts(31, "started, first-solved a, results")
	g.shows(31, "1 a 1 31.00")
	g.posts(999, "")
}

func TestACancelledContestFallsSilent(t *testing.T) {
	g := play(t, contest.Sprint, "rotate")
	g.posts(0, "started")
	g.do(history.Event{Kind: history.Cancelled, At: g.at(1)})
	g.posts(999, "")
	g.refuses(g.answer(2, "a", 1, true, 0), "cancelled")
}

func TestPublishingLateKeepsTheLength(t *testing.T) {
	g := play(t, contest.Sprint, "rotate")
	late, early := g.Publish(g.at(7)), g.Publish(g.at(-7))
	if !late.Start.Equal(g.at(7)) || !late.End.Equal(g.at(107)) || !early.Start.Equal(g.Start) || late.Secret == early.Secret {
		t.Errorf("got %+v and %+v", late, early)
	}
}

func TestOnlyGolfSharesAnInput(t *testing.T) {
	for _, preset := range contest.Presets() {
		g := play(t, preset, "voronoi", "voronoi")
		input := func(user string, number int) string {
			instance, err := g.Task(number, g.Player(user))
			if err != nil {
				t.Fatal(err)
			}
			return instance.Input
		}
		if shared := input("a", 1) == input("b", 1); shared != (preset == contest.Golf) || input("a", 1) == input("a", 2) {
			t.Errorf("%s: shared between players is %v, or a repeated puzzle repeats its input", preset, shared)
		}
	}
}

func TestChoosePuzzles(t *testing.T) {
	for list, want := range map[string]string{
		"":                             "classify rotate voronoi solitaire mastermind connect",
		"Rotate, automaton and rotate": "rotate classify rotate",
		" connect;voronoi, ":           "connect voronoi",
	} {
		if got, err := contest.ChoosePuzzles(list, contest.Sprint, "easy"); err != nil || !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%q gives %v, %v", list, got, err)
		}
	}
	for list, hasFuse := range map[string]bool{"": false, "all": true, "classify": true} {
		if got, err := contest.ChoosePuzzles(list, contest.Golf, "easy"); err != nil || slices.Contains(got, "classify") != hasFuse {
			t.Errorf("%q gives %v, %v in golf", list, got, err)
		}
	}
	if _, err := contest.ChoosePuzzles("rotate,sudoku", contest.Sprint, "easy"); err == nil || !strings.Contains(err.Error(), `"sudoku"; choose from classify`) {
		t.Errorf("got %v", err)
	}
}
