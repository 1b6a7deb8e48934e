package contests

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
)

const commentNote = "The author gets it after the results, without your name"

func (h *Handlers) juryCommand() chat.Command {
	scale := fmt.Sprintf("From 1 to %d", contest.MaxMark)
	mark := func(name string) chat.Option {
		return chat.Option{
			Name: name, Description: scale, Type: chat.IntOption, Required: true, Min: 1, Max: contest.MaxMark,
		}
	}
	which := []chat.Option{h.contestOption()}
	marked := h.contestOption()
	marked.Description = "Its number or title (default: the only one here; otherwise I ask)"
	next := h.on(toReadEntry, h.asJuror(h.nextEntry))
	score := h.on(toMark, h.asJuror(h.score))
	finalize := h.on(toFinalize, h.asJuror(h.finalize))
	return chat.Command{
		Name:        "jury",
		Description: "Mark the entries of a wundernut contest",
		ServerOnly:  true,
		Private:     true,
		Subcommands: []chat.Command{
			{Name: "next", Description: "Read an entry that you have not marked", Options: which, Run: next},
			{Name: "score", Description: "Mark an entry, or change your marks", Run: score, Options: []chat.Option{
				{Name: "entry", Description: "Its number, from /jury next", Type: chat.IntOption, Required: true},
				mark("elegance"), mark("performance"), marked,
				{Name: "comment", Description: commentNote, Max: contest.MaxMessage},
			}},
			{Name: "finalize", Description: "Close the marking and post the results", Options: which,
				Lane: chat.Lookup, Run: finalize},
		},
		Actions: []chat.Action{
			{Name: "jury-next", NewMessage: true, Run: next},
			{Name: "jury-score", NewMessage: true, Run: score},
			{Name: "jury-form", Run: func(_ context.Context, req *chat.Request) (chat.Reply, error) {
				return chat.Reply{Form: &chat.Form{
					Title: "Marks for entry " + req.Arg(1) + " of contest " + req.Arg(0),
					Call:  chat.Do("jury-score", req.Args...).Privately(),
					Fields: []chat.Field{{Name: "elegance", Label: "Elegance", Placeholder: scale},
						{Name: "performance", Label: "Performance", Placeholder: scale},
						{Name: "comment", Label: "Comment", Description: commentNote, Multiline: true, Optional: true}},
				}}, nil
			}},
		},
	}
}

func (h *Handlers) asJuror(run contestHandler) contestHandler {
	return func(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
		c, err := h.Jury.Seat(ctx, c, boards.Actor(req))
		if err != nil {
			return chat.Reply{}, err
		}
		return run(ctx, req, c)
	}
}

func (h *Handlers) nextEntry(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	queue := c.Queue(c.Player(req.User.ID))
	if len(queue) == 0 {
		return h.juryDone(ctx, req, c)
	}
	entry := queue[0]
	content, err := h.Jury.ShowEntry(ctx, c.Terms, req.User.ID, entry.Seq)
	reply := chat.Reply{
		Text: fmt.Sprintf("**Entry %d**, a right answer to task %d (%s). Mark it for elegance and performance.",
			entry.Seq, entry.Task, taskName(c, entry.Task)),
		Buttons: [][]chat.Button{{{Label: "Score", Call: contestCall("jury-form", c.Terms, entry.Seq), Primary: true}}},
	}
	if len(content.Source) == 0 {
		reply.Text += "\nIts author has had the source deleted, so give it the lowest marks."
	} else {
		reply.Files = []chat.File{sourceFile(fmt.Sprintf("entry-%d", entry.Seq), content)}
	}
	reply.Text += ui.Footnotes(fmt.Sprintf("left for you: %s. I have not run this file; run it only in a sandbox",
		english.Number(len(queue))))
	return reply, err
}

// juryDone tells a juror that a contest has nothing left for them, and offers any other that has.
func (h *Handlers) juryDone(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	reply := chat.Reply{Text: "Nothing is left for you to mark in " + contestTitle(c.Terms) + ". "}
	if c.Phase(req.Time) == history.Judging {
		reply.Text += "When the other jurors are done too, /jury finalize posts the results."
	} else {
		reply.Text += "More may come until " + chat.When(c.Ends()) + "."
	}
	listings, err := h.visibleContests(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	for _, l := range toMark.possible(listings, req.Time) {
		other, err := h.Referee.Load(ctx, l.Terms)
		if err != nil {
			return chat.Reply{}, err
		}
		if len(other.Queue(other.Player(req.User.ID))) > 0 {
			reply.Text += "\nEntries wait for you in " + contestTitle(l.Terms) + "."
			reply.Buttons = [][]chat.Button{{{Label: contestLabel(l.Terms), Call: contestCall("jury-next", l.Terms)}}}
			break
		}
	}
	return reply, nil
}

func (h *Handlers) score(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	mark := func(name string) int {
		n, _ := strconv.Atoi(strings.TrimSpace(req.Text(name))) // anything else is 0, which the rules refuse
		return n
	}
	c, e, err := h.Jury.Mark(ctx, c.Terms, boards.Actor(req), numberIn(req, "entry"),
		mark("elegance"), mark("performance"), req.Text("comment"))
	if err != nil {
		return chat.Reply{}, err
	}
	given := fmt.Sprintf("You gave **%d** for elegance and **%d** for performance to entry %d.",
		e.Elegance, e.Performance, e.Entry)
	if len(c.Queue(e.By)) > 0 {
		next := chat.Button{Label: "Next entry", Call: contestCall("jury-next", c.Terms), Primary: true}
		return chat.Reply{Text: given, Buttons: [][]chat.Button{{next}}}, nil
	}
	reply, err := h.juryDone(ctx, req, c)
	reply.Text = given + "\n" + reply.Text
	return reply, err
}

func (h *Handlers) finalize(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	if err := h.Jury.Finalize(ctx, c, boards.Actor(req), req.RolesOf); err != nil {
		return chat.Reply{}, err
	}
	return chat.Reply{Text: fmt.Sprintf("The marks are final, and the results go to <#%s>.", c.Channel)}, nil
}

// showComments gives a player what the jury wrote of their entries.
func (h *Handlers) showComments(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	card := &chat.Card{Title: "From the jury"}
	for i := range c.Tasks {
		comments, err := h.Jury.Comments(ctx, c, req.User.ID, i+1)
		if err != nil {
			return chat.Reply{}, err
		}
		for _, comment := range comments {
			card.Text += fmt.Sprintf("**Task %d** (%s): %s\n\n", i+1, taskName(c, i+1), chat.Escape(comment))
		}
	}
	if card.Text == "" {
		return chat.Reply{Text: "The jury left no comment on an entry of yours."}, nil
	}
	return chat.Reply{Card: card}, nil
}
