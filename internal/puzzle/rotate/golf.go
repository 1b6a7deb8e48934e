package rotate

import (
	"bytes"
	"math/rand/v2"
	"slices"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// golf asks for the fewest recolourings that turn Both into Neither.
func golf(random *rand.Rand, level task.Level) task.Task {
	shape := randomLayout(random, task.ByLevel(level, 8, 12, 20))
	colours := randomColours(random, len(shape.before))
	for !isCrowded(shape.board(colours)) {
		colours = randomColours(random, len(shape.before))
	}
	board, solution := shape.board(colours), brickChanges(shape, colours)

	recolour := func(answer []byte) (changed engine.Board, pieces []int, err error) {
		cells, err := readCellNames(bytes.NewReader(answer))
		if err != nil {
			return changed, nil, err
		}
		if len(cells) == 0 {
			return changed, nil, task.NewSlip("name the pieces to recolour, such as c4 e7")
		}
		next := slices.Clone(colours)
		for _, cell := range cells {
			switch piece := slices.Index(shape.before, cell); {
			case piece < 0:
				return changed, nil, mistake.New("there is no piece at %s before the turn", cellName(cell))
			case next[piece] != colours[piece]:
				return changed, nil, mistake.New("%s is named twice", cellName(cell))
			default:
				next[piece], pieces = opposite(next[piece]), append(pieces, piece)
			}
		}
		slices.Sort(pieces)
		return shape.board(next), pieces, nil
	}
	t := task.Task{
		Statement: rule + " On this board, both colours then have 4 in a line.\n\n" +
			"**Change the colour of as few pieces as you can, so that nobody has 4 in a line after the turn.** " +
			"Name them by where they stand before it, such as `c4 e7`: columns are lettered from the left, " +
			"and rows numbered from the top. " +
			"After the turn each row is a column, with its number under it and its leftmost piece on top." +
			"\n```\n" + board.String() + "\n```",
		Input:       FormatCases([]Case{{Board: board, K: lineLength}}),
		Placeholder: "The pieces to recolour, such as c4 e7 …",
		Solution:    pieceNames(shape, solution),
		Picture: func() render.Picture {
			return render.RotateNamed("Break every line", "Recolour few pieces, and leave no 4 in a line after",
				board, lineLength)
		},
		Search: func() (string, bool) { return searchChanges(shape, colours, solution) },
		Judge: func(answer []byte) (task.Verdict, error) {
			changed, pieces, err := recolour(answer)
			if err != nil {
				return task.Verdict{}, err
			}
			picture := func() render.Picture {
				detail := "After the turn, " + words.RotateVerdict(engine.Solve(changed, lineLength), lineLength)
				return render.RotateNamed(english.Count(len(pieces), "change"), detail, changed, lineLength)
			}
			read := pieceNames(shape, pieces)
			left := lineLeft(shape, changed)
			if left == "" {
				return task.Verdict{Accepted: true, Score: len(pieces), Picture: picture}.For(read), nil
			}
			return task.Wrong(picture, "%s", left).For(read), nil
		},
	}
	if level == task.Easy {
		t.Goal = "Recolour as few pieces as you can, so that nobody has 4 in a line after the turn."
		t.Board = func() task.Board { return &recolourBoard{shape, colours, slices.Clone(colours), -1} }
	}
	return t
}

// lineLeft is a sentence that names the pieces of a line by where they stand before the turn, or "" if there is none.
func lineLeft(shape layout, board engine.Board) string {
	lines := board.Rotated().Longest(lineLength)
	if len(lines) == 0 {
		return ""
	}
	var names []string
	for cell := range lines[0].Cells {
		names = append(names, cellName(shape.before[slices.Index(shape.after, cell)]))
	}
	return "After the turn, " + english.List(names, "and") + " still make a line."
}

// brickChanges is an answer, if a poor one: pairs in a brick pattern never make three in a line.
func brickChanges(shape layout, colours []engine.Piece) (pieces []int) {
	for piece, cell := range shape.after {
		if red := (cell.Col/2+cell.Row)%2 == 0; red != (colours[piece] == engine.RedPiece) {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// isCrowded reports whether the turn gives both colours enough lines for the scores to spread.
func isCrowded(board engine.Board) bool {
	lines := map[engine.Piece]int{}
	for line := range board.Rotated().Lines(lineLength) {
		lines[line.Piece]++
	}
	return min(lines[engine.RedPiece], lines[engine.BluePiece]) >= board.Size()*2/3
}
