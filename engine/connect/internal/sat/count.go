package sat

// AtMostOne forbids any two of the literals to be true together.
func (s *Solver) AtMostOne(lits []Lit) {
	for i, a := range lits {
		for _, b := range lits[:i] {
			s.Add(a.Not(), b.Not())
		}
	}
}

// Count returns a unary counter over the literals: its element n is forced
// true when n or more of them are. It has the elements 0 to limit.
func (s *Solver) Count(lits []Lit, limit int) []Lit {
	sum := make([]Lit, limit+1)
	for n := range sum {
		switch {
		case n == 0:
			sum[n] = True
		case n > len(lits):
			sum[n] = False
		case len(lits) == 1:
			sum[n] = lits[0]
		default:
			sum[n] = s.NewLit()
		}
	}
	if len(lits) < 2 {
		return sum
	}
	left, right := s.Count(lits[:len(lits)/2], limit), s.Count(lits[len(lits)/2:], limit)
	for i, a := range left {
		for j, b := range right[:limit+1-i] {
			s.Add(a.Not(), b.Not(), sum[i+j])
		}
	}
	return sum
}
