package automaton

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// MaxWidth is the most squares that a row may have when it is read or classified.
const MaxWidth = 100_000

// A Row is a run of filled and blank squares. The zero Row has no squares.
type Row struct {
	words []uint64 // square i is bit i%64 of word i/64; bits past width are 0
	width int
}

func wordsFor(width int) int { return (width + 63) >> 6 }

// NewRow returns the row whose squares are filled where filled is true.
func NewRow(filled []bool) Row {
	row := Row{make([]uint64, wordsFor(len(filled))), len(filled)}
	for i, f := range filled {
		if f {
			row.words[i/64] |= 1 << (i % 64)
		}
	}
	return row
}

// RandomRow returns a row in which each square is as likely to be filled as blank.
// A width and a seed give the same row on every machine.
func RandomRow(width int, seed uint64) Row {
	random, filled := rand.NewPCG(seed, 0), make([]bool, width)
	for i := range filled {
		filled[i] = random.Uint64()&1 == 1
	}
	return NewRow(filled)
}

// Width returns the number of squares, filled or blank.
func (r Row) Width() int { return r.width }

// Filled reports whether square i, counted from 0, is filled. All squares
// beyond the row's ends are blank.
func (r Row) Filled(i int) bool {
	return 0 <= i && i < r.width && r.words[i/64]>>(i%64)&1 == 1
}

// word returns 64 squares, which are blank beyond the row's end.
func (r Row) word(w int) uint64 {
	if uint(w) < uint(len(r.words)) {
		return r.words[w]
	}
	return 0
}

// Count returns the number of filled squares.
func (r Row) Count() int {
	n := 0
	for _, word := range r.words {
		n += bits.OnesCount64(word)
	}
	return n
}

// equal reports whether two rows have the same squares.
func (r Row) equal(other Row) bool {
	return r.width == other.width && slices.Equal(r.words, other.words)
}

// Slice returns a copy of the squares from index from up to, but without, index to.
// It panics unless 0 <= from <= to <= r.Width().
func (r Row) Slice(from, to int) Row {
	if from < 0 || to < from || r.width < to {
		panic(fmt.Sprintf("automaton: slice [%d:%d] of a row of %d squares", from, to, r.width))
	}
	words := slices.Clone(r.words[:wordsFor(to)][from/64:])
	if len(words) > 0 {
		words[len(words)-1] &= lowBits(to)
	}
	shiftDown(words, words, from%64)
	return Row{words[:wordsFor(to-from)], to - from}
}

// String writes the row with # and . as [ParseRow] reads it.
func (r Row) String() string { return string(r.appendText(make([]byte, 0, r.width))) }

func (r Row) appendText(text []byte) []byte {
	for i := range r.width {
		text = append(text, ".#"[r.words[i/64]>>(i%64)&1])
	}
	return text
}

// MarshalText makes a row a string in JSON.
func (r Row) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// shiftDown copies src to dst with every square moved n < 64 places towards square 0.
func shiftDown(dst, src []uint64, n int) {
	if len(src) == 0 {
		return
	}
	dst = dst[:len(src)]
	low := src[0]
	for i, high := range src[1:] {
		dst[i] = low>>(n&63) | high<<1<<(^n&63)
		low = high
	}
	dst[len(src)-1] = low >> (n & 63)
}
