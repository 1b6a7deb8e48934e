package commands

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
)

func (cs *contests) showTask(_ context.Context, req *chat.Request, c contest.Contest) (chat.Reply, error) {
	number, player := contestNumber(req, "task"), c.Player(req.User.ID)
	if number == 0 && len(c.Puzzles) > 1 {
		text := contestTitle(c.Terms) + "\n" + contestProgress(c, player)
		return chat.Reply{Text: text, Buttons: contestButtons(c)}, nil
	}
	number = cmp.Or(number, 1)
	if err := c.MaySee(req.Time, number); err != nil {
		return chat.Reply{}, err
	}
	instance, err := c.Task(number, player)
	if err != nil {
		return chat.Reply{}, err
	}

	status, whose := "The contest ends "+chat.FromNow(c.Ends())+".", "this input is yours alone"
	buttons := []chat.Button{submitButton("Answer", c.Terms, number), contestBoardButton(c.Terms)}
	switch err := c.MayAnswer(player, req.Time, number); {
	case err != nil:
		status, buttons = english.Sentence(err.Error()), buttons[1:]
	case c.Preset == contest.Wundernut:
		status, buttons = status+"\n"+submitWithSource(number), buttons[1:]
	case c.Preset == contest.Golf:
		status += " " + english.Sentence(golfDirection(c.Scale(number)))
	}
	if c.Preset == contest.Golf {
		whose = "everyone has this input"
	}
	return chat.Reply{
		Text: status,
		Card: &chat.Card{
			Title:   fmt.Sprintf("Task %d · %s: %s", number, puzzleTitle(c.Puzzles[number-1]), instance.Title),
			Text:    instance.Statement,
			Footer:  fmt.Sprintf("Contest %d · %s · %s", c.Number, c.Level, whose),
			Picture: "task.png",
		},
		Files:   []chat.File{pictureFile("task.png", instance.Picture()), {Name: "input.txt", Data: []byte(instance.Input)}},
		Buttons: [][]chat.Button{buttons},
	}, nil
}

func golfDirection(scale contest.Scale) string {
	if scale.HigherWins {
		return "the highest score wins"
	}
	return "the lowest score wins"
}

// contestProgress lists the tasks with how one player stands at each.
func contestProgress(c contest.Contest, player contest.Player) string {
	var lines []string
	for i, cell := range c.Progress(player) {
		state := "open"
		switch {
		case c.Void(i + 1):
			state = "void"
		case cell.Solved && c.Preset == contest.Golf:
			state = "**" + english.Count(cell.Score, c.Scale(i+1).Unit) + "**"
		case cell.Solved && c.Preset == contest.Wundernut:
			state = "**entered**"
		case cell.Solved:
			state = "**solved** at " + stopwatch(cell.After)
		}
		if cell.Wrong > 0 {
			state += fmt.Sprintf(", %d wrong", cell.Wrong)
		}
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, puzzleTitle(c.Puzzles[i]), state))
	}
	return strings.Join(lines, "\n")
}
