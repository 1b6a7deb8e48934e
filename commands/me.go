package commands

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/daily"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/words"
)

func meCommand(env Env, drafts drafts) chat.Command {
	m := me{env.Store, drafts}
	return chat.Command{
		Name:        "me",
		Description: "Your results, and the data kept about you",
		Private:     true,
		Subcommands: []chat.Command{
			{Name: "stats", Description: "See your streak and your contest results", Examples: []chat.Example{{}}, Lane: chat.Solve, Run: m.stats},
			{Name: "export", Description: "Download your data from every server", Examples: []chat.Example{{}}, Lane: chat.Export, Run: m.export},
			{Name: "forget", Description: "Delete your name, answers, streak and games", Examples: []chat.Example{{}}, Run: askToForget,
				Actions: []chat.Action{{Name: "me-forget", Run: m.forget}, {Name: "me-keep", Run: keepMe}}},
		},
	}
}

type me struct {
	store  *store.Store
	drafts drafts
}

// How much of the past the statistics spell out.
const (
	statsDays     = 12
	statsContests = 10
)

func (m me) stats(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	var player dailyPlayer
	var contests []store.ContestHistory
	err := m.store.View(ctx, func(tx *store.Tx) (err error) {
		if player, err = loadDailyPlayer(tx, req); err == nil {
			contests, err = tx.ContestHistory(req.User.ID, 0)
		}
		return err
	})
	contests = slices.DeleteFunc(contests, func(c store.ContestHistory) bool {
		return !c.Played || req.GuildID != "" && c.Server != req.GuildID
	})
	heading := "**Contests**"
	if req.GuildID != "" {
		heading = "**Contests in this server**"
	}
	return chat.Reply{
		Card:    &chat.Card{Title: "Your results", Text: "**Daily puzzles**\n" + player.stats() + "\n\n" + heading + "\n" + contestStats(contests)},
		Buttons: [][]chat.Button{{dailyShowButton("Today's puzzle")}},
	}, err
}

func (p dailyPlayer) stats() string {
	totals := p.Totals()
	if totals.Played == 0 {
		return "None yet. Today's would start your streak."
	}
	var marks strings.Builder
	for day := p.today - statsDays + 1; day <= p.today; day++ {
		marks.WriteString(dailyMark(p.Record, day))
	}
	return fmt.Sprintf("%s\nSolved %s of %s, %s on the first try.\n%s\n%s",
		p.streakLine(), words.Number(totals.Solved), words.Number(totals.Played), words.Number(totals.FirstTry),
		&marks, chat.Small(fmt.Sprintf("The last %d days, ending today", statsDays)))
}

func dailyMark(record daily.Record, day daily.Day) string {
	switch play := record[day]; {
	case play.Solved:
		return "✅"
	case play.Tries > 0:
		return "❌"
	}
	return "▫️"
}

func contestStats(contests []store.ContestHistory) string {
	if len(contests) == 0 {
		return "None yet."
	}
	var lines []string
	solved, won := 0, 0
	for _, c := range slices.Backward(contests) {
		solved += c.Solved
		if c.Rank == 1 {
			won++
		}
		line := fmt.Sprintf("- %s: %d solved", chat.Escape(c.Title), c.Solved)
		if c.Rank > 0 {
			line += fmt.Sprintf(", place %s of %s", words.Number(c.Rank), words.Number(c.Players))
		}
		lines = append(lines, line)
	}
	return fmt.Sprintf("Played %s and won %s, with %s solved.\n%s", words.Number(len(contests)), words.Number(won),
		words.Count(solved, "task"), strings.Join(lines[:min(len(lines), statsContests)], "\n"))
}

func (m me) export(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	member, err := store.Get(ctx, m.store, func(tx *store.Tx) (store.Member, error) { return tx.Member(req.User.ID) })
	if err != nil {
		return chat.Reply{}, err
	}
	data, err := json.MarshalIndent(struct {
		Exported time.Time `json:"exported"`
		store.Member
	}{req.Time.UTC(), member}, "", "  ")
	if err != nil {
		return chat.Reply{}, err
	}
	reply := chat.Reply{Text: fmt.Sprintf("Here is your data, from every server: %s, %s and %s.",
		words.Count(len(member.Dailies), "daily puzzle"), words.Count(len(member.Games), "game"), words.Count(len(member.Contests), "contest"))}
	if member.Abridged() {
		reply.Text += footnotes(fmt.Sprintf("answers and sources past the first %s are marked as omitted; the bot's operator can send you those", words.Bytes(store.MaxMemberBytes)))
	}
	const name = "gridbot-data.json"
	if len(data) <= req.MaxFileBytes {
		reply.Files = []chat.File{{Name: name, Data: data}}
		return reply, nil
	}
	for part := range slices.Chunk(data, req.MaxFileBytes) {
		reply.Files = append(reply.Files, chat.File{Name: fmt.Sprintf("%s.%03d", name, len(reply.Files)+1), Data: part})
	}
	reply.Text += footnotes("it is too large for one file, so join the parts in order")
	return reply, nil
}

func askToForget(context.Context, *chat.Request) (chat.Reply, error) {
	return chat.Reply{
		Text: "**Forget you in every server?** This cannot be undone, so you may want /me export first.\n" +
			"- Deleted: your name, answers and source files in contests, your streak and your games.\n" +
			"- Kept without your name: your scores and used tries, so that nobody's rank changes and nobody gets fresh tries.\n" +
			"- Messages already posted stay in Discord.",
		Buttons: [][]chat.Button{{
			{Label: "Forget me", Call: chat.Do("me-forget"), Danger: true},
			{Label: "Keep my data", Call: chat.Do("me-keep")},
		}},
	}, nil
}

func (m me) forget(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	m.drafts.forget(req.User.ID)
	err := m.store.Erase(ctx, func(tx *store.Tx) error { return tx.ForgetMember(req.User.ID) })
	return chat.Reply{Text: "You are forgotten. I store nothing new about you unless you play again.", Update: true}, err
}

func keepMe(context.Context, *chat.Request) (chat.Reply, error) {
	return chat.Reply{Text: "Nothing was deleted.", Update: true}, nil
}
