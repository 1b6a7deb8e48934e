package contests

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/when"
	"github.com/gridbot/gridbot/render"
)

type sprintView struct{ raceView }

func (sprintView) summary() string { return "work backwards, against the clock" }

func (sprintView) rules(c contest.Contest) string {
	rules := raceRules(c)
	if !c.HasOwnProblems() {
		rules = "Everyone gets their own input, and works backwards from the result. " + rules
	}
	if freeze, ok := c.Freeze(); ok {
		rules += " The standings freeze " + chat.When(freeze) + "."
	}
	return rules
}

type codeJamView struct{ raceView }

func (codeJamView) summary() string { return "download an input, upload the output" }

func (codeJamView) rules(c contest.Contest) string {
	return "Download the input, and upload or type your output. " + raceRules(c)
}

// A raceView is what the formats against the clock share.
type raceView struct{}

func raceRules(c contest.Contest) string {
	most, hint := "solves", ""
	if c.ByPoints() {
		most = "points"
	}
	if slices.ContainsFunc(c.Problems, func(p history.Problem) bool { return p.Hint != "" }) {
		hint = ", and " + when.Spell(contest.HintCost) + " if you opened its hint"
	}
	return "Most " + most + " wins, then least time: each solve costs its time since the start, plus " +
		when.Spell(contest.Penalty) + " for each wrong try before it" + hint + "." + onHonour(c)
}

func (raceView) taskNote(contest.Contest, int) string { return "" }

//nolint:unparam // The formats that embed a raceView need this signature.
func (raceView) accepted(s referee.Submission, cell contest.Cell, _ bool) (string, []chat.Button) {
	line := fmt.Sprintf("You solved task %d at **%s**", s.Task, stopwatch(cell.After))
	if cell.Wrong > 0 {
		line += fmt.Sprintf(", plus %d minutes of penalty", cell.Wrong*int(contest.Penalty.Minutes()))
	}
	if s.Contest.HintOpened(s.By, s.Task) {
		line += fmt.Sprintf(", plus %d minutes for the hint", int(contest.HintCost.Minutes()))
	}
	if s.Contest.Unranked(s.By) {
		line += ". " + whyUnranked(s.Contest, s.By)
	}
	if s.Contest.FrozenAt(s.At) {
		line += ". The standings are frozen, so nobody else knows yet"
	}
	return line + ".", nil
}

func (raceView) wrongTryNote() string {
	return ui.Footnotes("if you solve this task, the try adds " + when.Spell(contest.Penalty) + " to your time")
}

func (raceView) solved(_ contest.Scale, cell contest.Cell) string {
	return "**solved** at " + stopwatch(cell.After)
}

func (raceView) firstSolve(_ contest.Scale, cell contest.Cell) string {
	return "at " + stopwatch(cell.After)
}

func (raceView) table(c contest.Contest) tableLayout {
	layout := tableLayout{
		taskHeadings: taskNumbers(c),
		totalHeading: "time",
		total:        func(row contest.Row) string { return stopwatch(row.Time) },
		key:          "By task: + solved, x tried. Times include penalties.",
	}
	if c.ByPoints() {
		layout.points = func(row contest.Row) string { return strconv.Itoa(row.Worth) }
	}
	return layout
}

//nolint:unparam // The formats that embed a raceView need this signature.
func (raceView) chart(c contest.Contest) (render.Race, bool) {
	if c.ByPoints() {
		return render.Race{Detail: "Points of the leaders"}, true
	}
	return render.Race{Detail: solvesChart}, true
}

func (raceView) best(name string, _ contest.Scale, cell contest.Cell) string {
	return fmt.Sprintf("first by %s, at %s", name, stopwatch(cell.After))
}

func (raceView) showcase(standings, int, []contest.Row, contentOf) ([]chat.File, error) {
	return nil, nil
}
