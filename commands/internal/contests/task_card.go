package contests

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/when"
)

// taskName is what markdown calls a task, which may be the host's own words.
func taskName(c contest.Contest, number int) string { return chat.Escape(c.Tasks[number-1].Name()) }

// taskLine is a task's line in a poster.
func taskLine(c contest.Contest, number int) (string, error) {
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
	return line, nil
}

func taskChoices(c contest.Contest) (choices []chat.Choice) {
	for i, source := range c.Tasks {
		label := fmt.Sprintf("Task %d · %s", i+1, cmp.Or(source.Name(), "Untitled"))
		choices = append(choices, chat.Choice{Label: label, Value: strconv.Itoa(i + 1)})
	}
	return choices
}

// taskCard shows an instance of a task with its picture and its input, where it has them.
func taskCard(c contest.Contest, number int, instance task.Task) chat.Reply {
	p := c.Problems[number-1]
	card := &chat.Card{Title: fmt.Sprintf("Task %d · %s", number, taskName(c, number)), Text: instance.Statement}
	if c.ByPoints() {
		card.Footer = english.Count(c.Points(number), "point") + " · "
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

// hintButtons holds the button for a task's hint, if it has one.
func hintButtons(c contest.Contest, req *chat.Request, number int) []chat.Button {
	if c.Problems[number-1].Hint == "" {
		return nil
	}
	label := "Hint"
	if !c.HintIsFree(c.Player(req.User.ID), req.Time, number) {
		label += " (adds " + when.Spell(contest.HintCost) + ")"
	}
	return []chat.Button{{Label: label, Call: contestCall("contest-hint", c.Terms, number)}}
}

func (h *Handlers) showHint(ctx context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number := req.IntArg(1)
	hint, err := h.Referee.OpenHint(ctx, c, actor(req), number)
	return chat.Reply{Text: fmt.Sprintf("The hint for task %d: %s", number, chat.Escape(hint))}, err
}
