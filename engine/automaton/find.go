package automaton

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/gridbot/gridbot/internal/guard"
)

// Limits of a search.
const (
	MaxPeriod     = 24      // the longest period; at radius 3 it is 21
	DefaultMemory = 1 << 30 // in bytes
	MinMemory     = 1 << 20
	MaxMemory     = 16 << 30
)

// An Answer is how a search ended.
type Answer string

// The three answers.
const (
	Found     Answer = "found"     // there is such an object
	None      Answer = "none"      // there is none, at any width
	Undecided Answer = "undecided" // the search could not tell
)

// A Finding tells whether a rule has an object of exactly one period and shift.
type Finding struct {
	Period int    `json:"period"`
	Shift  int    `json:"shift"` // squares moved in one period, positive to the right
	Result Answer `json:"result"`
	Row    Row    `json:"row"` // the object's smallest phase; empty unless one was found
}

// A Search looks for the oscillators and gliders of a rule. As in a [Census], an
// object has no independent parts. The zero Search is for the puzzle's rule.
//
// Its methods fail when a number is beyond the limits, or when the context is
// done. After the latter they still return what they had settled by then.
type Search struct {
	Rule   Rule
	Memory int64 // the most bytes to use; 0 means DefaultMemory
	Cores  int   // how many cases may be searched at once; 0 means one on each core
	// Progress, unless it is nil, is told now and then how many cases are settled and
	// how many states have been visited, by one goroutine at a time.
	Progress func(settled, cases int, states int64)
}

// Find looks for a narrow object of exactly that period and shift.
func (s Search) Find(ctx context.Context, period, shift int) (Finding, error) {
	if err := s.Check(period); err != nil {
		return Finding{}, err
	}
	if fastest := s.Rule.Radius() * period; shift < -fastest || fastest < shift {
		return Finding{Period: period, Shift: shift, Result: None}, nil
	}
	cases := []Finding{{Period: period, Shift: shift, Result: Undecided}}
	err := s.settle(ctx, cases)
	return cases[0], err
}

// Table is [Search.Find] for each period up to the given one and each possible
// shift, in that order. It settles the easiest cases first.
func (s Search) Table(ctx context.Context, upTo int) ([]Finding, error) {
	if err := s.Check(upTo); err != nil {
		return nil, err
	}
	symmetric := s.Rule.IsSymmetric()
	var cases []Finding
	for period := 1; period <= upTo; period++ {
		for shift := -s.Rule.Radius() * period; shift <= s.Rule.Radius()*period; shift++ {
			if shift >= 0 || !symmetric {
				cases = append(cases, Finding{Period: period, Shift: shift, Result: Undecided})
			}
		}
	}
	err := s.settle(ctx, cases)
	for _, f := range cases {
		if symmetric && f.Shift > 0 {
			cases = append(cases, Finding{f.Period, -f.Shift, f.Result, f.Row.mirrored()})
		}
	}
	slices.SortFunc(cases, func(a, b Finding) int { return cmp.Or(a.Period-b.Period, a.Shift-b.Shift) })
	return cases, err
}

// Check returns an error, fit to show to a user, if the period or the memory is beyond the limits,
// or the rule is on a ring.
func (s Search) Check(period int) error {
	if s.Rule.ring {
		return errRing
	}
	if longest := min(MaxPeriod, windowBits/(2*s.Rule.Radius())); period < 1 || period > longest {
		return fmt.Errorf("at radius %d the period must be 1 to %d, not %d", s.Rule.Radius(), longest, period)
	}
	if s.Memory != 0 && (s.Memory < MinMemory || s.Memory > MaxMemory) {
		return fmt.Errorf("a search takes %d to %d MiB of memory", MinMemory>>20, MaxMemory>>20)
	}
	return nil
}

