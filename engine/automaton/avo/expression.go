package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The functions in this file let vector instructions read as expressions.

const (
	vectorLanes = 4
	vectorBytes = 32
)

func apply(instruction func(...Op), a, b Op) Op {
	result := YMM()
	instruction(b, a, result)
	return result
}

func and(a, b Op) Op    { return apply(func(o ...Op) { VPAND(o[0], o[1], o[2]) }, a, b) }
func xor(a, b Op) Op    { return apply(func(o ...Op) { VPXOR(o[0], o[1], o[2]) }, a, b) }
func andNot(a, b Op) Op { return apply(func(o ...Op) { VPANDN(o[0], o[1], o[2]) }, b, a) }

// or takes a nil b for 0.
func or(a, b Op) Op {
	if b == nil {
		return a
	}
	return apply(func(o ...Op) { VPOR(o[0], o[1], o[2]) }, a, b)
}

func load(m Mem) Op {
	result := YMM()
	VMOVDQU(m, result)
	return result
}

func zero() Op {
	result := YMM()
	VPXOR(result, result, result)
	return result
}

// at returns the address of the nth vector from base.
func at(base reg.Register, n int) Mem { return Mem{Base: base, Disp: n * vectorBytes} }

func newSet() reg.Register {
	set := GP64()
	XORQ(set, set)
	return set
}

// push rotates the top bit of each lane of vector into the top of set.
func push(set reg.Register, vector Op) {
	mask := GP64()
	VMOVMSKPD(vector, mask.As32())
	ORQ(mask, set)
	RORQ(Imm(vectorLanes), set)
}

// repeat writes a loop that runs body so many times.
func repeat(label string, times int, body func()) {
	left := GP32()
	MOVL(U32(times), left)
	Label(label)
	body()
	DECL(left)
	JNZ(LabelRef(label))
}
