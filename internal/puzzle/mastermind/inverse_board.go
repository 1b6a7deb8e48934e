package mastermind

import (
	"fmt"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// A secretBoard has a slot for each letter of the secret.
type secretBoard struct {
	codeSlots
	rules  engine.Rules
	secret engine.Code
	clues  clueList
}

func (b secretBoard) View(assisted bool) task.View {
	entered := b.entered()[0]
	board := b.clues.board("What is the secret?",
		fmt.Sprintf("Tap the letter for place %d, or another place", b.At+1), entered)
	var view task.View
	for i, clue := range b.clues {
		matches := 0
		for place := range entered {
			if entered[place] == clue.Guess[place] {
				matches++
			}
		}
		if assisted && (matches > clue.Exact || matches+strings.Count(string(entered), "?") < clue.Exact) {
			board.Rows[i].Marked = true
			view.Note = "Your letters cannot fit a shaded guess."
		}
	}
	view.Picture = render.Mastermind(board)
	return view
}

// Hint applies one clue at a time until an open place is settled, and tells which clues bore on that place.
func (b secretBoard) Hint() task.Hint {
	open := allCandidates(b.rules)
	for place, letter := range b.Values {
		if letter != "" {
			open[place] = 1 << (letter[0] - 'A')
		}
	}
	reasons := make([][]string, len(open))
	for round := range len(b.clues) * len(open) * b.rules.Colors {
		number, clue := round%len(b.clues)+1, b.clues[round%len(b.clues)]
		before := slices.Clone(open)
		open.deduce(clueList{clue})
		for place := range open {
			switch {
			case open[place] == before[place]:
				continue
			case clue.Guess[place] == b.secret[place]:
				reasons[place] = []string{fmt.Sprintf("guess %d has no other way to get %d in place",
					number, clue.Exact)}
			default:
				reasons[place] = append(reasons[place], fmt.Sprintf("guess %d rules out %c", number, clue.Guess[place]))
			}
			if !isUndecided(open[place]) {
				why := fmt.Sprintf("Place %d is %c: %s.",
					place+1, b.secret[place], english.List(reasons[place], "and"))
				return b.Fill(place, why)
			}
		}
	}
	return b.FillNext(func(place int) string {
		return fmt.Sprintf("No one guess settles anything here, so try %c in place %d.", b.secret[place], place+1)
	})
}
