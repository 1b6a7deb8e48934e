package contests

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/rank"
	"github.com/gridbot/gridbot/internal/when"
	"github.com/gridbot/gridbot/render"
)

// A view holds the texts, tables and pictures that differ between formats.
type view interface {
	// summary is a few words for the host who chooses a format, and rules is for the players.
	// The rules tell nothing of a task whose problem is not among those shown.
	summary() string
	rules(c contest.Contest, shown history.Problems) string
	// taskNote follows the time of the end, above a task that may be answered.
	taskNote(c contest.Contest, number int) string

	// accepted answers a right answer, given the cell that it falls in.
	accepted(s referee.Submission, cell contest.Cell, consent bool) (string, []chat.Button)
	// wrongTryNote is small print on what a wrong answer costs.
	wrongTryNote() string
	// solved describes a solved cell to its player.
	solved(scale contest.Scale, cell contest.Cell) string
	// firstSolve tells the channel who solved a task first.
	firstSolve(c contest.Contest, number int, name string, cell contest.Cell) string

	table(c contest.Contest) tableLayout
	// chart says what a chart of the leaders follows, if the format has one.
	chart(c contest.Contest) (render.Race, bool)
	// best says how many solved a task, and who did best. showcase attaches the best rows' work to the results.
	best(solvers, name string, scale contest.Scale, cell contest.Cell) string
	showcase(s standings, number int, best []contest.Row, content contentOf) ([]chat.File, error)
}

// contentOf fetches the answer that counts in a row.
type contentOf func(contest.Row) (history.Content, error)

