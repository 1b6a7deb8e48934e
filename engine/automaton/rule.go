package automaton

import (
	"math/bits"
	"strings"
)

// MaxRadius is the most neighbours that a rule may look at on each side.
const MaxRadius = 3

// A Rule says how each line follows from the one above. The zero Rule is the
// puzzle's own, Millen's; [ParseRule] makes the others.
type Rule struct {
	spelling string
	radius   int
	table    *stepTable // nil for Millen's rule, which has a formula
	spreads  bool       // every line is wider than the one above
}

// newRule makes the rule that fills a square when fills accepts the squares
// around it. Blank space must stay blank.
func newRule(spelling string, radius int, fills func(squares string) bool) Rule {
	var truth [1 << 7]uint8
	isMillen := true
	for i := range truth {
		squares := Row{[]uint64{uint64(i)}, 7}.String()
		filled := fills(squares[3-radius : 4+radius])
		if filled {
			truth[i] = 1
		}
		isMillen = isMillen && filled == millen(squares[1:6])
	}
	if isMillen {
		return Rule{}
	}
	return Rule{spelling, radius, newStepTable(&truth), alwaysSpreads(&truth)}
}

// alwaysSpreads reports whether a rule widens every shape, whatever lies
// inside its two ends. Then no row can vanish or repeat.
func alwaysSpreads(truth *[1 << 7]uint8) bool {
	// Bit k of these says that some 7 squares give a blank although their first
	// (or last) filled square is at k. Where none do, a filled square is certain.
	var firstMayFail, lastMayFail uint8
	for squares := uint8(1); squares < 1<<7; squares++ {
		if truth[squares] == 0 {
			firstMayFail |= 1 << bits.TrailingZeros8(squares)
			lastMayFail |= 1 << (bits.Len8(squares) - 1)
		}
	}
	first, last := ^firstMayFail&127, ^lastMayFail&127
	return first != 0 && last != 0 && bits.Len8(first)-1 > bits.TrailingZeros8(last)
}

// IsMillen reports whether r is the puzzle's own rule, however it was spelled.
func (r Rule) IsMillen() bool { return r.table == nil }

// Radius returns how many neighbours the rule looks at on each side.
func (r Rule) Radius() int {
	if r.IsMillen() {
		return 2
	}
	return r.radius
}

// String returns a spelling that [ParseRule] reads, such as "W110" or "millen".
func (r Rule) String() string {
	if r.IsMillen() {
		return "millen"
	}
	return r.spelling
}

// A KnownRule is a rule worth trying.
type KnownRule struct {
	Name     string // such as "sierpinski"
	Spelling string // such as "W90"
	About    string // a few words on what it does
}

// KnownRules lists well-known rules, the puzzle's own first. [ParseRule] takes
// both their names and their spellings.
func KnownRules() []KnownRule {
	return []KnownRule{
		{"millen", "R2,C0,M0,S2,S4,B2,B3", "the puzzle's own one-dimensional Life"},
		{"chaos", "W30", "randomness from a single square"},
		{"sierpinski", "W90", "Sierpinski's triangle"},
		{"universal", "W110", "can run any computation"},
		{"traffic", "W184", "cars on a one-lane road"},
		{"pascal", "W60", "the odd numbers of Pascal's triangle"},
		{"parity", "W150", "a fractal of odd and even"},
		{"rule18", "W18", "triangles with wandering faults"},
		{"rule22", "W22", "fills on exactly one of three"},
		{"rule54", "W54", "particles on a woven background"},
		{"rule126", "W126", "bold nested triangles"},
		{"code20", "C20K2R2", "rare oscillators and gliders"},
		{"code52", "C52K2R2", "domains with living walls"},
		{"code88", "C88K2R3", "gliders at radius 3"},
	}
}

// spellingOf returns the spelling of a known rule's name, or else name itself.
func spellingOf(name string) string {
	for _, known := range KnownRules() {
		if strings.EqualFold(name, known.Name) {
			return known.Spelling
		}
	}
	return name
}
