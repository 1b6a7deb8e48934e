package connect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The limits of [NewLabelledBoard].
const (
	MaxLabelledSide  = MaxLabelledCells
	MaxLabelledCells = 1 << 14
	MaxLabelledPairs = 999
)

// NewLabelledBoard makes a board from the two places of each label, such as "A", "a" or "12".
func NewLabelledBoard(width, height int, places map[string][2]Cell) (Board, error) {
	if min(width, height) < 1 || max(width, height) > MaxLabelledSide || width*height > MaxLabelledCells ||
		len(places) > MaxLabelledPairs {
		return Board{}, fmt.Errorf("connect: a board has 1 to %d cells, and at most %d pairs",
			MaxLabelledCells, MaxLabelledPairs)
	}
	b := Board{width: width, height: height}
	labels := slices.SortedFunc(maps.Keys(places), func(a, b string) int {
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	})
	if slices.ContainsFunc(labels, func(label string) bool { return len(label) != 1 || label < "A" || label > "Z" }) {
		b.labels = labels
	}
	taken := map[Cell]bool{}
	for p, label := range labels {
		pair := Pair{'A' + rune(p), places[label]}
		if b.labels == nil {
			pair.Letter = rune(label[0])
		}
		slices.SortFunc(pair.Ends[:], func(a, b Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
		for _, c := range pair.Ends {
			if min(c.Row, c.Col) < 0 || c.Row >= height || c.Col >= width || taken[c] {
				return Board{}, fmt.Errorf("connect: %q at %v is not on an empty cell of the board", label, c)
			}
			taken[c] = true
		}
		b.pairs = append(b.pairs, pair)
	}
	return b, nil
}

// Label returns the label of the pair with a letter. On a board of capitals that is the letter itself.
// On others, the letters are the runes from 'A' on, in the order of the labels, shortest first.
func (b Board) Label(letter rune) string {
	if b.labels == nil {
		return string(letter)
	}
	return b.labels[letter-'A']
}

func (s Solution) labelledRows() []string {
	b := s.Board
	cells := slices.Repeat([]string{"."}, b.width*b.height)
	lines := slices.Clone(s.Lines)
	for _, pair := range b.pairs {
		lines = append(lines, Line{pair.Letter, pair.Ends[:]})
	}
	for _, line := range lines {
		for _, c := range line.Cells {
			cells[c.Row*b.width+c.Col] = b.Label(line.Letter)
		}
	}
	gap := ""
	if longest := len(b.labels[len(b.labels)-1]); longest > 1 {
		gap = " "
		for i, cell := range cells {
			cells[i] = fmt.Sprintf("%*s", longest, cell)
		}
	}
	var rows []string
	for row := range slices.Chunk(cells, b.width) {
		rows = append(rows, strings.Join(row, gap))
	}
	return rows
}
