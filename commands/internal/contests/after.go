package contests

import (
	"context"
	"fmt"

	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/referee"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
)

// unrankedVerdict answers an answer that came after the end.
func unrankedVerdict(s referee.Submission) chat.Reply {
	c := s.Contest
	text, buttons := "Not yet. ", []chat.Button{submitButton("Try again", c.Terms, s.Task)}
	if par, isGolf := c.Par(s.Task); s.Right && isGolf {
		text = fmt.Sprintf("Valid, with **%s**. %s ", english.Count(s.Score, par.Unit), par.Against(s.Score))
		buttons[0].Label = "Improve it"
	} else if s.Right {
		text, buttons = "Right! ", nil
	}
	return chat.Reply{
		Text: text + chat.Escape(english.Sentence(s.Remark)) +
			ui.Footnotes("this contest has ended, so the answer is unranked and not recorded"),
		Buttons: [][]chat.Button{append(buttons, solutionButton(c.Terms, s.Task))},
	}
}

func solutionButton(terms history.Terms, number int) chat.Button {
	return chat.Button{Label: "Solution", Call: contestCall("contest-solution", terms, number)}
}

func (h *Handlers) showSolution(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number := req.IntArg(1)
	if err := c.MaySeeSolution(req.Time, number); err != nil {
		return chat.Reply{}, err
	}
	if err := h.Referee.MayRevealTask(ctx, c, actor(req), number); err != nil {
		return chat.Reply{}, err
	}
	instance, err := c.Task(number, c.Player(req.User.ID))
	if err != nil {
		return chat.Reply{}, err
	}
	return play.Solution(instance)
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

func commentsButton(terms history.Terms) chat.Button {
	return chat.Button{Label: "My comments", Call: contestCall("contest-comments", terms)}
}
