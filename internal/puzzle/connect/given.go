package connect

import (
	"bytes"
	"context"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// given asks for as many lines on a host's board as can be drawn.
func given(ctx context.Context, file []byte, solution string) (task.Task, error) {
	entries, err := Read(bytes.NewReader(file), Size{})
	if err != nil {
		return task.Task{}, err
	}
	board := entries[0].Board
	pairs := board.Pairs()
	switch {
	case len(entries) > 1:
		return task.Task{}, mistake.New("this has %d boards, and a task has one", len(entries))
	case len(pairs) == 0 || len(pairs) > engine.MaxPairs:
		return task.Task{}, mistake.New("a task has 1 to %d pairs, not %d", engine.MaxPairs, len(pairs))
	case max(board.Width(), board.Height()) > engine.MaxSide:
		return task.Task{}, mistake.New("this board is %v, and a task's is at most %v",
			Size{board.Width(), board.Height()}, Size{engine.MaxSide, engine.MaxSide})
	}
	if err := entries[0].Settle(ctx, false); err != nil {
		return task.Task{}, mistake.New(`the empty rows or columns at the edge may or may not be part of the board: ` +
			`write "." in each of its empty cells`)
	}
	// The judge knows the pairs as A, B and so on, whatever the file calls them.
	rows := slices.Repeat([]string{strings.Repeat(" ", board.Width())}, board.Height())
	for i, pair := range pairs {
		for _, end := range pair.Ends {
			drawing(rows).set(end, 'A'+rune(i))
		}
	}
	if solution == "" {
		if solution, err = solveExactly(ctx, rows); err != nil {
			return task.Task{}, err
		}
	}
	solved, err := readDrawing(strings.NewReader(solution), rows)
	if err != nil {
		return task.Task{}, err
	}
	t := mostLines(rows, solved, len(pairs))
	t.Notes = entries[0].Notes
	return t, nil
}

// solveExactly returns a solution that is proven to join the most pairs.
func solveExactly(ctx context.Context, rows []string) (string, error) {
	board, err := engine.NewBoard(rows...)
	if err != nil {
		return "", mistake.From(err)
	}
	switch best := engine.Solve(ctx, board, engine.Options{}); {
	case !best.Proven:
		return "", mistake.New("I could not prove in time how many pairs can be joined, so I could not judge answers")
	case len(best.Lines) == 0:
		return "", mistake.New("no pair can be joined")
	default:
		return Format(best.Rows(), '.'), nil
	}
}

// mostLines accepts any drawing that joins as many pairs as the solution.
func mostLines(rows, solution []string, pairs int) task.Task {
	joined := func(d drawing) (count int) {
		for i := range rune(pairs) {
			if d.joins('A' + i) {
				count++
			}
		}
		return count
	}
	most, goal := joined(solution), "Join each pair"
	if most < pairs {
		goal = "Join as many pairs as can be"
	}
	q := question{
		sketch: render.ConnectSketch{Title: forwardTitle, Detail: goal + ". Lines never cross.", Rows: rows},
		fault: func(d drawing, letter rune) string {
			if d.joins(letter) || joined(d) >= most {
				return ""
			}
			return "is not joined, and more pairs can be"
		},
	}
	return q.task(task.Hard, solution, "", goal+", each by a line that runs across and down through empty cells. "+
		"No two lines may share a cell, and lines need not fill the board.", answerForm("`A.B/.../.AB`", "AaB/.ab/.AB"))
}
