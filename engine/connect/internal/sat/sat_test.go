package sat

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func newLits(s *Solver, n int) []Lit {
	lits := make([]Lit, n)
	for i := range lits {
		lits[i] = s.NewLit()
	}
	return lits
}

func randomClause(random *rand.Rand, lits []Lit, size int) []Lit {
	clause := make([]Lit, size)
	for i := range clause {
		clause[i] = lits[random.IntN(len(lits))] ^ Lit(random.IntN(2))
	}
	return clause
}

func satisfied(clauses [][]Lit, value func(Lit) bool) bool {
	return !slices.ContainsFunc(clauses, func(c []Lit) bool { return !slices.ContainsFunc(c, value) })
}

func TestAgainstTruthTables(t *testing.T) {
	const variables = 9
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		s := New()
		lits := newLits(s, variables)
		var clauses [][]Lit
		for range 6 {
			for range 5 {
				clauses = append(clauses, randomClause(random, lits, 2+random.IntN(3)))
				s.Add(clauses[len(clauses)-1]...)
			}
			assumed := randomClause(random, lits, 2)
			all := append([][]Lit{assumed[:1], assumed[1:]}, clauses...)
			want := Unsatisfiable
			for row := 0; row < 2<<variables && want == Unsatisfiable; row += 2 {
				if satisfied(all, func(l Lit) bool { return row>>l.variable()&1 != int(l&1) }) {
					want = Satisfiable
				}
			}
			if got := s.Solve(t.Context(), math.MaxInt64, assumed...); got != want || got == Satisfiable && !satisfied(all, s.Value) {
				t.Fatalf("round %d: got %v, want %v, or the model is wrong", round, got, want)
			}
		}
	}
}

// Long runs shorten and forget clauses. A slip there would lose the planted model.
func TestLongSearchesKeepAPlantedModel(t *testing.T) {
	longest := 0
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := New()
		lits := newLits(s, 240)
		planted := func(l Lit) bool { return l&1 == Lit(l.variable()&1) }
		var clauses [][]Lit
		for len(clauses) < 1070 {
			// The opposite model is kept too, or the signs would give it away.
			c := randomClause(random, lits, 3)
			if planted(c[0]) != planted(c[1]) || planted(c[0]) != planted(c[2]) {
				clauses = append(clauses, c)
				s.Add(c...)
			}
		}
		if s.Solve(t.Context(), math.MaxInt64) != Satisfiable || !satisfied(clauses, s.Value) {
			t.Fatalf("seed %d: no model, or a wrong one", seed)
		}
		for _, c := range s.learnts {
			if !slices.ContainsFunc(s.literals(c), planted) {
				t.Fatalf("seed %d: learnt %v, which does not follow", seed, s.literals(c))
			}
		}
		longest = max(longest, s.pace.total)
	}
	if longest < 2*reduceInterval {
		t.Errorf("the longest search had only %d conflicts", longest)
	}
}

func pigeonholes(holes int) *Solver {
	s := New()
	inHole := make([][]Lit, holes)
	for range holes + 1 {
		pigeon := newLits(s, holes)
		s.Add(pigeon...)
		for h, l := range pigeon {
			inHole[h] = append(inHole[h], l)
		}
	}
	for _, lits := range inHole {
		s.AtMostOne(lits)
	}
	return s
}

func TestSlicesAddUpToAProof(t *testing.T) {
	s, slices := pigeonholes(7), 0
	result := Unknown
	for ; result == Unknown; slices++ {
		result = s.Solve(t.Context(), 10_000)
	}
	if result != Unsatisfiable || slices < 2 {
		t.Errorf("got %v after %d slices", result, slices)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if got := pigeonholes(20).Solve(ctx, math.MaxInt64); got != Unknown {
		t.Errorf("got %v", got)
	}
}

func TestCount(t *testing.T) {
	const size, limit = 7, 5
	s := New()
	lits := newLits(s, size)
	count := s.Count(lits, limit)
	for row := range uint(1 << size) {
		for n, atLeast := range count {
			assumed := []Lit{atLeast.Not()}
			for i, l := range lits {
				assumed = append(assumed, l^Lit(1-row>>i&1))
			}
			if got := s.Solve(t.Context(), math.MaxInt64, assumed...); (got == Satisfiable) != (bits.OnesCount(row) < n) {
				t.Fatalf("fewer than %d of %07b: got %v", n, row, got)
			}
		}
	}
}
