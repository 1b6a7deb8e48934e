package contests

import (
	"fmt"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/render"
)

type wundernutView struct{}

func (wundernutView) summary() string { return "a jury marks the programs" }

func (wundernutView) rules(c contest.Contest) string {
	return fmt.Sprintf("Write a program for your input, and send its answer with the source (up to %s, "+
		"never run). "+
		"A jury marks right entries for elegance and performance, blind to the author. Jurors play unranked.%s",
		english.Bytes(contest.MaxSourceBytes), onHonour(c))
}

func (wundernutView) taskNote(contest.Contest, int) string {
	return " Answer takes your output and your program."
}

func (wundernutView) accepted(s referee.Submission, _ contest.Cell, consent bool) (string, []chat.Button) {
	line := fmt.Sprintf("Your entry to task %d goes to the jury without your name. A later right one replaces it.",
		s.Task)
	if s.Contest.Unranked(s.By) {
		line = fmt.Sprintf("Task %d is right. %s.", s.Task, whyUnranked(s.Contest, s.By))
	}
	return line, []chat.Button{consentButton(s.Contest.Terms, s.Seq, consent)}
}

func (wundernutView) wrongTryNote() string { return "" }

func (wundernutView) solved(contest.Scale, contest.Cell) string { return "**entered**" }

// firstSolve is never posted, since a name would tell the jury who wrote what.
func (wundernutView) firstSolve(contest.Scale, contest.Cell) string { return "" }

func (wundernutView) table(c contest.Contest) tableLayout {
	return tableLayout{
		taskHeadings: taskNumbers(c),
		totalHeading: "points",
		total:        c.Format.Score,
		key:          "By task: + entered, x tried.",
	}
}

func (wundernutView) chart(contest.Contest) (render.Race, bool) { return render.Race{}, false }

func (wundernutView) best(name string, _ contest.Scale, cell contest.Cell) string {
	return fmt.Sprintf("%s, with %.4g of %d points", name, float64(cell.Score)/100, 2*contest.MaxMark)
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
