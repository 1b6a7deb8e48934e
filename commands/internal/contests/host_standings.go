package contests

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/workbook"
)

// standingsFiles gives the standings for programs and for Excel, which garbles a CSV file's names and rounds its IDs.
func standingsFiles(c contest.Contest, now time.Time, members []history.Member) ([]chat.File, error) {
	columns := []workbook.Column{
		{Heading: "rank", Width: 8, Numeric: true},
		{Heading: "user_id", Width: 24},
		{Heading: "name", Width: 34},
		{Heading: "solved", Width: 8, Numeric: true},
		{Heading: "score", Width: 12, Numeric: true},
	}
	known := make(map[history.Player]history.Member, len(members))
	for _, member := range members {
		known[member.Player] = member
	}
	var rows [][]string
	for _, row := range c.Standings(now) {
		member, rank := known[row.Player], ""
		if row.Rank > 0 {
			rank = strconv.Itoa(row.Rank)
		}
		name := cmp.Or(member.Name, forgottenName)
		rows = append(rows, []string{rank, member.User, name, strconv.Itoa(row.Solved), c.Format.Score(row)})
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
