package mastermind

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"
)

// A search finds, by branch and bound, the fewest guesses that break all of a
// situation's secrets.
//
// It counts waste: the guesses beyond the best case, in which the next guess is
// one of the secrets and tells all the others apart, so that each takes two.
type search struct {
	candidates guessCache
	ideal      costTable // each secret's waste if, after this guess, all splits were perfect
	known      map[string]*bound
	key        []byte
}

// A bound is what has been proven about the waste of a set of secrets.
type bound struct {
	atLeast int64
	exact   bool
}

const unbounded = math.MaxInt32

func newSearch(rules Rules) *search {
	// One answer wins, and none has a single letter misplaced and all others in place.
	branches := max((rules.Length+1)*(rules.Length+2)/2-2, 1)
	ideal := make(costTable, 0, rules.Codes())
	for waste, room := int64(0), 1; len(ideal) < cap(ideal); waste, room = waste+1, room*branches {
		for range min(room, cap(ideal)-len(ideal)) {
			ideal = append(ideal, waste)
		}
	}
	return &search{candidates: newGuessCache(rules), ideal: ideal, known: map[string]*bound{}}
}

func (o *search) choose(ctx context.Context, s situation) (pegs, error) {
	least := o.waste(ctx, s, unbounded)
	for _, option := range o.options(s, least+1) {
		if o.wasteWith(ctx, s, option, least+1) == least {
			return option.guess, ctx.Err()
		}
	}
	return pegs{}, ctx.Err()
}

// An option is a guess with a lower bound on the waste that follows from it.
type option struct {
	guess    pegs
	estimate int64
}

// options lists the guesses that might waste less than enough, in the order that settles ties.
func (o *search) options(s situation, enough int64) []option {
	var options []option
	for _, guess := range s.symmetry.distinct(s.secrets) {
		if estimate := o.ideal.total(s.secrets, guess, enough); estimate < enough {
			options = append(options, option{guess, estimate})
		}
	}
	// Any other guess wastes one more, as it cannot be the secret.
	if enough <= 1 {
		return options
	}
	for _, guess := range o.candidates.guesses(s) {
		estimate := 1 + o.ideal.total(s.secrets, guess, enough-1)
		if estimate < enough && !slices.Contains(s.secrets, guess) {
			options = append(options, option{guess, estimate})
		}
	}
	return options
}

// bound returns what is known of a situation's waste, looking one guess ahead if it is new.
func (o *search) bound(s situation) *bound {
	o.key = o.key[:0]
	for _, secret := range s.secrets {
		o.key = binary.LittleEndian.AppendUint64(o.key, secret.places)
	}
	if b, ok := o.known[string(o.key)]; ok {
		return b
	}
	least := int64(unbounded)
	for _, guess := range s.secrets {
		least = min(least, o.ideal.total(s.secrets, guess, least))
	}
	if least > 1 {
		for _, guess := range o.candidates.guesses(s) {
			least = min(least, 1+o.ideal.total(s.secrets, guess, least-1))
		}
	}
	// So low an estimate leaves no part larger than two, and those take no search.
	b := &bound{atLeast: least, exact: least <= 1}
	o.known[string(o.key)] = b
	return b
}

// waste returns a situation's least waste if that is below enough, or else a
// lower bound of at least enough. Once ctx is done, it returns nonsense quickly.
func (o *search) waste(ctx context.Context, s situation, enough int64) int64 {
	b := o.bound(s)
	if b.exact || b.atLeast >= enough || ctx.Err() != nil {
		return b.atLeast
	}
	options := o.options(s, enough)
	slices.SortFunc(options, func(a, b option) int { return cmp.Compare(a.estimate, b.estimate) })
	least := enough
	for _, option := range options {
		if option.estimate >= least || least == b.atLeast || ctx.Err() != nil {
			break
		}
		least = min(least, o.wasteWith(ctx, s, option, least))
	}
	*b = bound{atLeast: least, exact: least < enough}
	return least
}

// wasteWith is like waste, for a given first guess. It starts from the option's
// estimate and refines it part by part: cheaply for all, then exactly.
func (o *search) wasteWith(ctx context.Context, s situation, option option, enough int64) int64 {
	parts := s.split(option.guess)
	if len(parts) == 1 && len(parts[0].secrets) == len(s.secrets) {
		return enough // the guess tells nothing
	}
	parts = slices.DeleteFunc(parts, func(part situation) bool { return len(part.secrets) <= 2 })
	// Small parts are quick to settle, and often enough to rule the guess out.
	slices.SortFunc(parts, func(a, b situation) int { return len(a.secrets) - len(b.secrets) })

	sum := option.estimate
	var counted [answerIndexes]int64
	for i, part := range parts {
		if sum >= enough {
			return sum
		}
		counted[i] = o.bound(part).atLeast
		sum += counted[i] - o.idealWaste(len(part.secrets))
	}
	for i, part := range parts {
		if sum >= enough {
			return sum
		}
		sum -= counted[i]
		sum += o.waste(ctx, part, enough-sum)
	}
	return sum
}

// idealWaste is the waste that an estimate assumes for a part of n secrets.
func (o *search) idealWaste(n int) int64 {
	var sum int64
	for _, waste := range o.ideal[1:n] {
		sum += waste - 1
	}
	return sum
}
