package sat

import (
	"cmp"
	"context"
	"slices"
)

const (
	coreGlue = 2 // learnt clauses this tight are kept for good
	goodGlue = 6 // and these while they are of use

	reduceInterval = 2000    // conflicts
	restartGap     = 20      // conflicts, at least
	restartMargin  = 1.1     // how much worse than usual recent clauses must be
	vivifyShare    = 15      // one part in so many of the effort
	arenaLimit     = 1 << 22 // literals in learnt clauses, past which none is safe
)

// pace decides when to restart and when to clean up.
type pace struct {
	recent, usual float64 // moving averages of glue
	sinceRestart  int
	sinceReduce   int
	total         int
	effortThen    int64 // at the last reduction
}

func (p *pace) record(glue int) {
	p.sinceRestart++
	p.sinceReduce++
	p.total++
	p.recent += (float64(glue) - p.recent) / float64(min(p.total, 32))
	p.usual += (float64(glue) - p.usual) / float64(min(p.total, 8192))
}

// maintain restarts or cleans up when it is time to, and reports whether it did.
func (s *Solver) maintain(ctx context.Context) bool {
	p := &s.pace
	switch {
	case p.sinceReduce >= reduceInterval:
		s.backtrack(0)
		s.vivify(ctx, (s.effort-p.effortThen)/vivifyShare)
		s.reduce()
		p.sinceReduce, p.effortThen = 0, s.effort
	case p.sinceRestart >= restartGap && p.recent > restartMargin*p.usual:
		s.backtrack(0)
	default:
		return false
	}
	p.sinceRestart = 0
	return true
}

// dropped is the life of a clause that the next collection removes.
const dropped = -1

// reduce forgets the worse half of the learnt clauses that have been idle.
func (s *Solver) reduce() {
	var idle []ref
	crowded := len(s.learnts) > 0 && len(s.arena)-int(s.learnts[0]) > arenaLimit
	for _, c := range s.learnts {
		switch life := &s.arena[c-lifeField]; {
		case crowded || *life == 0 && s.arena[c-glueField] > coreGlue:
			idle = append(idle, c)
		case *life > 0:
			*life--
		}
	}
	slices.SortFunc(idle, s.tighter)
	for _, c := range idle[len(idle)/2:] {
		s.arena[c-lifeField] = dropped
	}
	s.collect()
}

func (s *Solver) tighter(a, b ref) int {
	return cmp.Or(
		cmp.Compare(s.arena[a-glueField], s.arena[b-glueField]),
		cmp.Compare(s.arena[a-sizeField], s.arena[b-sizeField]),
		cmp.Compare(b, a))
}

// collect packs the arena at level 0, without dropped or satisfied clauses
// and without false literals.
func (s *Solver) collect() {
	s.refuted = s.refuted || s.propagate() != decided
	if s.refuted {
		return
	}
	for l := range s.wakes {
		s.wakes[l].watches = s.wakes[l].watches[:0]
	}
	old := s.arena
	s.arena, s.learnts = s.arena[:header], s.learnts[:0]
	for c := 2 * header; c < len(old); {
		lits := old[c : c+int(old[c-sizeField])]
		glue, life, vivid := old[c-glueField], old[c-lifeField], old[c-vividField]
		c += len(lits) + header
		if life == dropped || slices.ContainsFunc(lits, s.Holds) {
			continue
		}
		if moved := s.attach(slices.DeleteFunc(lits, s.fails), int(glue)); moved > 0 {
			s.arena[moved-lifeField], s.arena[moved-vividField] = life, vivid
		}
	}
	for _, q := range s.quotas {
		s.reserve(q)
	}
}

func (s *Solver) fails(l Lit) bool { return s.values[l] == no }

// vivify shortens the best learnt clauses, each once: it denies their literals
// one by one and keeps only those that it took to reach a contradiction.
func (s *Solver) vivify(ctx context.Context, effort int64) {
	var fresh []ref
	for _, c := range s.learnts {
		if s.arena[c-vividField] == 0 && s.arena[c-glueField] <= goodGlue {
			fresh = append(fresh, c)
		}
	}
	slices.SortFunc(fresh, s.tighter)
	var lits []Lit
	limit := s.effort + effort
	for _, c := range fresh {
		s.refuted = s.refuted || s.propagate() != decided
		if s.refuted || s.effort > limit || ctx.Err() != nil {
			return
		}
		s.arena[c-vividField] = 1
		lits = append(lits[:0], s.literals(c)...)
		if slices.ContainsFunc(lits, s.Holds) {
			continue
		}
		slices.SortFunc(lits, func(a, b Lit) int {
			return cmp.Compare(s.order.activity[b.variable()], s.order.activity[a.variable()])
		})
		needed := s.deny(lits)
		s.undo(0)
		if len(needed) < len(lits) {
			life, glue := s.arena[c-lifeField], min(int(s.arena[c-glueField]), len(needed)-1)
			s.note(needed, glue)
			s.arena[c-lifeField] = dropped
			if short := s.keep(needed, glue); short > 0 {
				s.arena[short-lifeField], s.arena[short-vividField] = life, 1
			}
		}
	}
}

// deny assumes a clause's literals false in turn, and returns a part of it
// that the formula implies.
func (s *Solver) deny(lits []Lit) []Lit {
	needed := s.scratch.clause[:0]
	for _, l := range lits {
		switch s.values[l] {
		case yes:
			return s.blame(append(needed, l), s.causes(l.variable()))
		case unset:
			s.decide(l.Not())
			if conflict := s.propagate(); conflict != decided {
				return s.blame(needed, s.falsified(conflict))
			}
		}
	}
	return s.blame(needed, lits)
}

// blame appends the negations of the decisions that made the literals false.
func (s *Solver) blame(decisions, lits []Lit) []Lit {
	for next := 0; ; next++ {
		for _, l := range lits {
			if s.marks[l.variable()] != unmarked || s.levelOf(l) == 0 {
				continue
			}
			s.mark(l.variable(), included)
			if s.origins[l.variable()].reason == decided {
				decisions = append(decisions, l)
			}
		}
		if next == len(s.scratch.marked) {
			s.unmark()
			return decisions
		}
		if v := s.scratch.marked[next]; s.origins[v].reason == decided {
			lits = nil
		} else {
			lits = s.causes(v)
		}
	}
}
