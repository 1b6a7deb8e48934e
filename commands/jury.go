package commands

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/referee"
	"github.com/gridbot/gridbot/internal/store"
)

func (cs *contests) juryCommand() chat.Command {
	scale := fmt.Sprintf("From 1 to %d", contest.MaxMark)
	mark := func(name string) chat.Option {
		return chat.Option{Name: name, Description: scale, Type: chat.IntOption, Required: true, Min: 1, Max: contest.MaxMark}
	}
	which := []chat.Option{cs.contestOption()}
	next := cs.on(toReadEntry, cs.asJuror(cs.nextEntry))
	score := cs.on(toMark, cs.asJuror(cs.score))
	finalize := cs.on(toFinalize, cs.asJuror(cs.finalize))
	return chat.Command{
		Name:        "jury",
		Description: "Mark the entries of a wundernut contest",
		ServerOnly:  true,
		Private:     true,
		Subcommands: []chat.Command{
			{Name: "next", Description: "Read an entry that you have not marked", Options: which, Run: next},
			{Name: "score", Description: "Mark an entry, or change your marks", Run: score, Options: []chat.Option{
				{Name: "entry", Description: "Its number, from /jury next", Type: chat.IntOption, Required: true},
				mark("elegance"), mark("performance"), cs.contestOption(),
			}},
			{Name: "finalize", Description: "Close the marking and post the results", Options: which,
				Lane: chat.Search, Run: finalize},
		},
		Actions: []chat.Action{
			{Name: "jury-next", NewMessage: true, Run: next},
			{Name: "jury-score", NewMessage: true, Run: score},
			{Name: "jury-form", Run: func(_ context.Context, req *chat.Request) (chat.Reply, error) {
				return chat.Reply{Form: &chat.Form{
					Title:  "Marks for entry " + req.Arg(1) + " of contest " + req.Arg(0),
					Call:   chat.Do("jury-score", req.Args...).Privately(),
					Fields: []chat.Field{{Name: "elegance", Label: "Elegance", Placeholder: scale}, {Name: "performance", Label: "Performance", Placeholder: scale}},
				}}, nil
			}},
		},
	}
}

func (cs *contests) asJuror(run contestHandler) contestHandler {
	return func(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
		if err := c.Admit(contest.Event{Kind: contest.Seated, At: req.Time}); err != nil {
			return chat.Reply{}, err
		}
		juror, err := cs.seatJuror(ctx, req, c)
		if err != nil {
			return chat.Reply{}, err
		}
		if !juror {
			return chat.Reply{}, mistake.New("this is for jurors: those with the role that a moderator names in /host setup")
		}
		if c, err = cs.referee.Load(ctx, c.Terms); err != nil {
			return chat.Reply{}, err
		}
		return run(ctx, req, c)
	}
}

// seatJuror reports whether a member has the jury's role. If so it records that,
// since they stay unranked even should they lose the role.
func (cs *contests) seatJuror(ctx context.Context, req *chat.Request, c contest.Contest) (bool, error) {
	if c.Preset != contest.Wundernut {
		return false, nil
	}
	settings, err := cs.settings(ctx, req)
	if err != nil || !slices.Contains(req.User.Roles, settings.JuryRole) {
		return false, err
	}
	if !c.Juror(c.Player(req.User.ID)) {
		err = cs.seat(ctx, req, c, c.Member(req.User.ID, req.User.Name))
	}
	return true, err
}

