package automaton

import (
	"context"
	"errors"
	"math/bits"
	"slices"
)

// An Explanation tells what becomes of a row in the long run. All that it
// claims is proven. With the verdict Other and no parts, the row is undecided.
type Explanation struct {
	// Result is the first vanishing or repeat, however late it comes. For
	// Other, its Line is how far the row was followed.
	Result Result
	// Parts are the objects that the row comes apart into, from left to right.
	// They never meet again.
	Parts []Part
	// Apart is the first line that consists of the parts.
	Apart int
}

// A Part is an oscillator or a glider that nothing disturbs any more.
type Part struct {
	Shape  Row  `json:"shape"` // its smallest phase
	Period int  `json:"period"`
	Shift  int  `json:"shift"` // squares moved in one period, positive to the right
	Start  Line `json:"-"`     // its phase and its place on line Apart
}

// Undecided reports whether the row neither vanished nor came apart.
func (e Explanation) Undecided() bool { return e.Result.Verdict == Other && len(e.Parts) == 0 }

// Spreads reports whether the parts move apart, so that no line ever repeats.
// Parts that keep their distance repeat together, and the Result says when,
// unless their common period is above a billion lines.
func (e Explanation) Spreads() bool {
	last := len(e.Parts) - 1
	return last > 0 && e.Parts[0].slowerThan(e.Parts[last])
}

// slowerThan compares velocities, so that going left is slower than standing still.
func (p Part) slowerThan(q Part) bool {
	return int64(p.Shift)*int64(q.Period) < int64(q.Shift)*int64(p.Period)
}

// Explain runs a row on until it vanishes or has come apart into objects that
// never meet again. It leaves the row undecided at line [MaxLines], or sooner if
// the lines grow very wide: the work is bounded, and the same on every machine.
// It fails only when the row is too wide or on a ring, or the context is done.
func (r Rule) Explain(ctx context.Context, row Row) (Explanation, error) {
	return (&explainer{rule: r, left: explainWork}).explain(ctx, row)
}

// ExplainBriefly is [Rule.Explain] with a few milliseconds of work, so it leaves more rows undecided.
func (r Rule) ExplainBriefly(ctx context.Context, row Row) (Explanation, error) {
	e := explainer{rule: r, left: briefWork}
	if r.spreads {
		e.left = 0 // The rule has no objects.
	}
	return e.explain(ctx, row)
}

// Work is counted in words stepped.
const (
	explainWork = 1 << 27
	briefWork   = 1 << 20
	stepWork    = 3       // what a step costs besides its words
	pollWork    = 1 << 16 // how much is done between checks of the context
)

var errOutOfWork = errors.New("out of work")

// An explainer runs a rule until a fixed amount of work is used up.
type explainer struct {
	rule Rule
	left int
}

func (e *explainer) advance(ctx context.Context, line *Line) error {
	e.rule.advance(line)
	before := e.left
	e.left -= stepWork + len(line.Shape.words)
	switch {
	case e.left < 0:
		return errOutOfWork
	case e.left/pollWork != before/pollWork:
		return ctx.Err()
	}
	return nil
}

// explain tries to take apart lines 1, 2, 4, 8 and so on. Each try looks as far
// ahead as the row has come, so failed tries cost no more than the run itself.
func (e *explainer) explain(ctx context.Context, row Row) (Explanation, error) {
	switch {
	case row.width > MaxWidth:
		return Explanation{}, tooWide()
	case e.rule.ring:
		return Explanation{}, errRing
	}
	line, err := row.Line(), ctx.Err()
	followed := 0
	for n := 1; n <= MaxLines && err == nil; n++ {
		if line.Shape.width == 0 {
			return Explanation{Result: Result{Verdict: Vanishing, Line: n}}, nil
		}
		if n&(n-1) != 0 && n != MaxLines {
			err = e.advance(ctx, &line)
			continue
		}
		var found proof
		found, err = e.takeApart(ctx, line, n)
		if found.holds() {
			found, n, err = e.earliest(ctx, row, n, found)
			if err == nil {
				return e.explanation(found, n), nil
			}
		}
		if err == nil {
			followed, err = n, e.advance(ctx, &line)
		}
	}
	if err != nil && !errors.Is(err, errOutOfWork) {
		return Explanation{}, err
	}
	return Explanation{Result: Result{Verdict: Other, Line: followed}}, nil
}

// earliest searches for the first line that comes apart, given that line high does.
func (e *explainer) earliest(ctx context.Context, row Row, high int, best proof) (proof, int, error) {
	for low, lowLine := 1, row.Line(); low < high; {
		middle, line := (low+high)/2, lowLine.clone()
		for range middle - low {
			if err := e.advance(ctx, &line); err != nil {
				return proof{}, 0, err
			}
		}
		switch found, err := e.takeApart(ctx, line, best.steps); {
		case err != nil:
			return proof{}, 0, err
		case found.holds():
			high, best = middle, found
		default:
			low, lowLine = middle+1, e.rule.Next(line)
		}
	}
	return best, high, nil
}

// maxCommonPeriod keeps a line's number within 32 bits.
const maxCommonPeriod = 1_000_000_000

// explanation turns the proof for line apart into an explanation.
func (e *explainer) explanation(found proof, apart int) Explanation {
	x := Explanation{Result: Result{Verdict: Other, Line: apart + found.steps}, Apart: apart}
	common := int64(1)
	for _, p := range found.pieces {
		p.Shape = e.rule.identify(p.Start.Shape).Shape
		x.Parts = append(x.Parts, p.Part)
		if common <= maxCommonPeriod {
			common = lcm(common, int64(p.Period))
		}
	}
	if first := x.Parts[0]; !x.Spreads() && common <= maxCommonPeriod {
		period := int(common)
		shift := period / first.Period * first.Shift
		x.Result = Result{repeating(shift), apart + period, period, shift}
	}
	return x
}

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

// A piece is a candidate for a part. Its Period is 0 until it has come back to its Start.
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
			if p.Period == 0 && p.now.Shape.equal(p.Start.Shape) {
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

// cutAtGaps cuts a line wherever at least gap squares in a row are blank.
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
