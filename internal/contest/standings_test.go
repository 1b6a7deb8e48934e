package contest_test

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
)

func TestARaceRanksBySolvesThenTime(t *testing.T) {
	g := play(t, contest.CodeJam, "rotate", "voronoi")
	g.miss(1, "a", 1)
	g.solve(2, "a", 1)
	g.miss(3, "b", 2) // never solved, so free
	g.solve(11, "b", 1)
	g.solve(12, "c", 2)
	g.solve(60, "d", 1)
	g.solve(90, "d", 2)
	g.miss(95, "e", 1)
	g.shows(99, "1 d 2 150.00", "2 b 1 11.00", "3 a 1 12.00", "3 c 1 12.00", "5 e 0 0.00")
	g.refuses(g.answer(96, "a", 1, true, 0), "already solved")
}

func TestAWrongTrySentAfterASlowSolveCostsNothing(t *testing.T) {
	g := play(t, contest.CodeJam, "rotate")
	g.miss(6, "a", 1)
	g.solve(5, "a", 1)
	g.shows(7, "1 a 1 5.00")
}

func TestTheFreezeHidesTheLastFifth(t *testing.T) {
	g := play(t, contest.Sprint, "rotate", "voronoi")
	g.solve(79, "a", 1)
	before := g.Standings(g.at(80))
	g.solve(80, "b", 1)
	g.solve(85, "b", 2)
	g.miss(86, "a", 2)
	if after := g.Standings(g.at(99)); !reflect.DeepEqual(before, after) || g.Trail(g.player("b"), g.at(99)) != nil {
		t.Errorf("the frozen standings changed to %+v", after)
	}
	if !g.Progress(g.player("b"))[1].Solved {
		t.Error("the solver cannot see their own solve")
	}
	g.shows(100, "1 b 2 165.00", "2 a 1 79.00")
}

func TestRulingsRecomputePenaltiesRanksAndFirstSolves(t *testing.T) {
	g := play(t, contest.CodeJam, "rotate", "voronoi")
	g.solve(1, "cheat", 1)
	g.solve(2, "a", 1)
	g.solve(3, "b", 1)
	g.solve(4, "b", 2)
	g.miss(5, "a", 2)
	g.solve(6, "a", 2)
	g.shows(7, "1 b 2 7.00", "2 a 2 18.00", "3 cheat 1 1.00")

	g.do(history.Event{Kind: history.Voided, At: g.at(8), Task: 2})
	g.shows(8, "1 cheat 1 1.00", "2 a 1 2.00", "3 b 1 3.00")
	g.do(history.Event{Kind: history.Disqualified, At: g.at(9), Player: g.player("cheat")})
	g.shows(9, "1 a 1 2.00", "2 b 1 3.00")
	if rows := g.Standings(g.at(9)); g.Best(rows, 1, 1)[0].Player != g.player("a") || len(g.Best(rows, 2, 1)) != 0 {
		t.Error("the first solves were not recomputed")
	}
	g.refuses(g.answer(10, "c", 2, true, 0), "void")
	g.refuses(g.answer(10, "cheat", 1, true, 0), "disqualified")
	g.refuses(history.Event{Kind: history.Voided, At: g.at(10), Task: 3}, "no task 3")
}

func TestGolfKeepsTheBestAndSharesRanks(t *testing.T) {
	g := play(t, contest.Golf, "rotate")
	for minute, entry := range []struct {
		user  string
		score int
	}{{"a", 9}, {"b", 5}, {"a", 5}, {"c", 6}, {"b", 8}, {"b", 5}} {
		g.do(g.answer(minute, entry.user, 1, true, entry.score))
	}
	g.miss(7, "d", 1)
	g.shows(8, "1 b 1 5", "1 a 1 5", "3 c 1 6", "4 d 0")
	if trail := g.Trail(g.player("a"), g.at(8)); !slices.Equal(trail, []contest.Step{{0, 9}, {2 * time.Minute, 5}}) {
		t.Errorf("the trail is %v", trail)
	}
}

func TestGolfAddsPlacesWhicheverWayATaskCounts(t *testing.T) {
	g := play(t, contest.Golf, "rotate", "solitaire")
	if g.Scale(1).HigherWins || !g.Scale(2).HigherWins {
		t.Fatal("this test needs one task of each direction")
	}
	for user, scores := range map[string][]int{"a": {3, 900}, "b": {4, 500}, "c": {5, 100}, "d": {1}} {
		for i, score := range scores {
			g.do(g.answer(1, user, i+1, true, score))
		}
	}
	g.shows(2, "1 a 2 3", "2 b 2 5", "3 c 2 7", "4 d 1 1")
}

