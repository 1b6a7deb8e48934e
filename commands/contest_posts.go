package commands

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

// announce words what the bot posts by itself.
func (cs *contests) announce(ctx context.Context, c contest.Contest, e contest.Event) (chat.Reply, error) {
	title := contestTitle(c.Terms)
	switch e.Kind {
	case contest.Announced:
		return contestPoster(c, title+" starts "+chat.FromNow(c.Start)+". Nobody has to join.")
	case contest.Started:
		reply, err := contestPoster(c, title+" has started! Pick a task: there is nothing to join.")
		if err == nil {
			reply.Card.Text += "\n\n" + chat.Small("Every input follows from a secret that I post at the end. Its SHA-256 hash is "+chat.Code(c.Commitment().String()))
		}
		return reply, err
	case contest.FirstSolved:
		names, err := store.Get(ctx, cs.Store, func(tx *store.Tx) (map[contest.Player]string, error) {
			return tx.Names(c.Terms, []contest.Player{e.Player})
		})
		cell := c.Progress(e.Player)[e.Task-1]
		feat := "at " + stopwatch(cell.After)
		if c.Preset == contest.Golf {
			feat = "with " + english.Count(cell.Score, c.Scale(e.Task).Unit) + " to beat"
		}
		text := fmt.Sprintf("First solve of task %d (%s) in %s: **%s**, %s.", e.Task, puzzleTitle(c.Puzzles[e.Task-1]), title,
			chat.Escape(standings{names: names}.name(e.Player)), feat)
		return chat.Reply{Text: text, Buttons: [][]chat.Button{{contestTaskButton(c.Terms, e.Task), contestBoardButton(c.Terms)}}}, err
	case contest.Frozen:
		return contestNotice(c, "The standings of "+title+" are frozen. Answers still count until "+chat.When(c.Ends())+", and then all is revealed."), nil
	case contest.Closed:
		return contestNotice(c, title+" is over, and the jury has the entries. Jurors begin with /jury next.\n"+contestSecret(c)), nil
	}
	reply, err := cs.results(ctx, c.With(e))
	if c.Corrected() {
		reply.Text = "The results of " + title + " have been corrected."
	}
	return reply, err
}

// contestNotice has a button, as every post must.
func contestNotice(c contest.Contest, text string) chat.Reply {
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{contestBoardButton(c.Terms)}}}
}

func contestSecret(c contest.Contest) string {
	return chat.Small("The secret was " + chat.Code(c.Secret))
}

// contestPoster says all that a player needs to know.
func contestPoster(c contest.Contest, lead string) (chat.Reply, error) {
	lines := []string{fmt.Sprintf("%s to %s (%s)\n", chat.When(c.Start), chat.When(c.Ends()), when.Spell(c.Ends().Sub(c.Start)))}
	for i, puzzle := range c.Puzzles {
		sample, err := c.Task(i+1, 0)
		if err != nil {
			return chat.Reply{}, err
		}
		line := fmt.Sprintf("%d. **%s**: %s", i+1, puzzleTitle(puzzle), sample.Title)
		if c.Void(i + 1) {
			line += " (void)"
		}
		lines = append(lines, line)
	}
	heading := fmt.Sprintf("%s · %s", english.Capital(string(c.Preset)), c.Level)
	if c.Number > 0 {
		heading = fmt.Sprintf("Contest %d · %s", c.Number, heading)
	}
	return chat.Reply{
		Text:    lead,
		Card:    &chat.Card{Title: heading, Text: strings.Join(lines, "\n") + "\n\n" + contestRules(c)},
		Buttons: contestButtons(c),
	}, nil
}

func contestRules(c contest.Contest) string {
	const honour = "The bot's own commands can solve these tasks, so you play on your honour."
	race := "Most solves wins, then least time: each solve costs its time since the start, plus " +
		when.Spell(contest.Penalty) + " for each wrong try before it."
	switch freeze, _ := c.Freeze(); c.Preset {
	case contest.Sprint:
		return "Everyone gets their own input, and works backwards from the result. " + race + " The standings freeze " + chat.When(freeze) + "."
	case contest.CodeJam:
		return "Download your own input, and upload or type your output. " + race + " " + honour
	case contest.Golf:
		return "Everyone gets the same input. Enter again and again: your best counts, and equal scores share a rank. " +
			"Scores are public, and entries private until the end, when the best are shown."
	default:
		return fmt.Sprintf("Write a program for your own input, and /submit its answer with the source (up to %d KiB, never run). "+
			"A jury marks right entries for elegance and performance, blind to the author. Jurors play unranked. %s", contest.MaxSourceBytes>>10, honour)
	}
}
