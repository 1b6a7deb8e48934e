package automaton

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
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

// A Parser is [ParseRow] for many lines at once, and many times faster. The zero
// Parser is ready to use.
type Parser struct {
	// Bit i of these tells whether byte i is a #, and whether it is no square at all.
	filled, stops []uint64
	words         []uint64
	rows          []Row
}

// Parse returns a row for each line of text that ends in "\n". A line that is
// empty, or that ParseRow refuses, gives the zero Row and is counted in unread.
//
// The rows are in the parser's own memory, and last until its next Parse.
func (p *Parser) Parse(text []byte) (rows []Row, unread int) {
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	p.mark(text)
	guess := len(text) / 32 // so that a new parser seldom has to grow
	rows, words := slices.Grow(p.rows[:0], guess), slices.Grow(p.words[:0], guess)
	for start := 0; start < len(text); start++ {
		const room = 256
		rows, words = slices.Grow(rows, room), slices.Grow(words, room)
		var count int
		count, start = p.cutShort(rows[len(rows):][:room], words[len(words):][:room], text, start)
		rows, words = rows[:len(rows)+count], words[:len(words)+count]
		if start == len(text) {
			break
		}

		width := bytes.IndexByte(text[start:], '\n')
		first, stops := len(words), uint64(0)
		for at := 0; at < width; at += 64 {
			used := lowBits(min(width-at, 64))
			words = append(words, bitsAt(p.filled, start+at)&used)
			stops |= bitsAt(p.stops, start+at) & used
		}
		row := Row{words[first:], width}
		if width == 0 || width > MaxWidth || stops != 0 {
			row, words = Row{}, words[:first]
			unread++
		}
		rows = append(rows, row)
		start += width
	}
	p.rows, p.words = rows, words
	return rows, unread
}

// cutShort reads the usual lines, of 1 to 63 squares, until there is another or rows is full.
func (p *Parser) cutShort(rows []Row, words []uint64, text []byte, start int) (count, end int) {
	filled, stops := p.filled, p.stops[:len(p.filled)]
	words = words[:len(rows)]
	for i := range rows {
		ahead := bitsAt(stops, start)
		width := bits.TrailingZeros64(ahead)
		if ahead == 0 || width == 0 || uint(start+width) >= uint(len(text)) || text[start+width] != '\n' {
			return i, start
		}
		words[i] = bitsAt(filled, start) & (ahead ^ (ahead - 1))
		rows[i] = Row{words[i : i+1 : i+1], width}
		start += width + 1
	}
	return len(rows), start
}

// bitsAt returns the 64 bits from start on. The bitmap must have a word to spare.
func bitsAt(bitmap []uint64, start int) uint64 {
	return bitmap[start>>6+1]<<1<<(^start&63) | bitmap[start>>6]>>(start&63)
}

// lowBits returns the bits that the last word of a row of that width uses.
func lowBits(width int) uint64 { return ^uint64(0) >> (-width & 63) }

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// mark sets a bit for each byte of text, as if blank squares followed it.
func (p *Parser) mark(text []byte) {
	whole := len(text) / 64
	p.filled, p.stops = resize(p.filled, whole+2), resize(p.stops, whole+2)
	markBlocks(p.filled[:whole], p.stops[:whole], text)
	last := bytes.Repeat([]byte("."), 64)
	copy(last, text[64*whole:])
	markBlocks(p.filled[whole:whole+1], p.stops[whole:whole+1], last)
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
