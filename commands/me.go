package commands

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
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
		english.Count(len(member.Dailies), "daily puzzle"), english.Count(len(member.Games), "game"), english.Count(len(member.Contests), "contest"))}
	if member.Abridged() {
		reply.Text += footnotes(fmt.Sprintf("answers and sources past the first %s are marked as omitted; the bot's operator can send you those", english.Bytes(store.MaxMemberBytes)))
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
