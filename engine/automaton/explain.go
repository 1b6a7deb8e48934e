package automaton

import (
	"context"
	"errors"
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
// It fails only when the row is too wide or the context is done.
func (r Rule) Explain(ctx context.Context, row Row) (Explanation, error) {
	if row.width > MaxWidth {
		return Explanation{}, tooWide()
	}
	return (&explainer{rule: r, left: explainWork}).explain(ctx, row)
}

// Work is counted in words stepped.
const (
	explainWork = 1 << 27
	stepWork    = 3       // what a step costs besides its words
	pollWork    = 1 << 16 // how much passes between looks at the context
)

var errOutOfWork = errors.New("out of work")

// An explainer runs a rule within an allowance of work.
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
				return e.account(found, n), nil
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

// account turns the proof for line apart into an explanation.
func (e *explainer) account(found proof, apart int) Explanation {
	told := Explanation{Result: Result{Verdict: Other, Line: apart + found.steps}, Apart: apart}
	common := int64(1)
	for _, p := range found.pieces {
		p.Shape = e.smallestPhase(p.Start, p.Period)
		told.Parts = append(told.Parts, p.Part)
		if common <= maxCommonPeriod {
			common = lcm(common, int64(p.Period))
		}
	}
	if first := told.Parts[0]; !told.Spreads() && common <= maxCommonPeriod {
		period := int(common)
		shift := period / first.Period * first.Shift
		told.Result = Result{repeating(shift), apart + period, period, shift}
	}
	return told
}

func (e *explainer) smallestPhase(line Line, period int) Row {
	smallest := line.Shape
	for range period - 1 {
		line = e.rule.Next(line)
		if compareRows(line.Shape, smallest) < 0 {
			smallest = line.Shape
		}
	}
	return smallest
}
