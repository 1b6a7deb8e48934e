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

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/contest/record"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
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
	names, err := h.Catalog.AllNames(ctx, c)
	if err != nil {
		return nil, err
	}
	// A team's row has the IDs and the names of its members.
	users, teammates := map[history.Player]string{}, map[history.Player][]string{}
	for _, member := range members {
		users[member.Player] = member.User
	}
	for _, team := range c.Teams() {
		for _, player := range team.Members {
			users[team.ID] = strings.TrimSpace(users[team.ID] + " " + users[player])
			teammates[team.ID] = append(teammates[team.ID], nameIn(names, player))
		}
	}
	var columns []workbook.Column
	standings := c.Standings(now)
	rows := make([][]string, len(standings))
	add := func(heading string, width float64, numeric bool, cell func(contest.Row) string) {
		columns = append(columns, workbook.Column{Heading: heading, Width: width, Numeric: numeric})
		for i, row := range standings {
			rows[i] = append(rows[i], cell(row))
		}
	}
	add("rank", 8, true, func(row contest.Row) string {
		if row.Rank == 0 {
			return ""
		}
		return strconv.Itoa(row.Rank)
	})
	add("user_id", 24, false, func(row contest.Row) string { return users[row.Player] })
	add("name", 34, false, func(row contest.Row) string { return nameIn(names, row.Player) })
	add("solved", 8, true, func(row contest.Row) string { return strconv.Itoa(row.Solved) })
	add("score", 12, true, c.Format.Score)
	if c.TeamSize > 0 {
		add("members", 60, false, func(row contest.Row) string { return strings.Join(teammates[row.Player], ", ") })
	}
	if c.ByPoints() {
		add("points", 8, true, func(row contest.Row) string { return strconv.Itoa(row.Worth) })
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
				cell = formulaStart().ReplaceAllString(cell, "$1'$2")
			}
			lines[r+1] = append(lines[r+1], cell)
		}
	}
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(lines) // memory takes every write
	return file.Bytes()
}

// formulaStart matches what makes a spreadsheet run text, also where it splits cells at semicolons or tabs.
var formulaStart = lazy.MustCompile(`((?:^|[;\p{Cc}])["\pZ]*)([-=+@＝＋－＠])`)
