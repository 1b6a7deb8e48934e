package rotate

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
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
			next, err := recolour(shape, colours, answer)
			if err != nil {
				return task.Verdict{}, err
			}
			changed, pieces := shape.board(next), slice.Differences(next, colours)
			picture := func() render.Picture {
				detail := "After the turn, " + words.RotateVerdict(engine.Solve(changed, lineLength), lineLength)
				return render.RotateNamed(english.Count(len(pieces), "change"), detail, changed, lineLength)
			}
			left := lineLeft(shape, changed)
			return task.Right(pieceNames(shape, pieces), picture).Scoring(len(pieces), "").
				Unless(left != "", "%s", left), nil
		},
	}
	if level == task.Easy {
		t.Goal = "Recolour as few pieces as you can, so that nobody has 4 in a line after the turn."
		t.Board = func() task.Board { return &recolourBoard{shape, colours, slices.Clone(colours), -1} }
	}
	return t
}

// recolour reads the names of pieces, and returns the colours with those changed.
func recolour(shape layout, colours []engine.Piece, answer []byte) ([]engine.Piece, error) {
	cells, err := readCellNames(bytes.NewReader(answer))
	if err != nil {
		return nil, err
	}
	if len(cells) == 0 {
		return nil, task.NewNonAttempt("name the pieces to recolour, such as c4 e7")
	}
	next := slices.Clone(colours)
	for _, cell := range cells {
		piece := slices.Index(shape.before, cell)
		if piece < 0 {
			return nil, mistake.New("there is no piece at %s before the turn", cellName(cell))
		}
		if next[piece] != colours[piece] {
			return nil, mistake.New("%s is named twice", cellName(cell))
		}
		next[piece] = opposite(next[piece])
	}
	return next, nil
}

// lineLeft is a sentence that names the pieces of a line by where they stand before the turn, or "" if there is none.
func lineLeft(shape layout, board engine.Board) string {
	lines := board.Rotated().Longest(lineLength)
	if len(lines) == 0 {
		return ""
	}
	names := slice.Map(shape.piecesOn(lines[0]), shape.name)
	return "After the turn, " + english.List(names, "and") + " still make a line."
}

// piecesOn returns the pieces that make a line after the turn.
func (s layout) piecesOn(line engine.Line) []int {
	return slice.Map(slices.Collect(line.Cells), func(cell engine.Cell) int { return slices.Index(s.after, cell) })
}

// name says where a piece stands before the turn.
func (s layout) name(piece int) string { return cellName(s.before[piece]) }

func pieceNames(shape layout, pieces []int) string {
	return strings.Join(slice.Map(pieces, shape.name), " ")
}

// brickChanges is a valid but poor answer: pairs in a brick pattern never make three in a line.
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

// A recolourBoard changes a piece with two taps: its column, and then its row.
type recolourBoard struct {
	layout
	given, colours []engine.Piece
	column         int // -1 until one is chosen
}

func (b *recolourBoard) Keys() [][]task.Key {
	var columns, rows []task.Key
	for i := range b.size {
		letter, number := columnName(i), task.Number(i)
		hasPiece := slices.Contains(b.before, engine.Cell{Row: i, Col: b.column})
		columns = append(columns, task.Key{Label: letter, Move: letter, Chosen: i == b.column})
		rows = append(rows, task.Key{Label: number, Move: number, Disabled: !hasPiece})
	}
	if b.column >= 0 {
		columns[b.column].Label = "▸" + columnName(b.column)
	}
	return append(task.KeyRows(columns), task.KeyRows(rows)...)
}

func (b *recolourBoard) Move(move string) {
	row, err := strconv.Atoi(move)
	if err != nil {
		b.column = int(move[0] - 'a')
		return
	}
	piece := slices.Index(b.before, engine.Cell{Row: row - 1, Col: b.column})
	b.colours[piece] = opposite(b.colours[piece])
}

func (b *recolourBoard) Answer() string {
	return pieceNames(b.layout, slice.Differences(b.colours, b.given))
}

