package contests

import (
	"fmt"
	"slices"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/render"
)

type golfView struct{}

func (golfView) summary() string { return "one shared input, best score wins" }

func (golfView) rules(contest.Contest) string {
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
	line := fmt.Sprintf("Your entry to task %d scores **%s**",
		s.Task, english.Count(s.Score, s.Contest.Scale(s.Task).Unit))
	if cell.Seq == s.Seq {
		line += ", your best so far."
	} else {
		line += fmt.Sprintf(". Your earlier %s still counts.", english.Number(cell.Score))
	}
	par, _ := s.Contest.Par(s.Task)
	return line + " " + par.Against(cell.Score), []chat.Button{submitButton("Improve it", s.Contest.Terms, s.Task)}
}

func (golfView) wrongTryNote() string { return "" }

func (golfView) solved(scale contest.Scale, cell contest.Cell) string {
	return "**" + english.Count(cell.Score, scale.Unit) + "**"
}

func (golfView) firstSolve(scale contest.Scale, cell contest.Cell) string {
	return "with " + english.Count(cell.Score, scale.Unit) + " to beat"
}

func (golfView) table(c contest.Contest) tableLayout {
	if len(c.Tasks) == 1 {
		key := fmt.Sprintf("Scores count each %s, and %s.", c.Scale(1).Unit, whichWins(c.Scale(1)))
		return tableLayout{taskHeadings: []string{"score"}, showsScores: true, key: key}
	}
	return tableLayout{
		taskHeadings: taskNumbers(c),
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

func (golfView) best(name string, scale contest.Scale, cell contest.Cell) string {
	return fmt.Sprintf("%s, first reached by %s", english.Count(cell.Score, scale.Unit), name)
}

// showcase is a gallery of the best entries.
func (golfView) showcase(s standings, task int, best []contest.Row, content contentOf) ([]chat.File, error) {
	instance, err := s.Task(task, 0)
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
		score := row.Cells[task-1].Score
		rank := 1 + slices.IndexFunc(best, func(other contest.Row) bool { return other.Cells[task-1].Score == score })
		exhibits = append(exhibits, render.Exhibit{
			Rank: rank, Name: s.name(row.Player), Score: english.Count(score, instance.Unit),
			Picture: verdict.Picture(),
		})
	}
	if exhibits == nil {
		return nil, nil
	}
	title := fmt.Sprintf("Task %d: %s", task, instance.Title)
	return []chat.File{ui.PictureFile(fmt.Sprintf("gallery-%d.png", task), render.Gallery(title, exhibits))}, nil
}
