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
		s := New(0)
		s.FalseFirst = round%2 == 1
		lits := newLits(s, variables)
		var clauses [][]Lit
		for range 6 {
			for range 5 {
				clauses = append(clauses, randomClause(random, lits, 2+random.IntN(3)))
				s.Add(clauses[len(clauses)-1]...)
			}
			want := Unsatisfiable
			for row := 0; row < 2<<variables && want == Unsatisfiable; row += 2 {
				if satisfied(clauses, func(l Lit) bool { return row>>l.variable()&1 != int(l&1) }) {
					want = Satisfiable
				}
			}
			if got := s.Solve(t.Context(), math.MaxInt64); got != want || got == Satisfiable && !satisfied(clauses, s.Value) {
				t.Fatalf("round %d: got %v, want %v, or the model is wrong", round, got, want)
			}
		}
	}
}

// A clauseRule enforces clauses as a Rule, in the plainest way.
type clauseRule struct {
	*Solver
	containing map[Lit][][]Lit
	reasons    map[Lit][]Lit
}

func (r clauseRule) add(clause ...Lit) {
	for _, l := range clause {
		r.containing[l] = append(r.containing[l], clause)
	}
}

func (r clauseRule) Notice(l Lit, _ int) bool {
	for _, clause := range r.containing[l.Not()] {
		for i, last := range clause {
			others := slices.Concat(clause[:i], clause[i+1:])
			if r.Holds(last) || slices.ContainsFunc(others, func(other Lit) bool { return !r.fails(other) }) {
				continue
			}
			if r.reasons[last] = others; !r.Force(last) {
				return false
			}
		}
	}
	return true
}

func (r clauseRule) Explain(lits []Lit, l Lit) []Lit { return append(lits, r.reasons[l]...) }

// Long runs shorten and forget clauses. A slip there would lose the planted model.
func TestLongSearchesKeepAPlantedModel(t *testing.T) {
	t.Run("clauses", func(t *testing.T) { checkPlantedModels(t, 0) })
	t.Run("clauses and a rule", func(t *testing.T) { checkPlantedModels(t, 200) })
}

// checkPlantedModels leaves so many clauses of each formula to a rule.
func checkPlantedModels(t *testing.T, inRule int) {
	t.Helper()
	longest := 0
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := New(0)
		rule := clauseRule{s, map[Lit][][]Lit{}, map[Lit][]Lit{}}
		s.Obey(rule)
		lits := newLits(s, 240)
		planted := func(l Lit) bool { return l&1 == Lit(l.variable()&1) }
		var clauses [][]Lit
		for len(clauses) < 1070 {
			// The opposite model is kept too, or the signs would give it away.
			c := randomClause(random, lits, 3)
			if planted(c[0]) != planted(c[1]) || planted(c[0]) != planted(c[2]) {
				if clauses = append(clauses, c); len(clauses) <= inRule {
					rule.add(c...)
				} else {
					s.Add(c...)
				}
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
	s := New(0)
	inHole := make([][]Lit, holes)
	for range holes + 1 {
		pigeon := newLits(s, holes)
		s.Add(pigeon...)
		for h, l := range pigeon {
			inHole[h] = append(inHole[h], l)
		}
	}
	for _, lits := range inHole {
		s.AtMost(1, lits)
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

// Each constraint is tried on every assignment, given before it and after it.
func TestCountingConstraints(t *testing.T) {
	const size = 5
	for n := 1; n <= size; n++ {
		for name, c := range map[string]struct {
			add   func(*Solver, []Lit)
			allow func(ones int) bool
		}{
			"AtMost": {func(s *Solver, lits []Lit) { s.AtMost(n-1, lits) }, func(ones int) bool { return ones < n }},
			"Count":  {func(s *Solver, lits []Lit) { s.Add(s.Count(lits)[n].Not()) }, func(ones int) bool { return ones < n }},
			"Even":   {func(s *Solver, lits []Lit) { s.Even(lits) }, func(ones int) bool { return ones%2 == 0 }},
		} {
			for row := range uint(2 << size) {
				s := New(0)
				lits := newLits(s, size)
				for i, l := range lits {
					if i == int(row>>size)*3 {
						c.add(s, lits)
					}
					s.Add(l.Is(row>>i&1 == 1))
				}
				if got := s.Solve(t.Context(), math.MaxInt64); (got == Satisfiable) != c.allow(bits.OnesCount(row%(1<<size))) {
					t.Fatalf("%s with n = %d on %06b: got %v", name, n, row, got)
				}
			}
		}
	}
}
