package help

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/commands/internal/ui"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/puzzle"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A page is a step of a lesson. Each but the last asks a question, whose right answer turns to the next.
type page struct {
	text    string
	picture func() render.Picture
	options []string
	right   string
	// why explains the answer, whether or not it was found.
	why string
}

// learn takes a puzzle, a page of its lesson and the option picked there. It stores nothing.
func learn(_ context.Context, req *chat.Request) (chat.Reply, error) {
	p, known := puzzle.Find(req.Arg(0))
	if !known {
		return chooseLesson(), nil
	}
	pages := lessons()[p.Name]()
	at, picked := min(max(req.IntArg(1), 0), len(pages)-1), req.Arg(2)
	var reply chat.Reply
	if picked != "" && picked == pages[at].right {
		reply.Text = "**Right!** " + pages[at].why
		at++
	} else if picked != "" {
		reply.Text = "**Not quite.** " + pages[at].why
	}
	reply.Card = &chat.Card{
		Title: fmt.Sprintf("%s, %d of %d", p.Title, at+1, len(pages)), Text: pages[at].text, Picture: "lesson.png",
	}
	reply.Files = []chat.File{ui.PictureFile("lesson.png", pages[at].picture())}
	var row []chat.Button
	for _, option := range pages[at].options {
		row = append(row, chat.Button{Label: option, Call: chat.Do("help-learn", p.Name, strconv.Itoa(at), option)})
	}
	if len(row) == 0 {
		row = exercises(p)
	}
	reply.Buttons = [][]chat.Button{row, {{Label: "All lessons", Call: chat.Do("help-learn")}}}
	return reply, nil
}

func chooseLesson() chat.Reply {
	var buttons []chat.Button
	for _, p := range puzzle.All() {
		buttons = append(buttons, chat.Button{Label: p.Title, Call: chat.Do("help-learn", p.Name)})
	}
	return chat.Reply{
		Card: &chat.Card{
			Title: "Learn", Text: "Pick a puzzle. Its rule takes two questions, and then you can play.",
		},
		Buttons: append(slices.Collect(slices.Chunk(buttons, 2)), []chat.Button{backButton()}),
	}
}

// exercises open fresh boards: the puzzle's drill, if it has one, and a real puzzle.
func exercises(p task.Puzzle) []chat.Button {
	board := func(label string, kind task.Kind) chat.Button {
		spec := task.Spec{Puzzle: p.Name, Kind: kind, Level: task.Easy, Seed: rand.Text()[:10]}
		button := play.OpenButton(play.PracticeMode, play.PracticeArgs(spec)...)
		button.Label = label
		return button
	}
	if !p.HasDrill {
		return []chat.Button{board("Play a puzzle", task.Forward)}
	}
	return []chat.Button{board("Try the drill", task.Forward), board("Play a puzzle", task.Logic)}
}
