package words

import (
	"fmt"

	"github.com/gridbot/gridbot/engine/solitaire"
	"github.com/gridbot/gridbot/internal/english"
)

// SolitaireOutcome gives both of a game's numbers in a phrase.
func SolitaireOutcome(game solitaire.Game) string {
	return fmt.Sprintf("the repetition begins at step %s, with a cycle of %s",
		english.Number(game.RepetitionBegins), english.Count(game.CycleLength, "step"))
}

// SolitaireSize writes "7 stones in 2 heaps".
func SolitaireSize(position solitaire.Position) string {
	return english.Count(position.Stones(), "stone") + " in " + english.Count(len(position), "heap")
}
