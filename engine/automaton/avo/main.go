// This program writes the vector code of package automaton: run go generate there.
// It is a module of its own, so that avo is no dependency of gridbot.
package main

import (
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func main() {
	ConstraintExpr("!purego")
	c := newConstants()
	ymm, zmm := vectors{32, c}, vectors{64, c}
	narrow := writer{"AVX2", avx2{ymm}, ymm}
	for _, x := range []writer{narrow, {"AVX512", avx512{zmm}, zmm}} {
		x.routine("round", "before, after *uint64", 2*groupWords, x.quickRound)
		x.routine("trial", "lanes *uint64", trailVectors, x.trial)
	}
	narrow.markBlocks()
	Generate()
}

// constants are vectors in read-only memory.
type constants struct {
	blanks Mem // for each set of blanks among 4 squares, how many lead

	zeros, nowhere, nibble, one, two, lastBit, wordBits, atRest, biases, hashes, dots Mem
}

func newConstants() constants {
	vector := func(name string, low, high uint64) Mem {
		m := GLOBL(name, RODATA|NOPTR)
		for i, word := range slices.Repeat([]uint64{low, high}, 4) {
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
		zeros:    every("zeros", 0),
		nowhere:  every("nowhere", 1<<62), // the place of no line
		one:      every("one", 1),
		two:      every("two", 2),
		biases:   every("biases", (0xFF00|127-32)<<32|0xFF00|127), // FF clears the sign; the high half counts from 32
		lastBit:  every("lastBit", 63),
		wordBits: every("wordBits", 64),
		atRest:   every("atRest", 2*lag), // the moves down of a line that stays in place
		hashes:   every("hashes", 0x0101010101010101*'#'),
		dots:     every("dots", 0x0101010101010101*'.'),
	}
}

// markBlocks writes the counterpart of markBlocksGo.
func (x writer) markBlocks() {
	TEXT("markBlocksAVX2", NOSPLIT, "func(filled, stops []uint64, text []byte)")
	Pragma("noescape")
	blocks := Load(Param("filled").Len(), GP64())
	filled, stops := Load(Param("filled").Base(), GP64()), Load(Param("stops").Base(), GP64())
	text := Load(Param("text").Base(), GP64())
	hash, dot := x.load(x.hashes), x.load(x.dots)

	i := GP64()
	XORQ(i, i)
	JMP(LabelRef("test"))
	Label("block")
	for half := range 2 {
		bytes := x.load(Mem{Base: text, Disp: 32 * half})
		hashes := x.apply(VPCMPEQB, bytes, hash)
		squares := x.or(hashes, x.apply(VPCMPEQB, bytes, dot))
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
