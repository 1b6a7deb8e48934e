package contests

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/when"
)

// hostRulings are the subcommands that change a contest. Each is recorded and posted, with its reason.
func (h *Handlers) hostRulings() []chat.Command {
	command := func(name, description string, run chat.Handler, required ...chat.Option) chat.Command {
		for i := range required {
			required[i].Required = true
		}
		reason := chat.Option{Name: "reason", Description: "Why, for the players and the record", Max: 300}
		options := slices.Concat(required, []chat.Option{reason, h.contestOption()})
		return chat.Command{Name: name, Description: description, Options: options, Run: run}
	}
	mend := command("mend", "Replace a written task's answers, and judge every try again. You then play unranked",
		h.mend, taskOption("Which task"))
	mend.Options = slices.Insert(mend.Options, 1, answerOption(), answersOption())
	return []chat.Command{
		mend,
		command("extend", "Give a contest more time", h.on(toExtend, h.extend),
			chat.Option{Name: "duration", Description: "How much more, such as 15m", Max: 60}),
		command("end", "End a contest now, with results", h.on(toEnd, h.end)),
		command("cancel", "Call a contest off, with no results", h.on(toCancel, h.cancel)),
		command("void", "Make a task count for nobody", h.on(toExclude, h.void), taskOption("Which task")),
		command("disqualify", "Take a member out of the standings", h.on(toExclude, h.disqualify),
			chat.Option{Name: "member", Description: "Who", Type: chat.UserOption}),
	}
}

func (h *Handlers) extend(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	more, err := when.Duration(req.Text("duration"))
	if err != nil {
		return chat.Reply{}, err
	}
	ruling := referee.ActOn(boards.Actor(req), c.Terms, func(c contest.Contest) history.Event {
		return c.Extend(req.Time, more)
	})
	return h.rule(ctx, req, c, ruling, func(after contest.Contest) string {
		news := fmt.Sprintf("%s is extended by %s, to %s.",
			contestTitle(c.Terms), when.Spell(more), chat.When(after.Ends()))
		if freeze, ok := after.Freeze(); ok && freeze.After(req.Time) {
			news += " The standings are live until " + chat.When(freeze) + "."
		}
		return news
	})
}

func (h *Handlers) end(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	ruling := referee.ActOn(boards.Actor(req), c.Terms, func(c contest.Contest) history.Event {
		return c.EndEarly(req.Time)
	})
	return h.rule(ctx, req, c, ruling, func(contest.Contest) string {
		return contestTitle(c.Terms) + " was ended early by a host."
	})
}

func (h *Handlers) cancel(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	ruling := referee.ActOf(boards.Actor(req), c.Terms, history.Event{Kind: history.Cancelled})
	listing, err := h.Catalog.Listing(ctx, c.Server, c.Number)
	if err != nil {
		return chat.Reply{}, err
	}
	news := contestTitle(c.Terms) + " is cancelled, and will have no results."
	if listing.Repeats && req.Invite == "" {
		next := c.Successor(req.Time).Terms.Start
		news += " Its series goes on " + chat.When(next) + ", unless a host uses /host stop."
	}
	return h.rule(ctx, req, c, ruling, func(contest.Contest) string { return news })
}

func (h *Handlers) void(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number := req.Int("task", 0)
	ruling := referee.ActOf(boards.Actor(req), c.Terms, history.Event{Kind: history.Voided, Task: number})
	return h.rule(ctx, req, c, ruling, func(contest.Contest) string {
		return fmt.Sprintf("Task %d of %s is void: its solves and wrong tries count for nobody.",
			number, contestTitle(c.Terms))
	})
}

func (h *Handlers) disqualify(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	user := req.Text("member")
	member := c.Member(user, cmp.Or(req.Names[user], user))
	e := history.Event{Kind: history.Disqualified, Player: member.Player}
	ruling := referee.ActOf(boards.Actor(req), c.Terms, e)
	ruling.Members = append(ruling.Members, member)
	return h.rule(ctx, req, c, ruling, func(after contest.Contest) string {
		news := "%s is disqualified from %s."
		if after.TeamOf(member.Player) != 0 {
			news = "%s, with their team, is disqualified from %s."
		}
		return fmt.Sprintf(news, chat.Bold(member.Name), contestTitle(c.Terms))
	})
}

// rule records a ruling, and posts the news of it.
func (h *Handlers) rule(
	ctx context.Context, req *chat.Request, c contest.Contest, ruling referee.Act,
	news func(after contest.Contest) string,
) (chat.Reply, error) {
	reason := english.OneLine(req.Text("reason"))
	ruling.Content.Text = reason
	ruling.Post = func(after contest.Contest) chat.Reply {
		text := news(after)
		if reason != "" {
			text += "\nReason: " + chat.Escape(reason)
		}
		return notice(c.Terms, text)
	}
	h.Referee.PostOverdue(ctx, c.Terms)
	after, _, err := h.Referee.Record(ctx, c.Terms, ruling)
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Reply{Text: "Recorded. " + news(after)}, nil
}

// mend asks what any unclear bars in the answers mean, before it asks which contest is meant.
func (h *Handlers) mend(ctx context.Context, req *chat.Request) (chat.Reply, error) {
	answers, err := contest.SettledAnswers(req.Text("answer"), req.Text("bars"))
	if req.Has("answers") {
		answers, err = answerInFile(req)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return h.on(toCorrect, func(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
		return h.correct(ctx, req, c, answers)
	})(ctx, req)
}

// correct replaces a written task's answers. Its post does not tell them, and names only those who have visibly lost
// a solve: a freeze or a jury may hide others.
func (h *Handlers) correct(
	ctx context.Context, req *chat.Request, c contest.Contest, answers []string,
) (chat.Reply, error) {
	number := req.Int("task", 0)
	p, err := c.WithAnswers(number, answers)
	if err != nil {
		return chat.Reply{}, err
	}
	names, err := h.Catalog.AllNames(ctx, c)
	if err != nil {
		return chat.Reply{}, err
	}
	e := history.Event{Kind: history.Corrected, Task: number, Answers: p.Answers}
	reply, err := h.rule(ctx, req, c, referee.ActOf(boards.Actor(req), c.Terms, e), func(after contest.Contest) string {
		news := fmt.Sprintf("A host has corrected the accepted answers to task %d of %s, "+
			"and every try is judged again.", number, contestTitle(c.Terms))
		if lost := after.LostSolves(c, number, req.Time); lost != nil {
			named := someNames(lost, 12, func(entrant history.Player) string { return nameIn(names, entrant) })
			news += " It is no longer solved by " + named + "."
		}
		return news + " If you had solved it, open the task to see whether that still counts."
	})
	reply.Text += " It now accepts " + english.Count(len(contest.Answers(p)), "answer") + "."
	if player := c.Player(req.User.ID); !c.Unranked(player) && c.TeamOf(player) != 0 {
		reply.Text += " Your team now plays unranked."
	} else if !c.Unranked(player) {
		reply.Text += " You now play unranked."
	}
	return reply, err
}
