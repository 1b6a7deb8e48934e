package rotate

import (
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/rotate"
)

// searchedLines bounds each of a search's two parts, in looks at a line.
const searchedLines = 3_000_000

// A recolouring is a search for the fewest changes that leave no line of one colour.
type recolouring struct {
	lines   [][lineLength]int // every line after the turn, as its pieces
	red     []bool            // by piece, with the changes
	changed []int
	best    []int
	work    int
}

// searchChanges improves on some changes by a random walk, and then tries to prove by branching that no fewer do.
func searchChanges(shape layout, colours []engine.Piece, start []int) (entry string, proven bool) {
	r := recolouring{best: start, red: make([]bool, len(colours))}
	for piece, colour := range colours {
		r.red[piece] = colour == engine.RedPiece
	}
	for line := range shape.board(slices.Repeat([]engine.Piece{engine.RedPiece}, len(colours))).Rotated().
		Lines(lineLength) {
		var pieces []int
		for cell := range line.Cells {
			pieces = append(pieces, slices.Index(shape.after, cell))
		}
		for ; len(pieces) >= lineLength; pieces = pieces[1:] {
			r.lines = append(r.lines, [lineLength]int(pieces))
		}
	}
	r.walk(rand.New(rand.NewPCG(1, 2)))
	r.work = 0
	proven = r.branch(make([]bool, len(colours)))
	return pieceNames(shape, r.best), proven
}

func pieceNames(shape layout, pieces []int) string {
	var names []string
	for _, piece := range pieces {
		names = append(names, cellName(shape.before[piece]))
	}
	return strings.Join(names, " ")
}

func (r *recolouring) toggle(piece int) {
	r.red[piece] = !r.red[piece]
	if at := slices.Index(r.changed, piece); at >= 0 {
		r.changed = slices.Delete(r.changed, at, at+1)
	} else {
		r.changed = append(r.changed, piece)
	}
}

// unbroken lists the lines of one colour. Changes that leave none become the best, if they are fewer.
func (r *recolouring) unbroken() (lines [][lineLength]int) {
	r.work += len(r.lines)
	for _, line := range r.lines {
		if !slices.ContainsFunc(line[1:], func(piece int) bool { return r.red[piece] != r.red[line[0]] }) {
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
			r.toggle(r.leastHarm(random, slices.Clone(r.changed)))
		} else {
			r.toggle(r.leastHarm(random, lines[random.IntN(len(lines))][:]))
		}
	}
	for len(r.changed) > 0 {
		r.toggle(r.changed[0])
	}
}

// leastHarm picks, of a few of these pieces, the one whose change leaves the fewest lines.
func (r *recolouring) leastHarm(random *rand.Rand, pieces []int) (best int) {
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
