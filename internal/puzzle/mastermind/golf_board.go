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
	*task.Slots
	suspects []engine.Code
}

func (b guessesBoard) guesses() (guesses []engine.Code) {
	for letters := range slices.Chunk(b.Values, len(b.suspects[0])) {
		guesses = append(guesses, spell(letters))
	}
	return guesses
}

func (b guessesBoard) Answer() string {
	if b.Joined("") == "" {
		return ""
	}
	return join(b.guesses(), " ")
}

func (b guessesBoard) View(assisted bool) task.View {
	title, detail := "Your guess: "+join(b.guesses(), " "), "Get as many different answers from these as you can"
	groups := slices.Collect(slices.Chunk(b.suspects, 1))
	if assisted && b.Answer() != "" {
		groups = groupByAnswers(b.suspects, b.guesses())
		detail = english.Count(len(groups), "group") + ": suspects in one box answer alike"
	}
	return task.View{Picture: render.MastermindCodes(title, detail, groups)}
}
