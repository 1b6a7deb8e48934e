package commands

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/when"
)

func acceptance(c contest.Contest, e contest.Event, consent bool) chat.Reply {
	cells := c.Progress(e.By)
	cell := cells[e.Task-1]
	var line string
	var buttons []chat.Button
	switch c.Preset {
	case contest.Golf:
		line = fmt.Sprintf("Your entry to task %d scores **%s**", e.Task, english.Count(e.Score, c.Scale(e.Task).Unit))
		if cell.Seq == e.Seq {
			line += ", your best so far."
		} else {
			line += fmt.Sprintf(". Your earlier %s still counts.", english.Number(cell.Score))
		}
		buttons = append(buttons, submitButton("Improve it", c.Terms, e.Task))
	case contest.Wundernut:
		line = fmt.Sprintf("Your entry to task %d goes to the jury without your name. A later right one replaces it.", e.Task)
		if c.Juror(e.By) {
			line = fmt.Sprintf("Task %d is right. As a juror, you play unranked.", e.Task)
		}
		buttons = append(buttons, consentButton(c.Terms, e.Seq, consent))
	default:
		line = fmt.Sprintf("You solved task %d at **%s**", e.Task, stopwatch(cell.After))
		if cell.Wrong > 0 {
			line += fmt.Sprintf(", plus %d minutes of penalty", cell.Wrong*int(contest.Penalty.Minutes()))
		}
		if line += "."; c.FrozenAt(e.At) {
			line += " The standings are frozen, so nobody else knows yet."
		}
	}
	for i := range cells {
		if next := (e.Task+i)%len(cells) + 1; !cells[next-1].Solved && !c.Void(next) {
			buttons = append(buttons, contestTaskButton(c.Terms, next))
			break
		}
	}
	return chat.Reply{Text: "Accepted! " + line, Buttons: [][]chat.Button{append(buttons, contestBoardButton(c.Terms))}}
}

func rejection(c contest.Contest, e contest.Event, verdict task.Verdict) chat.Reply {
	reply := chat.Reply{Text: "Rejected. " + chat.Escape(english.Sentence(verdict.Remark))}
	if c.Preset.Race() {
		reply.Text += footnotes("if you solve this task, the try adds " + when.Spell(contest.Penalty) + " to your time")
	}
	if left := contest.MaxTries - c.Progress(e.By)[e.Task-1].Tries; left <= 10 {
		reply.Text += footnotes(fmt.Sprintf("tries left at this task: %d", left))
	}
	if c.Preset != contest.Wundernut {
		reply.Buttons = [][]chat.Button{{submitButton("Try again", c.Terms, e.Task)}}
	}
	return reply
}

// consentButton offers the opposite of what holds.
func consentButton(terms contest.Terms, seq int, consent bool) chat.Button {
	if consent {
		return chat.Button{Label: "Keep my source to the jury", Call: contestCall("submit-consent", terms, seq, 0)}
	}
	return chat.Button{Label: "Share my source at the end", Call: contestCall("submit-consent", terms, seq, 1)}
}

func (cs *contests) changeConsent(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	seq, consent := req.IntArg(1), req.IntArg(2) == 1
	err := cs.Store.Update(ctx, func(tx *store.Tx) error { return tx.SetConsent(c.Terms, seq, c.Player(req.User.ID), consent) })
	if errors.Is(err, store.ErrNotFound) {
		return chat.Reply{}, mistake.New("I no longer hold that entry of yours")
	}
	reply := chat.Reply{
		Text:    "Only the jury sees the sources that you sent for this task.",
		Buttons: [][]chat.Button{{consentButton(c.Terms, seq, consent)}},
	}
	if consent {
		reply.Text = "Thank you. After the end this source is in the record, and in the results if it wins."
	}
	return reply, err
}
