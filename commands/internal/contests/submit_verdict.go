package contests

import (
	"context"
	"fmt"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
)

func acceptance(s referee.Submission, consent bool) chat.Reply {
	c, e := s.Contest, s.Event
	cells := c.Progress(e.By)
	line, buttons := viewOf(c.Preset).accepted(s, cells[e.Task-1], consent)
	for i := range cells {
		if next := (e.Task+i)%len(cells) + 1; !cells[next-1].Solved && !c.Void(next) {
			buttons = append(buttons, taskButton(c.Terms, next))
			break
		}
	}
	return chat.Reply{Text: "Accepted! " + line, Buttons: [][]chat.Button{append(buttons, standingsButton(c.Terms))}}
}

func whyUnranked(c contest.Contest, player history.Player) string {
	who := "a juror"
	if c.Wrote(c.Entrant(player)) {
		who = "a host who wrote a task"
	}
	if c.TeamOf(player) != 0 {
		return "Your team has " + who + ", and so plays unranked"
	}
	return "As " + who + ", you play unranked"
}

func repetition(s referee.Submission, again chat.Button) chat.Reply {
	who := "You have"
	if s.Team != 0 {
		who = "Your team has"
	}
	return chat.Reply{
		Text: "Rejected again. " + who + " already sent that answer, so it costs nothing. " +
			chat.Escape(english.Sentence(s.Remark)),
		Buttons: [][]chat.Button{{again}},
	}
}

func rejection(s referee.Submission, again chat.Button) chat.Reply {
	c, e := s.Contest, s.Event
	reply := chat.Reply{Text: "Rejected. " + chat.Escape(english.Sentence(s.Remark)) + viewOf(c.Preset).wrongTryNote()}
	if left := contest.MaxTries - c.Progress(e.By)[e.Task-1].Tries; left <= 10 {
		reply.Text += ui.Footnotes(fmt.Sprintf("tries left at this task: %d", left))
	}
	reply.Buttons = [][]chat.Button{{again}}
	return reply
}

// consentButton offers the opposite of what holds.
func consentButton(terms history.Terms, seq int, consent bool) chat.Button {
	if consent {
		return chat.Button{Label: "Keep my source to the jury", Call: contestCall("submit-consent", terms, seq, 0)}
	}
	return chat.Button{Label: "Share my source at the end", Call: contestCall("submit-consent", terms, seq, 1)}
}

func (h *Handlers) changeConsent(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	seq, consent := req.IntArg(1), req.IntArg(2) == 1
	err := h.Jury.SetConsent(ctx, c.Terms, req.User.ID, seq, consent)
	reply := chat.Reply{
		Text:    "Only the jury sees the sources that you sent for this task.",
		Buttons: [][]chat.Button{{consentButton(c.Terms, seq, consent)}},
	}
	if consent {
		reply.Text = "Thank you. After the end this source is in the record, and in the results if it wins."
	}
	return reply, err
}
