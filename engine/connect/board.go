// Package connect solves connect-the-letters, a relative of Numberlink: join
// equal letters by lines that run across and down through empty cells and
// share no cell. Lines need not fill the board. Where not all pairs can be
// joined, [Solve] joins as many as possible and proves that no more can be.
// The letters left out still block their cells.
//
// [Fill] looks for lines that use every cell, as in Flow, and [Generate] makes
// boards that have exactly one solution.
package connect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The limits of [NewBoard].
const (
	MaxSide  = 40
	MaxPairs = 26
)

// A Cell is a place on a board, counted from 0 at the top left.
type Cell struct{ Row, Col int }

// A Pair is a capital letter and its two places, in reading order. On a board
// with other labels, the letter only stands for one: see [Board.Label].
type Pair struct {
	Letter rune
	Ends   [2]Cell
}

// A Board is a rectangle that holds pairs of letters. It never changes.
type Board struct {
	width, height int
	pairs         []Pair
	labels        []string // by pair, unless all are capitals
}

// NewBoard reads rows of equal length that hold the letters A to Z, with a
// space or a dot for each empty cell.
func NewBoard(rows ...string) (Board, error) {
	if len(rows) == 0 || len(rows) > MaxSide || rows[0] == "" || len(rows[0]) > MaxSide {
		return Board{}, fmt.Errorf("connect: a board's sides must be 1 to %d cells", MaxSide)
	}
	width := len(rows[0])
	places := map[rune][]Cell{}
	for r, row := range rows {
		for c, char := range row {
			if 'A' <= char && char <= 'Z' {
				places[char] = append(places[char], Cell{r, c})
			} else if char != ' ' && char != '.' {
				return Board{}, fmt.Errorf("connect: %q at %v is not a capital letter or an empty cell",
					char, Cell{r, c})
			}
		}
		if len(row) != width {
			return Board{}, fmt.Errorf("connect: row %d has %d cells, but row 0 has %d", r, len(row), width)
		}
	}
	ends := map[string][2]Cell{}
	for _, letter := range slices.Sorted(maps.Keys(places)) {
		if len(places[letter]) != 2 {
			return Board{}, fmt.Errorf("connect: the letter %c does not appear exactly twice", letter)
		}
		ends[string(letter)] = [2]Cell(places[letter])
	}
	return NewLabelledBoard(width, len(rows), ends)
}

// The limits of [NewLabelledBoard].
const (
	MaxLabelledCells = 1 << 14
	MaxLabelledPairs = 999
)

// NewLabelledBoard makes a board from the two places of each label, such as "A", "a" or "12".
func NewLabelledBoard(width, height int, places map[string][2]Cell) (Board, error) {
	if min(width, height) < 1 || max(width, height) > MaxLabelledCells || width*height > MaxLabelledCells ||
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

// Width returns the number of columns.
func (b Board) Width() int { return b.width }

// Height returns the number of rows.
func (b Board) Height() int { return b.height }

// Pairs returns the pairs in alphabetical order.
func (b Board) Pairs() []Pair { return slices.Clone(b.pairs) }

// Rows returns the board as text, in the form of [Solution.Rows].
func (b Board) Rows() []string { return Solution{Board: b}.Rows() }

// A Line joins a pair. It lists its cells from one end to the other.
type Line struct {
	Letter rune
	Cells  []Cell
}

// A Solution joins some of a board's pairs. No line of it runs alongside
// itself, so its Rows can be read in only one way.
type Solution struct {
	Board  Board
	Lines  []Line // in alphabetical order
	Proven bool   // no solution has more lines
}

// Unjoined returns the pairs that have no line, in alphabetical order.
func (s Solution) Unjoined() []Pair {
	return slices.DeleteFunc(s.Board.Pairs(), func(p Pair) bool {
		return slices.ContainsFunc(s.Lines, func(l Line) bool { return l.Letter == p.Letter })
	})
}

// Rows returns the board with each line drawn in its pair's lowercase letter,
// and spaces for empty cells. If the labels are not all capitals, each cell of a
// line has the line's label and an empty one has a dot, with spaces between the
// cells if any label has several characters.
func (s Solution) Rows() []string {
	if s.Board.labels != nil {
		return s.labelledRows()
	}
	width := s.Board.width
	text := []byte(strings.Repeat(" ", width*s.Board.height))
	for _, line := range s.Lines {
		for _, c := range line.Cells {
			text[c.Row*width+c.Col] = byte(line.Letter - 'A' + 'a')
		}
	}
	for _, pair := range s.Board.pairs {
		for _, c := range pair.Ends {
			text[c.Row*width+c.Col] = byte(pair.Letter)
		}
	}
	rows := make([]string, s.Board.height)
	for r := range rows {
		rows[r] = string(text[r*width : (r+1)*width])
	}
	return rows
}

func (s Solution) labelledRows() []string {
	b := s.Board
	longest, gap := len(b.labels[len(b.labels)-1]), ""
	if longest > 1 {
		gap = " "
	}
	cells := slices.Repeat([]string{fmt.Sprintf("%*s", longest, ".")}, b.width*b.height)
	lines := slices.Clone(s.Lines)
	for _, pair := range b.pairs {
		lines = append(lines, Line{pair.Letter, pair.Ends[:]})
	}
	for _, line := range lines {
		label := fmt.Sprintf("%*s", longest, b.Label(line.Letter))
		for _, c := range line.Cells {
			cells[c.Row*b.width+c.Col] = label
		}
	}
	var rows []string
	for row := range slices.Chunk(cells, b.width) {
		rows = append(rows, strings.Join(row, gap))
	}
	return rows
}