// View names a line once play has begun, since tracing a piece back through the turn is slow.
func (b *recolourBoard) View(assisted bool) (view task.View) {
	board, changed := b.board(b.colours), b.Answer()
	detail, marked := "Tap a column, then a row, to recolour a piece", 0
	if assisted {
		marked = lineLength
	}
	if changed != "" {
		detail = "Changed: " + changed
	}
	if assisted && changed != "" {
		view.Note = cmp.Or(lineLeft(b.layout, board), "No line is left: press Check.")
	}
	view.Picture = func() render.Picture {
		return render.RotateNamed("Leave no 4 in a line after the turn", detail, board, marked)
	}
	view.Shows = changed
	return view
}

// searchedLines bounds each of a search's two parts, in lines examined.
const searchedLines = 3_000_000

// A recolouring is a search for the fewest changes that leave no line of one colour.
type recolouring struct {
	lines   [][lineLength]int // every line after the turn, as its pieces
	colours []engine.Piece    // with the changes
	changed []int
	best    []int
	work    int
}

// searchChanges improves on some changes by a random walk, and then tries to prove by branching that no fewer do.
func searchChanges(shape layout, colours []engine.Piece, start []int) (entry string, proven bool) {
	r := recolouring{best: start, colours: slices.Clone(colours)}
	allRed := shape.board(slices.Repeat([]engine.Piece{engine.RedPiece}, len(colours)))
	for line := range allRed.Rotated().Lines(lineLength) {
		for pieces := shape.piecesOn(line); len(pieces) >= lineLength; pieces = pieces[1:] {
			r.lines = append(r.lines, [lineLength]int(pieces))
		}
	}
	r.walk(rand.New(rand.NewPCG(1, 2)))
	r.work = 0
	proven = r.branch(make([]bool, len(colours)))
	return pieceNames(shape, r.best), proven
}

func (r *recolouring) toggle(piece int) {
	r.colours[piece] = opposite(r.colours[piece])
	r.changed = slice.Toggle(r.changed, piece)
}

// unbroken lists the lines of one colour. Changes that leave none become the best, if they are fewer.
func (r *recolouring) unbroken() (lines [][lineLength]int) {
	r.work += len(r.lines)
	for _, line := range r.lines {
		if !slices.ContainsFunc(line[1:], func(piece int) bool { return r.colours[piece] != r.colours[line[0]] }) {
			lines = append(lines, line)
		}
	}
	if lines == nil && len(r.changed) < len(r.best) {
		r.best = slices.Sorted(slices.Values(r.changed))
	}
	return lines
}

// walk breaks a random line where that leaves the fewest, and takes a change back whenever there are too many.
func (r *recolouring) walk(random *rand.Rand) {
	for r.work < searchedLines {
		lines := r.unbroken()
		if len(r.changed) >= len(r.best) {
			r.toggle(r.bestChange(random, slices.Clone(r.changed)))
		} else {
			r.toggle(r.bestChange(random, lines[random.IntN(len(lines))][:]))
		}
	}
	for len(r.changed) > 0 {
		r.toggle(r.changed[0])
	}
}

// bestChange picks, of a few of these pieces, the one whose change leaves the fewest lines.
func (r *recolouring) bestChange(random *rand.Rand, pieces []int) (best int) {
	fewest := len(r.lines) + 1
	for range 2 * lineLength {
		piece := pieces[random.IntN(len(pieces))]
		r.toggle(piece)
		left := len(r.unbroken())
		r.toggle(piece)
		if left < fewest {
			best, fewest = piece, left
		}
	}
	return best
}

// branch changes each undecided piece of a line in turn, and reports whether it has seen all that could be better.
func (r *recolouring) branch(decided []bool) bool {
	lines := r.unbroken()
	if len(r.changed)+disjoint(lines, decided) >= len(r.best) {
		return true
	}
	decided = slices.Clone(decided)
	for _, piece := range lines[0] {
		if decided[piece] {
			continue
		}
		decided[piece] = true
		r.toggle(piece)
		if r.work >= searchedLines || !r.branch(decided) {
			return false
		}
		r.toggle(piece)
	}
	return true
}

// disjoint counts lines that share no undecided piece, each of which needs a change of its own.
func disjoint(lines [][lineLength]int, decided []bool) (count int) {
	taken := make([]bool, len(decided))
	for _, line := range lines {
		if slices.ContainsFunc(line[:], func(piece int) bool { return taken[piece] }) {
			continue
		}
		count++
		for _, piece := range line {
			taken[piece] = !decided[piece]
		}
	}
	return count
}
