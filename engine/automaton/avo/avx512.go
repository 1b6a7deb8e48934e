package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 has eight lanes to a vector, and any logic of three inputs. A condition is a mask register.
// It keeps to the instructions that the first processors with AVX-512 had.
type avx512 struct{ vectors }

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

// trailingZeros counts the bits above the lowest that is set, and takes that from 63.
func (x avx512) trailingZeros(word Op) Op {
	lowest, filled := x.andNot(word, x.apply(VPSUBQ, word, x.one)), K()
	VPTESTMQ(word, word, filled)
	VPLZCNTQ(lowest, lowest)
	VPXORQ_Z(x.lastBit, lowest, filled, lowest)
	return lowest
}

// zero is loaded, as avo would take a register that is cancelled with itself for an input.
func (x avx512) zero() Op { return x.load(x.zeros) }

func (x avx512) aside(Mem) Op { return ZMM() }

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
