package automaton

import (
	"context"
	"math/bits"
	"slices"
)

// How to prove that a line has come apart for good.
//
// No square sees across a gap of twice the radius, so the pieces on either side
// of such a gap each run as if alone. Cut the line at all such gaps and run the
// pieces side by side, joining any two that come closer. Suppose that
//
//  1. every piece has come back to the shape that it started with,
//  2. no piece moves to the right faster than its right-hand neighbour, and
//  3. every two neighbours have stayed apart for a common multiple of their periods.
//
// Then each two neighbours go through the same pairs of shapes again, at the
// same distance or a greater one, and so on for ever.

// A piece is a would-be part. Its Period is 0 until it has come back to its Start.
type piece struct {
	Part
	now Line
}

// A proof is pieces that met the three conditions after so many steps.
type proof struct {
	pieces []piece
	steps  int
}

func (p proof) holds() bool { return len(p.pieces) > 0 }

// takeApart looks for a proof of at most maxSteps steps, in a line that is not blank.
func (e *explainer) takeApart(ctx context.Context, line Line, maxSteps int) (proof, error) {
	gap := 2 * e.rule.Radius()
	pieces := cutAtGaps(line, gap)
	for steps := 1; steps <= maxSteps; steps++ {
		for i := range pieces {
			if err := e.advance(ctx, &pieces[i].now); err != nil || pieces[i].now.Shape.width == 0 {
				return proof{}, err
			}
		}
		pieces = joinClose(pieces, gap)

		proven := true
		for i := range pieces {
			p := &pieces[i]
			if p.Period == 0 && p.now.Shape.Equal(p.Start.Shape) {
				p.Period, p.Shift = steps, p.now.Left-p.Start.Left
			}
			switch {
			case p.Period == 0:
				proven = false
			case i == 0 || pieces[i-1].Period == 0:
			case p.slowerThan(pieces[i-1].Part):
				return proof{}, nil // They are going to meet.
			case proven:
				proven = int64(steps) >= lcm(int64(p.Period), int64(pieces[i-1].Period))
			}
		}
		if proven {
			return proof{pieces, steps}, nil
		}
	}
	return proof{}, nil
}

// cutAtGaps cuts a line wherever at least gap squares on end are blank.
func cutAtGaps(line Line, gap int) []piece {
	var pieces []piece
	from, to := 0, 0
	cut := func() {
		start := Line{line.Shape.Slice(from, to), line.Left + from}
		pieces = append(pieces, piece{Part{Start: start}, start.clone()})
	}
	for i, word := range line.Shape.words {
		for ; word != 0; word &= word - 1 {
			x := 64*i + bits.TrailingZeros64(word)
			if x-to >= gap {
				cut()
				from = x
			}
			to = x + 1
		}
	}
	cut()
	return pieces
}

// joinClose makes one piece, in place, of any that are less than gap squares
// apart. A step ago they were not, so it is right that they ran alone till now.
func joinClose(pieces []piece, gap int) []piece {
	kept := 0
	for from := 0; from < len(pieces); kept++ {
		to := from + 1
		for right := pieces[from].now.Right(); to < len(pieces) && pieces[to].now.Left-right < gap; to++ {
			right = pieces[to].now.Right()
		}
		switch {
		case to > from+1:
			var starts, nows []Line
			for _, p := range pieces[from:to] {
				starts, nows = append(starts, p.Start), append(nows, p.now)
			}
			pieces[kept] = piece{Part{Start: overlay(starts)}, overlay(nows)}
		case kept != from:
			pieces[kept] = pieces[from]
		}
		from = to
	}
	return pieces[:kept]
}

// overlay makes one line of several that run from left to right.
func overlay(lines []Line) Line {
	left := lines[0].Left
	words := make([]uint64, wordsFor(lines[len(lines)-1].Right()-left)+1)
	for _, line := range lines {
		at, shift := (line.Left-left)/64, (line.Left-left)%64
		for i, word := range line.Shape.words {
			words[at+i] |= word << shift
			words[at+i+1] |= word >> (64 - shift)
		}
	}
	return trim(words, left)
}

func (l Line) clone() Line {
	l.Shape.words = slices.Clone(l.Shape.words)
	return l
}

func lcm(a, b int64) int64 {
	divisor, rest := a, b
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return a / divisor * b
}
