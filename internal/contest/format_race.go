package contest

import (
	"cmp"
	"time"
)

// Penalty is added in a race for each wrong try at a task that is then solved.
const Penalty = 10 * time.Minute

// A race ranks by points, which are its solves unless the host says otherwise, and then by time.
type race struct{}

func (race) SharesInput() bool { return false }
func (race) SolvesOnce() bool  { return true }
func (race) HasJury() bool     { return false }

// Score is in minutes.
func (race) Score(row Row) string { return hundredths(int(row.Time / (time.Minute / 100))) }

func (race) replaces(_ Scale, a *attempt, cell *Cell) bool { return a.after < cell.After }

func (race) addTotals(c Contest, rows []Row) {
	points := make([]int, len(c.Tasks))
	for i := range points {
		points[i] = c.Points(i + 1)
	}
	c.addHintCosts(rows)
	for r := range rows {
		for i, cell := range rows[r].Cells {
			if cell.Solved {
				rows[r].Worth += points[i]
				rows[r].Time += cell.After + time.Duration(cell.Wrong)*Penalty
			}
		}
	}
}

func (race) merit(a, b Row) int {
	return cmp.Or(cmp.Compare(b.Worth, a.Worth), cmp.Compare(a.Time, b.Time))
}

func (race) compareScores(Scale, int, int) int { return 0 }

func (race) trail(c Contest, right []*attempt) []Step { return c.pointsOverTime(right) }
