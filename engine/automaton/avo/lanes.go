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
	trialLanes = 32
	maxWords   = 4
)

// An instructionSet writes what AVX2 and AVX-512 do differently. A line is a vector for each of its words.
type instructionSet interface {
	zero() Op
	// aside returns the place for a vector that no step waits on: a register if there are enough, or else memory.
	aside(memory Mem) Op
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
	memory := AllocLocal((vectors + 1) * int(x.width)) // with room to align them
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

// groupWords is how many vectors of lines the registers hold. Each step waits on the one before, so all take turns.
const groupWords = 8

func groupOf(words int) int { return groupWords >> bits.Len(uint(words-1)) }

// align returns the first address in memory that suits a vector.
func (x writer) align(memory Mem) reg.Register {
	address := GP64()
	LEAQ(memory.Offset(int(x.width)-1), address)
	ANDQ(I8(-x.width), address)
	return address
}

// quickRound writes the counterpart of quickLines.roundGo.
func (x writer) quickRound(words int, memory Mem) {
	before, after := Load(Param("before"), GP64()), Load(Param("after"), GP64())
	repeated, stayed, fitted := newSet(), newSet(), newSet()
	vectors := quickLanes / x.lanes()
	wordAt := func(lines reg.Register, v, w int) Mem { return x.at(lines, w*vectors+v) } // The tops follow the words.

	group, spare := groupOf(words), x.align(memory)
	repeat("groups", vectors/group, func() {
		lines, tops, moves := make([][]Op, group), make([]Op, group), make([]Op, group)
		for v := range group {
			for w := range words {
				lines[v] = append(lines[v], x.load(wordAt(before, v, w)))
			}
			tops[v], moves[v] = x.aside(x.at(spare, 2*v)), x.aside(x.at(spare, 2*v+1))
			VMOVUPS(x.load(wordAt(before, v, maxWords)), tops[v])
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
			VMOVUPS(x.zero(), moves[v])
		}
		repeat("late", lag, func() {
			for v := range group {
				x.into(VPADDQ, moves[v], advance(v))
			}
		})
		for v, line := range lines {
			var equal Op
			for w, word := range line {
				equal = x.equal(word, wordAt(after, v, w), equal)
				VMOVUPS(word, wordAt(after, v, w))
			}
			top := x.load(tops[v])
			VMOVUPS(top, wordAt(after, v, maxWords))
			x.push(repeated, equal)
			x.push(stayed, x.equal(x.load(moves[v]), x.atRest, nil))
			x.push(fitted, x.fits(top, nil))
		}
		ADDQ(U32(group*int(x.width)), before)
		ADDQ(U32(group*int(x.width)), after)
	})

	returnSets(quickLanes, repeated, stayed, fitted)
}

// trailVectors is room for the longest trail, which is that of one-word lanes.
const trailVectors = (lastLine - 1) * 2 * groupWords

// trial writes the counterpart of trial.runGo for lanes of so many words.
func (x writer) trial(words int, memory Mem) {
	lanes := Load(Param("lanes"), GP64())
	fresh, stayed, fitted := newSet(), newSet(), newSet()
	wordAt := func(v, w int) Mem { return x.at(lanes, w*trialLanes/x.lanes()+v) }

	// For each line and vector, the trail holds the words and then how far the next line is moved down.
	group, vectorBytes := min(groupOf(words), trialLanes/x.lanes()), int(x.width)
	lineBytes := group * (words + 1) * vectorBytes
	var trail reg.Register
	trailAt := func(v, w int) Mem { return x.at(trail, v*(words+1)+w) }
	eachLine := func(label string, body func()) {
		trail = x.align(memory)
		repeat(label, lastLine-1, func() {
			body()
			ADDQ(U32(lineBytes), trail)
		})
	}

	repeat("groups", trialLanes/x.lanes()/group, func() {
		lines := make([][]Op, group)
		for v := range group {
			for w := range words {
				lines[v] = append(lines[v], x.load(wordAt(v, w)))
			}
		}
		eachLine("step", func() {
			for v, line := range lines {
				for w, word := range line {
					VMOVUPS(word, trailAt(v, w))
				}
				below := x.step(line)
				down := x.trailingZeros(below[0])
				x.moveDown(line, below, down)
				VMOVUPS(down, trailAt(v, words))
			}
		})

		for v, line := range lines { // This frees the registers for the search.
			for w, word := range line {
				VMOVUPS(word, wordAt(v, w))
			}
		}
		for v, line := range lines {
			var filled Op
			for w := range line {
				line[w] = x.load(wordAt(v, w))
				filled = x.or(line[w], filled)
			}
			left, earlierLeft, tops, anchored := x.zero(), x.load(x.nowhere), x.zero(), x.and(line[0], x.one)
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
				x.take(earlierLeft, left, equal)
				x.into(VPADDQ, left, x.apply(VPSUBQ, x.load(trailAt(v, words)), x.two))
			})
			empty, inPlace := x.equal(filled, x.zero(), nil), x.equal(anchored, x.one, nil)
			x.include(inPlace, empty)
			x.take(earlierLeft, left, empty)
			x.push(fresh, x.equal(earlierLeft, x.nowhere, nil))
			x.push(stayed, x.equal(earlierLeft, left, nil))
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
