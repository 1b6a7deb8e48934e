package contest

import (
	"cmp"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
)

// CheckDraft says why a draft may not be kept. It may still lack tasks, or their texts.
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

// Unfinished says why a draft cannot be published yet.
func Unfinished(d history.Draft) error {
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
	return nil
}

// Publish returns a draft's terms as of now, and the problems to store with them: none, if they are the preset's.
func Publish(d history.Draft, now time.Time) (history.Terms, history.Problems) {
	terms := d.Terms.Publish(now)
	terms.Puzzles, terms.ProblemsHash, terms.Author = nil, history.Hash{}, 0
	for _, p := range d.Problems {
		terms.Puzzles = append(terms.Puzzles, p.Puzzle)
	}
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

// Preview returns the contest that a draft with tasks would be now, but for its secret.
// So a host who tries a generated task learns nothing of any real input.
func Preview(d history.Draft, now time.Time) (Contest, error) {
	terms, problems := Publish(d, now)
	terms.Secret = d.ID
	return New(terms, problems...)
}

// Copy returns the terms and problems for a draft like this contest, with its answers as mended.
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
	return terms, ForDraft(c.Problems), nil
}
