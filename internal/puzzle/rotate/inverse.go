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
	bans           banList
}

// inverse asks for the hidden colours. Below the hard level they follow
// one from another; on it, they take a search.
func inverse(random *rand.Rand, level task.Level) task.Task {
	size, hidden := task.ByLevel(level, 6, 8, 11), task.ByLevel(level, 12, 24, 70)
	puzzle, ok := hiddenPieces{}, false
	for !ok {
		puzzle, ok = hidePieces(random, size, hidden, level != task.Hard)
	}
	rows := strings.Join(puzzle.rows(puzzle.given), "\n")

	statement := rule + fmt.Sprintf(" The picture shows one board before and after, "+
		"with the same %d pieces numbered.\n\n", hidden) +
		"**Colour the numbered pieces so that nobody has 4 in a line before the turn, and only Red has after it.** " +
		fmt.Sprintf("Answer with their %d letters in order, or with the whole board as it is before the turn.", hidden)
	if level != task.Hard {
		statement += "\n\nNo guessing is needed: look for a numbered piece that would make a forbidden line."
	}
	t := task.Task{
		Statement:   statement + "\n```\n" + rows + "\n```",
		Input:       fmt.Sprintf("1\n%d %d\n%s\n", size, lineLength, rows),
		Placeholder: fmt.Sprintf("%d letters, such as RBBR…", hidden),
		Solution:    string(puzzle.solution()),
		Picture:     func() render.Picture { return puzzle.draw("") },
		Judge:       puzzle.judge,
	}
	if hidden <= task.MaxKeys {
		t.Goal = "Colour the numbered pieces so that nobody has 4 in a line before the turn, and only Red has after it."
		t.Board = puzzle.newBoard
	}
	return t
}

// solution returns the hidden pieces' colours.
func (r hiddenPieces) solution() (colours []byte) {
	for _, piece := range r.hidden {
		colours = append(colours, byte(r.colours[piece]))
	}
	return colours
}

// draw shows the question, with the colours that a player has entered.
func (r hiddenPieces) draw(entered string) render.Picture {
	var cells []engine.Cell
	for _, piece := range r.hidden {
		cells = append(cells, r.before[piece])
	}
	const detail = "No 4 in a line before the turn, and only Red's after"
	return render.RotateRiddle("Red or blue?", detail, r.board(r.colours), cells, entered)
}

func hidePieces(random *rand.Rand, size, hidden int, deducible bool) (r hiddenPieces, ok bool) {
	r.layout = randomLayout(random, size)
	before, after := r.windows(r.before, lineLength), r.windows(r.after, lineLength)
	r.bans = slices.Concat(banAll(before, engine.RedPiece), banAll(before, engine.BluePiece))
	for _, window := range after {
		r.bans = append(r.bans, ban{window, engine.BluePiece, true})
	}
	planted := r.plant(random, after, lineLength, engine.RedPiece)
	r.colours, ok = append(planted, r.bans...).satisfy(random, len(r.before))
	if !ok {
		return r, false
	}
	// If each piece can be deduced when it is hidden, all can be, in the reverse order.
	r.given = slices.Clone(r.colours)
	for _, piece := range random.Perm(len(r.given)) {
		r.given[piece] = unknown
		if deducible && !r.bans.deducible(piece, r.given) {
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
	read := board.String()
	picture := func() render.Picture { return render.RotateLines(board, lineLength) }
	if before := board.Winner(lineLength); before != engine.Neither {
		return task.Wrong(picture, "Before the turn, %s, where nobody may.",
			words.RotateVerdict(before, lineLength)).For(read), nil
	}
	if after := engine.Solve(board, lineLength); after != engine.Red {
		return task.Wrong(picture, "The board is fine before the turn, but after it %s.",
			words.RotateVerdict(after, lineLength)).For(read), nil
	}
	return task.Right(picture).For(read), nil
}
