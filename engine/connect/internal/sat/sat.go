// Package sat is a small conflict-driven clause-learning solver that works in
// slices: Solve stops when its effort is spent or its context ends, and the
// next call carries on with all that was learnt. Clauses may be added between
// calls. The same calls always give the same results.
package sat

import (
	"context"
	"slices"
)

// A Lit is a variable or its negation.
type Lit int32

// Every solver has these two constants, so that encoders need no special cases.
const (
	True  Lit = 0
	False Lit = 1
)

// Not returns the negation of l.
func (l Lit) Not() Lit { return l ^ 1 }

// Is returns the literal that holds when l has the given value.
func (l Lit) Is(value bool) Lit {
	if value {
		return l
	}
	return l.Not()
}

func (l Lit) variable() int32 { return int32(l >> 1) }

// A Result says how a call to Solve ended.
type Result int

// The results of Solve.
const (
	Unknown Result = iota // out of effort, or cancelled
	Satisfiable
	Unsatisfiable
)

// The value of a literal.
const (
	no    int8 = -1
	unset int8 = 0
	yes   int8 = 1
)

// A Solver holds a formula and the state of its search.
type Solver struct {
	// FalseFirst has every decision try false. Otherwise a variable first gets the value that it last had.
	FalseFirst bool

	// By literal.
	values []int8
	wakes  []wake

	// By variable.
	origins []origin
	phases  []Lit // the literal to try first
	marks   []mark
	order   order

	arena   []Lit // the clauses of three literals or more, end to end
	learnts []ref
	quotas  []*quota
	rule    Rule // or nil

	trail      []Lit // the true literals, oldest first
	levels     []int // where each decision level starts on the trail
	propagated int   // how much of the trail has been propagated
	refuted    bool

	effort int64 // work done, in units of about one clause looked at
	pace   pace
	model  []int8

	teaching bool
	lessons  []Lesson

	scratch scratch
}

// An origin says when and why a variable got its value.
type origin struct {
	level  int32
	reason ref
}

// New returns a solver with an empty formula, and room for so many variables before it has to grow.
func New(variables int) *Solver {
	s := &Solver{order: order{step: 1}}
	s.wakes, s.arena = make([]wake, 0, 2*(1+variables)), make([]Lit, header, header+32*variables)
	s.assign(s.NewLit(), decided)
	return s
}

// NewLit adds a variable and returns it. The search first tries it false.
func (s *Solver) NewLit() Lit {
	l := Lit(len(s.values))
	s.values = append(s.values, unset, unset)
	for range 2 {
		var room struct { // Short lists then share one allocation.
			implied [4]Lit
			watches [6]watch
		}
		s.wakes = append(s.wakes, wake{implied: room.implied[:0], watches: room.watches[:0]})
	}
	s.origins = append(s.origins, origin{})
	s.phases = append(s.phases, l.Not())
	s.marks = append(s.marks, unmarked)
	s.order.grow()
	return l
}

// Add requires one of the literals to be true.
func (s *Solver) Add(lits ...Lit) { s.add(lits, 0) }

func (s *Solver) add(lits []Lit, glue int) {
	s.backtrack(0)
	open := s.scratch.clause[:0]
	for _, l := range lits {
		switch {
		case s.values[l] == yes || slices.Contains(open, l.Not()):
			return
		case s.values[l] == unset && !slices.Contains(open, l):
			open = append(open, l)
		}
	}
	s.scratch.clause = open
	s.keep(open, glue)
}

// A Rule is a constraint that would take too many clauses, so code of its own enforces it.
type Rule interface {
	// Notice is told of each literal that becomes true, and of how many were true before it. All that it was told
	// at that place or a later one has been undone. It calls Force for what follows, and returns false if that does.
	Notice(l Lit, place int) bool

	// Explain appends the false literals that made it force l: with l, they are a clause that the rule implies.
	Explain(lits []Lit, l Lit) []Lit
}

// Obey gives the solver its rule, before the first search.
func (s *Solver) Obey(rule Rule) { s.rule = rule }

// Holds reports whether l is true at this point of the search.
func (s *Solver) Holds(l Lit) bool { return s.values[l] == yes }

// Force makes l true on behalf of the rule. It reports false if l is false already.
func (s *Solver) Force(l Lit) bool {
	if s.values[l] == unset {
		s.assign(l, ruled)
	}
	s.scratch.clash = l
	return s.Holds(l)
}

