package contest

import (
	"cmp"
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/photo"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// Limits on what a host may set. One problem with all its parts fits an item of a record.
const (
	MaxProblemTitle  = 40   // characters
	MaxStatement     = 3500 // characters
	MaxHint          = 500  // characters
	MaxSolution      = 3500 // characters
	MaxProblemSource = 200  // characters
	MaxPoints        = 10_000
	MaxInputBytes    = 512 << 10
	MaxProblemsBytes = 10 << 20 // of all in a contest
	maxCorrections   = 25
)

// PresetProblems returns the problems of terms whose host has set none.
func PresetProblems(terms history.Terms) (problems history.Problems) {
	for _, name := range terms.Puzzles {
		problems = append(problems,
			history.Problem{Puzzle: name, Kind: string(FormatOf(terms.Preset).Kind), Level: terms.Level})
	}
	return problems
}

// Forward reports whether a problem asks to solve a puzzle as it is given, whether generated or from a file.
func Forward(p history.Problem) bool {
	return !p.Written() && (!p.Generated() || task.Kind(p.Kind) == task.Forward)
}

// checkProblem returns a mistake if a problem breaks a limit, or does not suit a format.
func checkProblem(p history.Problem, format *Format) error {
	switch {
	case format.Kind == task.Golf && p.Kind != string(task.Golf):
		return mistake.New("a golf contest takes only generated golf tasks; preset:custom mixes all sorts")
	case !format.SolvesOnce && (p.Points != 0 || p.Hint != ""):
		return mistake.New("points and hints need a contest against the clock: custom, sprint or codejam")
	case utf8.RuneCountInString(p.Title) > MaxProblemTitle:
		return mistake.New("a task's title has up to %d characters", MaxProblemTitle)
	case utf8.RuneCountInString(p.Statement) > MaxStatement:
		return mistake.New("a statement has up to %s characters; a file can hold more", english.Number(MaxStatement))
	case utf8.RuneCountInString(p.Hint) > MaxHint:
		return mistake.New("a hint has up to %d characters", MaxHint)
	case utf8.RuneCountInString(p.Solution) > MaxSolution:
		return mistake.New("a solution has up to %s characters", english.Number(MaxSolution))
	case utf8.RuneCountInString(p.Source) > MaxProblemSource:
		return mistake.New("a source has up to %d characters", MaxProblemSource)
	case p.Points < 0 || p.Points > MaxPoints:
		return mistake.New("a task is worth 1 to %s points", english.Number(MaxPoints))
	}
	return nil
}

// ErrProblemsChanged is the mistake of problems that do not belong to their terms.
var ErrProblemsChanged = mistake.New("the host's tasks or their answers are not those that the terms name")

// PublishedProblems returns the problems that the terms name, as they were before any correction.
func (c Contest) PublishedProblems() history.Problems { return c.published }

// Points is what a task is worth in a race.
func (c Contest) Points(number int) int { return cmp.Or(c.Problems[number-1].Points, 1) }

// ByPoints reports whether a race is ranked by points, rather than by solves that are all worth the same.
func (c Contest) ByPoints() bool {
	return c.Format.freeForm || slices.ContainsFunc(c.Problems, func(p history.Problem) bool { return p.Points > 1 })
}

// SharesTask reports whether all entrants get the same instance of a task.
func (c Contest) SharesTask(number int) bool {
	return c.Format.SharesInput || !c.Problems[number-1].Generated()
}

// Wrote reports whether an entrant is, or plays with, a host who wrote or corrected a task.
func (c Contest) Wrote(entrant history.Player) bool {
	return slices.Contains(c.entrants(c.authors), entrant)
}

// solvingTime is how long the engine may search for the solution to a host's file.
const solvingTime = 3 * time.Second

// GeneratedProblem returns a generated task, whose kind and level are by default those of the terms.
func GeneratedProblem(terms history.Terms, name, kind, level string) (history.Problem, error) {
	p := history.Problem{
		Puzzle: name, Kind: cmp.Or(kind, string(FormatOf(terms.Preset).Kind)), Level: cmp.Or(level, terms.Level),
	}
	_, err := makerOf(p, FormatOf(terms.Preset), "")(0)
	return p, err
}

// GivenProblem returns the task for a puzzle's file, with notes on how the file was read. It is a mistake if the file
// is invalid, or the engine cannot solve it in time.
func GivenProblem(ctx context.Context, name string, file history.File) (history.Problem, []string, error) {
	ctx, cancel := context.WithTimeout(ctx, solvingTime)
	defer cancel()
	made, err := puzzle.TaskFromFile(ctx, name, file.Data, "")
	if err != nil {
		return history.Problem{}, nil, mistake.In("in "+file.Name, err)
	}
	verdict, _ := made.Judge([]byte(made.Solution)) // An answer that only repeats the question is a mistake.
	if !verdict.Accepted {
		return history.Problem{}, nil, mistake.New("%s leaves nothing to solve", file.Name)
	}
	return history.Problem{Puzzle: name, Input: file, Answers: made.Solution}, made.Notes, nil
}

// PictureOf cleans a host's picture, and names it by its format, since its own name might tell the answer.
func PictureOf(data []byte) (history.File, error) {
	cleaned, format, err := photo.Clean(data)
	return history.File{Name: "picture." + format, Data: cleaned}, err
}
