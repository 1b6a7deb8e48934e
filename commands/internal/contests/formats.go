package contests

import (
	"fmt"
	"slices"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/when"
	"github.com/gridbot/gridbot/render"
)

// A view holds the texts, tables and pictures of a contest that differ between formats.
type view interface {
	// rules tells nothing of a task whose problem is not among those shown.
	rules(shown history.Problems) string
	// taskNote follows the time of the end, above a task that may be answered.
	taskNote(number int) string
	// accepted answers a right answer, given the cell that it falls in.
	accepted(e history.Event, cell contest.Cell, consent bool) (string, []chat.Button)
	// solved describes a solved cell to its player, and best the best at a task to everyone.
	solved(number int, cell contest.Cell) string
	best(number int, name string, cell contest.Cell) string
	layout() layout
	// showcase attaches the best work at a task to the results.
	showcase(s standings, number int, best []contest.Row, content contentOf) ([]chat.File, error)
}

// contentOf fetches the answer that counts in a row.
type contentOf func(contest.Row) (history.Content, error)

func viewOf(c contest.Contest) view {
	switch c.Preset {
	case contest.Golf:
		return golfView{c}
	case contest.Wundernut:
		return wundernutView{c}
	}
	return raceView{c}
}

// summaryOf is a few words for the host who chooses a format.
func summaryOf(preset history.Preset) string {
	return map[history.Preset]string{
		contest.Sprint:    "work backwards, against the clock",
		contest.CodeJam:   "download an input, upload the output",
		contest.Golf:      "one shared input, best score wins",
		contest.Wundernut: "a jury marks the programs",
		contest.Custom:    "your own tasks, ranked by points",
	}[preset]
}

const solvesChart = "Tasks solved by the leaders"

// onHonour ends the rules of a contest that has a forward task.
func onHonour(problems history.Problems) string {
	switch others := slices.DeleteFunc(slices.Clone(problems), contest.Forward); {
	case len(others) == len(problems):
		return ""
	case len(others) > 0:
		return " The bot's own commands can solve some of these tasks, so you play on your honour."
	}
	return " The bot's own commands can solve these tasks, so you play on your honour."
}

// A raceView describes the formats that are played against the clock.
type raceView struct{ contest.Contest }

func (v raceView) rules(shown history.Problems) string {
	intro, counted, since := "", "solves", "the start"
	if v.Preset == contest.CodeJam {
		intro = "Download the input, and upload or type your output. "
	} else if v.Preset == contest.Sprint && !v.HasOwnProblems() {
		intro = "Everyone gets their own input, and works backwards from the result. "
	}
	if v.ByPoints() {
		counted = "points"
	}
	if v.Unfolds() {
		since = "its task opened"
	}
	rules := intro + fmt.Sprintf("Most %s wins, then least time. Each solve costs its time since %s, "+
		"plus %s for each wrong try before it.", counted, since, when.Spell(contest.Penalty))
	if slices.ContainsFunc(shown, func(p history.Problem) bool { return p.Hint != "" }) {
		rules += fmt.Sprintf(" Opening its hint adds %s.", when.Spell(contest.HintCost))
	}
	rules += onHonour(shown)
	if freeze, ok := v.Freeze(); ok {
		rules += fmt.Sprintf(" The standings freeze %s.", chat.When(freeze))
	}
	return rules
}

func (raceView) taskNote(int) string { return "" }

func (v raceView) accepted(e history.Event, cell contest.Cell, _ bool) (string, []chat.Button) {
	text := fmt.Sprintf("You solved task %d at **%s**", e.Task, english.Stopwatch(cell.Took))
	if cell.Wrong > 0 {
		text += fmt.Sprintf(", plus %d minutes of penalty", cell.Wrong*int(contest.Penalty.Minutes()))
	}
	text += "."
	if v.HintOpened(e.By, e.Task) {
		text += " The hint adds " + when.Spell(contest.HintCost) + "."
	}
	if v.Unranked(e.By) {
		text += " " + whyUnranked(v.Contest, e.By)
	}
	if v.FrozenAt(e.At) {
		text += " The standings are frozen, so nobody else knows yet."
	}
	return text, nil
}

func (raceView) solved(_ int, cell contest.Cell) string {
	return "**solved** at " + english.Stopwatch(cell.Took)
}

func (raceView) best(_ int, name string, cell contest.Cell) string {
	return fmt.Sprintf("first by %s, at %s", name, english.Stopwatch(cell.Took))
}

func (v raceView) layout() layout {
	l := layout{
		totalHeading: "time", total: func(row contest.Row) string { return english.Stopwatch(row.Time) },
		key: "By task: + solved, x tried. Times include penalties.", chart: render.Race{Detail: solvesChart},
	}
	if v.ByPoints() {
		l.showsPoints, l.chart.Detail = true, "Points of the leaders"
	}
	return l
}

func (raceView) showcase(standings, int, []contest.Row, contentOf) ([]chat.File, error) {
	return nil, nil
}

type golfView struct{ contest.Contest }

