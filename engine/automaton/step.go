package automaton

// The steps in this file work on 64 squares at a time. Each replaces a line by
// the next in place, moved up by MaxRadius bits so that it can grow leftwards:
// bit i below depends on bits i-6 to i above.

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

func stepMillen(words []uint64) {
	var before uint64
	for i, word := range words {
		up := func(n int) uint64 { return word<<n | before>>(64-n) }
		words[i] = millenWord(up(5), up(4), up(3), up(2), up(1))
		before = word
	}
}

// A stepTable gives the 8 squares below the middle of any 14. It makes every
// rule equally fast, however tangled its logic.
type stepTable [1 << 14]uint8

// newStepTable tabulates a rule, given what it makes of each 7 squares.
func newStepTable(fills *[1 << 7]uint8) *stepTable {
	var table stepTable
	for squares := range table {
		// Without its first square, this is an entry that is already made.
		table[squares] = table[squares>>1]<<1 | fills[squares&127]
	}
	return &table
}

func (t *stepTable) step(words []uint64) {
	var before uint64
	for i, word := range words {
		below := func(squares uint64) uint64 { return uint64(t[squares%(1<<14)]) }
		low := below(word<<6|before>>58) | below(word>>2)<<8 | below(word>>10)<<16 | below(word>>18)<<24
		high := below(word>>26) | below(word>>34)<<8 | below(word>>42)<<16 | below(word>>50)<<24
		words[i] = low | high<<32
		before = word
	}
}
