package contest

import (
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/when"
)

// checkSeries says why a draft cannot repeat, if it is meant to.
func checkSeries(d history.Draft) error {
	repeat := d.Terms.Series.Repeat
	days := map[history.Repeat]time.Duration{history.Daily: 1, history.Weekly: 7, history.Monthly: 31}[repeat]
	switch {
	case repeat == "":
		return nil
	case days == 0:
		return mistake.New("a contest repeats daily, weekly or monthly, not %.40q", repeat)
	case d.Terms.End.Sub(d.Terms.Start) > days*when.Day:
		return mistake.New("a %s contest lasts at most %s, so that it ends before the next", repeat,
			when.Spell(days*when.Day))
	case slices.ContainsFunc(d.Problems, isHostsOwn):
		return mistake.New("a contest that repeats takes no task, file or hint of your own, since I could not make " +
			"fresh ones; create it without repeat")
	}
	return nil
}

func isHostsOwn(p history.Problem) bool { return !p.Generated() || p.Hint != "" }

// Successor returns the draft of the next contest in this one's series, as planned at a time.
// It skips each contest that would be half over by then, and starts late one that would be less.
func (c Contest) Successor(now time.Time) history.Draft {
	next := history.Draft{Terms: c.Terms, Problems: c.variedProblems()}
	zone, err := when.Zone(c.Series.Zone)
	if err != nil {
		zone = time.UTC
	}
	first := c.Series.First.In(zone)
	for n := 1; ; n++ {
		start := startAfter(first, c.Series.Repeat, n)
		length := min(c.Series.Length, startAfter(first, c.Series.Repeat, n+1).Sub(start))
		if start.After(c.Start) && start.Add(length/2).After(now) {
			next.Terms.Start, next.Terms.End = start.Add(max(0, now.Sub(start))), start.Add(length)
			return next
		}
	}
}

// startAfter counts n repeats from the first start, so that neither a change of clocks nor a short month shifts
// the later ones.
func startAfter(first time.Time, repeat history.Repeat, n int) time.Time {
	switch repeat {
	case history.Weekly:
		return first.AddDate(0, 0, 7*n)
	case history.Monthly:
		lastDay := time.Date(first.Year(), first.Month()+time.Month(n)+1, 0, 0, 0, 0, 0, time.UTC).Day()
		return first.AddDate(0, n, min(0, lastDay-first.Day()))
	default:
		return first.AddDate(0, 0, n)
	}
}

// variedProblems takes each task on to its puzzle's next kind, so that no script solves it twice running.
// Every other task goes round the other way, which mixes the kinds within a contest.
func (c Contest) variedProblems() history.Problems {
	problems := slices.Clone(c.Problems)
	if c.Format.Kind() == task.Golf {
		return problems
	}
	takesForward := c.Format.Kind() == task.Forward && c.Preset != Custom
	for i, p := range problems {
		family, _ := puzzle.Find(p.Puzzle)
		kinds := slices.DeleteFunc(family.Kinds(), func(kind task.Kind) bool {
			return kind == task.Forward && !takesForward
		})
		if i%2 == 0 {
			slices.Reverse(kinds)
		}
		problems[i].Kind = string(kinds[(slices.Index(kinds, task.Kind(p.Kind))+1)%len(kinds)])
	}
	return problems
}
