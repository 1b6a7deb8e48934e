package contest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"
)

// A Row is one player's line in the standings.
type Row struct {
	// Rank is shared by equals. It is 0 for a juror.
	Rank   int
	Player Player
	Solved int
	// Total decides among those who solved equally many. It is milliseconds with
	// penalties in a race, and the sum of places in golf. Before a jury it alone
	// decides, and is hundredths of points.
	Total int64
	Cells []Cell // one for each task

	reached time.Duration // orders equals
}

// A Cell is how one player stands at one task.
type Cell struct {
	Solved bool
	Seq    int           // of the answer that counts
	After  time.Duration // when it came, since the start
	Score  int           // in golf, or from the jury in hundredths
	Tries  int
	Wrong  int // in a race, only those before the solve
}

// Standings ranks everyone who has answered, as the public may see them now.
// Where there is a jury, that is not at all until it has finished.
func (c Contest) Standings(now time.Time) []Row {
	rows := c.tally(c.visibleUntil(now), everyone)
	switch {
	case c.Preset.Race():
		addTimes(rows)
	case c.Preset == Golf:
		c.addPlaces(rows)
	case c.finalized:
		c.award(rows)
	default:
		return nil // who entered which task would tell the jury who wrote what
	}

	merit := func(a, b Row) int { return cmp.Or(cmp.Compare(b.Solved, a.Solved), cmp.Compare(a.Total, b.Total)) }
	if c.Preset == Wundernut {
		merit = func(a, b Row) int { return cmp.Compare(b.Total, a.Total) }
	}
	var jurors []Row
	rows = slices.DeleteFunc(rows, func(row Row) bool {
		if c.Juror(row.Player) {
			row.Total = 0
			jurors = append(jurors, row)
		}
		return c.Juror(row.Player)
	})
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(merit(a, b), cmp.Compare(a.reached, b.reached), cmp.Compare(a.Player, b.Player))
	})
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && merit(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return append(rows, jurors...)
}

// Progress is how a player stands at each task. Only they may see it, for it ignores the freeze.
func (c Contest) Progress(player Player) []Cell {
	if rows := c.tally(c.Ends(), player); rows != nil {
		return rows[0].Cells
	}
	return make([]Cell, len(c.Puzzles))
}

func (c Contest) visibleUntil(now time.Time) time.Time {
	if freeze, _ := c.Freeze(); c.FrozenAt(now) {
		return freeze
	}
	return c.Ends()
}

// everyone is no player's pseudonym.
const everyone Player = 0

// counted lists the attempts made before a time that have not been struck out.
func (c Contest) counted(until time.Time, who Player) []*attempt {
	limit := until.Sub(c.Start)
	var counted []*attempt
	if who == everyone {
		counted = make([]*attempt, 0, len(c.attempts))
	}
	for i := range c.attempts {
		a := &c.attempts[i]
		if (who == everyone || a.by == who) && a.after < limit && !c.voided[a.task] && !slices.Contains(c.disqualified, a.by) {
			counted = append(counted, a)
		}
	}
	return counted
}

// tally finds the answer that counts for each player and task, and the tries around it.
func (c Contest) tally(until time.Time, who Player) []Row {
	var rows []Row
	index := map[Player]int{}
	attempts := c.counted(until, who)
	cells := make([]*Cell, len(attempts))
	for i, a := range attempts {
		r, known := index[a.by]
		if !known {
			r, index[a.by] = len(rows), len(rows)
			rows = append(rows, Row{Player: a.by, Cells: make([]Cell, len(c.Puzzles))})
		}
		cell := &rows[r].Cells[a.task-1]
		cells[i] = cell
		cell.Tries++
		if a.right && (!cell.Solved || c.replaces(a, cell)) {
			cell.Solved, cell.Seq, cell.After, cell.Score = true, a.seq, a.after, a.score
		}
	}
	for i, a := range attempts {
		if cell := cells[i]; !a.right && (!cell.Solved || !c.Preset.Race() || a.after <= cell.After) {
			cell.Wrong++
		}
	}
	for r := range rows {
		for _, cell := range rows[r].Cells {
			if cell.Solved {
				rows[r].Solved++
				rows[r].reached = max(rows[r].reached, cell.After)
			}
		}
	}
	return rows
}

