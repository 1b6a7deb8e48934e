package automaton

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
)

// ParseRow reads a row written with # for a filled square and . for a blank one.
func ParseRow(text string) (Row, error) {
	filled := make([]bool, 0, min(len(text), MaxWidth))
	for i, c := range text {
		if c != '#' && c != '.' {
			return Row{}, fmt.Errorf("square %d is %q, which is neither # nor a dot", i+1, c)
		}
		if i == MaxWidth {
			return Row{}, tooWide()
		}
		filled = append(filled, c == '#')
	}
	return NewRow(filled), nil
}

// MustParseRow is [ParseRow] for a row known to be right. It panics on any other.
func MustParseRow(text string) Row {
	row, err := ParseRow(text)
	if err != nil {
		panic(err)
	}
	return row
}

func tooWide() error { return fmt.Errorf("a row may have at most %d squares", MaxWidth) }

// AppendRows is [ParseRow] for a whole text at once, and many times faster. It
// appends a row for each line that ends in "\n". A line that is empty, or that
// ParseRow refuses, gives the zero Row and is counted in unread.
func AppendRows(rows []Row, text []byte) (_ []Row, unread int) {
	// Bit i of these tells whether text[i] is a #, and whether it is no square at all.
	filled, stops := mark(text)
	stopCount := Row{words: stops}.Count()
	store := make([]uint64, min(stopCount, len(text)/2)+len(text)/64)

	start, spoiled := 0, false
	for i, word := range stops {
		for ; word != 0; word &= word - 1 {
			end := 64*i + bits.TrailingZeros64(word)
			if text[end] != '\n' {
				spoiled = true
				continue
			}
			var row Row
			if width := end - start; spoiled || width == 0 || width > MaxWidth {
				unread++
			} else {
				row, store = Row{store[:wordsFor(width)], width}, store[wordsFor(width):]
				row.copyFrom(filled, start)
			}
			rows = append(rows, row)
			start, spoiled = end+1, false
		}
	}
	return rows, unread
}

// copyFrom fills r from a bitmap that has a spare word at its end.
func (r Row) copyFrom(bitmap []uint64, start int) {
	for i := range r.words {
		r.words[i] = bitmap[start>>6+i]>>(start&63) | bitmap[start>>6+i+1]<<1<<(^start&63)
	}
	r.words[len(r.words)-1] &= ^uint64(0) >> (-r.width & 63)
}

// mark returns a bit for each byte of text, with blank padding after it.
func mark(text []byte) (filled, stops []uint64) {
	whole := len(text) / 64
	filled, stops = make([]uint64, whole+2), make([]uint64, whole+1)
	markBlocks(filled[:whole], stops[:whole], text)
	last := bytes.Repeat([]byte("."), 64)
	copy(last, text[64*whole:])
	markBlocks(filled[whole:whole+1], stops[whole:], last)
	return filled, stops
}

// markBlocksGo marks 64 bytes of text for each word of filled and of stops.
func markBlocksGo(filled, stops []uint64, text []byte) {
	for i := range filled {
		var hashes, dots uint64
		for at := 0; at < 64; at += 8 {
			eight := binary.LittleEndian.Uint64(text[64*i+at:])
			hashes |= matches(eight, '#') << at
			dots |= matches(eight, '.') << at
		}
		filled[i], stops[i] = hashes, ^(hashes | dots)
	}
}

// matches returns a bit for each of eight bytes, set where the byte is c.
func matches(eight uint64, c byte) uint64 {
	const ones, low7 = 0x0101010101010101, 0x7F7F7F7F7F7F7F7F
	eight ^= ones * uint64(c)
	zeros := ^(eight&low7 + low7 | eight | low7) // the top bit of each zero byte
	return zeros >> 7 * 0x0102040810204080 >> 56
}
