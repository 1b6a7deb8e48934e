package main

import (
	"fmt"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat constants of package automaton, whose tests fail if they differ.
const (
	lastLine   = 100
	headroom   = 3
	quickLanes = 64
	roundLines = 11
	lag        = 6
	trialLanes = 16
	maxWords   = 4
)

// An instructionSet writes what AVX2 and AVX-512 do differently. A line is a vector for each of its words.
type instructionSet interface {
	zero() Op
	// step returns the next line, moved up by 2 bits.
	step(line []Op) (below []Op)
	// trailingZeros gives, for a lane that is 0, a number by which moveDown moves nothing.
	trailingZeros(word Op) Op

	// equal holds where a and b are equal and the given condition, if any, holds.
	equal(a, b, given Op) Op
	// take copies a into dst in the lanes where a condition holds.
	take(dst, a, condition Op)
	// include makes sum hold wherever a condition does.
	include(sum, condition Op)
	// bits sets a bit for each lane in which a condition holds.
	bits(condition Op, into reg.GPVirtual)
}

// vectors writes what they do alike.
type vectors struct {
	width
	constants
}

// up moves a word up by n bits, and takes in the top of the word before it, if any.
func (x vectors) up(word, before Op, n uint64) Op {
	var carry Op
	if before != nil {
		carry = x.apply(VPSRLQ, before, Imm(64-n))
	}
	if n == 1 {
		return x.or(x.apply(VPADDQ, word, word), carry) // More of a core's units can add than shift.
	}
	return x.or(x.apply(VPSLLQ, word, Imm(n)), carry)
}

// moveDown sets dst to src with each lane moved down by its own number of bits.
func (x vectors) moveDown(dst, src []Op, down Op) {
	VPSRLVQ(down, src[0], dst[0])
	if len(src) == 1 {
		return
	}
	back := x.apply(VPSUBQ, x.load(x.wordBits), down)
	for w := 1; w < len(src); w++ {
		x.orInto(dst[w-1], x.apply(VPSLLVQ, src[w], back))
		VPSRLVQ(down, src[w], dst[w])
	}
}

// A writer writes the routines of one instruction set.
type writer struct {
	name string
	instructionSet
	vectors
}

// routine writes a function that has a body for lanes of each number of words.
// The bodies share memory for so many vectors.
func (x writer) routine(name, params string, vectors int, body func(words int, memory Mem)) {
	TEXT(name+x.name, 0, "func(words int, "+params+") (repeated, stayed, unfit uint64)")
	Pragma("noescape")
	memory := AllocLocal(vectors * int(x.width))
	for words := 1; words <= maxWords; words++ {
		if words < maxWords {
			CMPQ(Load(Param("words"), GP64()), Imm(uint64(words)))
			JNE(LabelRef(fmt.Sprint("over", words)))
		}
		body(words, memory)
		if words < maxWords {
			Label(fmt.Sprint("over", words))
		}
	}
}

// quickRound writes the counterpart of quickLines.roundGo.
func (x writer) quickRound(words int, _ Mem) {
	before, after := Load(Param("before"), GP64()), Load(Param("after"), GP64())
	repeated, stayed, fitted := newSet(), newSet(), newSet()
	vectors := quickLanes / x.lanes()
	wordAt := func(lines reg.Register, v, w int) Mem { return x.at(lines, w*vectors+v) } // The tops follow the words.

	// Each step waits on the one before, so as many vectors take turns as the registers hold.
	group := x.lanes() >> bits.Len(uint(words-1))
	repeat("groups", vectors/group, func() {
		lines, tops, moves := make([][]Op, group), make([]Op, group), make([]Op, group)
		for v := range group {
			for w := range words {
				lines[v] = append(lines[v], x.load(wordAt(before, v, w)))
			}
			tops[v] = x.load(wordAt(before, v, maxWords))
		}
		advance := func(v int) (down Op) {
			x.orInto(tops[v], lines[v][words-1])
			below := x.step(lines[v])
			down = x.apply(VPSHUFB, x.load(x.blanks), x.andNot(x.nibble, below[0]))
			x.moveDown(lines[v], below, down)
			return down
		}
		repeat("early", roundLines-lag, func() {
			for v := range group {
				advance(v)
			}
		})
		for v, line := range lines {
			for w, word := range line {
				VMOVUPS(word, wordAt(after, v, w))
			}
			moves[v] = x.zero()
		}
		repeat("late", lag, func() {
			for v := range group {
				VPADDQ(advance(v), moves[v], moves[v])
			}
		})
		for v, line := range lines {
			var equal Op
			for w, word := range line {
				equal = x.equal(word, wordAt(after, v, w), equal)
				VMOVUPS(word, wordAt(after, v, w))
			}
			VMOVUPS(tops[v], wordAt(after, v, maxWords))
			x.push(repeated, equal)
			x.push(stayed, x.equal(moves[v], x.atRest, nil))
			x.push(fitted, x.fits(tops[v], nil))
		}
		ADDQ(U32(group*int(x.width)), before)
		ADDQ(U32(group*int(x.width)), after)
	})

	returnSets(quickLanes, repeated, stayed, fitted)
}

// trailVectors is room for the longest trail, which is that of one-word lanes, and for aligning it.
const trailVectors = (lastLine-1)*2*maxWords + 1

// trial writes the counterpart of trial.runGo for lanes of so many words.
func (x writer) trial(words int, memory Mem) {
	lanes := Load(Param("lanes"), GP64())
	fresh, stayed, fitted := newSet(), newSet(), newSet()
	wordAt := func(v, w int) Mem { return x.at(lanes, w*trialLanes/x.lanes()+v) }

	// For each line and vector, the trail holds the words and then the place.
	group, vectorBytes := min(maxWords/words, trialLanes/x.lanes()), int(x.width)
	lineBytes := group * (words + 1) * vectorBytes
	trail := GP64()
	trailAt := func(v, w int) Mem { return x.at(trail, v*(words+1)+w) }
	eachLine := func(label string, body func()) {
		LEAQ(memory.Offset(vectorBytes-1), trail)
		ANDQ(I8(-vectorBytes), trail)
		repeat(label, lastLine-1, func() {
			body()
			ADDQ(U32(lineBytes), trail)
		})
	}

	repeat("groups", trialLanes/x.lanes()/group, func() {
		lines, lefts := make([][]Op, group), make([]Op, group)
		for v := range group {
			for w := range words {
				lines[v] = append(lines[v], x.load(wordAt(v, w)))
			}
			lefts[v] = x.zero()
		}
		eachLine("step", func() {
			for v, line := range lines {
				for w, word := range append(line, lefts[v]) {
					VMOVUPS(word, trailAt(v, w))
				}
				below := x.step(line)
				down := x.trailingZeros(below[0])
				x.moveDown(line, below, down)
				VPADDQ(x.apply(VPSUBQ, down, x.two), lefts[v], lefts[v])
			}
		})

		for v, line := range lines {
			var filled Op
			for w, word := range line {
				VMOVUPS(word, wordAt(v, w))
				filled = x.or(word, filled)
			}
			earlierLeft, tops, anchored := x.load(x.nowhere), x.zero(), x.and(line[0], x.one)
			eachLine("search", func() {
				var equal Op
				for w, word := range line {
					earlier := x.load(trailAt(v, w))
					equal = x.equal(word, earlier, equal)
					if w == 0 && words > 1 {
						x.andInto(anchored, earlier)
					}
					if w == words-1 {
						x.orInto(tops, earlier)
					}
				}
				x.take(earlierLeft, trailAt(v, words), equal)
			})
			empty, inPlace := x.equal(filled, x.zero(), nil), x.equal(anchored, x.one, nil)
			x.include(inPlace, empty)
			x.take(earlierLeft, lefts[v], empty)
			x.push(fresh, x.equal(earlierLeft, x.nowhere, nil))
			x.push(stayed, x.equal(earlierLeft, lefts[v], nil))
			x.push(fitted, x.fits(tops, inPlace))
		}
		ADDQ(U32(group*vectorBytes), lanes)
	})

	NOTQ(fresh)
	returnSets(trialLanes, fresh, stayed, fitted)
}

// returnSets ends a routine that has pushed so many lanes. Its last result is the lanes that did not fit.
func returnSets(lanes uint64, repeated, stayed, fitted reg.Register) {
	NOTQ(fitted)
	for i, set := range []reg.Register{repeated, stayed, fitted} {
		SHRQ(Imm(64-lanes), set)
		Store(set, ReturnIndex(i))
	}
	VZEROUPPER()
	RET()
}

// fits holds where the top bits leave room for a step and the given condition, if any, holds.
func (x writer) fits(tops, given Op) Op {
	return x.equal(x.apply(VPSRLQ, tops, Imm(64-headroom)), x.zero(), given)
}

// push rotates a bit for each lane of a condition into the top of set.
func (x writer) push(set reg.Register, condition Op) {
	bits := GP64()
	x.bits(condition, bits)
	ORQ(bits, set)
	RORQ(Imm(uint64(x.lanes())), set)
}
