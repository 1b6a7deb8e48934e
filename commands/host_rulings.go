package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/referee"
	"github.com/gridbot/gridbot/internal/when"
)

// hostRulings are the subcommands that change a contest. Each is recorded and posted, with its reason.
func (cs *contests) hostRulings() []chat.Command {
	ruling := func(name, description string, run chat.Handler, required ...chat.Option) chat.Command {
		for i := range required {
			required[i].Required = true
		}
		reason := chat.Option{Name: "reason", Description: "Why, for the players and the record", Max: 300}
		options := slices.Concat(required, []chat.Option{reason, cs.contestOption()})
		return chat.Command{Name: name, Description: description, Options: options, Run: run}
	}
	return []chat.Command{
		ruling("extend", "Give a contest more time", cs.on(toExtend, cs.extend),
			chat.Option{Name: "duration", Description: "How much more, such as 15m", Max: 60}),
		ruling("end", "End a contest now, with results", cs.on(toEnd, cs.end)),
		ruling("cancel", "Call a contest off, with no results", cs.on(toCancel, cs.cancel)),
		ruling("void", "Strike out a task for everyone", cs.on(toStrike, cs.void), contestTaskOption("Which task")),
		ruling("disqualify", "Strike out a member's answers", cs.on(toStrike, cs.disqualify),
			chat.Option{Name: "member", Description: "Who", Type: chat.UserOption}),
	}
}

func (cs *contests) extend(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	more, err := when.Duration(req.Text("duration"))
	if err != nil {
		return chat.Reply{}, err
	}
	act := plainAct(req, c, contest.Event{})
	act.Event = func(c contest.Contest) contest.Event { return c.Extend(req.Time, more) }
	return cs.rule(ctx, req, c, act, func(after contest.Contest) string {
		news := fmt.Sprintf("%s is extended by %s, to %s.", contestTitle(c.Terms), when.Spell(more), chat.When(after.Ends()))
		if freeze, ok := after.Freeze(); ok && freeze.After(req.Time) {
			news += " The standings are live until " + chat.When(freeze) + "."
		}
		return news
	})
}

func (cs *contests) end(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	act := plainAct(req, c, contest.Event{})
	act.Event = func(c contest.Contest) contest.Event { return c.EndEarly(req.Time) }
	return cs.rule(ctx, req, c, act, func(contest.Contest) string { return contestTitle(c.Terms) + " was ended early by a host." })
}

func (cs *contests) cancel(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	act := plainAct(req, c, contest.Event{Kind: contest.Cancelled})
	return cs.rule(ctx, req, c, act, func(contest.Contest) string {
		return contestTitle(c.Terms) + " is cancelled, and will have no results."
	})
}

func (cs *contests) void(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number := req.Int("task", 0)
	act := plainAct(req, c, contest.Event{Kind: contest.Voided, Task: number})
	return cs.rule(ctx, req, c, act, func(contest.Contest) string {
		return fmt.Sprintf("Task %d of %s is void: its solves and wrong tries count for nobody.", number, contestTitle(c.Terms))
	})
}

func (cs *contests) disqualify(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	user := req.Text("member")
	member := c.Member(user, cmp.Or(req.Names[user], user))
	act := plainAct(req, c, contest.Event{Kind: contest.Disqualified, Player: member.Player})
	act.Members = append(act.Members, member)
	return cs.rule(ctx, req, c, act, func(contest.Contest) string {
		return "**" + chat.Escape(member.Name) + "** is disqualified from " + contestTitle(c.Terms) + "."
	})
}

// rule records a ruling, and posts the news of it.
func (cs *contests) rule(ctx context.Context, req *chat.Request, c contest.Contest, act referee.Act, news func(after contest.Contest) string) (chat.Reply, error) {
	// What is overdue comes first, so that no notice precedes the start.
	if _, err := cs.referee.Advance(ctx, c.Terms); err != nil {
		cs.Log.Warn("a contest is behind schedule", "server", c.Server, "contest", c.Number, "error", err)
	}
	act.Content.Text = strings.TrimSpace(req.Text("reason"))
	act.Post = func(after contest.Contest) chat.Reply {
		text := news(after)
		if act.Content.Text != "" {
			text += "\nReason: " + chat.Escape(act.Content.Text)
		}
		return contestNotice(after, text)
	}
	after, _, err := cs.referee.Record(ctx, c.Terms, act)
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Reply{Text: "Recorded. " + news(after)}, nil
}