func (golfView) rules(history.Problems) string {
	return "Everyone gets the same input. Enter again and again: your best counts, and equal scores share a rank. " +
		"Scores are public, and entries private until the end, when the best are shown."
}

func (v golfView) taskNote(number int) string {
	par, _ := v.Par(number)
	return " " + english.Sentence(v.whichWins(number)) + " " + par.String()
}

func (v golfView) whichWins(number int) string {
	if v.Scale(number).HigherWins {
		return "the highest score wins"
	}
	return "the lowest score wins"
}

func (v golfView) score(number, score int) string { return english.Count(score, v.Scale(number).Unit) }

func (v golfView) accepted(e history.Event, cell contest.Cell, _ bool) (string, []chat.Button) {
	counts := ", your best so far."
	if cell.Seq != e.Seq {
		counts = ". Your earlier " + english.Number(cell.Score) + " still counts."
	}
	par, _ := v.Par(e.Task)
	text := fmt.Sprintf("Your entry to task %d scores **%s**%s %s",
		e.Task, v.score(e.Task, e.Score), counts, par.Against(cell.Score))
	return text, []chat.Button{submitButton("Improve it", v.Terms, e.Task)}
}

func (v golfView) solved(number int, cell contest.Cell) string {
	return "**" + v.score(number, cell.Score) + "**"
}

func (v golfView) best(number int, name string, cell contest.Cell) string {
	par, _ := v.Par(number)
	return fmt.Sprintf("%s, first reached by %s. %s", v.score(number, cell.Score), name, par.Against(cell.Score))
}

func (v golfView) layout() layout {
	if len(v.Tasks) == 1 {
		return layout{
			showsScores: true, key: fmt.Sprintf("Scores count each %s, and %s.", v.Scale(1).Unit, v.whichWins(1)),
			chart: render.Race{Detail: "Best scores of the leaders", LowerWins: !v.Scale(1).HigherWins},
		}
	}
	return layout{
		showsScores: true, totalHeading: "sum", total: v.Format.Score, chart: render.Race{Detail: solvesChart},
		key: "Best scores by task. More tasks rank higher, and then a lower sum of places.",
	}
}

// showcase is a gallery of the best entries, ranked for this task alone.
func (v golfView) showcase(s standings, number int, best []contest.Row, content contentOf) ([]chat.File, error) {
	instance, err := v.Task(number, 0)
	if err != nil {
		return nil, err
	}
	var exhibits []render.Exhibit
	for _, row := range best {
		entry, err := content(row)
		if err != nil {
			return nil, err
		}
		if entry.Text == "" {
			continue // forgotten
		}
		verdict, err := instance.Judge([]byte(entry.Text))
		if err != nil {
			return nil, err
		}
		score := row.Cells[number-1].Score
		better := slices.IndexFunc(best, func(other contest.Row) bool { return other.Cells[number-1].Score == score })
		exhibits = append(exhibits, render.Exhibit{
			Rank: better + 1, Name: s.name(row.Player), Score: v.score(number, score), Picture: verdict.Picture(),
		})
	}
	if exhibits == nil {
		return nil, nil
	}
	title := fmt.Sprintf("Task %d: %s", number, instance.Title)
	return []chat.File{ui.PictureFile(fmt.Sprintf("gallery-%d.png", number), render.Gallery(title, exhibits))}, nil
}

type wundernutView struct{ contest.Contest }

func (wundernutView) rules(shown history.Problems) string {
	return fmt.Sprintf("Write a program for your input, and send its answer with the source (up to %s, never run). "+
		"A jury marks right entries for elegance and performance, blind to the author. Jurors play unranked.%s",
		english.Bytes(contest.MaxSourceBytes), onHonour(shown))
}

func (wundernutView) taskNote(int) string { return " Answer takes your output and your program." }

func (v wundernutView) accepted(e history.Event, _ contest.Cell, consent bool) (string, []chat.Button) {
	text := fmt.Sprintf("Your entry to task %d goes to the jury without your name. A later right one replaces it.",
		e.Task)
	if v.Unranked(e.By) {
		text = fmt.Sprintf("Task %d is right. %s", e.Task, whyUnranked(v.Contest, e.By))
	}
	return text, []chat.Button{consentButton(v.Terms, e.Seq, consent)}
}

func (wundernutView) solved(int, contest.Cell) string { return "**entered**" }

func (wundernutView) best(_ int, name string, cell contest.Cell) string {
	return fmt.Sprintf("%s, with %.4g of %d points", name, float64(cell.Score)/100, 2*contest.MaxMark)
}

func (v wundernutView) layout() layout {
	return layout{totalHeading: "points", total: v.Format.Score, key: "By task: + entered, x tried."}
}

// showcase is the source that the jury liked most, if its author agrees.
func (wundernutView) showcase(_ standings, number int, best []contest.Row, content contentOf) ([]chat.File, error) {
	if len(best) == 0 {
		return nil, nil
	}
	entry, err := content(best[0])
	if err != nil || !entry.Consent {
		return nil, err
	}
	return []chat.File{sourceFile(fmt.Sprintf("task-%d-winner", number), entry)}, nil
}