func viewOf(preset history.Preset) view {
	switch preset {
	case contest.Sprint:
		return raceView{
			about:       "work backwards, against the clock",
			presetIntro: "Everyone gets their own input, and works backwards from the result. ",
		}
	case contest.CodeJam:
		return raceView{
			about: "download an input, upload the output",
			intro: "Download the input, and upload or type your output. ",
		}
	case contest.Golf:
		return golfView{}
	case contest.Wundernut:
		return wundernutView{}
	}
	return raceView{about: "your own tasks, ranked by points"}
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
type raceView struct {
	about string
	// intro begins the rules. So does presetIntro, if the tasks are the preset's own.
	intro, presetIntro string
}

func (v raceView) summary() string { return v.about }

func (v raceView) rules(c contest.Contest, shown history.Problems) string {
	rules := v.intro
	if !c.HasOwnProblems() {
		rules += v.presetIntro
	}
	if c.ByPoints() {
		rules += "Most points wins, then least time. "
	} else {
		rules += "Most solves wins, then least time. "
	}
	cost := "Each solve costs its time since the start, plus %s for each wrong try before it."
	if c.Unfolds() {
		cost = "Each solve costs its time since its task opened, plus %s for each wrong try before it."
	}
	rules += fmt.Sprintf(cost, when.Spell(contest.Penalty))
	if slices.ContainsFunc(shown, func(p history.Problem) bool { return p.Hint != "" }) {
		rules += fmt.Sprintf(" Opening its hint adds %s.", when.Spell(contest.HintCost))
	}
	rules += onHonour(shown)
	if freeze, ok := c.Freeze(); ok {
		rules += fmt.Sprintf(" The standings freeze %s.", chat.When(freeze))
	}
	return rules
}

func (raceView) taskNote(contest.Contest, int) string { return "" }

func (raceView) accepted(s referee.Submission, cell contest.Cell, _ bool) (string, []chat.Button) {
	sentences := []string{fmt.Sprintf("You solved task %d at **%s**.", s.Task, english.Stopwatch(cell.Took))}
	if minutes := cell.Wrong * int(contest.Penalty.Minutes()); minutes > 0 {
		sentences[0] = fmt.Sprintf("You solved task %d at **%s**, plus %d minutes of penalty.",
			s.Task, english.Stopwatch(cell.Took), minutes)
	}
	if s.Contest.HintOpened(s.By, s.Task) {
		sentences = append(sentences, fmt.Sprintf("The hint adds %d minutes.", int(contest.HintCost.Minutes())))
	}
	if s.Contest.Unranked(s.By) {
		sentences = append(sentences, whyUnranked(s.Contest, s.By))
	}
	if s.Contest.FrozenAt(s.At) {
		sentences = append(sentences, "The standings are frozen, so nobody else knows yet.")
	}
	return strings.Join(sentences, " "), nil
}

func (raceView) wrongTryNote() string {
	return ui.Footnotes("if you solve this task, the try adds " + when.Spell(contest.Penalty) + " to your time")
}

func (raceView) solved(_ contest.Scale, cell contest.Cell) string {
	return "**solved** at " + english.Stopwatch(cell.Took)
}

func (raceView) firstSolve(c contest.Contest, number int, name string, cell contest.Cell) string {
	return fmt.Sprintf("First solve of task %d (%s) in %s: **%s**, at %s.",
		number, taskName(c, number), contestTitle(c.Terms), name, english.Stopwatch(cell.Took))
}

func (raceView) table(c contest.Contest) tableLayout {
	return tableLayout{
		showsPoints:  c.ByPoints(),
		totalHeading: "time",
		total:        func(row contest.Row) string { return english.Stopwatch(row.Time) },
		key:          "By task: + solved, x tried. Times include penalties.",
	}
}

func (raceView) chart(c contest.Contest) (render.Race, bool) {
	if c.ByPoints() {
		return render.Race{Detail: "Points of the leaders"}, true
	}
	return render.Race{Detail: solvesChart}, true
}

func (raceView) best(solvers, name string, _ contest.Scale, cell contest.Cell) string {
	return fmt.Sprintf("solved by %s; first by %s, at %s", solvers, name, english.Stopwatch(cell.Took))
}

func (raceView) showcase(standings, int, []contest.Row, contentOf) ([]chat.File, error) {
	return nil, nil
}

type golfView struct{}

func (golfView) summary() string { return "one shared input, best score wins" }

func (golfView) rules(contest.Contest, history.Problems) string {
	return "Everyone gets the same input. Enter again and again: your best counts, and equal scores share a rank. " +
		"Scores are public, and entries private until the end, when the best are shown."
}

func (golfView) taskNote(c contest.Contest, number int) string {
	par, _ := c.Par(number)
	return " " + english.Sentence(whichWins(c.Scale(number))) + " " + par.String()
}

func whichWins(scale contest.Scale) string {
	if scale.HigherWins {
		return "the highest score wins"
	}
	return "the lowest score wins"
}

func (golfView) accepted(s referee.Submission, cell contest.Cell, _ bool) (string, []chat.Button) {
	score := english.Count(s.Score, s.Contest.Scale(s.Task).Unit)
	line := fmt.Sprintf("Your entry to task %d scores **%s**, your best so far.", s.Task, score)
	if cell.Seq != s.Seq {
		line = fmt.Sprintf("Your entry to task %d scores **%s**. Your earlier %s still counts.",
			s.Task, score, english.Number(cell.Score))
	}
	par, _ := s.Contest.Par(s.Task)
	return line + " " + par.Against(cell.Score), []chat.Button{submitButton("Improve it", s.Contest.Terms, s.Task)}
}

func (golfView) wrongTryNote() string { return "" }

func (golfView) solved(scale contest.Scale, cell contest.Cell) string {
	return "**" + english.Count(cell.Score, scale.Unit) + "**"
}

func (golfView) firstSolve(c contest.Contest, number int, name string, cell contest.Cell) string {
	return fmt.Sprintf("First solve of task %d (%s) in %s: **%s**, with %s to beat.",
		number, taskName(c, number), contestTitle(c.Terms), name, english.Count(cell.Score, c.Scale(number).Unit))
}

func (golfView) table(c contest.Contest) tableLayout {
	if len(c.Tasks) == 1 {
		key := fmt.Sprintf("Scores count each %s, and %s.", c.Scale(1).Unit, whichWins(c.Scale(1)))
		return tableLayout{showsScores: true, key: key}
	}
	return tableLayout{
		showsScores:  true,
		totalHeading: "sum",
		total:        c.Format.Score,
		key:          "Best scores by task. More tasks rank higher, and then a lower sum of places.",
	}
}

func (golfView) chart(c contest.Contest) (render.Race, bool) {
	if len(c.Tasks) == 1 {
		return render.Race{Detail: "Best scores of the leaders", LowerWins: !c.Scale(1).HigherWins}, true
	}
	return render.Race{Detail: solvesChart}, true
}

func (golfView) best(solvers, name string, scale contest.Scale, cell contest.Cell) string {
	return fmt.Sprintf("solved by %s; %s, first reached by %s", solvers, english.Count(cell.Score, scale.Unit), name)
}

// showcase is a gallery of the best entries.
func (golfView) showcase(s standings, task int, best []contest.Row, content contentOf) ([]chat.File, error) {
	instance, err := s.Task(task, 0)
	if err != nil {
		return nil, err
	}
	best = slices.Clone(best) // These ranks are for this task alone.
	tied := func(a, b contest.Row) bool { return a.Cells[task-1].Score == b.Cells[task-1].Score }
	rank.Assign(best, func(row *contest.Row) *int { return &row.Rank }, tied)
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
		exhibits = append(exhibits, render.Exhibit{
			Rank: row.Rank, Name: s.name(row.Player), Score: english.Count(row.Cells[task-1].Score, instance.Unit),
			Picture: verdict.Picture(),
		})
	}
	if exhibits == nil {
		return nil, nil
	}
	title := fmt.Sprintf("Task %d: %s", task, instance.Title)
	return []chat.File{ui.PictureFile(fmt.Sprintf("gallery-%d.png", task), render.Gallery(title, exhibits))}, nil
}

