package contests

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/entries"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/contest/history"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/when"
)

func (h *Handlers) showTask(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number, player := numberIn(req, "task"), c.Player(req.User.ID)
	if number == 0 && len(c.Tasks) > 1 {
		return offeringTasks(c, req.Time, contestTitle(c.Terms)+"\n"+progress(c, player, req.Time)), nil
	}
	number = cmp.Or(number, 1)
	s, err := h.Boards.Open(ctx, boards.Actor(req), entries.Ref(c.Terms, number))
	if err != nil {
		return chat.Reply{}, err
	}
	c = s.Turn.(*entries.Turn).Contest

	reply := taskCard(c, number, s.Task)
	question, buttons := boards.Question(s, submitButton("Answer", c.Terms, number))
	more := []chat.Button{standingsButton(c.Terms), askButton(c.Terms, number)}
	switch {
	case c.Over(req.Time):
		reply.Text = "This contest has ended. An answer is still judged, unranked."
		more = append(more, solutionButton(c.Terms, number))
	case s.Refusal != nil:
		reply.Text, question, buttons = english.Sentence(s.Refusal.Error()), s.Task.Statement, nil
	default:
		reply.Text = "The contest ends " + chat.FromNow(c.Ends()) + "." + viewOf(c).taskNote(number)
	}
	if c.Progress(player)[number-1].Lost {
		reply.Text = "**Your solve no longer counts**, since a host corrected the accepted answers. " + reply.Text
	}
	if c.Problems[number-1].Hint != "" {
		buttons = append(buttons, hintButton(c, req, number))
	}
	reply.Card.Text, reply.Buttons = question, [][]chat.Button{buttons, more}
	return reply, h.addReplies(ctx, req, c, number, reply.Card)
}

// progress lists the tasks with how one player stands at each.
func progress(c contest.Contest, player history.Player, now time.Time) string {
	var lines []string
	for i, cell := range c.Progress(player) {
		if c.Hidden(i+1, now) {
			lines = append(lines, hiddenLine(c, i+1, now))
			continue
		}
		state := "open"
		switch {
		case c.Void(i + 1):
			state = "void"
		case cell.Solved:
			state = viewOf(c).solved(i+1, cell)
		case cell.Lost:
			state = "**no longer solved**, since a host corrected the accepted answers"
		}
		if cell.Wrong > 0 {
			state += fmt.Sprintf(", %d wrong", cell.Wrong)
		}
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, taskName(c, i+1), state))
	}
	return strings.Join(lines, "\n")
}

// taskName returns a task's name, escaped for markdown.
func taskName(c contest.Contest, number int) string { return chat.Escape(c.Tasks[number-1].Name) }

// hiddenLine is all that a list tells of a task that has not opened.
func hiddenLine(c contest.Contest, number int, now time.Time) string {
	if c.Void(number) || c.Phase(now) == history.CalledOff {
		return fmt.Sprintf("%d. Does not open", number)
	}
	return fmt.Sprintf("%d. Opens %s", number, chat.When(c.Opens(number)))
}

// taskLine is a task's line in a poster.
func taskLine(c contest.Contest, number int, now time.Time) (string, error) {
	if c.Hidden(number, now) {
		return hiddenLine(c, number, now), nil
	}
	p := c.Problems[number-1]
	line := fmt.Sprintf("%d. **%s**", number, cmp.Or(taskName(c, number), "Untitled"))
	label, err := c.Label(number)
	if err != nil {
		return "", err
	}
	if label.Title != "" {
		line += ": " + label.Title
	}
	if p.Generated() && c.HasOwnProblems() {
		line += ", " + p.Level
	}
	if c.ByPoints() {
		line += " · " + english.Count(c.Points(number), "point")
	}
	if c.Unfolds() {
		line += " · " + chat.When(c.Opens(number))
	}
	return line, nil
}

func taskChoices(c contest.Contest, now time.Time) (choices []chat.Choice) {
	for _, number := range c.Shown(now) {
		label := fmt.Sprintf("Task %d · %s", number, cmp.Or(c.Tasks[number-1].Name, "Untitled"))
		choices = append(choices, chat.Choice{Label: label, Value: strconv.Itoa(number)})
	}
	return choices
}

// taskCardFor is the [taskCard] of a player's instance.
func taskCardFor(c contest.Contest, number int, player history.Player) (chat.Reply, error) {
	instance, err := c.Task(number, player)
	if err != nil {
		return chat.Reply{}, err
	}
	return taskCard(c, number, instance), nil
}

// taskCard shows an instance of a task with its picture and its input, where it has them.
func taskCard(c contest.Contest, number int, instance task.Task) chat.Reply {
	p := c.Problems[number-1]
	card := &chat.Card{Title: fmt.Sprintf("Task %d · %s", number, taskName(c, number)), Text: instance.Statement}
	if c.Number != 0 { // A preview has none.
		card.Footer = fmt.Sprintf("Contest %d · ", c.Number)
	}
	if c.ByPoints() {
		card.Footer += english.Count(c.Points(number), "point") + " · "
	}
	if p.Generated() {
		card.Footer += p.Level + " · "
	}
	var files []chat.File
	switch {
	case !p.Written():
		card.Title, card.Picture = card.Title+": "+instance.Title, "task.png"
		files = append(files, ui.PictureFile(card.Picture, instance.Picture()))
	case p.Picture.Name != "":
		card.Picture = p.Picture.Name
		files = append(files, chat.File{
			Name: p.Picture.Name, Data: p.Picture.Data, Alt: "The host's picture for " + p.Title,
		})
	}
	if instance.Input != "" {
		name := "input.txt"
		if p.Written() && p.Input.Name != card.Picture {
			name = p.Input.Name
		}
		files = append(files, chat.File{Name: name, Data: []byte(instance.Input)})
	}
	switch {
	case instance.Input == "" && p.Written():
		card.Footer += "everyone has this task"
	case c.SharesTask(number):
		card.Footer += "everyone has this input"
	case c.TeamSize > 0:
		card.Footer += "each team has its own input"
	default:
		card.Footer += "this input is yours alone"
	}
	return chat.Reply{Card: card, Files: files}
}

func hintButton(c contest.Contest, req *chat.Request, number int) chat.Button {
	label := "Hint"
	if !c.HintIsFree(c.Player(req.User.ID), req.Time, number) {
		label += " (adds " + when.Spell(contest.HintCost) + ")"
	}
	return chat.Button{Label: label, Call: contestCall("contest-hint", c.Terms, number)}
}

func (h *Handlers) showHint(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number := req.IntArg(1)
	hint, err := h.Referee.OpenHint(ctx, c, boards.Actor(req), number)
	return chat.Reply{Text: fmt.Sprintf("The hint for task %d: %s", number, chat.Escape(hint))}, err
}

func solutionButton(terms history.Terms, number int) chat.Button {
	return chat.Button{Label: "Solution", Call: contestCall("contest-solution", terms, number)}
}

func (h *Handlers) showSolution(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	instance, err := h.Referee.Reveal(ctx, c, boards.Actor(req), req.IntArg(1))
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := boards.Solution(instance)
	p := c.Problems[req.IntArg(1)-1]
	text := p.Solution
	if p.Source != "" {
		text += "\n\nSource: " + p.Source
	}
	if text != "" {
		reply.Card = &chat.Card{Title: taskName(c, req.IntArg(1)), Text: strings.TrimSpace(text)}
	}
	return reply, err
}
