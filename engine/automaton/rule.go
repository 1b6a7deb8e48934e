package automaton

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
)

// maxRadius is the most neighbours that a rule may look at on each side.
const maxRadius = 3

// A Rule says how each line follows from the one above. The zero Rule is the
// puzzle's own, Millen's; [ParseRule] makes the others.
type Rule struct {
	spelling string
	radius   int
	table    *stepTable // nil for Millen's rule, which has a formula
	spreads  bool       // every line is wider than the one above

	ring      bool // the ends of a line are joined
	ringWidth int  // 0 for that of each row
}

// newRule makes the rule that fills a square when fills accepts the squares
// around it.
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
	return Rule{spelling: spelling, radius: radius, table: newStepTable(&truth), spreads: alwaysSpreads(&truth)}
}

// fillsBlank reports whether the rule fills a square that has only blank ones around it.
func (r Rule) fillsBlank() bool { return r.table.below(0, 0) != 0 }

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

// String returns a spelling that [ParseRule] reads, such as "W110" or "millen". It leaves out any ring.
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

const millenSpelling = "R2,C0,M0,S2,S4,B2,B3"

// KnownRules lists well-known rules, the puzzle's own first. [ParseRule] takes
// both their names and their spellings.
func KnownRules() []KnownRule {
	return []KnownRule{
		{"millen", millenSpelling, "the puzzle's own one-dimensional Life"},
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

// maxSpelling is well above the longest rule in any notation.
const maxSpelling = 100

// ParseRule reads a two-state rule of radius 1 to 3, in either letter case:
//
//	millen                 a name from [KnownRules]
//	W110, rule 110, 110    Wolfram's number of an elementary rule
//	W2540596872R2          Wolfram's number at another radius
//	C20K2R2                Golly's totalistic code, states and radius
//	R2,C0,M0,S2,S4,B2,B3   MCell's counts for survival and birth
//	R2,W976E6E88           MCell's Wolfram number, in hexadecimal
//
// It refuses a rule that fills blank space. Its errors are fit to show to
// whoever typed the rule.
func ParseRule(text string) (Rule, error) {
	rule, err := parseAnyRule(text)
	if rule.fillsBlank() {
		return Rule{}, fmt.Errorf("%s fills blank space, so it has no finite patterns: it runs only on a ring", rule)
	}
	return rule, err
}

func parseAnyRule(text string) (Rule, error) {
	if len(text) > maxSpelling {
		return Rule{}, fmt.Errorf("a rule has at most %d characters", maxSpelling)
	}
	spelling := spellingOf(strings.ToUpper(strings.Join(strings.Fields(text), "")))
	if spelling == millenSpelling {
		return Rule{}, nil // The default is read on every run, and so must not cost a compiled pattern.
	}
	match := func(pattern string) []string {
		return regexp.MustCompile("^" + pattern + "$").FindStringSubmatch(spelling)
	}

	if m := match(`(?:W|RULE)?(\d+)(?:R1)?`); m != nil {
		return numberedRule("W"+m[1], "1", m[1], 10, pattern)
	}
	if m := match(`W(\d+)R(\d+)`); m != nil {
		return numberedRule(spelling, m[2], m[1], 10, pattern)
	}
	if m := match(`R(\d+),W([0-9A-F]+)`); m != nil {
		return numberedRule(spelling, m[1], m[2], 16, pattern)
	}
	if m := match(`C(\d+)K(\d+)R(\d+)`); m != nil {
		if m[2] != "2" {
			return Rule{}, notTwoStates(spelling, m[2])
		}
		return numberedRule(spelling, m[3], m[1], 10, total)
	}
	if m := match(`R(\d+),C(\d+),M([01])((?:,[SB]\d+(?:\.\.\d+)?)*)`); m != nil {
		if m[2] != "0" && m[2] != "1" && m[2] != "2" { // MCell reads all three as two states
			return Rule{}, notTwoStates(spelling, m[2])
		}
		return countingRule(spelling, m[1], m[3] == "1", strings.Split(m[4], ",")[1:])
	}
	return Rule{}, fmt.Errorf("%q is not a rule: write one like W110, C20K2R2, R2,C0,M0,S2,S4,B2,B3 or millen", text)
}

// pattern reads squares as a binary number, the leftmost first.
func pattern(squares string) int {
	n := 0
	for _, square := range squares {
		n *= 2
		if square == '#' {
			n++
		}
	}
	return n
}

// total counts the filled squares.
func total(squares string) int { return strings.Count(squares, "#") }

// numberedRule makes a rule whose number has a bit for each value of index.
func numberedRule(spelling, radiusText, digits string, base int, index func(string) int) (Rule, error) {
	radius, err := parseRadius(spelling, radiusText)
	if err != nil {
		return Rule{}, err
	}
	number, _ := new(big.Int).SetString(digits, base)
	if size := index(strings.Repeat("#", 2*radius+1)) + 1; number.BitLen() > size {
		last := new(big.Int).Lsh(big.NewInt(1), uint(size))
		last.Sub(last, big.NewInt(1))
		return Rule{}, fmt.Errorf("%s is out of range: at radius %d the numbers end at %s",
			spelling, radius, strings.ToUpper(last.Text(base)))
	}
	return newRule(spelling, radius, func(squares string) bool { return number.Bit(index(squares)) == 1 }), nil
}

// countingRule makes a rule from terms such as S2 and B2..3: the counts on
// which a filled square survives and a blank one is born.
func countingRule(spelling, radiusText string, countsItself bool, terms []string) (Rule, error) {
	radius, err := parseRadius(spelling, radiusText)
	if err != nil {
		return Rule{}, err
	}
	most := 2 * radius
	if countsItself {
		most++
	}
	counts := map[byte]uint{} // a set of counts for S, and one for B
	for _, term := range terms {
		first, last, isRange := strings.Cut(term[1:], "..")
		if !isRange {
			last = first
		}
		from, err1 := strconv.Atoi(first)
		to, err2 := strconv.Atoi(last)
		if errors.Join(err1, err2) != nil || from > to || to > most {
			return Rule{}, fmt.Errorf("%s cannot have %s: its counts run from 0 up to %d", spelling, term, most)
		}
		counts[term[0]] |= 2<<to - 1<<from
	}
	return newRule(spelling, radius, func(squares string) bool {
		n, kind := total(squares), byte('B')
		if squares[radius] == '#' {
			kind = 'S'
			if !countsItself {
				n--
			}
		}
		return counts[kind]>>n&1 == 1
	}), nil
}

func parseRadius(spelling, text string) (int, error) {
	radius, err := strconv.Atoi(text)
	if err != nil || radius < 1 || radius > maxRadius {
		return 0, fmt.Errorf("%s has radius %s, but the radius must be 1 to %d", spelling, text, maxRadius)
	}
	return radius, nil
}

func notTwoStates(spelling, states string) error {
	return fmt.Errorf("%s has %s states, but a square has two: filled and blank", spelling, states)
}