// Rank has the search decide l before the variables of a higher rank. A single conflict counts for more than any rank.
func (s *Solver) Rank(l Lit, rank int) { s.order.add(l.variable(), 1e-3/float64(1+rank)) }

// Value reports whether l is true in the last model found.
func (s *Solver) Value(l Lit) bool { return s.model[l] == yes }

// Solve looks for a model, spending about the given effort at most.
func (s *Solver) Solve(ctx context.Context, effort int64) Result {
	for start := s.effort; !s.refuted; {
		if conflict := s.propagate(); conflict != decided {
			s.learn(conflict)
			continue
		}
		if s.effort-start > effort || ctx.Err() != nil {
			return Unknown
		}
		if s.maintain(ctx) {
			continue
		}
		next, found := s.choose()
		if !found {
			s.model = append(s.model[:0], s.values...)
			return Satisfiable
		}
		s.decide(next)
	}
	return Unsatisfiable
}

// choose returns the most active open variable, in its last phase.
func (s *Solver) choose() (Lit, bool) {
	for !s.order.empty() {
		if l := s.phases[s.order.pop()]; s.values[l] == unset {
			return l, true
		}
	}
	return False, false
}

func (s *Solver) level() int32 { return int32(len(s.levels)) }

func (s *Solver) decide(l Lit) {
	s.levels = append(s.levels, len(s.trail))
	s.assign(l, decided)
}

func (s *Solver) assign(l Lit, reason ref) {
	s.values[l], s.values[l.Not()] = yes, no
	s.origins[l.variable()] = origin{s.level(), reason}
	s.trail = append(s.trail, l)
}

// backtrack undoes the levels above the given one and remembers their phases.
func (s *Solver) backtrack(level int32) {
	if level >= s.level() {
		return
	}
	for _, l := range s.trail[s.levels[level]:] {
		if !s.FalseFirst {
			s.phases[l.variable()] = l
		}
		s.order.push(l.variable())
	}
	s.undo(level)
}

// undo is backtrack for trial assignments, which must leave no trace.
func (s *Solver) undo(level int32) {
	if level >= s.level() {
		return
	}
	start := s.levels[level]
	for _, l := range s.trail[start:] {
		s.values[l], s.values[l.Not()] = unset, unset
	}
	s.trail, s.levels, s.propagated = s.trail[:start], s.levels[:level], start
}

const (
	activityDecay = 0.92
	activityLimit = 1e100
	absent        = -1
)

// An order is a heap of variables, with the one most active in recent conflicts on top.
type order struct {
	heap     []int32
	places   []int32 // by variable
	activity []float64
	step     float64
}

func (o *order) empty() bool { return len(o.heap) == 0 }

func (o *order) grow() {
	o.places = append(o.places, absent)
	o.activity = append(o.activity, 0)
	o.push(int32(len(o.places) - 1))
}

func (o *order) push(v int32) {
	if o.places[v] == absent {
		o.heap = append(o.heap, v)
		o.raise(v, int32(len(o.heap)-1))
	}
}

func (o *order) pop() int32 {
	top, last := o.heap[0], o.heap[len(o.heap)-1]
	o.heap = o.heap[:len(o.heap)-1]
	o.places[top] = absent
	if !o.empty() {
		o.sink(last)
	}
	return top
}

func (o *order) bump(v int32) { o.add(v, o.step) }

func (o *order) add(v int32, activity float64) {
	o.activity[v] += activity
	if o.places[v] != absent {
		o.raise(v, o.places[v])
	}
}

// decay ages all activity, by making later bumps larger.
func (o *order) decay() {
	o.step /= activityDecay
	if o.step > activityLimit {
		for v := range o.activity {
			o.activity[v] /= activityLimit
		}
		o.step /= activityLimit
	}
}

func (o *order) put(v, at int32) { o.heap[at], o.places[v] = v, at }

func (o *order) raise(v, at int32) {
	for at > 0 && o.activity[o.heap[(at-1)/2]] < o.activity[v] {
		o.put(o.heap[(at-1)/2], at)
		at = (at - 1) / 2
	}
	o.put(v, at)
}

func (o *order) sink(v int32) {
	at, size := int32(0), int32(len(o.heap))
	for child := int32(1); child < size; child = 2*at + 1 {
		if child+1 < size && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		if o.activity[o.heap[child]] <= o.activity[v] {
			break
		}
		o.put(o.heap[child], at)
		at = child
	}
	o.put(v, at)
}
