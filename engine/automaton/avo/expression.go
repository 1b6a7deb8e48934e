package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The functions in this file let vector instructions read as expressions.

// A width is the bytes in a vector.
type width int

func (w width) lanes() int { return int(w) / 8 }

func (w width) vector() Op {
	if w == 64 {
		return ZMM()
	}
	return YMM()
}

func (w width) apply(instruction func(...Op), a, b Op) Op {
	result := w.vector()
	instruction(b, a, result)
	return result
}

// into combines a with sum, which may be in memory.
func (w width) into(instruction func(...Op), sum, a Op) {
	if IsMem(sum) {
		VMOVUPS(w.apply(instruction, a, sum), sum)
	} else {
		instruction(a, sum, sum)
	}
}

// either picks an instruction whose name depends on the width.
func (w width) either(avx2 func(a, b, result Op), avx512 func(...Op)) func(...Op) {
	if w == 64 {
		return avx512
	}
	return func(o ...Op) { avx2(o[0], o[1], o[2]) }
}

func (w width) and(a, b Op) Op    { return w.apply(w.either(VPAND, VPANDQ), a, b) }
func (w width) xor(a, b Op) Op    { return w.apply(w.either(VPXOR, VPXORQ), a, b) }
func (w width) andNot(a, b Op) Op { return w.apply(w.either(VPANDN, VPANDNQ), b, a) }
func (w width) orInto(sum, a Op)  { w.into(w.either(VPOR, VPORQ), sum, a) }
func (w width) andInto(all, a Op) { w.into(w.either(VPAND, VPANDQ), all, a) }

// or takes a nil b for 0.
func (w width) or(a, b Op) Op {
	if b == nil {
		return a
	}
	return w.apply(w.either(VPOR, VPORQ), a, b)
}

func (w width) load(m Op) Op {
	result := w.vector()
	VMOVUPS(m, result)
	return result
}

// at returns the address of the nth vector from base.
func (w width) at(base reg.Register, n int) Mem { return Mem{Base: base, Disp: n * int(w)} }

func newSet() reg.Register {
	set := GP64()
	XORQ(set, set)
	return set
}

// repeat writes a loop that runs body so many times.
func repeat(name string, times int, body func()) {
	left := GP32()
	label := fmt.Sprint(name, left.ID().Index()) // No other loop has this register.
	MOVL(U32(times), left)
	Label(label)
	body()
	DECL(left)
	JNZ(LabelRef(label))
}
