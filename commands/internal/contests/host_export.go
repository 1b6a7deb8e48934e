package contests

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/workbook"
)

// One export holds this much in memory. A button fetches the rest of a larger record.
const (
	exportBytes = 32 << 20
	exportFiles = 2 * chat.MaxFiles
)

func (h *Handlers) hostExport() chat.Command {
	return chat.Command{
		Name:        "export",
		Description: "Download the standings and, after the end, the record that anyone can verify",
		Options:     []chat.Option{h.contestOption()},
		Lane:        chat.Export,
		Run:         h.on(toRead, h.export),
	}
}

var errRecordChanged = mistake.New(
	"the record has changed since its first parts were exported, as when a player is forgotten; run /host export again")

// export attaches the standings and the record. Its button comes back with the number of the next
// part, the contest's Seq and number of members, and the Rows and Seq of the [record.Place].
func (h *Handlers) export(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	c, err := h.Referee.Advance(ctx, c.Terms)
	if err != nil {
		return chat.Reply{}, err
	}
	members, err := h.Catalog.Members(ctx, c.Terms)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := chat.Reply{Text: exportNote(c, req.Time)}
	switch {
	case req.IntArg(1) <= 1:
		reply.Files, err = h.standingsFiles(ctx, c, req.Time, members)
		if err != nil {
			return chat.Reply{}, err
		}
	case req.IntArg(2) != c.Seq, req.IntArg(3) != len(members):
		// Only an event adds a member, so at the same Seq their number tells whether one was forgotten.
		return chat.Reply{}, errRecordChanged
	}
	if !c.Settled() {
		return reply, nil
	}
	if err := h.Referee.MayReveal(ctx, c, boards.Actor(req)); mistake.Is(err) {
		reply.Text = "The standings of " + contestTitle(c.Terms) + ", without the record. " +
			english.Sentence(err.Error())
		return reply, nil
	} else if err != nil {
		return chat.Reply{}, err
	}
	if err := h.attachRecord(ctx, req, c, members, &reply); err != nil {
		return chat.Reply{}, err
	}
	remaining, err := h.Catalog.Members(ctx, c.Terms)
	if err != nil {
		return chat.Reply{}, err
	}
	latest, err := h.Referee.Load(ctx, c.Terms)
	if err == nil && (latest.Seq != c.Seq || !slices.Equal(remaining, members)) {
		return chat.Reply{}, errRecordChanged
	}
	return reply, err
}

// attachRecord adds as many parts as one reply may hold, and a button for the rest.
func (h *Handlers) attachRecord(ctx context.Context, req *chat.Request, c contest.Contest, members []history.Member,
	reply *chat.Reply,
) error {
	from := record.Place{Parts: max(0, req.IntArg(1)-1), Rows: req.IntArg(4), Seq: req.IntArg(5)}
	room, limit := exportBytes, min(cmp.Or(req.MaxFileBytes, chat.MaxUploadBytes), exportBytes/2)
	for part, err := range h.Catalog.Export(ctx, c, from, members, limit) {
		if err != nil {
			return err
		}
		end := part.End
		reply.Files = append(reply.Files, chat.File{Name: record.FileName(end.Parts), Data: part.Data})
		room -= len(part.Data)
		if part.Continued && (room < limit || len(reply.Files) == exportFiles) {
			more := contestCall("host-export", c.Terms, end.Parts+1, c.Seq, len(members), end.Rows, end.Seq)
			reply.Text += "\nThe record goes on, and verifying needs every part."
			reply.Buttons = [][]chat.Button{{{Label: "More parts", Call: more.OnlyFor(req.User.ID), Primary: true}}}
			break
		}
	}
	return nil
}

func exportNote(c contest.Contest, now time.Time) string {
	title := contestTitle(c.Terms)
	switch {
	case c.Settled():
		return "The standings and the record of " + title +
			". The record holds every player's name, ID and answers. Anyone can check it:\n" +
			chat.Block(fmt.Sprintf("gridbot verify record*.json.gz --digest %s --commitment %s",
				c.Digest, c.Commitment()))
	case c.Phase(now) == history.CalledOff:
		return "The standings of " + title + " when it was cancelled."
	case c.Format.HasJury:
		return "The standings of " + title +
			" are empty, and its record is held back, until the jury has finished: it marks blind."
	case c.FrozenAt(now):
		return "The standings of " + title + ", frozen as for everyone. The record is added once the results are out."
	}
	return "The standings of " + title + " so far. The record is added once the results are out."
}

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
			names = append(names, ui.KnownAs(known[player].Name))
			if teammate, ok := known[player]; ok {
				users = append(users, teammate.User)
			}
		}
		name := ui.KnownAs(cmp.Or(member.Name, teams[row.Player].Name))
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