// replaces reports whether a right answer counts instead of the one in a cell.
func (c *Contest) replaces(a *attempt, cell *Cell) bool {
	switch {
	case c.Preset == Wundernut:
		return a.after >= cell.After
	case c.Preset == Golf && a.score != cell.Score:
		return c.scales[a.task-1].compare(a.score, cell.Score) < 0
	default:
		return a.after < cell.After
	}
}

// compare puts the better score first.
func (s Scale) compare(a, b int) int {
	if s.HigherWins {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

func addTimes(rows []Row) {
	for r := range rows {
		for _, cell := range rows[r].Cells {
			if cell.Solved {
				rows[r].Total += (cell.After + time.Duration(cell.Wrong)*Penalty).Milliseconds()
			}
		}
	}
}

// addPlaces adds up places, not scores, since each golf task has a scale of its own.
func (c Contest) addPlaces(rows []Row) {
	for i, scale := range c.scales {
		var scores []int
		for _, row := range rows {
			if row.Cells[i].Solved {
				scores = append(scores, row.Cells[i].Score)
			}
		}
		slices.SortFunc(scores, scale.compare)
		for r := range rows {
			if cell := rows[r].Cells[i]; cell.Solved {
				better, _ := slices.BinarySearchFunc(scores, cell.Score, scale.compare)
				rows[r].Total += int64(better + 1)
			}
		}
	}
}

// Score writes a row's score as a plain number: minutes in a race, points from
// a jury, and in golf the sum of places or, with one task, the score itself.
func (c Contest) Score(row Row) string {
	switch {
	case c.Preset.Race():
		return hundredths(row.Total / 600)
	case c.Preset == Wundernut && row.Rank > 0:
		return hundredths(row.Total)
	case c.Preset == Wundernut || row.Solved == 0:
		return ""
	case len(row.Cells) == 1:
		return strconv.Itoa(row.Cells[0].Score)
	default:
		return strconv.FormatInt(row.Total, 10)
	}
}

func hundredths(n int64) string { return fmt.Sprintf("%d.%02d", n/100, n%100) }

// Best returns up to n of the ranked rows that solved a task, best first: the
// earliest in a race, and otherwise by score.
func (c Contest) Best(rows []Row, task, n int) []Row {
	scale := Scale{HigherWins: c.Preset == Wundernut || c.Scale(task).HigherWins}
	best := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return row.Rank == 0 || !row.Cells[task-1].Solved })
	slices.SortFunc(best, func(a, b Row) int {
		x, y := &a.Cells[task-1], &b.Cells[task-1]
		return cmp.Or(scale.compare(x.Score, y.Score), cmp.Compare(x.After, y.After), cmp.Compare(x.Seq, y.Seq))
	})
	return best[:min(n, len(best))]
}

// A Step is a moment at which a player moved up.
type Step struct {
	After time.Duration
	Value int
}

// Trail is a player's way up, as the public may see it now: the number of tasks
// solved or, in golf with one task, the best score.
func (c Contest) Trail(player Player, now time.Time) []Step {
	attempts := c.counted(c.visibleUntil(now), player)
	slices.SortStableFunc(attempts, func(a, b *attempt) int { return cmp.Compare(a.after, b.after) })
	var trail []Step
	var solved [MaxTasks + 1]bool
	for _, a := range attempts {
		switch {
		case !a.right:
		case len(c.scales) == 1:
			if trail == nil || c.scales[0].compare(a.score, trail[len(trail)-1].Value) < 0 {
				trail = append(trail, Step{a.after, a.score})
			}
		case !solved[a.task]:
			solved[a.task] = true
			trail = append(trail, Step{a.after, len(trail) + 1})
		}
	}
	return trail
}
