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
	"github.com/gridbot/gridbot/internal/slice"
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
		Solution:    puzzle.solution(),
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
func (r hiddenPieces) solution() string {
	return string(slice.Map(r.hidden, func(piece int) engine.Piece { return r.colours[piece] }))
}

// draw shows the question, with the colours that a player has entered.
func (r hiddenPieces) draw(entered string) render.Picture {
	cells := slice.Map(r.hidden, func(piece int) engine.Cell { return r.before[piece] })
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
	return r.board(r.with([]byte(cells))), nil
}

// with returns the colours of all pieces, given those of the hidden ones.
func (r hiddenPieces) with(hidden []byte) []engine.Piece {
	colours := slices.Clone(r.given)
	for i, piece := range r.hidden {
		colours[piece] = engine.Piece(hidden[i])
	}
	return colours
}

func (r hiddenPieces) judge(answer []byte) (task.Verdict, error) {
	board, err := r.read(answer)
	if err != nil {
		return task.Verdict{}, err
	}
	before, after := board.Winner(lineLength), engine.Solve(board, lineLength)
	return task.Right(board.String(), func() render.Picture { return render.RotateLines(board, lineLength) }).
		Unless(before != engine.Neither, "Before the turn, %s, but nobody may have a line yet.",
			words.RotateVerdict(before, lineLength)).
		Unless(after != engine.Red, "The board is fine before the turn, but after it %s.",
			words.RotateVerdict(after, lineLength)), nil
}

// A colourBoard has a toggle for each hidden piece.
type colourBoard struct {
	*task.Toggles
	hiddenPieces
}

func (r hiddenPieces) newBoard() task.Board {
	red := task.Choice{Value: 'R', Set: " 🔴R", Brush: "🔴 Paint red"}
	blue := task.Choice{Value: 'B', Set: " 🔵B", Brush: "🔵 Paint blue"}
	return colourBoard{task.NewToggles(task.Numbers(1, len(r.hidden)), red, blue, r.solution()), r}
}

// describe says which line a ban forbids, as in "4 blue in a column after the turn".
func (b colourBoard) describe(forbidden ban) string {
	places, when := b.before, "before"
	if forbidden.afterTurn {
		places, when = b.after, "after"
	}
	way := directionName(places[forbidden.pieces[0]], places[forbidden.pieces[1]])
	return fmt.Sprintf("%d %s in a %s %s the turn", lineLength, colourName(forbidden.colour), way, when)
}

// directionName names the kind of line through two cells.
func directionName(from, to engine.Cell) string {
	switch {
	case from.Row == to.Row:
		return "row"
	case from.Col == to.Col:
		return "column"
	}
	return "diagonal"
}

func colourName(colour engine.Piece) string {
	if colour == engine.RedPiece {
		return "red"
	}
	return "blue"
}

func (b colourBoard) View(assisted bool) task.View {
	colours, entered := string(b.Values), b.with(b.Values)
	view := task.View{Picture: func() render.Picture { return b.draw(colours) }, Shows: colours}
	i := slices.IndexFunc(b.bans, func(x ban) bool { return x.broken(entered) })
	if assisted && i >= 0 {
		number := 1 + slices.IndexFunc(b.hidden, func(piece int) bool {
			return slices.Contains(b.bans[i].pieces, piece)
		})
		view.Note = fmt.Sprintf("Piece %d is one of %s.", number, b.describe(b.bans[i]))
	}
	return view
}

// Hint changes the brush only if no piece of its colour can be deduced.
func (b colourBoard) Hint() (hint task.Hint) {
	entered := b.with(b.Values)
	for _, forbidden := range b.bans {
		piece, forced := forbidden.forces(entered)
		if !forced {
			continue
		}
		i := slices.Index(b.hidden, piece)
		hint = b.Set(i, fmt.Sprintf("Piece %d is %s, or it would make %s.",
			i+1, colourName(opposite(forbidden.colour)), b.describe(forbidden)))
		if b.Solution[i] == b.Brush {
			break
		}
	}
	return hint
}
