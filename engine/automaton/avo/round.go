package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat the constants of ../race.go. A test there fails if they differ.
const (
	lanes      = 32
	roundLines = 11
	maxWords   = 4
	headroom   = 3
	lag        = 6
)

const (
	vectorBytes = 32 // four lanes
	stripeBytes = 8 * lanes
)

// runRound writes the counterpart of runRoundGo for lanes of so many words.
func runRound(words int, c constants) {
	TEXT(fmt.Sprintf("runRound%dAVX2", words), NOSPLIT,
		"func(now, trail, tops, shifts *uint64) (repeated, overflowed uint32)")
	Pragma("noescape")
	now, trail := Load(Param("now"), GP64()), Load(Param("trail"), GP64())
	tops, shifts := Load(Param("tops"), GP64()), Load(Param("shifts"), GP64())
	blanks, nibble := load(c.blanks), load(c.nibble)
	repeated, fitted := GP32(), GP32()
	XORL(repeated, repeated)
	XORL(fitted, fitted)
	at := func(base reg.Register, line, word, vector int) Mem {
		return Mem{Base: base, Disp: (line*words+word)*stripeBytes + vector*vectorBytes}
	}

	// Each step waits on the one before, so a group of vectors take turns.
	group := maxWords / words
	repeat("groups", lanes/4/group, func() {
		lines, downs := make([][]Op, group), make([]Op, group)
		for v := range lines {
			for w := range words {
				lines[v] = append(lines[v], load(at(now, 0, w, v)))
			}
			downs[v] = load(c.atRest)
		}
		advance := func(measure bool) {
			for v, line := range lines {
				for w, word := range line {
					VMOVDQU(word, at(trail, 0, w, v))
				}
				below := step(line)
				down := apply(VPSHUFB, blanks, andNot(nibble, below[0]))
				moveDown(line, below, down, c)
				if measure {
					VPADDQ(down, downs[v], downs[v])
				}
			}
			ADDQ(U32(words*stripeBytes), trail)
		}
		repeat("early", roundLines-lag, func() { advance(false) })
		repeat("late", lag, func() { advance(true) })
		SUBQ(U32(roundLines*words*stripeBytes), trail)

		Comment("What has become of each lane")
		for v, line := range lines {
			var differences Op
			for w, word := range line {
				VMOVDQU(word, at(now, 0, w, v))
				differences = or(xor(word, at(trail, roundLines-lag, w, v)), differences)
			}
			top := load(at(trail, 0, words-1, v))
			for n := 1; n < roundLines; n++ {
				top = or(top, at(trail, n, words-1, v))
			}
			VMOVDQU(top, at(tops, 0, 0, v))
			VMOVDQU(downs[v], at(shifts, 0, 0, v))
			pushZeros(repeated, differences)
			pushZeros(fitted, apply(VPSRLQ, top, Imm(64-headroom)))
		}
		for _, pointer := range []reg.Register{now, trail, tops, shifts} {
			ADDQ(U32(group*vectorBytes), pointer)
		}
	})

	NOTL(fitted)
	Store(repeated, Return("repeated"))
	Store(fitted, Return("overflowed"))
	VZEROUPPER()
	RET()
}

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

// pushZeros rotates a bit for each lane of vector into set: 1 if the lane is 0.
func pushZeros(set reg.Register, vector Op) {
	mask := GP32()
	VMOVMSKPD(apply(VPCMPEQQ, vector, xor(vector, vector)), mask)
	ORL(mask, set)
	RORL(Imm(4), set)
}
