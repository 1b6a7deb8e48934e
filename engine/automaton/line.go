package automaton

import (
	"iter"
	"math/bits"
	"slices"
)

// A Line is a shape and its place on the endless blank line.
type Line struct {
	Shape Row // from the first filled square to the last; empty if none is filled
	Left  int // where Shape begins, with the starting row's first square at 0
}

// Line returns the row as line 1 of a game.
func (r Row) Line() Line { return trim(slices.Clone(r.words), 0) }

// Right returns the place just past the line's last filled square.
func (l Line) Right() int { return l.Left + l.Shape.width }

// Filled reports whether the square at place x is filled.
func (l Line) Filled(x int) bool { return l.Shape.Filled(x - l.Left) }

// Next returns the line that follows l.
func (r Rule) Next(l Line) Line {
	words := make([]uint64, len(l.Shape.words), len(l.Shape.words)+1)
	copy(words, l.Shape.words)
	l.Shape.words = words
	r.advance(&l)
	return l
}

// Lines yields line 1, which is the row, and every line after it, each with
// its number. It never ends by itself. The lines are the caller's to keep.
func (r Rule) Lines(row Row) iter.Seq2[int, Line] {
	return func(yield func(int, Line) bool) {
		for n, line := 1, row.Line(); yield(n, line); n++ {
			line = r.Next(line)
		}
	}
}

// advance turns l into the next line, reusing its memory.
func (r Rule) advance(l *Line) { l.advance(r.table) }

func (l *Line) advance(table *stepTable) {
	if wordsFor(l.Shape.width+2*MaxRadius) > len(l.Shape.words) {
		l.Shape.words = append(l.Shape.words, 0)
	}
	words := l.Shape.words
	table.step(words)
	if len(words) == 1 && words[0] != 0 {
		l.setWord(words[0], l.Left-MaxRadius)
	} else {
		*l = trim(words, l.Left-MaxRadius)
	}
}

// restart makes l line 1 of row, reusing its memory.
func (l *Line) restart(row Row) {
	if len(row.words) == 1 && row.words[0] != 0 && cap(l.Shape.words) > 0 {
		l.Shape.words = l.Shape.words[:1]
		l.setWord(row.words[0], 0)
	} else {
		*l = trim(append(l.Shape.words[:0], row.words...), 0)
	}
}

// setWord is trim for the usual line: a single word that is not blank.
func (l *Line) setWord(word uint64, left int) {
	from := bits.TrailingZeros64(word)
	l.Shape.words[0], l.Shape.width, l.Left = word>>from, bits.Len64(word)-from, left+from
}

// trim cuts the blank ends off the squares that begin at left, in place.
func trim(words []uint64, left int) Line {
	for len(words) > 0 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return Line{Shape: Row{words: words}}
	}
	first := 0
	for words[first] == 0 {
		first++
	}
	from := 64*first + bits.TrailingZeros64(words[first])
	width := 64*len(words) - bits.LeadingZeros64(words[len(words)-1]) - from
	if from > 0 {
		shiftDown(words, words[first:], from%64)
	}
	return Line{Row{words[:wordsFor(width)], width}, left + from}
}
