package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// These let vector instructions read as expressions.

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

// repeat writes a loop that runs body so many times.
func repeat(label string, times int, body func()) {
	left := GP32()
	MOVL(U32(times), left)
	Label(label)
	body()
	DECL(left)
	JNZ(LabelRef(label))
}
