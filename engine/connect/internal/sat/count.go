package sat

import (
	"math/bits"
	"slices"
)

// A quota allows only so many of its literals to be true. As clauses it would
// take many variables, all of which would have to be propagated.
type quota struct {
	lits []Lit
	most int
	// excuse is room in the arena for a clause of most+1 literals, where the
	// quota explains what it last forced.
	excuse ref
}

// AtMost allows no more than so many of the literals, which must be of
// different variables, to be true.
func (s *Solver) AtMost(most int, lits []Lit) {
	s.backtrack(0)
	q := &quota{most: most}
	for _, l := range lits {
		if s.holds(l) {
			q.most--
		} else if !s.fails(l) {
			q.lits = append(q.lits, l)
		}
	}
	switch {
	case q.most < 0:
		s.refuted = true
	case q.most == 0:
		for _, l := range q.lits {
			s.assign(l.Not(), decided)
		}
	case q.most < len(q.lits):
		s.quotas = append(s.quotas, q)
		s.reserve(q)
		for _, l := range q.lits {
			s.wakes[l.Not()].quotas = append(s.wakes[l.Not()].quotas, q)
		}
	}
}

// reserve makes room for a quota's excuse, which each collection takes away.
func (s *Solver) reserve(q *quota) {
	q.excuse = s.store(slices.Repeat([]Lit{False}, q.most+1), 0)
	s.arena[q.excuse-lifeField] = dropped
}

// enforce denies the other literals of a quota that is full, and reports
// whether it is kept.
func (s *Solver) enforce(q *quota) bool {
	s.effort += int64(len(q.lits) / 4)
	count, open := 0, false
	for _, l := range q.lits {
		if s.values[l] == yes {
			count++
		}
		open = open || s.values[l] == unset
	}
	if count < q.most || count == q.most && !open {
		return true
	}
	excuse, at := s.literals(q.excuse), q.most
	for _, l := range q.lits {
		if s.values[l] == yes && at >= 0 {
			excuse[at] = l.Not()
			at--
		} else if s.values[l] == unset && count == q.most {
			s.assign(l.Not(), q.excuse)
		}
	}
	return count == q.most
}

// Count returns a unary counter over the literals: its element n is forced
// true when n or more of them are. Unlike a quota, it gives the search partial
// sums to learn about, and a bound that can be tightened later.
func (s *Solver) Count(lits []Lit) []Lit {
	sum := []Lit{True}
	if len(lits) < 2 {
		return append(sum, lits...)
	}
	for range lits {
		sum = append(sum, s.NewLit())
	}
	left, right := s.Count(lits[:len(lits)/2]), s.Count(lits[len(lits)/2:])
	for i, a := range left {
		for j, b := range right {
			s.Add(a.Not(), b.Not(), sum[i+j])
		}
	}
	return sum
}

// Even requires an even number of a few literals to be true, unless one of
// the excuses is.
func (s *Solver) Even(lits []Lit, excuses ...Lit) {
	clause := make([]Lit, len(lits), len(lits)+len(excuses))
	clause = append(clause, excuses...)
	for row := range uint(1) << len(lits) {
		if bits.OnesCount(row)%2 == 1 {
			for i, l := range lits {
				clause[i] = l.Is(row>>i&1 == 0)
			}
			s.Add(clause...)
		}
	}
}
