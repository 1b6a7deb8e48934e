package contest

import (
	"cmp"

	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// In a wundernut a jury marks the source of each entrant's latest right answer.
type wundernut struct{}

func (wundernut) Kind() task.Kind   { return task.Forward }
func (wundernut) SharesInput() bool { return false }
func (wundernut) SolvesOnce() bool  { return false }
func (wundernut) Freezes() bool     { return false }
func (wundernut) HasJury() bool     { return true }

func (wundernut) Score(row Row) string {
	if row.Rank == 0 {
		return ""
	}
	return hundredths(row.Points)
}

func (wundernut) replaces(_ Scale, a *attempt, cell *Cell) bool { return a.after >= cell.After }

// addTotals gives each entry the mean of its jurors' points, in hundredths.
func (wundernut) addTotals(c Contest, rows []Row) {
	marks := c.latestMarks()
	for r := range rows {
		for i := range rows[r].Cells {
			cell := &rows[r].Cells[i]
			sum, jurors := 0, len(marks[cell.Seq])
			for _, points := range marks[cell.Seq] {
				sum += points
			}
			if jurors > 0 {
				cell.Score = (100*sum + jurors/2) / jurors
				rows[r].Points += cell.Score
			}
		}
	}
}

func (wundernut) merit(a, b Row) int { return cmp.Compare(b.Points, a.Points) }

func (wundernut) compareScores(_ Scale, a, b int) int { return cmp.Compare(b, a) }

func (wundernut) trail(c Contest, right []*attempt) []Step { return c.pointsOverTime(right) }
