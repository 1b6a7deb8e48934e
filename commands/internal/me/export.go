package me

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

func (m me) export(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	member, err := m.members.Export(ctx, req.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	data, err := memberJSON(member, req.Time)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := chat.Reply{Text: "Here is your data, from every server: " + summary(member) + "."}
	if member.Abridged() {
		reply.Text += ui.Footnotes(fmt.Sprintf(
			"answers and sources past the first %s are marked as omitted; the bot's operator can send you those",
			english.Bytes(store.MaxMemberBytes)))
	}
	const name = "gridbot-data.json"
	if len(data) <= req.MaxFileBytes {
		reply.Files = []chat.File{{Name: name, Data: data}}
		return reply, nil
	}
	for part := range slices.Chunk(data, req.MaxFileBytes) {
		partName := fmt.Sprintf("%s.%03d", name, len(reply.Files)+1)
		reply.Files = append(reply.Files, chat.File{Name: partName, Data: part})
	}
	reply.Text += ui.Footnotes("it is too large for one file, so join the parts in order")
	return reply, nil
}

func summary(member store.Member) string {
	duels := 0
	for _, c := range member.Contests {
		if !c.Listing.Hosted {
			duels++
		}
	}
	counts := []string{english.Count(len(member.Dailies), "daily puzzle"),
		english.Count(len(member.Games), "game"), english.Count(len(member.Contests)-duels, "contest")}
	if duels > 0 {
		counts = append(counts, english.Count(duels, "duel"))
	}
	if len(member.Cups) > 0 {
		counts = append(counts, english.Count(len(member.Cups), "cup"))
	}
	return english.List(counts, "and")
}

// memberJSON encodes an entry at a time, since encoding/json holds several copies of all that it is given at once.
func memberJSON(member store.Member, exported time.Time) ([]byte, error) {
	head := struct {
		Exported time.Time `json:"exported"`
		store.Member
	}{exported.UTC(), member}
	head.Contests = nil
	var file bytes.Buffer
	writeContest := func(indent string, c store.ContestHistory) error {
		entries := c.Entries
		c.Entries = nil
		return writeWithList(&file, indent, c, "entries", entries, func(indent string, e store.ContestEntry) error {
			return writeJSON(&file, indent, e)
		})
	}
	err := writeWithList(&file, "", head, "contests", member.Contests, writeContest)
	return file.Bytes(), err
}

// writeWithList writes an object with the fields of head, and then a list whose items write writes.
func writeWithList[H, T any](file *bytes.Buffer, indent string, head H, name string, items []T,
	write func(indent string, item T) error,
) error {
	if err := writeJSON(file, indent, head); err != nil || len(items) == 0 {
		return err
	}
	end := "\n" + indent + "}"
	file.Truncate(file.Len() - len(end))
	separator := fmt.Sprintf(",\n%s  %q: [", indent, name)
	for _, item := range items {
		file.WriteString(separator + "\n" + indent + "    ")
		if err := write(indent+"    ", item); err != nil {
			return err
		}
		separator = ","
	}
	file.WriteString("\n" + indent + "  ]" + end)
	return nil
}

func writeJSON[T any](file *bytes.Buffer, indent string, value T) error {
	encoder := json.NewEncoder(file)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	file.Truncate(file.Len() - len("\n"))
	return nil
}
