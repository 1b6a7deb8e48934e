package commands

import (
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/mastermind"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/store"
)

// mastermindTries is how many guesses a player has.
const mastermindTries = 10

// A mastermindGame is a member's game under the classic rules.
type mastermindGame struct {
	record  store.Game
	guesses []mastermind.Code
	// draft holds the letters pressed so far. It is stored rather than carried
	// in the buttons, so that presses quicker than the redraws lose none.
	draft    string
	resigned bool
}

// A stored game reads "AABB ACAC DA": its guesses and, after the last space, the draft or this.
const mastermindResigned = "resigned"

func loadMastermindGame(record store.Game) mastermindGame {
	fields := strings.Split(record.Guesses, " ")
	game := mastermindGame{record: record, draft: fields[len(fields)-1]}
	if game.draft == mastermindResigned {
		game.draft, game.resigned = "", true
	}
	for _, guess := range fields[:len(fields)-1] {
		game.guesses = append(game.guesses, mastermind.Code(guess))
	}
	return game
}

func (g *mastermindGame) stored() store.Game {
	var moves strings.Builder
	for _, guess := range g.guesses {
		moves.WriteString(string(guess) + " ")
	}
	if g.resigned {
		moves.WriteString(mastermindResigned)
	} else {
		moves.WriteString(g.draft)
	}
	record := g.record
	record.Guesses = moves.String()
	return record
}

func (g *mastermindGame) secret() mastermind.Code { return mastermind.Code(g.record.Secret) }

func (g *mastermindGame) won() bool { return slices.Contains(g.guesses, g.secret()) }

func (g *mastermindGame) over() bool {
	return g.won() || g.resigned || len(g.guesses) >= mastermindTries
}

func (g *mastermindGame) draftIsFull() bool { return len(g.draft) == len(g.secret()) }

// guess plays a code. A repeat would tell nothing, so it costs no turn.
func (g *mastermindGame) guess(code mastermind.Code) error {
	if earlier := slices.Index(g.guesses, code); earlier >= 0 {
		return mistake.New("%s was your guess %d already", code, earlier+1)
	}
	g.guesses, g.draft = append(g.guesses, code), ""
	return nil
}
