package leaderboard

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/render"
)

// A Ranking is a server's members in order. All its text is plain.
type Ranking struct {
	// ID tells this ranking from others of its source, in a few characters. Buttons give it back through [ID].
	ID            string
	Title, Detail string
	// Headings name the columns in a few letters: first the score, then each of the figures.
	Headings []string
	Rows     []Row // best first
	// Key explains the columns, and Empty takes the place of a table without rows.
	Key, Empty string
}

// A Row is one member's line of a [Ranking].
type Row struct {
	// Rank is 0 for a member who has none yet.
	Rank int
	// Member is a user's ID.
	Member, Name string
	// Score is what the picture draws as a bar.
	Score   int
	Figures []string
}

// Top shows the first page, for a post.
func (r Ranking) Top() chat.Reply { return r.show(0, "") }

func (row Row) is(member string) bool { return member != "" && row.Member == member }

func (r Ranking) find(member string) int {
	return slices.IndexFunc(r.Rows, func(row Row) bool { return row.is(member) })
}

// show gives a page of rows from the first on, and the asker's own.
func (r Ranking) show(first int, asker string) chat.Reply {
	card := &chat.Card{Title: "Leaderboard", Text: chat.Bold(r.Title) + "\n"}
	if len(r.Rows) == 0 {
		card.Text += chat.Escape(cmp.Or(r.Empty, "Nobody is ranked yet."))
		return chat.Reply{Card: card}
	}
	best := slices.MaxFunc(r.Rows, func(a, b Row) int { return a.Score - b.Score })
	chart := render.Ranking{Title: r.Title, Detail: r.Detail, Best: best.Score}
	var lines []Line
	for _, row := range PageRows(r.Rows, first, r.find(asker)) {
		name, own := english.Shorten(cmp.Or(row.Name, "(unnamed)"), nameLength), row.is(asker)
		fields := append([]string{strconv.Itoa(row.Score)}, row.Figures...)
		lines = append(lines, Line{Rank: row.Rank, Fields: fields, Name: name, Own: own})
		chart.Bars = append(chart.Bars, render.Bar{Rank: row.Rank, Name: name, Score: row.Score, Own: own})
	}
	card.Text += chat.Escape(r.Detail) + "\n" + Table(r.Headings, lines)
	if r.Key != "" {
		card.Text += ui.Footnotes(r.Key)
	}
	card.Picture = "leaderboard.png"
	return chat.Reply{Card: card, Files: []chat.File{ui.PictureFile(card.Picture, render.Leaderboard(chart))}}
}

// PerPage is how many rows a page has.
const PerPage = 15

const nameLength = 32

// PageRows returns the page that begins at the row first, and also the asker's own row, unless own is -1.
func PageRows[Row any](rows []Row, first, own int) []Row {
	page := slices.Clone(rows[first:min(first+PerPage, len(rows))])
	switch {
	case own >= first+PerPage:
		return append(page, rows[own])
	case own >= 0 && own < first:
		return slices.Insert(page, 0, rows[own])
	}
	return page
}

// A Line is a row of a [Table].
type Line struct {
	Rank   int // 0 for none
	Fields []string
	// Name is a member's own text, and Note follows it.
	Name, Note string
	Own        bool // It is the asker's.
}

// Table lays out ranked lines as a code block, without any column that is empty. Names come last, so that no name's
// length or script can misalign the columns.
func Table(headings []string, lines []Line) string {
	rows, names := [][]string{append([]string{"#"}, headings...)}, []string{""}
	for _, line := range lines {
		rank, mark := "-", " "
		if line.Rank > 0 {
			rank = strconv.Itoa(line.Rank)
		}
		if line.Own {
			mark = ">"
		}
		rows = append(rows, append([]string{rank}, line.Fields...))
		// A code span keeps a member's text on one line, and free of backticks.
		names = append(names, mark+strings.Trim(chat.Code(english.Shorten(line.Name, nameLength)), "`")+line.Note)
	}
	widths := map[int]int{}
	for _, row := range rows {
		for column, field := range row {
			widths[column] = max(widths[column], len(field))
		}
	}
	var table strings.Builder
	for i, row := range rows {
		for column, field := range row {
			if widths[column] > 0 {
				fmt.Fprintf(&table, "%*s ", widths[column], field)
			}
		}
		table.WriteString(names[i] + "\n")
	}
	return chat.Block(table.String())
}
