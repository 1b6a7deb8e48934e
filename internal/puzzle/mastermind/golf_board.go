package mastermind

import (
	"slices"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A guessesBoard has a slot for each letter of the guesses that are to tell suspects apart.
type guessesBoard struct {
	codeSlots
	suspects []engine.Code
}

func (b guessesBoard) View(assisted bool) task.View {
	title, detail := "Your guess: "+join(b.entered(), " "), "Get as many different answers from these as you can"
	groups := slices.Collect(slices.Chunk(b.suspects, 1))
	if assisted && b.IsFull() {
		groups = groupByAnswers(b.suspects, b.entered())
		detail = english.Count(len(groups), "group") + ": suspects in one box answer alike"
	}
	return task.View{Picture: render.MastermindCodes(title, detail, groups)}
}
