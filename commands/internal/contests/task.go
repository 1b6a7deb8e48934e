package contests

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

func (h *Handlers) showTask(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number, player := numberIn(req, "task"), c.Player(req.User.ID)
	if number == 0 && len(c.Tasks) > 1 {
		text := contestTitle(c.Terms) + "\n" + progress(c, player)
		return chat.Reply{Text: text, Buttons: contestButtons(c), Menu: taskMenu(c)}, nil
	}
	number = cmp.Or(number, 1)
	c, instance, err := h.open(ctx, req, c, number)
	if err != nil {
		return chat.Reply{}, err
	}

	status := "The contest ends " + chat.FromNow(c.Ends()) + "."
	text, buttons := play.Ask(instance, submitButton("Answer", c.Terms, number), boardMode,
		boardArgs(c.Terms, number)...)
	refusal := c.MayTry(player, req.Time, number)
	status += viewOf(c.Preset).taskNote(c, number)
	if refusal != nil {
		status = english.Sentence(refusal.Error())
	}
	more := []chat.Button{standingsButton(c.Terms), askButton(c.Terms, number)}
	if c.Over(req.Time) {
		status = "This contest has ended. An answer is still judged, unranked."
		more = append(more, solutionButton(c.Terms, number))
	} else if refusal != nil {
		text, buttons = instance.Statement, nil
	}
	if c.Progress(player)[number-1].Lost {
		status = "**Your solve no longer counts**, since a host mended the accepted answers. " + status
	}
	reply := taskCard(c, number, instance)
	reply.Text, reply.Card.Text = status, text
	reply.Card.Footer = fmt.Sprintf("Contest %d · %s", c.Number, reply.Card.Footer)
	reply.Buttons = buttonRows(append(buttons, hintButtons(c, req, number)...), more)
	return reply, h.addReplies(ctx, req, c, number, reply.Card)
}

// open returns a member's instance of a task, and the contest once it knows that they have seen it.
func (h *Handlers) open(
	ctx context.Context, req *chat.Request, c contest.Contest, number int,
) (contest.Contest, task.Task, error) {
	if err := c.MaySee(req.Time, number); err != nil {
		return c, task.Task{}, err
	}
	c, err := h.Referee.Open(ctx, c, actor(req), number)
	if err != nil {
		return c, task.Task{}, err
	}
	instance, err := c.Task(number, c.Player(req.User.ID))
	return c, instance, err
}

// buttonRows leaves out the rows that are empty.
func buttonRows(rows ...[]chat.Button) [][]chat.Button {
	return slices.DeleteFunc(rows, func(row []chat.Button) bool { return len(row) == 0 })
}

// progress lists the tasks with how one player stands at each.
func progress(c contest.Contest, player history.Player) string {
	var lines []string
	for i, cell := range c.Progress(player) {
		state := "open"
		switch {
		case c.Void(i + 1):
			state = "void"
		case cell.Solved:
			state = viewOf(c.Preset).solved(c.Scale(i+1), cell)
		case cell.Lost:
			state = "**no longer solved**, since a host mended the accepted answers"
		}
		if cell.Wrong > 0 {
			state += fmt.Sprintf(", %d wrong", cell.Wrong)
		}
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, taskName(c, i+1), state))
	}
	return strings.Join(lines, "\n")
}
