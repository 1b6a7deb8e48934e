package contest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A Format is a way to hold a contest.
type Format struct {
	// Kind is the kind of its tasks, unless the host chooses another.
	Kind task.Kind
	// SharesInput is set if all entrants get the same instance of a task.
	SharesInput bool
	// SolvesOnce is set if a right answer closes the task for its entrant.
	SolvesOnce bool
	// Freezes is set if the public standings stand still for the last fifth.
	Freezes bool
	// HasJury is set if right answers come with a source, for a jury to mark blind.
	HasJury bool

	freeForm bool  // It starts without tasks, and shows points even if they are all worth the same.
	quiet    bool  // The bot's only event is the results.
	tasks    int   // how many it must have, or 0 for any number
	scale    Scale // of all its tasks, except in golf, where each has its own
	ranking  ranking

	// admit and result implement [Contest.Admit] and [Contest.Result]. If set, apply finishes [Contest.With].
	admit  func(Contest, history.Event) error
	result func(Contest, history.Player) history.Result
	apply  func(Contest, history.Event) Contest
}

// The names of the formats.
const (
	Sprint    history.Preset = "sprint"
	CodeJam   history.Preset = "codejam"
	Golf      history.Preset = "golf"
	Wundernut history.Preset = "wundernut"
	Custom    history.Preset = "custom"
	Duel      history.Preset = "duel"
)

// Presets lists the formats that a host can choose. Members start duels themselves.
func Presets() []history.Preset { return []history.Preset{Sprint, CodeJam, Golf, Wundernut, Custom} }

// FormatOf returns the format with a name, or nil.
func FormatOf(preset history.Preset) *Format {
	var f Format
	switch preset {
	case Sprint:
		f = Format{Kind: task.Inverse, ranking: race{}, SolvesOnce: true, Freezes: true}
	case CodeJam:
		f = Format{Kind: task.Forward, ranking: race{}, SolvesOnce: true}
	case Custom:
		f = Format{Kind: task.Forward, ranking: race{}, SolvesOnce: true, freeForm: true}
	case Golf:
		f = Format{Kind: task.Golf, ranking: golf{}, SharesInput: true}
	case Wundernut:
		f = Format{Kind: task.Forward, ranking: juryMarks{}, HasJury: true, scale: Scale{"point", true}}
	case Duel:
		return &Format{
			Kind: task.Logic, ranking: race{}, SolvesOnce: true, SharesInput: true, quiet: true, tasks: DuelTasks,
			admit: Contest.admitInDuel, result: Contest.duelResult, apply: Contest.withDuelEvent,
		}
	default:
		return nil
	}
	f.admit, f.result = Contest.admitHosted, Contest.hostedResult
	return &f
}

// Score formats what a row is ranked by as a plain number. It returns "" if the row has none.
func (f *Format) Score(row Row) string {
	if f.freeForm {
		return strconv.Itoa(row.Worth)
	}
	return f.ranking.score(row)
}

// A ranking decides the order of the standings.
type ranking interface {
	// addTotals fills in the fields that compare and score read.
	addTotals(c Contest, rows []Row)
	// compare puts the better row first.
	compare(a, b Row) int
	score(row Row) string
}

// Penalty is added in a race for each wrong try at a task that is then solved.
const Penalty = 10 * time.Minute

// A race ranks by the points of the solved tasks, and then by time.
type race struct{}

// score is in minutes.
func (race) score(row Row) string { return hundredths(int(row.Time / (time.Minute / 100))) }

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
				rows[r].Time += cell.Took + time.Duration(cell.Wrong)*Penalty
			}
		}
	}
}

func (race) compare(a, b Row) int {
	return cmp.Or(cmp.Compare(b.Worth, a.Worth), cmp.Compare(a.Time, b.Time))
}

// golf ranks by each entrant's best score at each task.
type golf struct{}

// score is the sum of places or, with one task, the score itself.
func (golf) score(row Row) string {
	switch {
	case row.Solved == 0:
		return ""
	case len(row.Cells) == 1:
		return strconv.Itoa(row.Cells[0].Score)
	}
	return strconv.Itoa(row.Places)
}

// addTotals adds up places, not scores, since each golf task has a scale of its own.
func (golf) addTotals(c Contest, rows []Row) {
	for i, source := range c.Tasks {
		var scores []int
		for _, row := range rows {
			if row.Cells[i].Solved {
				scores = append(scores, row.Cells[i].Score)
			}
		}
		slices.SortFunc(scores, source.scale.compare)
		for r := range rows {
			if cell := rows[r].Cells[i]; cell.Solved {
				better, _ := slices.BinarySearchFunc(scores, cell.Score, source.scale.compare)
				rows[r].Places += better + 1
			}
		}
	}
}

func (golf) compare(a, b Row) int {
	return cmp.Or(cmp.Compare(b.Solved, a.Solved), cmp.Compare(a.Places, b.Places))
}

// juryMarks ranks by the marks that a jury gives to the source of each entrant's latest right answer.
type juryMarks struct{}

func (juryMarks) score(row Row) string {
	if row.Rank == 0 {
		return ""
	}
	return hundredths(row.Points)
}

// addTotals gives each entry the mean of its jurors' points, in hundredths.
func (juryMarks) addTotals(c Contest, rows []Row) {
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

func (juryMarks) compare(a, b Row) int { return cmp.Compare(b.Points, a.Points) }

func hundredths(n int) string { return fmt.Sprintf("%d.%02d", n/100, n%100) }
