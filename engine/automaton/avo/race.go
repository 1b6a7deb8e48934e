package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat constants of package automaton, whose tests fail if they differ.
const (
	lastLine   = 100
	headroom   = 3
	sieveLanes = 64
	roundLines = 11
	lag        = 6
	trialLanes = 16
	maxWords   = 4
)

// sieveRound writes the counterpart of sieve.roundGo.
func sieveRound(c constants) {
	TEXT("roundAVX2", NOSPLIT, "func(lines *uint64, shifts *int64) (repeated, overflowed uint64)")
	Pragma("noescape")
	lines, shifts := Load(Param("lines"), GP64()), Load(Param("shifts"), GP64())
	blanks, nibble := load(c.blanks), load(c.nibble)
	repeated, fitted := newSet(), newSet()

	const group = 4 // Each step waits on the one before, so vectors take turns.
	repeat("groups", sieveLanes/vectorLanes/group, func() {
		var words, tops [group]Op
		for v := range group {
			words[v], tops[v] = load(at(lines, v)), zero()
			VMOVDQU(load(c.atRest), at(shifts, v))
		}
		advance := func(v int) (down Op) {
			VPOR(words[v], tops[v], tops[v])
			below := step(words[v : v+1])
			down = apply(VPSHUFB, blanks, andNot(nibble, below[0]))
			moveDown(words[v:v+1], below, down, c)
			return down
		}
		repeat("early", roundLines-lag, func() {
			for v := range group {
				advance(v)
			}
		})
		for v := range group {
			VMOVDQU(words[v], at(lines, v))
		}
		repeat("late", lag, func() {
			for v := range group {
				VMOVDQU(apply(VPADDQ, advance(v), at(shifts, v)), at(shifts, v))
			}
		})
		for v := range group {
			push(repeated, apply(VPCMPEQQ, words[v], at(lines, v)))
			push(fitted, fits(tops[v]))
			VMOVDQU(words[v], at(lines, v))
		}
		ADDQ(U32(group*vectorBytes), lines)
		ADDQ(U32(group*vectorBytes), shifts)
	})

	NOTQ(fitted)
	Store(repeated, Return("repeated"))
	Store(fitted, Return("overflowed"))
	VZEROUPPER()
	RET()
}

// trial writes the counterpart of trial.runGo for lanes of so many words.
func trial(words int, c constants) {
	TEXT(fmt.Sprintf("trial%dAVX2", words), 0, "func(lanes *uint64) (repeated, stayed, unfit uint64)")
	Pragma("noescape")
	lanes := Load(Param("lanes"), GP64())
	repeated, stayed, fitted := newSet(), newSet(), newSet()

	// For each line and vector, the trail holds the words and then the place.
	group := maxWords / words
	lineBytes := group * (words + 1) * vectorBytes
	memory, trail := AllocLocal((lastLine-1)*lineBytes+vectorBytes), GP64()
	eachLine := func(label string, body func()) {
		LEAQ(memory.Offset(vectorBytes-1), trail)
		ANDQ(I8(-vectorBytes), trail)
		repeat(label, lastLine-1, func() {
			body()
			ADDQ(U32(lineBytes), trail)
		})
	}

	repeat("groups", trialLanes/vectorLanes/group, func() {
		lines, lefts := make([][]Op, group), make([]Op, group)
		for v := range group {
			for w := range words {
				lines[v] = append(lines[v], load(at(lanes, w*trialLanes/vectorLanes+v)))
			}
			lefts[v] = zero()
		}
		eachLine("step", func() {
			for v, line := range lines {
				for w, word := range append(line, lefts[v]) {
					VMOVDQU(word, at(trail, v*(words+1)+w))
				}
				below := step(line)
				down := trailingZeros(below[0], c)
				moveDown(line, below, down, c)
				VPADDQ(apply(VPSUBQ, down, c.two), lefts[v], lefts[v])
			}
		})

		for v, line := range lines {
			var filled Op
			for w, word := range line {
				VMOVDQU(word, at(lanes, w*trialLanes/vectorLanes+v))
				filled = or(word, filled)
			}
			earlier := func(w int) Mem { return at(trail, v*(words+1)+w) }
			same, still, tops, anchored := zero(), zero(), zero(), and(line[0], line[0])
			eachLine(fmt.Sprint("search", v), func() {
				equal := apply(VPCMPEQQ, line[0], earlier(0))
				for w := 1; w < words; w++ {
					equal = and(equal, apply(VPCMPEQQ, line[w], earlier(w)))
				}
				VPOR(equal, same, same)
				VPOR(and(equal, apply(VPCMPEQQ, lefts[v], earlier(words))), still, still)
				VPOR(earlier(words-1), tops, tops)
				VPAND(earlier(0), anchored, anchored)
			})
			push(repeated, same)
			push(stayed, still)
			push(fitted, and(fits(tops), or(apply(VPSLLQ, anchored, Imm(63)), apply(VPCMPEQQ, filled, zero()))))
		}
		ADDQ(U32(group*vectorBytes), lanes)
	})

	NOTQ(fitted)
	for i, set := range []reg.Register{repeated, stayed, fitted} {
		SHRQ(Imm(64-trialLanes), set)
		Store(set, ReturnIndex(i))
	}
	VZEROUPPER()
	RET()
}

// fits is true in the lanes whose top bits leave room for a step.
func fits(tops Op) Op { return apply(VPCMPEQQ, apply(VPSRLQ, tops, Imm(64-headroom)), zero()) }
