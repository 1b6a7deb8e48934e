package automaton

import (
	"cmp"
	"context"
	"fmt"
)

// A Verdict is what becomes of a row.
type Verdict uint8

// The four verdicts.
const (
	Other     Verdict = iota // none of the following, by the last line
	Vanishing                // a line has no filled square
	Blinking                 // a line repeats an earlier one in the same place
	Gliding                  // a line repeats an earlier one in another place
)

// String returns the puzzle's word for v, such as "gliding".
func (v Verdict) String() string {
	switch v {
	case Vanishing:
		return "vanishing"
	case Blinking:
		return "blinking"
	case Gliding:
		return "gliding"
	default:
		return "other"
	}
}

// MarshalText makes a verdict a word in JSON.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// A Result is a verdict with its evidence.
type Result struct {
	Verdict Verdict `json:"verdict"`
	Line    int     `json:"line"`   // where the verdict falls; for Other, the last line examined
	Period  int     `json:"period"` // Line has the shape of line Line-Period; 0 if nothing repeats
	Shift   int     `json:"shift"`  // squares moved in one period, positive to the right
}

// repeating returns the verdict of a shape that comes back moved by shift.
func repeating(shift int) Verdict {
	if shift == 0 {
		return Blinking
	}
	return Gliding
}

// How far a row is followed.
const (
	DefaultLines = 100     // in the puzzle
	MaxLines     = 100_000 // at most
)

// A Game is a rule and a depth. The zero Game is the puzzle.
//
// Its methods fail only when Lines or a row is beyond the limits, when a row is
// wider than its ring, or when the context is done.
type Game struct {
	Rule  Rule
	Lines int // the last line examined, up to MaxLines; 0 means DefaultLines
}

// LastLine returns the number of the last line examined.
func (g Game) LastLine() int { return cmp.Or(g.Lines, DefaultLines) }

func (g Game) check() error {
	if g.Lines < 0 || g.Lines > MaxLines {
		return fmt.Errorf("the number of lines must be 1 to %d, not %d", MaxLines, g.Lines)
	}
	return nil
}

// Classify returns what becomes of a row in the puzzle: under Millen's rule, by line 100.
func Classify(row Row) Result {
	var f follower
	result, _ := f.follow(context.Background(), &Game{}, row) // only a context can fail it
	return result
}

// Classify returns what becomes of a row. Its memory grows with the width of
// one line plus the number of lines, not with their product.
func (g Game) Classify(ctx context.Context, row Row) (Result, error) {
	results, err := g.Results(ctx, []Row{row})
	if err != nil {
		return Result{}, err
	}
	return results[0], nil
}

// Results is [Game.Classify] for many rows.
func (g Game) Results(ctx context.Context, rows []Row) ([]Result, error) {
	err := g.check()
	if err != nil {
		return nil, err
	}
	var f follower
	results := make([]Result, len(rows))
	for i, row := range rows {
		if row.width > MaxWidth {
			return nil, tooWide()
		}
		if results[i], err = f.follow(ctx, &g, row); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// Verdicts returns the verdict of each row, without the evidence. It is the
// fastest way to classify many rows, and uses one core.
func (g Game) Verdicts(ctx context.Context, rows []Row) ([]Verdict, error) {
	if err := g.check(); err != nil {
		return nil, err
	}
	var f follower
	verdicts := make([]Verdict, len(rows))
	for from := 0; from < len(rows); from += batchRows {
		to := min(from+batchRows, len(rows))
		if err := g.decide(ctx, &f, batch{rows: rows[from:to], verdicts: verdicts[from:to]}); err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

// decide gives each row of b its verdict, by the quickest way that suits it.
func (g Game) decide(ctx context.Context, f *follower, b batch) error {
	var memory [batchRows]uint16
	undecided := memory[:0]
	inLanes := g.Rule.IsMillen() && !g.Rule.ring && g.LastLine() >= DefaultLines
	if inLanes {
		undecided = b.decideInLanes(undecided)
	}
	if !inLanes || g.LastLine() > DefaultLines {
		undecided = undecided[:0]
		for i, verdict := range b.verdicts {
			if !inLanes || verdict == Other {
				undecided = append(undecided, uint16(i))
			}
		}
	}

	for _, i := range undecided {
		if b.rows[i].width > MaxWidth {
			return tooWide()
		}
		result, err := f.follow(ctx, &g, b.rows[i])
		if err != nil {
			return err
		}
		b.record(i, result.Verdict, f.line.Shape.word(0)*bit(f.line.Shape.width <= 64))
		if b.lasts != nil && result.Verdict == Other {
			if f.line.Shape.width <= maxLastWidth {
				b.lasts[i].restart(f.line.Shape)
			} else {
				b.lasts[i].restart(b.rows[i])
			}
		}
	}
	return ctx.Err()
}
