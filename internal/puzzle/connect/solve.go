package connect

import (
	"context"
	"errors"

	engine "github.com/gridbot/gridbot/engine/connect"
)

// A Result is a solution, and what came of a request to fill the board.
type Result struct {
	engine.Solution
	Filled bool
	// Unfilled says why a board that was to be filled is not.
	Unfilled string
}

// Solve joins the most pairs. Asked to fill the board, it does so only if that fails.
func Solve(ctx context.Context, board engine.Board, fill bool, options engine.Options) Result {
	var result Result
	if fill {
		solution, err := engine.Fill(ctx, board)
		switch {
		case err == nil:
			return Result{Solution: solution, Filled: true}
		case errors.Is(err, engine.ErrNoFill):
			result.Unfilled = "no solution fills the board with no line alongside itself"
		default:
			result.Unfilled = "the search stopped before it filled the board; such a solution may exist"
		}
	}
	result.Solution = engine.Solve(ctx, board, options)
	return result
}
