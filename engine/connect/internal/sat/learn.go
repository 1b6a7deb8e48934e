package sat

import (
	"math/rand/v2"
	"slices"
)

// A mark is what conflict analysis knows of a variable.
type mark uint8

const (
	unmarked  mark = iota
	included       // in the clause being learnt, or implied by it
	essential      // known not to be implied by that clause
)

// scratch holds buffers that are reused between conflicts.
type scratch struct {
	clause []Lit
	marked []int32
	stamps []int64 // by level: the last count of levels that met it
	stamp  int64
	clash  Lit   // the other half of a binary clause in conflict, or what the rule failed to force
	excuse []Lit // the rule's last explanation
	pair   [2]Lit
}

// causes returns the false literals by which a variable was forced.
func (s *Solver) causes(v int32) []Lit {
	c := s.origins[v].reason
	if c == ruled {
		l := Lit(2 * v)
		return s.explain(l.Is(s.Holds(l)))[1:]
	}
	if c < 0 {
		s.scratch.pair[0] = Lit(^c)
		return s.scratch.pair[:1]
	}
	return s.literals(c)[1:]
}

// falsified returns the literals of the clause that propagate returned.
func (s *Solver) falsified(conflict ref) []Lit {
	if conflict == ruled {
		return s.explain(s.scratch.clash)
	}
	if conflict < 0 {
		s.scratch.pair = [2]Lit{Lit(^conflict), s.scratch.clash}
		return s.scratch.pair[:]
	}
	return s.literals(conflict)
}

// explain returns the clause by which the rule forced l. The next call overwrites it.
func (s *Solver) explain(l Lit) []Lit {
	s.scratch.excuse = s.rule.Explain(append(s.scratch.excuse[:0], l), l)
	return s.scratch.excuse
}

// learn derives a clause from a conflict, and jumps back to where it forces a literal.
func (s *Solver) learn(conflict ref) {
	if s.level() == 0 {
		s.refuted = true
		return
	}
	clause := s.minimize(s.analyze(conflict))
	glue := s.glue(clause)
	s.pace.record(glue)
	s.note(clause, glue)
	s.order.decay()
	if len(clause) == 1 {
		s.backtrack(0)
		s.assign(clause[0], decided)
		return
	}
	for i := 2; i < len(clause); i++ {
		if s.levelOf(clause[i]) > s.levelOf(clause[1]) {
			clause[1], clause[i] = clause[i], clause[1]
		}
	}
	s.backtrack(s.levelOf(clause[1]))
	s.assign(clause[0], s.attach(clause, glue))
}

func (s *Solver) levelOf(l Lit) int32 { return s.origins[l.variable()].level }

// analyze resolves a conflict back to its first unique implication point,
// which it puts first. It leaves the clause's variables marked.
func (s *Solver) analyze(conflict ref) []Lit {
	clause := s.scratch.clause[:0]
	clause = append(clause, False)
	s.refresh(conflict)
	lits, pending, at := s.falsified(conflict), 0, len(s.trail)
	for {
		s.effort += int64(len(lits))
		for _, l := range lits {
			v := l.variable()
			if s.marks[v] != unmarked || s.levelOf(l) == 0 {
				continue
			}
			s.mark(v, included)
			s.order.bump(v)
			if s.levelOf(l) == s.level() {
				pending++
			} else {
				clause = append(clause, l)
			}
		}
		for at--; s.marks[s.trail[at].variable()] == unmarked; {
			at--
		}
		pending--
		if pending == 0 {
			clause[0] = s.trail[at].Not()
			s.scratch.clause = clause
			return clause
		}
		v := s.trail[at].variable()
		s.refresh(s.origins[v].reason)
		lits = s.causes(v)
	}
}

// minimize drops the literals that the rest of the clause implies.
func (s *Solver) minimize(clause []Lit) []Lit {
	s.glue(clause) // stamps the clause's levels
	kept := clause[:1]
	for _, l := range clause[1:] {
		if !s.redundant(l.variable()) {
			kept = append(kept, l)
		}
	}
	s.unmark()
	return kept
}

// redundant reports whether all of a variable's causes lead back into the clause.
// It does not ask the rule, whose explanations are long.
func (s *Solver) redundant(v int32) bool {
	o := s.origins[v]
	if o.reason == decided || o.reason == ruled || s.scratch.stamps[o.level] != s.scratch.stamp {
		return false
	}
	for _, l := range s.causes(v) {
		u := l.variable()
		if s.levelOf(l) == 0 {
			continue
		}
		if s.marks[u] == unmarked {
			if s.redundant(u) {
				s.mark(u, included)
			} else {
				s.mark(u, essential)
			}
		}
		if s.marks[u] == essential {
			return false
		}
	}
	return true
}

func (s *Solver) mark(v int32, m mark) {
	s.marks[v] = m
	s.scratch.marked = append(s.scratch.marked, v)
}

func (s *Solver) unmark() {
	for _, v := range s.scratch.marked {
		s.marks[v] = unmarked
	}
	s.scratch.marked = s.scratch.marked[:0]
}

// glue counts the decision levels among assigned literals.
func (s *Solver) glue(lits []Lit) int {
	for len(s.scratch.stamps) <= len(s.levels) {
		s.scratch.stamps = append(s.scratch.stamps, 0)
	}
	s.scratch.stamp++
	count := 0
	for _, l := range lits {
		if stamp := &s.scratch.stamps[s.levelOf(l)]; *stamp != s.scratch.stamp {
			*stamp = s.scratch.stamp
			count++
		}
	}
	return count
}

// refresh extends the life of a learnt clause that took part in a conflict.
func (s *Solver) refresh(c ref) {
	if c <= ruled || s.arena[c-glueField] <= coreGlue {
		return
	}
	glue := min(s.arena[c-glueField], Lit(s.glue(s.literals(c))))
	s.arena[c-glueField], s.arena[c-lifeField] = glue, 1
	if glue <= goodGlue {
		s.arena[c-lifeField] = 2
	}
}

// Solvers that were given the same formula can search side by side, and teach each other.

// sharedGlue is the loosest clause that is worth another solver's time.
const sharedGlue = 5

// A Lesson is a learnt clause.
type Lesson struct {
	lits []Lit
	glue int
}

// Vary makes the solver start its search elsewhere than those with other seeds,
// and keep its lessons for them.
func (s *Solver) Vary(seed uint64) {
	s.teaching = true
	random := rand.New(rand.NewPCG(seed, 0))
	for range seed * 50 {
		s.order.bump(random.Int32N(int32(len(s.phases))))
	}
}

// Teach returns the best of what was learnt since the last call.
func (s *Solver) Teach() []Lesson {
	lessons := s.lessons
	s.lessons = nil
	return lessons
}

// Learn takes in another solver's lessons.
func (s *Solver) Learn(lessons []Lesson) {
	for _, lesson := range lessons {
		s.add(lesson.lits, max(lesson.glue, 1))
	}
}

func (s *Solver) note(lits []Lit, glue int) {
	if s.teaching && glue <= sharedGlue {
		s.lessons = append(s.lessons, Lesson{slices.Clone(lits), glue})
	}
}
