package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 has four lanes to a vector. A condition is a vector, with all ones in the lanes where it holds.
type avx2 struct{ vectors }

// step is millenWord. A square's left neighbours are the right neighbours of
// the square 3 before it, so each pair is worked out once.
func (x avx2) step(line []Op) (below []Op) {
	var before, pairsBefore, somesBefore Op
	for _, word := range line {
		beside := x.up(word, before, 1)
		pairs, somes := x.and(word, beside), x.or(word, beside)
		leftPairs, eachSide := x.up(pairs, pairsBefore, 3), x.and(somes, x.up(somes, somesBefore, 3))
		crowded := x.andNot(x.or(leftPairs, pairs), x.up(word, before, 2))
		below = append(below, x.xor(x.xor(leftPairs, pairs), x.andNot(eachSide, crowded)))
		before, pairsBefore, somesBefore = word, pairs, somes
	}
	return below
}

// trailingZeros has no instruction of its own, but the lowest set bit
// of a half word, made a float, has the answer as its exponent.
func (x avx2) trailingZeros(word Op) Op {
	floats := YMM()
	VCVTDQ2PS(x.and(word, x.apply(VPSUBQ, x.zero(), word)), floats)
	exponents := x.apply(VPSUBUSB, x.apply(VPSRLD, floats, Imm(23)), x.biases)
	VPSADBW(x.zero(), exponents, exponents)
	return exponents
}

func (x avx2) zero() Op {
	result := YMM()
	VPXOR(result, result, result)
	return result
}

func (x avx2) aside(memory Mem) Op { return memory }

func (x avx2) equal(a, b, given Op) Op {
	same := x.apply(VPCMPEQQ, a, b)
	if given == nil {
		return same
	}
	return x.and(same, given)
}

func (x avx2) take(dst, a, condition Op) { VBLENDVPD(condition, a, dst, dst) }

func (x avx2) include(sum, condition Op) { x.orInto(sum, condition) }

func (x avx2) bits(condition Op, into reg.GPVirtual) { VMOVMSKPD(condition, into.As32()) }
