package contests

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// A tableLayout is what a format's table of standings shows.
type tableLayout struct {
	taskHeadings []string
	// showsScores puts a solved task's score in its cell, in the place of a mark.
	showsScores bool
	// Without a heading, there is no column of totals.
	totalHeading string
	total        func(contest.Row) string
	key          string
	// points, if set, fills a column before the totals.
	points func(contest.Row) string
}

// table puts names last, so that no script or length of one can bend the columns.
func (s standings) table(rows []contest.Row, asker history.Player) string {
	switch {
	case s.Format.HasJury && s.Phase(s.now) != history.Finished:
		return fmt.Sprintf("Entries so far: %s. Names and ranks come when the jury has finished.",
			english.Number(len(s.Entries())))
	case len(rows) == 0:
		return "No answers are in."
	}
	layout := viewOf(s.Preset).table(s.Contest)
	lines := [][]string{layout.columns("#", layout.taskHeadings, "pts", layout.totalHeading)}
	for _, row := range rows {
		rank := "-"
		if row.Rank > 0 {
			rank = strconv.Itoa(row.Rank)
		}
		var cells []string
		for i, cell := range row.Cells {
			cells = append(cells, layout.cell(cell, s.Void(i+1)))
		}
		total := ""
		if layout.totalHeading != "" && row.Solved > 0 {
			total = layout.total(row)
		}
		points := ""
		if layout.points != nil {
			points = layout.points(row)
		}
		lines = append(lines, layout.columns(rank, cells, points, total))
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
	return chat.Block(table.String()) + "\n" + chat.Small(layout.key)
}

// columns sets many one-letter cells close together, to fit a phone.
func (l tableLayout) columns(rank string, cells []string, points, total string) []string {
	if l.points == nil {
		points = ""
	}
	if !l.showsScores && len(cells) > 4 {
		cells = []string{strings.Join(cells, "")}
	}
	return slices.Concat([]string{rank + " "}, cells, []string{points, total})
}

func (s standings) label(player, asker history.Player) string {
	// A code span is the one-line form of a member's text.
	label := " " + strings.Trim(chat.Code(english.Shorten(s.name(player), 32)), "`")
	if s.Wrote(player) {
		label += " (host)"
	} else if s.Unranked(player) {
		label += " (juror)"
	}
	if player == asker {
		label = ">" + label[1:]
	}
	return label
}

func (l tableLayout) cell(cell contest.Cell, void bool) string {
	switch {
	case void:
		return "/"
	case cell.Solved && l.showsScores:
		return strconv.Itoa(cell.Score)
	case cell.Solved:
		return "+"
	case cell.Wrong > 0:
		return "x"
	default:
		return "."
	}
}

func taskNumbers(c contest.Contest) []string {
	numbers := make([]string, len(c.Tasks))
	for i := range numbers {
		numbers[i] = strconv.Itoa(i + 1)
		if c.Format.Kind != task.Golf {
			numbers[i] = strconv.Itoa((i + 1) % 10) // above a cell of one letter
		}
	}
	return numbers
}
