package contests

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/catalog"
	"github.com/gridbot/gridbot/internal/club/seasons"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/when"
)

// Posts makes the messages that contests post by themselves.
type Posts struct {
	Catalog catalog.Service
	Seasons seasons.Service
}

// Announce is the [referee.Announcer] of hosted contests.
func (p Posts) Announce(ctx context.Context, c contest.Contest, e history.Event) (chat.Reply, error) {
	title := contestTitle(c.Terms)
	if c.Phase(e.At) == history.CalledOff { // Nothing new is posted then, so this replaces a poster.
		return notice(c, title+" was cancelled."), nil
	}
	before, begin := "Nobody has to join.", "Pick a task: there is nothing to join."
	if c.TeamSize > 0 {
		before, begin = "Press Team to play with others.", "Press Team first to play with others, and then pick a task."
	}
	switch e.Kind {
	case history.Announced:
		reply, err := poster(c, title+" starts "+chat.FromNow(c.Start)+". "+before)
		if err != nil {
			return reply, err
		}
		return p.addSeason(ctx, c.Terms, reply)
	case history.Started:
		reply, err := poster(c, title+" has started! "+begin)
		if err != nil {
			return reply, err
		}
		reply.Card.Text += "\n\n" + chat.Small(commitmentLine(c))
		return p.addSeason(ctx, c.Terms, reply)
	case history.FirstSolved:
		names, err := p.Catalog.Names(ctx, c, e.Player)
		feat := viewOf(c.Preset).firstSolve(c.Scale(e.Task), c.Progress(e.Player)[e.Task-1])
		text := fmt.Sprintf("First solve of task %d (%s) in %s: **%s**, %s.", e.Task, taskName(c, e.Task), title,
			chat.Escape(nameIn(names, e.Player)), feat)
		return taskNotice(c, e.Task, text), err
	case history.LeadChanged:
		names, err := p.Catalog.Names(ctx, c, e.Player)
		par, _ := c.Par(e.Task)
		text := fmt.Sprintf("**%s** takes the lead at task %d (%s) in %s, with %s. %s",
			chat.Escape(nameIn(names, e.Player)), e.Task, taskName(c, e.Task), title,
			english.Count(e.Score, par.Unit), par.Against(e.Score))
		return taskNotice(c, e.Task, text), err
	case history.Frozen:
		return notice(c, "The standings of "+title+" are frozen. Answers still count until "+chat.When(c.Ends())+
			", and then all is revealed."), nil
	case history.Closed:
		return notice(c, title+" is over, and the jury has the entries. Jurors begin with /jury next.\n"+secretLine(c)),
			nil
	}
	reply, err := p.results(ctx, c.With(e))
	if c.Corrected() {
		reply.Text = "The results of " + title + " have been corrected.\n" + reply.Text
	}
	return reply, err
}

// notice has a button, as every post must.
func notice(c contest.Contest, text string) chat.Reply {
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{standingsButton(c.Terms)}}}
}

func taskNotice(c contest.Contest, number int, text string) chat.Reply {
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{taskButton(c.Terms, number), standingsButton(c.Terms)}}}
}

func commitmentLine(c contest.Contest) string {
	hash := chat.Code(c.Commitment().String())
	if c.HasOwnProblems() {
		return "The tasks, their answers and a secret that I post at the end are bound by the hash " + hash
	}
	return "Every input follows from a secret that I post at the end. Its SHA-256 hash is " + hash
}

func secretLine(c contest.Contest) string {
	return chat.Small("The secret was " + chat.Code(c.Secret))
}

// poster says all that a player needs to know.
func poster(c contest.Contest, lead string) (chat.Reply, error) {
	lines := []string{fmt.Sprintf("%s to %s (%s)\n",
		chat.When(c.Start), chat.When(c.Ends()), when.Spell(c.Ends().Sub(c.Start)))}
	for i := range c.Tasks {
		line, err := taskLine(c, i+1)
		if err != nil {
			return chat.Reply{}, err
		}
		if c.Void(i + 1) {
			line += " (void)"
		}
		lines = append(lines, line)
	}
	heading := english.Capital(string(c.Preset))
	if !c.HasOwnProblems() {
		heading += " · " + c.Level
	}
	if c.Series.Repeat != "" {
		heading += " · " + string(c.Series.Repeat)
	}
	if c.Number > 0 {
		heading = fmt.Sprintf("Contest %d · %s", c.Number, heading)
	}
	rules := viewOf(c.Preset).rules(c) + teamRules(c.Terms)
	return chat.Reply{
		Text:    lead,
		Card:    &chat.Card{Title: heading, Text: strings.Join(lines, "\n") + "\n\n" + rules},
		Buttons: contestButtons(c),
		Menu:    taskMenu(c),
	}, nil
}
