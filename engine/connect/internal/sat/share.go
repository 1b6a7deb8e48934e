package sat

import (
	"math/rand/v2"
	"slices"
)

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
