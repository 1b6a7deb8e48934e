package commands

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// One export holds this much in memory. A button fetches the rest of a larger record.
const (
	exportBytes = 32 << 20
	exportFiles = 2 * chat.MaxFiles
)

func (cs *contests) hostExport() chat.Command {
	return chat.Command{
		Name:        "export",
		Description: "Download the standings and, after the end, the record that anyone can verify",
		Options:     []chat.Option{cs.contestOption()},
		Lane:        chat.Export,
		Run:         cs.on(toRead, cs.export),
	}
}

// export attaches the standings and the record. Its button comes back with the next part, and the Seq that it belongs to.
func (cs *contests) export(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	c, err := cs.referee.Advance(ctx, c.Terms)
	if err != nil {
		return chat.Reply{}, err
	}
	from := max(1, req.IntArg(1))
	if from > 1 && req.IntArg(2) != c.Seq {
		return chat.Reply{}, mistake.New("the record has changed since its first parts were exported; run /host export again")
	}
	reply := chat.Reply{Text: exportNote(c, req.Time)}
	err = cs.Store.View(ctx, func(tx *store.Tx) error {
		members, err := tx.Members(c.Terms)
		if err != nil {
			return err
		}
		room := exportBytes
		if from == 1 {
			reply.Files = []chat.File{{Name: "standings.csv", Data: standingsCSV(c, req.Time, members)}}
			room -= len(reply.Files[0].Data)
		}
		if !c.Settled() {
			return nil
		}
		part := 0
		for data, err := range c.Record(members, tx.History(c), min(cmp.Or(req.MaxFileBytes, chat.MaxUploadBytes), exportBytes/2)) {
			if part++; err != nil {
				return err
			} else if part < from {
				continue
			}
			if room -= len(data); room < 0 || len(reply.Files) == exportFiles {
				reply.Text += "\nThe record goes on, and verifying needs every part."
				reply.Buttons = [][]chat.Button{{{Label: "More parts", Call: contestCall("host-export", c.Terms, part, c.Seq).OnlyFor(req.User.ID), Primary: true}}}
				break
			}
			reply.Files = append(reply.Files, chat.File{Name: contest.RecordName(part), Data: data})
		}
		return nil
	})
	return reply, err
}

func exportNote(c contest.Contest, now time.Time) string {
	title := contestTitle(c.Terms)
	switch {
	case c.Settled():
		return "The standings and the record of " + title + ". The record holds every player's name, ID and answers. Anyone can check it:\n" +
			chat.Block(fmt.Sprintf("gridbot verify record*.json.gz --digest %s", c.Digest))
	case c.Phase(now) == contest.CalledOff:
		return "The standings of " + title + " when it was cancelled."
	case c.Preset == contest.Wundernut:
		return "The standings of " + title + " are empty, and its record is held back, until the jury has finished: it marks blind."
	case c.FrozenAt(now):
		return "The standings of " + title + ", frozen as for everyone. The record is added once the results are out."
	}
	return "The standings of " + title + " so far. The record is added once the results are out."
}

func standingsCSV(c contest.Contest, now time.Time, members []contest.Member) []byte {
	known := make(map[contest.Player]contest.Member, len(members))
	for _, member := range members {
		known[member.Player] = member
	}
	lines := [][]string{{"rank", "user_id", "name", "solved", "score"}}
	for _, row := range c.Standings(now) {
		member, rank := known[row.Player], ""
		if row.Rank > 0 {
			rank = strconv.Itoa(row.Rank)
		}
		lines = append(lines, []string{rank, member.User, inertCell(cmp.Or(member.Name, forgottenName)), strconv.Itoa(row.Solved), c.Score(row)})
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