// settle searches the cases in rounds, and each round gives more memory to those still undecided.
// All searches work in one block of memory, so they leave no garbage that could break the limit.
func (s Search) settle(ctx context.Context, cases []Finding) error {
	memory := make([]uint32, cmp.Or(s.Memory, DefaultMemory)/4)
	cores := cmp.Or(max(s.Cores, 0), runtime.GOMAXPROCS(0))

	var mutex sync.Mutex
	var settled int
	var states int64
	report := func(moreSettled, moreStates int) {
		mutex.Lock()
		defer mutex.Unlock()
		settled, states = settled+moreSettled, states+int64(moreStates)
		if s.Progress != nil {
			s.Progress(settled, len(cases), states)
		}
	}

	for _, words := range []int{1 << 15, 1 << 20, 1 << 24, len(memory)} {
		words = min(words, len(memory))
		var taken atomic.Int64
		var workers errgroup.Group
		for worker := range min(cores, len(memory)/words) {
			workers.Go(guard.Func(func() error {
				for i := taken.Add(1) - 1; i < int64(len(cases)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
					if cases[i].Result == Undecided {
						cases[i] = s.Rule.tryBothEnds(ctx, cases[i], memory[worker*words:][:words], report)
					}
				}
				return ctx.Err()
			}))
		}
		if err := workers.Wait(); err != nil || words == len(memory) {
			return err
		}
	}
	return nil
}

// tryBothEnds searches from a glider's front, which is usually far quicker, and then from its back.
// A search always runs from left to right, so for the right end it takes the rule's mirror image.
func (r Rule) tryBothEnds(ctx context.Context, f Finding, memory []uint32, report func(settled, states int)) Finding {
	ends := []bool{f.Shift > 0, f.Shift <= 0}
	if f.Shift == 0 && r.IsSymmetric() {
		ends = ends[:1]
	}
	for _, fromRight := range ends {
		shift := f.Shift
		if fromRight {
			shift = -shift
		}
		columns, rest := newColumnRule(r.truthTable(fromRight), r.Radius(), f.Period, shift, memory)
		search := newColumnSearch(columns, rest, func(states int) bool {
			report(0, states)
			return ctx.Err() == nil
		})
		f.Result = search.run(func(row Row) (single bool) {
			if fromRight {
				row = row.mirrored()
			}
			f.Row, single = r.partWithPeriod(row.Line().Shape, f.Period)
			return single
		})
		if f.Result != Undecided {
			report(1, 0)
			break
		}
	}
	return f
}

// partWithPeriod returns an object of exactly that period from a shape that is known to come back.
func (r Rule) partWithPeriod(shape Row, period int) (Row, bool) {
	if left, right, ok := r.split(shape); ok {
		if part, ok := r.partWithPeriod(left, period); ok {
			return part, true
		}
		return r.partWithPeriod(right, period)
	}
	if object := r.identify(shape); object.Period == period {
		return object.Shape, true
	}
	return Row{}, false
}

// A truthTable gives the square below each neighbourhood, whose leftmost square is the highest bit.
type truthTable [1 << (2*maxRadius + 1)]uint8

func (r Rule) truthTable(mirrored bool) (truth truthTable) {
	size := 2*r.Radius() + 1
	for squares := range 1 << size {
		var word uint64 // A row has its leftmost square in the lowest bit.
		for i := range size {
			at := size - 1 - i
			if mirrored {
				at = i
			}
			word |= uint64(squares>>i&1) << at
		}
		truth[squares] = uint8(r.table.below(word, 0) >> (maxRadius + r.Radius()) & 1)
	}
	return truth
}

// IsSymmetric reports whether the rule treats left and right alike, so that each object's mirror image is one too.
func (r Rule) IsSymmetric() bool { return r.truthTable(false) == r.truthTable(true) }

func (r Row) mirrored() Row {
	filled := make([]bool, r.width)
	for i := range filled {
		filled[i] = r.Filled(r.width - 1 - i)
	}
	return NewRow(filled)
}