func TestTheJuryDecides(t *testing.T) {
	g := play(t, contest.Wundernut, "rotate")
	mark := func(juror string, entry, elegance, performance int) history.Event {
		return history.Event{Kind: history.Marked, At: g.at(101), By: g.player(juror), Entry: entry, Elegance: elegance, Performance: performance}
	}
	g.solve(1, "a", 1) // replaced by entry 3
	g.solve(2, "b", 1)
	g.solve(3, "a", 1)
	g.solve(4, "j", 1)
	g.miss(5, "a", 1)
	g.do(history.Event{Kind: history.Seated, At: g.at(6), By: g.player("j")})
	finalize := history.Event{Kind: history.Finalized, At: g.at(101)}
	g.refuses(history.Event{Kind: history.Finalized, At: g.at(99)}, "only after the end")
	for _, entry := range []int{1, 4, 5} {
		g.refuses(mark("j", entry, 5, 5), "not before the jury")
	}
	g.refuses(mark("j", 2, 11, 5), "1 to 10")

	g.do(mark("j", 2, 1, 1))
	g.refuses(finalize, "1 of 2 have none")
	if queue := g.Queue(g.player("k")); len(queue) != 2 || queue[0].Seq != 3 || len(g.Queue(g.player("j"))) != 1 {
		t.Errorf("a second juror's queue is %v, want the unmarked entry first", queue)
	}
	g.do(mark("j", 2, 9, 8))
	g.do(mark("k", 2, 8, 8))
	g.do(mark("k", 3, 7, 7))
	g.shows(101)
	g.posts(101, "started, closed")
	g.do(finalize)
	g.posts(101, "results")
	g.shows(101, "1 b 1 16.50", "2 a 1 14.00", "0 j 1")
	g.refuses(mark("j", 3, 10, 10), "final")
}

func TestTriesAreBounded(t *testing.T) {
	g := play(t, contest.Sprint, "rotate", "voronoi")
	for range contest.MaxTries {
		g.miss(1, "a", 1)
	}
	g.refuses(g.answer(2, "a", 1, true, 0), "all 100 tries")
	g.solve(2, "a", 2)
}

func TestASnapshotStaysAsItWas(t *testing.T) {
	g := play(t, contest.CodeJam, "rotate")
	g.solve(5, "a", 1)
	snapshot := *g
	g.solve(1, "b", 1)
	g.do(history.Event{Kind: history.Voided, At: g.at(6), Task: 1})
	snapshot.shows(7, "1 a 1 5.00")
}

// The plain way to rank a race goes through the answers in order of time.
func TestARaceAgreesWithThePlainWayInAnyOrderOfArrival(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		g := play(t, contest.CodeJam, "rotate", "rotate", "rotate")
		var answers []history.Event
		for _, minute := range rapid.SliceOfDistinct(rapid.IntRange(0, 99), rapid.ID).Draw(r, "minutes") {
			e := g.answer(minute, fmt.Sprint(rapid.IntRange(1, 4).Draw(r, "user")), rapid.IntRange(1, 3).Draw(r, "task"), rapid.Bool().Draw(r, "right"), 0)
			g.Contest, answers = g.With(e), append(answers, e)
		}
		slices.SortFunc(answers, func(a, b history.Event) int { return a.At.Compare(b.At) })

		type result struct {
			solved int
			time   time.Duration
		}
		results, wrong, solved := map[history.Player]result{}, map[string]time.Duration{}, map[string]bool{}
		for _, e := range answers {
			cell, sum := fmt.Sprint(e.By, e.Task), results[e.By]
			if e.Right && !solved[cell] {
				sum, solved[cell] = result{sum.solved + 1, sum.time + e.At.Sub(g.Start) + wrong[cell]}, true
			}
			wrong[cell] += contest.Penalty
			results[e.By] = sum
		}
		rows := g.Standings(g.End)
		for _, row := range rows {
			own, rank := results[row.Player], 1
			for _, other := range results {
				if cmp.Or(other.solved-own.solved, int(own.time-other.time)) > 0 {
					rank++
				}
			}
			if row.Rank != rank || row.Solved != own.solved || row.Time != own.time || len(rows) != len(results) {
				r.Fatalf("got %+v, want rank %d with %+v", row, rank, own)
			}
		}
	})
}
