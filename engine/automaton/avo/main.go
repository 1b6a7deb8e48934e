// This program writes the AVX2 code of package automaton: run go generate there.
// It is a module of its own, so that avo is no dependency of gridbot.
package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func main() {
	ConstraintExpr("!purego")
	c := newConstants()
	sieveRound(c)
	for words := 1; words <= maxWords; words++ {
		trial(words, c)
	}
	markBlocks(c)
	Generate()
}

// constants are vectors in read-only memory.
type constants struct {
	blanks                                              Mem // for each set of blanks among 4 squares, how many lead
	nibble, two, wordBits, atRest, biases, hashes, dots Mem
}

func newConstants() constants {
	vector := func(name string, low, high uint64) Mem {
		m := GLOBL(name, RODATA|NOPTR)
		for i, word := range []uint64{low, high, low, high} {
			DATA(8*i, U64(word))
		}
		return m
	}
	every := func(name string, word uint64) Mem { return vector(name, word, word) }
	var blanks [2]uint64
	for set := range 16 {
		blanks[set/8] |= uint64(bits.TrailingZeros(^uint(set))) << (set % 8 * 8)
	}
	return constants{
		blanks:   vector("blanks", blanks[0], blanks[1]),
		nibble:   every("nibble", 0xF),
		two:      every("two", 2),
		biases:   every("biases", (0xFF00|127-32)<<32|0xFF00|127), // FF clears the sign; the high half counts from 32
		wordBits: every("wordBits", 64),
		atRest:   every("atRest", 1<<64-2*lag), // cancels the moves down of a line that stays in place
		hashes:   every("hashes", 0x0101010101010101*'#'),
		dots:     every("dots", 0x0101010101010101*'.'),
	}
}

// markBlocks writes the counterpart of markBlocksGo.
func markBlocks(c constants) {
	TEXT("markBlocksAVX2", NOSPLIT, "func(filled, stops []uint64, text []byte)")
	Pragma("noescape")
	blocks := Load(Param("filled").Len(), GP64())
	filled, stops := Load(Param("filled").Base(), GP64()), Load(Param("stops").Base(), GP64())
	text := Load(Param("text").Base(), GP64())
	hash, dot := load(c.hashes), load(c.dots)

	i := GP64()
	XORQ(i, i)
	JMP(LabelRef("test"))
	Label("block")
	for half := range 2 {
		bytes := load(Mem{Base: text, Disp: 32 * half})
		hashes := apply(VPCMPEQB, bytes, hash)
		squares := or(hashes, apply(VPCMPEQB, bytes, dot))
		mask := GP32()
		VPMOVMSKB(hashes, mask)
		MOVL(mask, Mem{Base: filled, Index: i, Scale: 8, Disp: 4 * half})
		VPMOVMSKB(squares, mask)
		NOTL(mask)
		MOVL(mask, Mem{Base: stops, Index: i, Scale: 8, Disp: 4 * half})
	}
	ADDQ(Imm(64), text)
	INCQ(i)
	Label("test")
	CMPQ(i, blocks)
	JB(LabelRef("block"))
	VZEROUPPER()
	RET()
}
