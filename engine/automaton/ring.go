package automaton

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// errRing is the refusal of whatever has a meaning only on the endless line.
var errRing = errors.New("objects cannot move apart on a ring, so this needs the endless line")

// ParseRingRule is [ParseRule] for a ring, where a rule may also fill blank space.
// Golly's suffix, as in "W110:T500,500", gives the ring's width.
func ParseRingRule(text string) (Rule, error) {
	spelling, grid, bounded := strings.Cut(text, ":")
	width := 0
	if bounded {
		// The second number is the height of Golly's torus, which does not affect a line.
		if m := regexp.MustCompile(`^\s*[Tt](\d+)(?:,\s*\d+)?\s*$`).FindStringSubmatch(grid); m != nil {
			width, _ = strconv.Atoi(m[1]) // A number that is too large is refused below.
		}
		if width < 1 || width > MaxWidth {
			return Rule{}, fmt.Errorf("%.30q is not a ring of 1 to %d cells, such as :T500,500", ":"+grid, MaxWidth)
		}
	}
	rule, err := parseAnyRule(spelling)
	return rule.OnRing(width), err
}

// OnRing returns the rule with the two ends of every line joined. The ring has
// so many squares, with the row in their middle, or for 0 is as wide as the row.
func (r Rule) OnRing(width int) Rule {
	r.ring, r.ringWidth = true, width
	return r
}

// IsRing reports whether the two ends of every line are joined.
func (r Rule) IsRing() bool { return r.ring }

// RingWidth returns the width that was given to [Rule.OnRing].
func (r Rule) RingWidth() int { return r.ringWidth }

// RingFor returns the width of the ring on which a row runs.
func (r Rule) RingFor(row Row) int { return max(r.ringWidth, row.width, 1) }

// FirstLine returns a row as line 1 under the rule.
func (r Rule) FirstLine(row Row) Line {
	if r.ring {
		row = r.firstRing(row)
	}
	return row.Line()
}

// firstRing returns line 1 of a ring, in memory of its own.
func (r Rule) firstRing(row Row) Row {
	width := r.RingFor(row)
	ring := Row{make([]uint64, wordsFor(width)), width}
	for i := range row.width {
		at := i + (width-row.width)/2
		ring.words[at/64] |= bit(row.Filled(i)) << (at % 64)
	}
	return ring
}

// advanceRing turns a ring into its next line, reusing its memory.
func (r Rule) advanceRing(ring *Row) {
	width := ring.width
	if maxRadius <= width && width <= 64 { // The usual ring is quicker in registers.
		word := ring.words[0]
		twice := word | word<<width
		low, high := r.table.below(twice, word<<(64-width)), r.table.below(word>>(64-width), twice)
		ring.words[0] = (low>>maxRadius | high<<(64-maxRadius)) & lowBits(width)
		return
	}
	words := append(ring.words, 0) //nolint:gocritic // It becomes ring.words again.
	var before uint64
	for i := range maxRadius { // Copy the squares at each end to just beyond the other.
		before |= bit(ring.Filled(width-1-i%width)) << (63 - i)
		words[(width+i)/64] |= bit(ring.Filled(i%width)) << ((width + i) % 64)
	}
	for i, word := range words {
		words[i], before = r.table.below(word, before), word
	}
	shiftDown(words, words, maxRadius)
	ring.words = words[:len(words)-1]
	ring.words[len(ring.words)-1] &= lowBits(width)
}

// followRing classifies a row on a ring. It compares each line with the latest
// of lines 1, 2, 4, 8 and so on, which is Brent's method and stores no others.
// The last line is one of those too, as it recurs if any before it has.
func (g Game) followRing(ctx context.Context, row Row) (Result, error) {
	rule, last := g.Rule, g.LastLine()
	if rule.ringWidth > 0 && row.width > rule.ringWidth {
		return Result{}, fmt.Errorf("a row of %d cells does not fit a ring of %d", row.width, rule.ringWidth)
	}
	var (
		line  = rule.firstRing(row)
		saved rotations
	)
	for n, savedAt := 1, 0; n < 2*last; n++ {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		count := line.Count()
		switch {
		case count == 0 && !rule.fillsBlank() && n > last:
			return Result{Other, last, 0, 0}, nil
		case count == 0 && !rule.fillsBlank():
			return Result{Vanishing, n, 0, 0}, nil
		case n > 1 && count == saved.count && saved.include(line):
			return g.firstRotation(ctx, row, n-savedAt)
		case n == last || n < last && n&(n-1) == 0:
			saved.set(line)
			savedAt = n
		}
		rule.advanceRing(&line)
	}
	return Result{Other, last, 0, 0}, nil
}

// firstRotation finds the first line that is a rotation of the one a period above it.
func (g Game) firstRotation(ctx context.Context, row Row, period int) (Result, error) {
	earlier, line := g.Rule.firstRing(row), g.Rule.firstRing(row)
	var turns rotations
	for n := 1; n <= g.LastLine() && ctx.Err() == nil; n++ {
		if n > period {
			if earlier.Count() == line.Count() {
				if turns.set(earlier); turns.include(line) {
					shift := turns.shift()
					return Result{repeating(shift), n, period, shift}, nil
				}
			}
			g.Rule.advanceRing(&earlier)
		}
		g.Rule.advanceRing(&line)
	}
	return Result{Other, g.LastLine(), 0, 0}, ctx.Err()
}

// rotations holds a ring. Written out twice, it contains every rotation of itself.
type rotations struct {
	ring          Row
	count         int    // its filled squares
	twice, sought []byte // twice is written when it is first needed
}

func (r *rotations) set(ring Row) {
	r.ring, r.count, r.twice = Row{append(r.ring.words[:0], ring.words...), ring.width}, ring.Count(), r.twice[:0]
}

func (r *rotations) include(ring Row) bool {
	if ring.width <= 64 && !isRotation(r.ring.words[0], ring.words[0], ring.width) {
		return false
	}
	if len(r.twice) == 0 {
		r.twice = r.ring.appendText(r.ring.appendText(r.twice))
	}
	r.sought = ring.appendText(r.sought[:0])
	return bytes.Contains(r.twice, r.sought)
}

// isRotation compares two rings of up to 64 squares.
func isRotation(a, b uint64, width int) bool {
	mask := lowBits(width)
	for n := range width {
		if (a<<n|a>>(width-n))&mask == b {
			return true
		}
	}
	return false
}

// shift returns the shortest move that gives the ring last found. A tie goes to the right.
func (r *rotations) shift() int {
	left, right := bytes.Index(r.twice, r.sought), len(r.sought)-bytes.LastIndex(r.twice, r.sought)
	if left < right {
		return -left
	}
	return right
}
