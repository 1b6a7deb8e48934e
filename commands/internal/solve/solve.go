// Package solve holds the commands that solve a member's own puzzle, each with its declaration beside its handlers.
package solve

import (
	"github.com/gridbot/gridbot/commands/internal/boards"
	"github.com/gridbot/gridbot/commands/internal/solo"
	"github.com/gridbot/gridbot/internal/chat"
)

// Commands lists the solvers. Two of them lead to a board: Tinker, and the game of Mastermind.
func Commands(b *boards.Boards) []chat.Command {
	b.Add(Tinker, boards.View{Buttons: postButton})
	classify := classifyCommands()
	classify[0].Actions = append(classify[0].Actions,
		chat.Action{Name: "classify-tinker", Lane: chat.Play, NewMessage: true, Run: startTinker(b)})
	return append(classify,
		censusCommand(),
		rotateCommand(),
		voronoiCommand(),
		solitaireCommand(),
		mastermindCommand(solo.Mastermind(b)),
		connectCommand(),
	)
}
