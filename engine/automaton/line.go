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

// Next returns the line that follows l on the endless line.
func (r Rule) Next(l Line) Line {
	words := make([]uint64, len(l.Shape.words), len(l.Shape.words)+1)
	copy(words, l.Shape.words)
	l.Shape.words = words
	r.advance(&l)
	return l
}

// Lines yields line 1, which is the row, and every line after it, each with
// its number. It never ends by itself. The lines are the caller's to keep.
// On a ring, places count from the ring's first square.
func (r Rule) Lines(row Row) iter.Seq2[int, Line] {
	return func(yield func(int, Line) bool) {
		if r.ring {
			for n, ring := 1, r.firstRing(row); yield(n, ring.Line()); n++ {
				r.advanceRing(&ring)
			}
			return
		}
		for n, line := 1, row.Line(); yield(n, line); n++ {
			line = r.Next(line)
		}
	}
}

// advance turns l into the next line, reusing its memory.
func (r Rule) advance(l *Line) { l.advance(r.table) }

func (l *Line) advance(table *stepTable) {
	if wordsFor(l.Shape.width+2*maxRadius) > len(l.Shape.words) {
		l.Shape.words = append(l.Shape.words, 0)
	}
	words := l.Shape.words
	table.step(words)
	if len(words) == 1 && words[0] != 0 {
		l.setWord(words[0], l.Left-maxRadius)
	} else {
		*l = trim(words, l.Left-maxRadius)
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

// A step works on 64 squares at a time. The next line comes out moved up by
// maxRadius bits, so that it can grow leftwards: bit i below depends on bits
// i-6 to i above.

// millenWord applies the puzzle's rule to 64 squares. Each bit of self has its
// left neighbours in the same bit of a and b, and its right ones in c and d.
//
// A square is filled by two neighbours on one side, or by some on each side.
// When both hold there are 3 or 4, and only there does self matter.
func millenWord(a, b, self, c, d uint64) uint64 {
	leftPair, rightPair := a&b, c&d
	eachSide := (a | b) & (c | d)
	return leftPair ^ rightPair ^ eachSide&^((leftPair|rightPair)&^self)
}

// A stepTable gives the 8 squares below the middle of any 14. It makes every
// rule equally fast, however complex its logic. Nil stands for Millen's formula.
type stepTable [1 << 14]uint8

// newStepTable tabulates a rule, given what it makes of each 7 squares.
func newStepTable(fills *[1 << 7]uint8) *stepTable {
	table := stepTable{0xFF * fills[0]}
	for squares := range table {
		// Without its first square, this is an entry that is already made.
		table[squares] = table[squares>>1]<<1 | fills[squares&127]
	}
	return &table
}

// below returns the 64 squares below a word, given the word before it.
func (t *stepTable) below(word, before uint64) uint64 {
	up := func(n int) uint64 { return word<<n | before>>(64-n) }
	if t == nil {
		return millenWord(up(5), up(4), up(3), up(2), up(1))
	}
	eight := func(squares uint64) uint64 { return uint64(t[squares%(1<<14)]) }
	low := eight(up(6)) | eight(word>>2)<<8 | eight(word>>10)<<16 | eight(word>>18)<<24
	high := eight(word>>26) | eight(word>>34)<<8 | eight(word>>42)<<16 | eight(word>>50)<<24
	return low | high<<32
}

// step replaces a line by the next, in place.
func (t *stepTable) step(words []uint64) {
	var before uint64
	for i, word := range words {
		words[i], before = t.below(word, before), word
	}
}
