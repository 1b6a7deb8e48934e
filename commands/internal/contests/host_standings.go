package contests

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/workbook"
)

// standingsFiles gives the standings for programs and for Excel, which garbles a CSV file's names and rounds its IDs.
func (h *Handlers) standingsFiles(
	ctx context.Context, c contest.Contest, now time.Time, members []history.Member,
) ([]chat.File, error) {
	columns := []workbook.Column{
		{Heading: "rank", Width: 8, Numeric: true},
		{Heading: "user_id", Width: 24},
		{Heading: "name", Width: 34},
		{Heading: "solved", Width: 8, Numeric: true},
		{Heading: "score", Width: 12, Numeric: true},
	}
	known := make(map[history.Player]history.Member, len(members))
	for _, member := range members {
		member.Name = english.OneLine(member.Name) // Release 2 stored names as they came.
		known[member.Player] = member
	}
	teams, err := h.Catalog.NamedTeams(ctx, c)
	if err != nil {
		return nil, err
	}
	if c.TeamSize > 0 {
		columns = append(columns, workbook.Column{Heading: "members", Width: 60})
	}
	if c.ByPoints() {
		columns = append(columns, workbook.Column{Heading: "points", Width: 8, Numeric: true})
	}
	var rows [][]string
	for _, row := range c.Standings(now) {
		member, rank := known[row.Player], ""
		if row.Rank > 0 {
			rank = strconv.Itoa(row.Rank)
		}
		var users, names []string
		for _, player := range teams[row.Player].Members {
			users, names = append(users, known[player].User), append(names, cmp.Or(known[player].Name, forgottenName))
		}
		name := cmp.Or(member.Name, teams[row.Player].Name, forgottenName)
		cells := []string{
			rank, cmp.Or(member.User, strings.Join(users, " ")), name, strconv.Itoa(row.Solved), c.Format.Score(row),
		}
		if c.TeamSize > 0 {
			cells = append(cells, strings.Join(names, ", "))
		}
		if c.ByPoints() {
			cells = append(cells, strconv.Itoa(row.Worth))
		}
		rows = append(rows, cells)
	}
	sheet, err := workbook.Table("Standings", columns, rows)
	return []chat.File{{Name: "standings.csv", Data: csvTable(columns, rows)}, {Name: "standings.xlsx", Data: sheet}},
		err
}

func csvTable(columns []workbook.Column, rows [][]string) []byte {
	lines := make([][]string, len(rows)+1)
	for i, column := range columns {
		lines[0] = append(lines[0], column.Heading)
		for r, row := range rows {
			cell := row[i]
			if !column.Numeric {
				cell = inertCell(cell)
			}
			lines[r+1] = append(lines[r+1], cell)
		}
	}
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(lines) // memory takes every write
	return file.Bytes()
}

// inertCell keeps a spreadsheet from running text as a formula, also where it splits cells at semicolons or tabs.
func inertCell(text string) string {
	var cell strings.Builder
	atStart := true
	for _, r := range text {
		if atStart && strings.ContainsRune("=+-@＝＋－＠", r) {
			cell.WriteByte('\'')
		}
		cell.WriteRune(r)
		atStart = r == ';' || unicode.IsControl(r) || atStart && (r == '"' || unicode.IsSpace(r))
	}
	return cell.String()
}
