package task

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

// rotateGolf asks for the fewest recolourings that turn Both into Neither.
func rotateGolf(random *rand.Rand, level Level) Task {
	shape := newRotateShape(random, byLevel(level, 8, 12, 20))
	colours := rotateRandomColours(random, len(shape.before))
	for !rotateCrowded(shape.board(colours)) {
		colours = rotateRandomColours(random, len(shape.before))
	}
	board := shape.board(colours)

	// Pairs in a brick pattern never make three in a line, so there is always an answer, if a poor one.
	var solution []string
	for piece, cell := range shape.after {
		if red := (cell.Col/2+cell.Row)%2 == 0; red != (colours[piece] == rotate.RedPiece) {
			solution = append(solution, notation.RotateName(shape.before[piece]))
		}
	}

	recolour := func(answer []byte) (changed rotate.Board, changes int, err error) {
		cells, err := notation.ReadRotateNames(bytes.NewReader(answer))
		if err != nil {
			return changed, 0, err
		}
		if len(cells) == 0 {
			return changed, 0, newSlip("name the pieces to recolour, such as c4 e7")
		}
		next := slices.Clone(colours)
		for _, cell := range cells {
			switch piece := slices.Index(shape.before, cell); {
			case piece < 0:
				return changed, 0, mistake.New("there is no piece at %s before the turn", notation.RotateName(cell))
			case next[piece] != colours[piece]:
				return changed, 0, mistake.New("%s is named twice", notation.RotateName(cell))
			default:
				next[piece] = rotateOther(next[piece])
			}
		}
		return shape.board(next), len(cells), nil
	}
	return Task{
		Title: "Break every line",
		Statement: rotateRule + " On this board, both colours then have 4 in a line.\n\n" +
			"**Change the colour of as few pieces as you can, so that nobody has 4 in a line after the turn.** " +
			"Name them by where they stand before it, such as `c4 e7`: columns are lettered from the left, and rows numbered from the top. " +
			"After the turn each row is a column, with its number under it and its leftmost piece on top." +
			"\n```\n" + board.String() + "\n```",
		Input:    notation.RotateFile([]notation.RotateCase{{Board: board, K: rotateK}}),
		Hint:     "The pieces to recolour, such as c4 e7 …",
		Solution: strings.Join(solution, " "),
		Unit:     "change",
		Picture: func() render.Picture {
			return render.RotateNamed("Break every line", "Recolour few pieces, and leave no 4 in a line after", board, rotateK)
		},
		Judge: func(answer []byte) (Verdict, error) {
			changed, changes, err := recolour(answer)
			if err != nil {
				return Verdict{}, err
			}
			if left := changed.Rotated().Longest(rotateK); len(left) > 0 {
				var names []string
				for cell := range left[0].Cells {
					names = append(names, notation.RotateName(shape.before[slices.Index(shape.after, cell)]))
				}
				return Verdict{Remark: "After the turn, " + words.List(names, "and") + " still make a line."}, nil
			}
			return Verdict{Accepted: true, Score: changes}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			changed, changes, err := recolour(answer)
			if err != nil {
				return render.Picture{}, err
			}
			detail := "After the turn, " + words.RotateVerdict(rotate.Solve(changed, rotateK), rotateK)
			return render.RotateNamed(words.Count(changes, "change"), detail, changed, rotateK), nil
		},
	}
}

// rotateCrowded reports whether the turn gives both colours enough lines for the scores to spread.
func rotateCrowded(board rotate.Board) bool {
	lines := map[rotate.Piece]int{}
	for line := range board.Rotated().Lines(rotateK) {
		lines[line.Piece]++
	}
	return min(lines[rotate.RedPiece], lines[rotate.BluePiece]) >= board.Size()*2/3
}
