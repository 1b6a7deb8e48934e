package sat

import (
	"math/bits"
	"slices"
)

// A ref names a clause. A positive one is the place of its first literal in
// the arena. A binary clause is only ever named as the reason for one of its
// literals, so its ref is just the complement of the other.
type ref int32

// The reasons for a literal that no clause forced.
const (
	decided ref = 0
	ruled   ref = 1 // by the solver's Rule
)

// These fields come before a clause's literals in the arena.
const (
	sizeField = 1 + iota
	glueField // how many decision levels it spanned; 0 for a given clause
	lifeField // how many more reductions it survives unused
	vividField
	header = vividField
)

// A wake lists what must be looked at when a literal becomes false.
type wake struct {
	implied []Lit    // the other halves of its binary clauses
	quotas  []*quota // those that count its negation
	watches []watch  // the longer clauses that watch it
}

// A watch lets propagation skip a clause unread while its blocker is true.
type watch struct {
	blocker Lit
	clause  ref
}

func (s *Solver) literals(c ref) []Lit {
	return s.arena[c : c+ref(s.arena[c-sizeField])]
}

// keep adds a clause whose literals are all open at level 0.
func (s *Solver) keep(lits []Lit, glue int) ref {
	switch len(lits) {
	case 0:
		s.refuted = true
		return decided
	case 1:
		s.assign(lits[0], decided)
		return decided
	}
	return s.attach(lits, glue)
}

// attach stores a clause, watches its first two literals and returns it as a
// reason for the first.
func (s *Solver) attach(lits []Lit, glue int) ref {
	a, b := lits[0], lits[1]
	if len(lits) == 2 {
		s.wakes[a].implied = append(s.wakes[a].implied, b)
		s.wakes[b].implied = append(s.wakes[b].implied, a)
		return ^ref(b)
	}
	c := s.store(lits, glue)
	s.wakes[a].watches = append(s.wakes[a].watches, watch{b, c})
	s.wakes[b].watches = append(s.wakes[b].watches, watch{a, c})
	if glue > 0 {
		s.learnts = append(s.learnts, c)
	}
	return c
}

func (s *Solver) store(lits []Lit, glue int) ref {
	s.arena = append(s.arena, 0, 1, Lit(glue), Lit(len(lits)))
	s.arena = append(s.arena, lits...)
	return ref(len(s.arena) - len(lits))
}

// propagate assigns all that the trail forces. It returns a clause that has
// become false, or decided if there is none.
func (s *Solver) propagate() ref {
	// Binary clauses are cheap and give short reasons, so they run ahead.
	for ahead := s.propagated; s.propagated < len(s.trail); s.propagated++ {
		for ; ahead < len(s.trail); ahead++ {
			lost := s.trail[ahead].Not()
			for _, l := range s.wakes[lost].implied {
				switch s.values[l] {
				case unset:
					s.assign(l, ^ref(lost))
				case no:
					s.scratch.clash = l
					return ^ref(lost)
				}
			}
			for _, q := range s.wakes[lost].quotas {
				if !s.enforce(q) {
					return q.excuse
				}
			}
		}
		if conflict := s.visit(s.trail[s.propagated].Not()); conflict != decided {
			return conflict
		}
		if s.rule != nil && !s.rule.Notice(s.trail[s.propagated], s.propagated) {
			return ruled
		}
	}
	return decided
}

// visit finds a new watch for each clause that watched a literal now false.
func (s *Solver) visit(lost Lit) ref {
	values, arena, list := s.values, s.arena, s.wakes[lost].watches
	s.effort += int64(2 + len(list))
	kept := 0
clauses:
	for i, w := range list {
		if values[w.blocker] == yes {
			list[kept] = w
			kept++
			continue
		}
		lits := arena[w.clause : w.clause+ref(arena[w.clause-sizeField])]
		other := lits[0] ^ lits[1] ^ lost
		w.blocker = other
		if values[other] != yes {
			for k := 2; k < len(lits); k++ {
				l := lits[k]
				if values[l] == yes {
					list[kept] = watch{l, w.clause}
					kept++
					continue clauses
				}
				if values[l] == unset {
					lits[0], lits[1], lits[k] = other, l, lost
					s.wakes[l].watches = append(s.wakes[l].watches, w)
					continue clauses
				}
			}
			if values[other] == no {
				s.wakes[lost].watches = slices.Delete(list, kept, i)
				return w.clause
			}
			lits[0], lits[1] = other, lost
			s.assign(other, w.clause)
		}
		list[kept] = w
		kept++
	}
	s.wakes[lost].watches = list[:kept]
	return decided
}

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
		if s.Holds(l) {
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