// seatRoleHolders finds the jurors who entered before they had the role, or before it was named, and have not been back.
func (cs *contests) seatRoleHolders(ctx context.Context, req *chat.Request, c contest.Contest) error {
	settings, err := cs.settings(ctx, req)
	if err != nil {
		return err
	}
	members, err := store.Get(ctx, cs.Store, func(tx *store.Tx) ([]contest.Member, error) { return tx.Members(c.Terms) })
	if err != nil {
		return err
	}
	for _, member := range members {
		if c.Juror(member.Player) {
			continue
		}
		roles, err := req.RolesOf(ctx, member.User)
		if slices.Contains(roles, settings.JuryRole) {
			err = cs.seat(ctx, req, c, member)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// seat leaves the interaction's ID unused, for the event that the request itself makes.
func (cs *contests) seat(ctx context.Context, req *chat.Request, c contest.Contest, juror contest.Member) error {
	_, _, err := cs.referee.Record(ctx, c.Terms, referee.Act{
		Members: []contest.Member{juror},
		Event:   func(contest.Contest) contest.Event { return contest.Event{Kind: contest.Seated, At: req.Time} },
	})
	return err
}

// plainAct is the act of an event that does not depend on how the contest stands.
func plainAct(req *chat.Request, c contest.Contest, e contest.Event) referee.Act {
	e.At = req.Time
	return referee.Act{
		Interaction: req.ID,
		Members:     []contest.Member{c.Member(req.User.ID, req.User.Name)},
		Event:       func(contest.Contest) contest.Event { return e },
	}
}

func (cs *contests) nextEntry(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	queue := c.Queue(c.Player(req.User.ID))
	if len(queue) == 0 {
		return cs.juryDone(ctx, req, c)
	}
	entry := queue[0]
	content, err := store.Get(ctx, cs.Store, func(tx *store.Tx) (contest.Content, error) { return tx.Content(c.Terms, entry.Seq) })
	reply := chat.Reply{
		Text: fmt.Sprintf("**Entry %d**, a right answer to task %d (%s). Mark it for elegance and performance.",
			entry.Seq, entry.Task, puzzleTitle(c.Puzzles[entry.Task-1])),
		Buttons: [][]chat.Button{{{Label: "Score", Call: contestCall("jury-form", c.Terms, entry.Seq), Primary: true}}},
	}
	if len(content.Source) == 0 {
		reply.Text += "\nIts author has had the source deleted, so give it the lowest marks."
	} else {
		reply.Files = []chat.File{sourceFile(fmt.Sprintf("entry-%d", entry.Seq), content)}
	}
	reply.Text += footnotes(fmt.Sprintf("left for you: %s. I have not run this file; run it only in a sandbox", english.Number(len(queue))))
	return reply, err
}

// juryDone tells a juror that a contest has nothing left for them, and offers any other that has.
func (cs *contests) juryDone(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	reply := chat.Reply{Text: "Nothing is left for you to mark in " + contestTitle(c.Terms) + ". "}
	if c.Phase(req.Time) == contest.Judging {
		reply.Text += "When the other jurors are done too, /jury finalize posts the results."
	} else {
		reply.Text += "More may come until " + chat.When(c.Ends()) + "."
	}
	listings, err := cs.listings(ctx, req)
	if err != nil {
		return chat.Reply{}, err
	}
	for _, l := range toMark.possible(listings, req.ChannelID, req.Time) {
		other, err := cs.referee.Load(ctx, l.Terms)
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

func (cs *contests) score(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	e := contest.Event{Kind: contest.Marked, Entry: contestNumber(req, "entry")}
	for name, mark := range map[string]*int{"elegance": &e.Elegance, "performance": &e.Performance} {
		*mark, _ = strconv.Atoi(strings.TrimSpace(req.Text(name))) // anything else is 0, which the rules refuse
	}
	c, e, err := cs.referee.Record(ctx, c.Terms, plainAct(req, c, e))
	if err != nil {
		return chat.Reply{}, err
	}
	given := fmt.Sprintf("You gave **%d** for elegance and **%d** for performance to entry %d.",
		e.Elegance, e.Performance, e.Entry)
	if len(c.Queue(e.By)) > 0 {
		next := chat.Button{Label: "Next entry", Call: contestCall("jury-next", c.Terms), Primary: true}
		return chat.Reply{Text: given, Buttons: [][]chat.Button{{next}}}, nil
	}
	reply, err := cs.juryDone(ctx, req, c)
	reply.Text = given + "\n" + reply.Text
	return reply, err
}

func (cs *contests) finalize(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	if c.Phase(req.Time) == contest.Judging {
		if err := cs.seatRoleHolders(ctx, req, c); err != nil {
			return chat.Reply{}, err
		}
	}
	_, _, err := cs.referee.Record(ctx, c.Terms, plainAct(req, c, contest.Event{Kind: contest.Finalized}))
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Reply{Text: fmt.Sprintf("The marks are final, and the results go to <#%s>.", c.Channel)}, nil
}
