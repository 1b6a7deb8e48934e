package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// step is millenWord. A square's left neighbours are the right neighbours of
// the square 3 before it, so each pair is worked out once.
func step(line []Op) (below []Op) {
	var before, pairsBefore, somesBefore Op
	for _, word := range line {
		beside := up(word, before, 1)
		pairs, somes := and(word, beside), or(word, beside)
		leftPairs, eachSide := up(pairs, pairsBefore, 3), and(somes, up(somes, somesBefore, 3))
		crowded := andNot(or(leftPairs, pairs), up(word, before, 2))
		below = append(below, xor(xor(leftPairs, pairs), andNot(eachSide, crowded)))
		before, pairsBefore, somesBefore = word, pairs, somes
	}
	return below
}

// up moves a word up by n bits, and takes in the top of the word before it, if any.
func up(word, before Op, n uint64) Op {
	var carry Op
	if before != nil {
		carry = apply(VPSRLQ, before, Imm(64-n))
	}
	if n == 1 {
		return or(apply(VPADDQ, word, word), carry) // More of a core's units can add than shift.
	}
	return or(apply(VPSLLQ, word, Imm(n)), carry)
}

// moveDown sets dst to src with each lane moved down by its own number of bits.
func moveDown(dst, src []Op, down Op, c constants) {
	VPSRLVQ(down, src[0], dst[0])
	if len(src) == 1 {
		return
	}
	back := apply(VPSUBQ, load(c.wordBits), down)
	for w := 1; w < len(src); w++ {
		VPOR(apply(VPSLLVQ, src[w], back), dst[w-1], dst[w-1])
		VPSRLVQ(down, src[w], dst[w])
	}
}

// trailingZeros gives 0 for a lane that is 0. AVX2 has no such instruction, but
// the lowest set bit of a half word, made a float, has the answer as its exponent.
func trailingZeros(word Op, c constants) Op {
	floats := YMM()
	VCVTDQ2PS(and(word, apply(VPSUBQ, zero(), word)), floats)
	exponents := apply(VPSUBUSB, apply(VPSRLD, floats, Imm(23)), c.biases)
	VPSADBW(zero(), exponents, exponents)
	return exponents
}
