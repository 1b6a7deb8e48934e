package contest

import (
	"cmp"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/rank"
)

// A Row is one player's line in the standings.
type Row struct {
	// Rank is shared by rows that are tied. It is 0 for a juror, and for a host who wrote a task.
	Rank   int
	Player history.Player // the entrant
	Solved int
	// Each format ranks by one of these.
	Time   time.Duration // with penalties
	Worth  int           // the points of the solves, which a race ranks by before its time
	Places int           // summed over the tasks
	Points int           // in hundredths
	Cells  []Cell        // one for each task

	reached time.Duration // when the last solve came, which orders rows that are tied
}

// A Cell is how one player stands at one task.
type Cell struct {
	Solved bool
	Seq    int           // of the answer that counts
	After  time.Duration // when it came, since the start
	Took   time.Duration // the same, since its task opened
	Score  int           // in golf, or from the jury in hundredths
	Tries  int
	Wrong  int // in a race, only those before the solve
	// Lost is set if a correction has taken the solve away, and no other answer has won it back.
	Lost bool
}

// Standings ranks everyone who has answered, as the public may see them now.
// Where there is a jury, that is not at all until it has finished.
func (c Contest) Standings(now time.Time) []Row {
	if c.awaitsJury() {
		return nil // who entered which task would tell the jury who wrote what
	}
	rows, compare := c.tally(c.visibleUntil(now), everyone), c.Format.ranking.compare
	c.Format.ranking.addTotals(c, rows)
	var unranked []Row
	unrankedEntrants := c.unrankedEntrants()
	rows = slices.DeleteFunc(rows, func(row Row) bool {
		aside := slices.Contains(unrankedEntrants, row.Player)
		if aside {
			unranked = append(unranked, row)
		}
		return aside
	})
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(compare(a, b), cmp.Compare(a.reached, b.reached), cmp.Compare(a.Player, b.Player))
	})
	rank.Assign(rows, func(row *Row) *int { return &row.Rank }, func(a, b Row) bool { return compare(a, b) == 0 })
	return append(rows, unranked...)
}

// Progress returns how a player stands at each task. It ignores the freeze, so only that player may see it.
func (c Contest) Progress(player history.Player) []Cell {
	if rows := c.tally(c.Ends(), c.Entrant(player)); rows != nil {
		return rows[0].Cells
	}
	return make([]Cell, len(c.Tasks))
}

func (c Contest) visibleUntil(now time.Time) time.Time {
	if freeze, _ := c.Freeze(); c.FrozenAt(now) {
		return freeze
	}
	return c.Ends()
}

// everyone selects all players. No pseudonym is 0.
const everyone history.Player = 0

// counted lists the attempts made before a time, without those at void tasks or by disqualified players.
func (c Contest) counted(until time.Time, who history.Player) []*attempt {
	limit := until.Sub(c.Start)
	var counted []*attempt
	if who == everyone {
		counted = make([]*attempt, 0, len(c.attempts))
	}
	for i := range c.attempts {
		a := &c.attempts[i]
		if (who == everyone || a.by == who) && a.after < limit && !c.voided[a.task] &&
			!slices.Contains(c.disqualified, a.by) {
			counted = append(counted, a)
		}
	}
	return counted
}

// WrongTries gives the Seq of each wrong answer to a task by a player or their team.
func (c Contest) WrongTries(player history.Player, number int) (tries []int) {
	for _, a := range c.counted(c.Ends(), c.Entrant(player)) {
		if int(a.task) == number && !a.right {
			tries = append(tries, a.seq)
		}
	}
	return tries
}

