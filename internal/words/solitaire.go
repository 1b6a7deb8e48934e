package words

import (
	"fmt"

	"github.com/gridbot/gridbot/engine/solitaire"
)

// SolitaireOutcome gives both of a game's numbers in a phrase.
func SolitaireOutcome(game solitaire.Game) string {
	return fmt.Sprintf("the repetition begins at step %s, with a cycle of %s", Number(game.RepetitionBegins), Count(game.CycleLength, "step"))
}

// SolitaireSize writes "7 stones in 2 heaps".
func SolitaireSize(position solitaire.Position) string {
	return Count(position.Stones(), "stone") + " in " + Count(len(position), "heap")
}
