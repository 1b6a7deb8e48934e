package contests

import (
	"slices"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/render"
)

// A view is how one format of contest is worded. Each is a type in a file of its own.
type view interface {
	// summary is a few words for the host who chooses a format, and rules is for the players.
	summary() string
	rules(c contest.Contest) string
	// taskNote follows the time of the end, above a task that may be answered.
	taskNote(c contest.Contest, number int) string

	// accepted answers a right answer, given the cell that it falls in.
	accepted(s referee.Submission, cell contest.Cell, consent bool) (string, []chat.Button)
	// wrongTryNote is small print on what a wrong answer costs.
	wrongTryNote() string
	// solved describes a solved cell to its player, and firstSolve to the channel.
	solved(scale contest.Scale, cell contest.Cell) string
	firstSolve(scale contest.Scale, cell contest.Cell) string

	table(c contest.Contest) tableLayout
	// chart says what a chart of the leaders follows, if the format has one.
	chart(c contest.Contest) (render.Race, bool)
	// best names who did best at a task, and showcase attaches the best rows' work to the results.
	best(name string, scale contest.Scale, cell contest.Cell) string
	showcase(s standings, number int, best []contest.Row, content contentOf) ([]chat.File, error)
}

// contentOf fetches the answer that counts in a row.
type contentOf func(contest.Row) (history.Content, error)

func viewOf(preset history.Preset) view {
	return contest.ByPreset[view](preset, sprintView{}, codeJamView{}, golfView{}, wundernutView{}, customView{})
}

const solvesChart = "Tasks solved by the leaders"

// onHonour ends the rules of a contest that has a forward task.
func onHonour(c contest.Contest) string {
	which := "these tasks"
	switch others := slices.DeleteFunc(slices.Clone(c.Problems), contest.Forward); {
	case len(others) == len(c.Problems):
		return ""
	case len(others) > 0:
		which = "some of these tasks"
	}
	return " The bot's own commands can solve " + which + ", so you play on your honour."
}
