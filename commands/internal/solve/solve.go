// Package solve holds the commands that solve a member's own puzzle, each with its declaration beside its handlers.
package solve

import (
	"github.com/gridbot/gridbot/commands/internal/play"
	"github.com/gridbot/gridbot/internal/chat"
)

// Commands lists the solvers. Two of them lead to a board: Tinker, and the game of Mastermind.
func Commands(boards *play.Boards) []chat.Command {
	boards.Add(tinkerMode())
	return append(classifyCommands(),
		censusCommand(),
		rotateCommand(),
		voronoiCommand(),
		solitaireCommand(),
		mastermindCommand(play.Mastermind(boards)),
		connectCommand(),
	)
}