type wundernutView struct{}

func (wundernutView) summary() string { return "a jury marks the programs" }

func (wundernutView) rules(_ contest.Contest, shown history.Problems) string {
	return fmt.Sprintf("Write a program for your input, and send its answer with the source (up to %s, "+
		"never run). "+
		"A jury marks right entries for elegance and performance, blind to the author. Jurors play unranked.%s",
		english.Bytes(contest.MaxSourceBytes), onHonour(shown))
}

func (wundernutView) taskNote(contest.Contest, int) string {
	return " Answer takes your output and your program."
}

func (wundernutView) accepted(s referee.Submission, _ contest.Cell, consent bool) (string, []chat.Button) {
	line := fmt.Sprintf("Your entry to task %d goes to the jury without your name. A later right one replaces it.",
		s.Task)
	if s.Contest.Unranked(s.By) {
		line = fmt.Sprintf("Task %d is right. %s", s.Task, whyUnranked(s.Contest, s.By))
	}
	return line, []chat.Button{consentButton(s.Contest.Terms, s.Seq, consent)}
}

func (wundernutView) wrongTryNote() string { return "" }

func (wundernutView) solved(contest.Scale, contest.Cell) string { return "**entered**" }

// firstSolve is never posted, since a name would tell the jury who wrote what.
func (wundernutView) firstSolve(contest.Contest, int, string, contest.Cell) string { return "" }

func (wundernutView) table(c contest.Contest) tableLayout {
	return tableLayout{
		totalHeading: "points",
		total:        c.Format.Score,
		key:          "By task: + entered, x tried.",
	}
}

func (wundernutView) chart(contest.Contest) (render.Race, bool) { return render.Race{}, false }

func (wundernutView) best(solvers, name string, _ contest.Scale, cell contest.Cell) string {
	return fmt.Sprintf("solved by %s; %s, with %.4g of %d points",
		solvers, name, float64(cell.Score)/100, 2*contest.MaxMark)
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
