package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 has eight lanes to a vector, shifts across two words, and any logic of three inputs.
// A condition is a mask register.
type avx512 struct {
	width
	constants
}

// step is millenWord, from whether each side has some neighbour and whether it has exactly one.
// A square's left neighbours are the right neighbours of the square 3 before it.
func (x avx512) step(line []Op) (below []Op) {
	// A formula in these is the truth table that VPTERNLOGQ takes. The result replaces own.
	const own, left, right = 0xF0, 0xCC, 0xAA
	var before, somesBefore, onesBefore Op
	for _, word := range line {
		beside, result := x.up(word, before, 1), x.up(word, before, 2)
		somes, ones := x.or(word, beside), x.xor(word, beside)
		// This is right for an even count: two on one side, or four and filled.
		VPTERNLOGQ(U8(left^right|left&right&own), somes, x.up(somes, somesBefore, 3), result)
		// For an odd count it is the opposite, and one on each side always fills.
		VPTERNLOGQ(U8(own^left^right|left&right), ones, x.up(ones, onesBefore, 3), result)
		below = append(below, result)
		before, somesBefore, onesBefore = word, somes, ones
	}
	return below
}

// up moves a word up by n bits, and takes in the top of the word before it, if any.
func (x avx512) up(word, before Op, n uint64) Op {
	if before == nil && n == 1 {
		return x.apply(VPADDQ, word, word) // More of a core's units can add than shift.
	}
	if before == nil {
		return x.apply(VPSLLQ, word, Imm(n))
	}
	result := ZMM()
	VPSHLDQ(Imm(n), before, word, result)
	return result
}

func (x avx512) moveDown(dst, src []Op, down Op) {
	if len(src) == 1 {
		VPSRLVQ(down, src[0], dst[0])
		return
	}
	for w, above := range append(src[1:], x.zero()) {
		VMOVUPS(src[w], dst[w])
		VPSHRDVQ(down, above, dst[w])
	}
}

// trailingZeros counts the bits below the lowest that is set.
func (x avx512) trailingZeros(word Op) Op {
	count := x.andNot(x.apply(VPSUBQ, word, x.one), word)
	VPOPCNTQ(count, count)
	return count
}

// zero is loaded, as avo would take a register that is cancelled with itself for an input.
func (x avx512) zero() Op { return x.load(x.zeros) }

func (x avx512) equal(a, b, given Op) Op {
	same := K()
	if given == nil {
		VPCMPEQQ(b, a, same)
	} else {
		VPCMPEQQ(b, a, given, same)
	}
	return same
}

func (x avx512) take(dst, a, condition Op) { VPBLENDMQ(a, dst, condition, dst) }

func (x avx512) include(sum, condition Op) { KORB(condition, sum, sum) }

func (x avx512) bits(condition Op, into reg.GPVirtual) { KMOVB(condition, into.As32()) }
