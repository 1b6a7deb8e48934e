package connect

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/guard"
)

// A Result is a solution, and what came of a request to fill the board.
type Result struct {
	engine.Solution
	Filled bool
	// Unfilled says why a board that was to be filled is not.
	Unfilled string
}

// A Search says how to solve a board.
type Search struct {
	// Fill asks for lines that fill the board. Only if that fails are the most pairs joined.
	Fill bool
	// Cores is as in [engine.Options].
	Cores int
	// ShowEvery is how often the best solution so far is shown.
	ShowEvery time.Duration
}

// Solve searches until it is done or ctx ends. It calls show on another goroutine, so that a slow one holds up
// no search, and it fails only if show panics.
func (s Search) Solve(ctx context.Context, board engine.Board, show func(best engine.Solution)) (Result, error) {
	var best atomic.Pointer[engine.Solution]
	best.Store(&engine.Solution{Board: board})
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var reporter errgroup.Group
	reporter.Go(guard.Func(func() error {
		for ticks := time.Tick(s.ShowEvery); ; {
			select {
			case <-ctx.Done():
				return nil
			case <-ticks:
				show(*best.Load())
			}
		}
	}))
	result := s.solve(ctx, board, func(better engine.Solution) { best.Store(&better) })
	stop()
	return result, reporter.Wait()
}

func (s Search) solve(ctx context.Context, board engine.Board, progress func(engine.Solution)) Result {
	var result Result
	if s.Fill {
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
	result.Solution = engine.Solve(ctx, board, engine.Options{Cores: s.Cores, Progress: progress})
	return result
}
