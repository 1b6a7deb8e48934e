package task

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

// rotateK is the length of a line in the inverse and golf tasks.
const rotateK = 4

// A rotateRiddle is a board with some colours hidden. Nobody has a line on it, and only Red has after the turn.
type rotateRiddle struct {
	rotateShape
	colours, given []rotate.Piece
	hidden         []int
}

// rotateInverse asks for the hidden colours. Below the hard level they follow
// one from another; on it, they take a search.
func rotateInverse(random *rand.Rand, level Level) Task {
	size, hidden := byLevel(level, 6, 8, 11), byLevel(level, 12, 24, 70)
	riddle, ok := rotateRiddle{}, false
	for !ok {
		riddle, ok = newRotateRiddle(random, size, hidden, level != Hard)
	}
	rows := strings.Join(riddle.rows(riddle.given), "\n")
	var cells []rotate.Cell
	var solution []rotate.Piece
	for _, piece := range riddle.hidden {
		cells, solution = append(cells, riddle.before[piece]), append(solution, riddle.colours[piece])
	}

	statement := rotateRule + fmt.Sprintf(" The picture shows one board before and after, with the same %d pieces numbered.\n\n", hidden) +
		"**Colour the numbered pieces so that nobody has 4 in a line before the turn, and only Red has after it.** " +
		fmt.Sprintf("Answer with their %d letters in order, or with the whole board as it is before the turn.", hidden)
	if level != Hard {
		statement += "\n\nNo guessing is needed: look for a numbered piece that would make a forbidden line."
	}
	return Task{
		Title:     "Colour the hidden pieces",
		Statement: statement + "\n```\n" + rows + "\n```",
		Input:     fmt.Sprintf("1\n%d %d\n%s\n", size, rotateK, rows),
		Hint:      fmt.Sprintf("%d letters, such as RBBR…", hidden),
		Solution:  string(solution),
		Picture: func() render.Picture {
			return render.RotateRiddle("Red or blue?", "No 4 in a line before the turn, and only Red's after", riddle.board(riddle.colours), cells)
		},
		Judge: riddle.judge,
		Show: func(answer []byte) (render.Picture, error) {
			board, err := riddle.read(answer)
			if err != nil {
				return render.Picture{}, err
			}
			return render.RotateLines(board, rotateK), nil
		},
	}
}

func newRotateRiddle(random *rand.Rand, size, hidden int, deducible bool) (r rotateRiddle, ok bool) {
	r.rotateShape = newRotateShape(random, size)
	before, after := r.windows(r.before, rotateK), r.windows(r.after, rotateK)
	bans := slices.Concat(
		rotateBanAll(before, rotate.RedPiece), rotateBanAll(before, rotate.BluePiece), rotateBanAll(after, rotate.BluePiece))
	r.colours, ok = append(r.plant(random, after, rotateK, rotate.RedPiece), bans...).satisfy(random, len(r.before))
	if !ok {
		return r, false
	}
	// If each piece can be deduced when it is hidden, all can be, in the reverse order.
	r.given = slices.Clone(r.colours)
	for _, piece := range random.Perm(len(r.given)) {
		if r.given[piece] = rotateUnknown; deducible && !bans.deducible(piece, r.given) {
			r.given[piece] = r.colours[piece]
		} else if r.hidden = append(r.hidden, piece); len(r.hidden) == hidden {
			slices.Sort(r.hidden)
			return r, true
		}
	}
	return r, false
}

// read takes the hidden pieces' colours, or the whole board.
func (r rotateRiddle) read(answer []byte) (rotate.Board, error) {
	cells, err := notation.ReadRotateCells(bytes.NewReader(answer))
	if err != nil {
		return rotate.Board{}, err
	}
	if question := strings.Join(r.rows(r.given), ""); len(cells) == len(question) {
		var filled []byte
		for i, cell := range []byte(question) {
			if cell == byte(rotateUnknown) {
				filled = append(filled, cells[i])
			} else if cell != cells[i] {
				return rotate.Board{}, mistake.New("row %d, column %d is given, and must stay %q", i/r.size+1, i%r.size+1, string(cell))
			}
		}
		cells = string(filled)
	}
	switch {
	case len(cells) != len(r.hidden):
		return rotate.Board{}, mistake.New("found %s, expected %d letters or the whole %d×%[3]d board", words.Count(len(cells), "cell"), len(r.hidden), r.size)
	case strings.Contains(cells, "."):
		return rotate.Board{}, mistake.New("piece %d must be R or B", strings.Index(cells, ".")+1)
	}
	colours := slices.Clone(r.given)
	for i, piece := range r.hidden {
		colours[piece] = rotate.Piece(cells[i])
	}
	return r.board(colours), nil
}

func (r rotateRiddle) judge(answer []byte) (Verdict, error) {
	board, err := r.read(answer)
	if err != nil {
		return Verdict{}, err
	}
	if before := board.Winner(rotateK); before != rotate.Neither {
		return Verdict{Remark: "Before the turn, " + words.RotateVerdict(before, rotateK) + ", where nobody may."}, nil
	}
	if after := rotate.Solve(board, rotateK); after != rotate.Red {
		return Verdict{Remark: "The board is fine before the turn, but after it " + words.RotateVerdict(after, rotateK) + "."}, nil
	}
	return Verdict{Accepted: true}, nil
}
