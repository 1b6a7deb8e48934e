package automaton

// A step works on 64 squares at a time. The next line comes out moved up by
// MaxRadius bits, so that it can grow leftwards: bit i below depends on bits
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
// rule equally fast, however tangled its logic. Nil stands for Millen's formula.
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
