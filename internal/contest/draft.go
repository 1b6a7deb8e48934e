package contest

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/when"
)

// CheckDraft returns a mistake if a draft may not be stored. It may still lack tasks, or their texts.
func CheckDraft(d history.Draft) error {
	switch size := d.Problems.Size(); {
	case len(d.Problems) > MaxTasks:
		return mistake.New("a contest has up to %d tasks, not %d", MaxTasks, len(d.Problems))
	case size > MaxProblemsBytes:
		return mistake.New("the files of a contest may come to %s, and these would come to %s",
			english.Bytes(MaxProblemsBytes), english.Bytes(size))
	}
	for _, p := range d.Problems {
		if err := checkProblem(p, FormatOf(d.Terms.Preset)); err != nil {
			return err
		}
	}
	return checkSeries(d)
}

// CheckComplete returns a mistake if a draft cannot be published now.
func CheckComplete(d history.Draft, now time.Time) error {
	if len(d.Problems) == 0 {
		return mistake.New("there is no task yet; add one with the buttons, or with /host add")
	}
	for i, p := range d.Problems {
		if p.Written() && (p.Title == "" || p.Statement == "" || !p.HasAnswer()) {
			return mistake.New("task %d still needs a title, a statement and an answer; pick it, and press Edit", i+1)
		}
		if p.UnclearBars {
			return mistake.New("the | in the answer to task %d may be part of it, or separate several answers; "+
				"pick that task, and say which", i+1)
		}
	}
	return checkOpenings(d, now)
}

// Publish returns a draft's terms as of now, and the problems to store with them: none, if they are the preset's.
func Publish(d history.Draft, now time.Time) (history.Terms, history.Problems) {
	terms := d.Terms.Publish(now)
	terms.Puzzles, terms.ProblemsHash, terms.Author = nil, history.Hash{}, 0
	for _, p := range d.Problems {
		terms.Puzzles = append(terms.Puzzles, p.Puzzle)
	}
	d.Problems = withOpeningTimes(d.Problems, terms.Start)
	sum := d.Problems.Hash()
	if sum == PresetProblems(terms).Hash() {
		return terms, nil
	}
	terms.ProblemsHash = sum
	if slices.ContainsFunc(d.Problems, isHostsOwn) {
		terms.Author = terms.Player(d.Host)
	}
	return terms, d.Problems
}

// Preview returns the contest that a draft would be if it were published now. It has another secret, so a host who
// tries a generated task learns nothing of any real input.
func Preview(d history.Draft, now time.Time) (Contest, error) {
	terms, problems := Publish(d, now)
	terms.Secret = d.ID
	return New(terms, problems...)
}

// Copy returns the terms and problems for a draft like this contest, with its answers as corrected.
// One that is not over cannot be copied, since a draft shows its answers.
func (c Contest) Copy(host string, now time.Time) (history.Terms, history.Problems, error) {
	if phase := c.Phase(now); phase == history.Upcoming || phase == history.Running {
		return history.Terms{}, nil, mistake.New("only a contest that has ended or was cancelled can be copied")
	}
	if c.cancelled && c.Author != 0 && c.Author != c.Player(host) {
		return history.Terms{}, nil, mistake.New("only its author can copy it, as its answers never came out")
	}
	terms := c.Terms
	terms.Number, terms.Secret, terms.Key, terms.Author, terms.Series = 0, "", "", 0, history.Series{}
	terms.CopyOf = cmp.Or(c.CopyOf, c.Number)
	return terms, c.withoutOpeningTimes(UpgradeProblems(c.Problems)), nil
}

// ChoosePuzzles reads a list such as "classify, rotate" or "all", and keeps its order and any repeats.
// An empty list leaves the choice to the bot, except that a custom contest starts without tasks.
func ChoosePuzzles(list string, preset history.Preset, level task.Level) (names []string, err error) {
	if !slices.Contains(Presets(), preset) {
		return nil, unknownPreset(preset)
	}
	format := FormatOf(preset)
	var all []string
	for _, p := range puzzle.All() {
		all = append(all, p.Name)
	}
	names = strings.FieldsFunc(strings.ToLower(list), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	names = slices.DeleteFunc(names, func(name string) bool { return name == "and" })
	switch {
	case slices.Equal(names, []string{"all"}):
		names = all
	case len(names) == 0 && !format.freeForm:
		for _, pick := range puzzle.Picks(task.Spec{Kind: format.Kind, Level: level}) {
			names = append(names, pick.Puzzle)
		}
	}
	for i := range names {
		if names[i] == "automaton" {
			names[i] = "classify"
		}
		p, ok := puzzle.Find(names[i])
		if !ok {
			return nil, mistake.New("there is no puzzle called %.40q; choose from %s",
				names[i], strings.Join(all, ", "))
		}
		if _, err := p.Label(format.Kind, level); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// checkSeries returns a mistake if a draft is meant to repeat, but cannot.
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

// Successor returns the draft of the next contest in this one's series, as planned at a time. A contest that would
// already be half over is skipped, and one that has begun starts late, with its tasks opening as planned.
func (c Contest) Successor(now time.Time) history.Draft {
	next := history.Draft{Terms: c.Terms, Problems: c.withoutOpeningTimes(c.variedProblems())}
	first := c.Series.First.In(when.ZoneOrUTC(c.Series.Zone))
	for n := 1; ; n++ {
		start := startAfter(first, c.Series.Repeat, n)
		length := min(c.Series.Length, startAfter(first, c.Series.Repeat, n+1).Sub(start))
		if start.After(c.Start) && start.Add(length/2).After(now) {
			next.Terms.Start, next.Terms.End = start.Add(max(0, now.Sub(start))), start.Add(length)
			next.Problems = withOpeningTimes(next.Problems, start)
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

// variedProblems moves each task on to the next of the bot's picks for its puzzle, so that last time's script does not
// solve it. Alternate tasks go through the picks backwards, which mixes the kinds within a contest.
func (c Contest) variedProblems() history.Problems {
	problems := slices.Clone(c.Problems)
	if c.Format.Kind == task.Golf {
		return problems
	}
	for i, p := range problems {
		picks := puzzle.Picks(task.Spec{Puzzle: p.Puzzle, Level: task.Level(p.Level)})
		if c.Format.Kind != task.Forward || c.Format.freeForm {
			picks = slices.DeleteFunc(picks, isForward)
		}
		if i%2 == 0 {
			slices.Reverse(picks)
		}
		last := slices.IndexFunc(picks, func(pick puzzle.Pick) bool { return string(pick.Kind) == p.Kind })
		problems[i].Kind = string(picks[(last+1)%len(picks)].Kind)
	}
	return problems
}

func isForward(p puzzle.Pick) bool { return p.Kind == task.Forward }
