package leaderboard

import (
	"cmp"
	"context"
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
	// Names, if set, looks up the few members who are shown, for rows that come without a name.
	Names func(ctx context.Context, members []string) (map[string]string, error)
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
func (r Ranking) Top(ctx context.Context) (chat.Reply, error) { return r.show(ctx, 0, "") }

func (r Ranking) find(member string) int {
	return slices.IndexFunc(r.Rows, func(row Row) bool { return member != "" && row.Member == member })
}

// show gives a page of rows from the first on, and the asker's own.
func (r Ranking) show(ctx context.Context, first int, asker string) (chat.Reply, error) {
	card := &chat.Card{Title: "Leaderboard", Text: "**" + chat.Escape(r.Title) + "**\n"}
	if len(r.Rows) == 0 {
		card.Text += chat.Escape(cmp.Or(r.Empty, "Nobody is ranked yet."))
		return chat.Reply{Card: card}, nil
	}
	rows := slices.Clone(r.Rows[first:min(first+perPage, len(r.Rows))])
	if own := r.find(asker); own >= first+perPage {
		rows = append(rows, r.Rows[own])
	} else if own >= 0 && own < first {
		rows = slices.Insert(rows, 0, r.Rows[own])
	}
	if err := r.name(ctx, rows); err != nil {
		return chat.Reply{}, err
	}
	chart := render.Ranking{Title: r.Title, Detail: r.Detail}
	for _, row := range rows {
		chart.Bars = append(chart.Bars,
			render.Bar{Rank: row.Rank, Name: row.Name, Score: row.Score, Own: asker != "" && row.Member == asker})
	}
	chart.Best = slices.MaxFunc(r.Rows, func(a, b Row) int { return a.Score - b.Score }).Score
	card.Text += chat.Escape(r.Detail) + "\n" + r.table(rows, asker)
	if r.Key != "" {
		card.Text += ui.Footnotes(r.Key)
	}
	card.Picture = "leaderboard.png"
	return chat.Reply{Card: card, Files: []chat.File{ui.PictureFile(card.Picture, render.Leaderboard(chart))}}, nil
}

// name gives each row a name that fits on its line.
func (r Ranking) name(ctx context.Context, rows []Row) (err error) {
	var names map[string]string
	if r.Names != nil {
		members := make([]string, len(rows))
		for i, row := range rows {
			members[i] = row.Member
		}
		names, err = r.Names(ctx, members)
	}
	for i, row := range rows {
		rows[i].Name = english.Shorten(cmp.Or(row.Name, names[row.Member], "(unnamed)"), 32)
	}
	return err
}

// table puts names last, so that no script or length of one can bend the columns.
func (r Ranking) table(rows []Row, asker string) string {
	lines := [][]string{append([]string{"#"}, r.Headings...)}
	for _, row := range rows {
		rank := "-"
		if row.Rank > 0 {
			rank = strconv.Itoa(row.Rank)
		}
		lines = append(lines, append([]string{rank, strconv.Itoa(row.Score)}, row.Figures...))
	}
	widths := map[int]int{}
	for _, line := range lines {
		for column, field := range line {
			widths[column] = max(widths[column], len(field))
		}
	}
	var table strings.Builder
	for i, line := range lines {
		for column, field := range line {
			fmt.Fprintf(&table, "%*s ", widths[column], field)
		}
		if i > 0 {
			mark := " "
			if asker != "" && rows[i-1].Member == asker {
				mark = ">"
			}
			// A code span is the one-line form of a member's text.
			table.WriteString(mark + strings.Trim(chat.Code(rows[i-1].Name), "`"))
		}
		table.WriteString("\n")
	}
	return chat.Block(table.String())
}
