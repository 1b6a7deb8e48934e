package rotate

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// hiddenPieces is a board with some colours hidden. Nobody has a line on it, and only Red has after the turn.
type hiddenPieces struct {
	layout
	colours, given []engine.Piece
	hidden         []int
}

// inverse asks for the hidden colours. Below the hard level they follow
// one from another; on it, they take a search.
func inverse(random *rand.Rand, level task.Level) task.Task {
	size, hidden := task.ByLevel(level, 6, 8, 11), task.ByLevel(level, 12, 24, 70)
	riddle, ok := hiddenPieces{}, false
	for !ok {
		riddle, ok = hidePieces(random, size, hidden, level != task.Hard)
	}
	rows := strings.Join(riddle.rows(riddle.given), "\n")
	var cells []engine.Cell
	var solution []engine.Piece
	for _, piece := range riddle.hidden {
		cells, solution = append(cells, riddle.before[piece]), append(solution, riddle.colours[piece])
	}

	statement := rule + fmt.Sprintf(" The picture shows one board before and after, "+
		"with the same %d pieces numbered.\n\n", hidden) +
		"**Colour the numbered pieces so that nobody has 4 in a line before the turn, and only Red has after it.** " +
		fmt.Sprintf("Answer with their %d letters in order, or with the whole board as it is before the turn.", hidden)
	if level != task.Hard {
		statement += "\n\nNo guessing is needed: look for a numbered piece that would make a forbidden line."
	}
	return task.Task{
		Title:       "Colour the hidden pieces",
		Statement:   statement + "\n```\n" + rows + "\n```",
		Input:       fmt.Sprintf("1\n%d %d\n%s\n", size, lineLength, rows),
		Placeholder: fmt.Sprintf("%d letters, such as RBBR…", hidden),
		Solution:    string(solution),
		Picture: func() render.Picture {
			return render.RotateRiddle("Red or blue?", "No 4 in a line before the turn, and only Red's after",
				riddle.board(riddle.colours), cells)
		},
		Judge: riddle.judge,
	}
}

func hidePieces(random *rand.Rand, size, hidden int, deducible bool) (r hiddenPieces, ok bool) {
	r.layout = randomLayout(random, size)
	before, after := r.windows(r.before, lineLength), r.windows(r.after, lineLength)
	bans := slices.Concat(
		banAll(before, engine.RedPiece), banAll(before, engine.BluePiece), banAll(after, engine.BluePiece))
	r.colours, ok = append(r.plant(random, after, lineLength, engine.RedPiece), bans...).satisfy(random, len(r.before))
	if !ok {
		return r, false
	}
	// If each piece can be deduced when it is hidden, all can be, in the reverse order.
	r.given = slices.Clone(r.colours)
	for _, piece := range random.Perm(len(r.given)) {
		r.given[piece] = unknown
		if deducible && !bans.deducible(piece, r.given) {
			r.given[piece] = r.colours[piece]
			continue
		}
		r.hidden = append(r.hidden, piece)
		if len(r.hidden) == hidden {
			slices.Sort(r.hidden)
			return r, true
		}
	}
	return r, false
}

// read takes the hidden pieces' colours, or the whole board.
func (r hiddenPieces) read(answer []byte) (engine.Board, error) {
	cells, err := readCells(bytes.NewReader(answer))
	if err != nil {
		return engine.Board{}, err
	}
	if question := strings.Join(r.rows(r.given), ""); len(cells) == len(question) {
		var filled []byte
		for i, cell := range []byte(question) {
			if cell == byte(unknown) {
				filled = append(filled, cells[i])
			} else if cell != cells[i] {
				return engine.Board{},
					mistake.New("row %d, column %d is given, and must stay %q", i/r.size+1, i%r.size+1, string(cell))
			}
		}
		cells = string(filled)
	}
	switch {
	case len(cells) != len(r.hidden):
		return engine.Board{}, mistake.New("found %s, expected %d letters or the whole %d×%[3]d board",
			english.Count(len(cells), "cell"), len(r.hidden), r.size)
	case strings.Contains(cells, "."):
		return engine.Board{}, mistake.New("piece %d must be R or B", strings.Index(cells, ".")+1)
	}
	colours := slices.Clone(r.given)
	for i, piece := range r.hidden {
		colours[piece] = engine.Piece(cells[i])
	}
	return r.board(colours), nil
}

func (r hiddenPieces) judge(answer []byte) (task.Verdict, error) {
	board, err := r.read(answer)
	if err != nil {
		return task.Verdict{}, err
	}
	picture := func() render.Picture { return render.RotateLines(board, lineLength) }
	if before := board.Winner(lineLength); before != engine.Neither {
		return task.Wrong(picture, "Before the turn, %s, where nobody may.", words.RotateVerdict(before, lineLength)),
			nil
	}
	if after := engine.Solve(board, lineLength); after != engine.Red {
		return task.Wrong(picture, "The board is fine before the turn, but after it %s.",
			words.RotateVerdict(after, lineLength)), nil
	}
	return task.Right(picture), nil
}
