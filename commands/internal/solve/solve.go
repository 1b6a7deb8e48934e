// Package solve holds the commands that solve a member's own puzzle, each with its declaration beside its handlers.
package solve

import "github.com/gridbot/gridbot/internal/chat"

// Commands lists the solvers. The game of Mastermind shares a command with them, so it is passed in.
func Commands(playMastermind chat.Command) []chat.Command {
	return append(classifyCommands(),
		censusCommand(),
		rotateCommand(),
		voronoiCommand(),
		solitaireCommand(),
		mastermindCommand(playMastermind),
		connectCommand(),
	)
}
