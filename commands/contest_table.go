package commands

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
)

// table puts names last, so that no script or length of one can bend the columns.
func (s standings) table(rows []contest.Row, asker contest.Player) string {
	switch {
	case s.Preset == contest.Wundernut && s.Phase(s.now) != contest.Finished:
		return fmt.Sprintf("Entries so far: %s. Names and ranks come when the jury has finished.", english.Number(len(s.Entries())))
	case len(rows) == 0:
		return "No answers are in."
	}
	lines := [][]string{s.columns("#", s.taskHeading, s.totalHeading())}
	for _, row := range rows {
		rank := "-"
		if row.Rank > 0 {
			rank = strconv.Itoa(row.Rank)
		}
		lines = append(lines, s.columns(rank, func(task int) string { return s.cell(row, task) }, s.total(row)))
	}
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, field := range line {
			widths[i] = max(widths[i], len(field))
		}
	}
	var table strings.Builder
	for i, line := range lines {
		for column, field := range line {
			if widths[column] > 0 {
				fmt.Fprintf(&table, "%*s ", widths[column], field)
			}
		}
		if i > 0 {
			table.WriteString(s.label(rows[i-1].Player, asker))
		}
		table.WriteString("\n")
	}
	return chat.Block(table.String()) + "\n" + chat.Small(s.key())
}

// columns sets many one-letter cells close together, to fit a phone.
func (s standings) columns(rank string, cell func(task int) string, total string) []string {
	var cells []string
	for i := range s.Puzzles {
		cells = append(cells, cell(i+1))
	}
	if s.Preset != contest.Golf && len(cells) > 4 {
		cells = []string{strings.Join(cells, "")}
	}
	return slices.Concat([]string{rank + " "}, cells, []string{total})
}

func (s standings) label(player, asker contest.Player) string {
	// A code span is the one-line form of a member's text.
	label := " " + strings.Trim(chat.Code(english.Shorten(s.name(player), 32)), "`")
	if s.Juror(player) {
		label += " (juror)"
	}
	if player == asker {
		label = ">" + label[1:]
	}
	return label
}

func (s standings) cell(row contest.Row, task int) string {
	switch cell := row.Cells[task-1]; {
	case s.Void(task):
		return "/"
	case cell.Solved && s.Preset == contest.Golf:
		return strconv.Itoa(cell.Score)
	case cell.Solved:
		return "+"
	case cell.Wrong > 0:
		return "x"
	default:
		return "."
	}
}

func (s standings) taskHeading(task int) string {
	if s.Preset == contest.Golf && len(s.Puzzles) == 1 {
		return "score"
	}
	return strconv.Itoa(task)
}

func (s standings) totalHeading() string {
	switch {
	case s.Preset.Race():
		return "time"
	case s.Preset == contest.Golf && len(s.Puzzles) > 1:
		return "sum"
	case s.Preset == contest.Wundernut:
		return "points"
	}
	return ""
}

func (s standings) total(row contest.Row) string {
	switch {
	case s.totalHeading() == "" || row.Solved == 0:
		return ""
	case s.Preset.Race():
		return stopwatch(time.Duration(row.Total) * time.Millisecond)
	}
	return s.Score(row)
}

func (s standings) key() string {
	switch {
	case s.Preset.Race():
		return "By task: + solved, x tried. Times include penalties."
	case s.Preset == contest.Wundernut:
		return "By task: + entered, x tried."
	case len(s.Puzzles) == 1:
		return fmt.Sprintf("Scores count each %s, and %s.", s.Scale(1).Unit, golfDirection(s.Scale(1)))
	}
	return "Best scores by task. More tasks rank higher, and then a lower sum of places."
}