// tally finds the answer that counts for each player and task, and the tries around it.
func (c Contest) tally(until time.Time, who history.Player) []Row {
	var rows []Row
	index := map[history.Player]int{}
	attempts := c.counted(until, who)
	cells := make([]*Cell, len(attempts))
	for i, a := range attempts {
		r, known := index[a.by]
		if !known {
			r, index[a.by] = len(rows), len(rows)
			rows = append(rows, Row{Player: a.by, Cells: make([]Cell, len(c.Tasks))})
		}
		cell := &rows[r].Cells[a.task-1]
		cells[i] = cell
		cell.Tries++
		if a.right && (!cell.Solved || c.replaces(a, cell)) {
			cell.Solved, cell.Seq, cell.After, cell.Score = true, a.seq, a.after, a.score
			cell.Took = a.after - c.Tasks[a.task-1].delay
		}
	}
	solvesOnce := c.Format.SolvesOnce
	for i, a := range attempts {
		cell := cells[i]
		cell.Lost = cell.Lost || a.wasRight && !cell.Solved
		if !a.right && (!cell.Solved || !solvesOnce || a.after <= cell.After) {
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

// replaces reports whether a right answer counts instead of a cell's: the best does or, for a jury, the latest.
func (c Contest) replaces(a *attempt, cell *Cell) bool {
	if c.Format.HasJury {
		return a.after >= cell.After
	}
	return c.Tasks[a.task-1].scale.beats(a, cell.Score, cell.After)
}

// Best returns up to n of the ranked rows that solved a task, best first: the
// earliest in a race, and otherwise by score.
func (c Contest) Best(rows []Row, task, n int) []Row {
	best := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool {
		return row.Rank == 0 || !row.Cells[task-1].Solved
	})
	scale := c.Scale(task)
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

// Trail returns a player's progress over time, as far as the public may see it now: the points of the solved tasks or,
// in golf with one task, the best score.
func (c Contest) Trail(player history.Player, now time.Time) (steps []Step) {
	right := slices.DeleteFunc(c.counted(c.visibleUntil(now), player), func(a *attempt) bool { return !a.right })
	slices.SortStableFunc(right, func(a, b *attempt) int { return cmp.Compare(a.after, b.after) })
	if c.Format.Kind == task.Golf && len(c.Tasks) == 1 {
		for _, a := range right {
			if steps == nil || c.Scale(1).compare(a.score, steps[len(steps)-1].Value) < 0 {
				steps = append(steps, Step{a.after, a.score})
			}
		}
		return steps
	}
	points := 0
	var solved [MaxTasks + 1]bool
	for _, a := range right {
		if !solved[a.task] {
			solved[a.task] = true
			points += c.Points(int(a.task))
			steps = append(steps, Step{a.after, points})
		}
	}
	return steps
}

// Winners returns the first rows of the final standings that have won: those in first
// place who solved a task. A contest that was cancelled, or played alone, has none.
func (c Contest) Winners(rows []Row) []Row {
	if c.cancelled || c.PlayedAlone(rows) {
		return nil
	}
	count := 0
	for count < len(rows) && rows[count].Rank == 1 && rows[count].Solved > 0 {
		count++
	}
	return rows[:count]
}

// tookPart returns the entrants who have answered, also if they were disqualified or the task is void.
// It leaves out jurors and authors.
func (c Contest) tookPart() map[history.Player]bool {
	entrants := map[history.Player]bool{}
	for _, a := range c.attempts {
		entrants[a.by] = true
	}
	for _, unranked := range c.unrankedEntrants() {
		delete(entrants, unranked)
	}
	return entrants
}

// PlayedAlone reports whether the standings rank a player who was the only one to take part.
func (c Contest) PlayedAlone(rows []Row) bool {
	return len(ranked(rows)) == 1 && len(c.tookPart()) == 1
}

// ranked removes the jurors and authors, who come last in the standings.
func ranked(rows []Row) []Row {
	for len(rows) > 0 && rows[len(rows)-1].Rank == 0 {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// Result returns how a player has done. It ignores the freeze, so only that player may see it.
func (c Contest) Result(player history.Player) history.Result { return c.Format.result(c, player) }

func (c Contest) hostedResult(player history.Player) history.Result {
	var result history.Result
	for _, cell := range c.Progress(player) {
		result.Played = result.Played || cell.Tries > 0
		if cell.Solved {
			result.Solved++
		}
	}
	if !result.Played || !c.Settled() {
		return result
	}
	rows := c.Standings(c.Ends())
	i := slices.IndexFunc(rows, func(row Row) bool { return row.Player == c.Entrant(player) })
	if i >= 0 && rows[i].Rank > 0 {
		result.Rank, result.Players, result.Won = rows[i].Rank, len(ranked(rows)), i < len(c.Winners(rows))
	}
	return result
}
