package mastermind

import "slices"

// A symmetry holds the changes that leave every guess so far as it is. Guesses
// that such a change maps to each other are equally good, so only the
// alphabetically first of them, which would win the tie, needs trying.
type symmetry struct {
	unplayed colorSet  // colors in no guess yet: any of them can stand for any other
	shuffles []shuffle // all but the one that moves nothing
}

// A shuffle reorders the places and renames the colors.
type shuffle struct {
	from  [MaxLength]uint8    // the place from which each place takes its peg
	names [MaxColors]colorSet // what each played color becomes
}

func fullSymmetry(r Rules) *symmetry {
	var shuffles []shuffle
	var permute func(from [MaxLength]uint8, place int)
	permute = func(from [MaxLength]uint8, place int) {
		if place == r.Length {
			shuffles = append(shuffles, shuffle{from: from})
		}
		for other := place; other < r.Length; other++ {
			from[place], from[other] = from[other], from[place]
			permute(from, place+1)
		}
	}
	permute([MaxLength]uint8{0, 1, 2, 3, 4, 5}, 0)
	return &symmetry{r.allColors(), shuffles[1:]}
}

// after returns what remains of the symmetry once a guess is played.
func (s *symmetry) after(guess pegs) *symmetry {
	next := &symmetry{unplayed: s.unplayed &^ colorsIn(guess)}
	for _, sh := range s.shuffles {
		if sh.extendToKeep(guess, s.unplayed) {
			next.shuffles = append(next.shuffles, sh)
		}
	}
	return next
}

// extendToKeep names unplayed colors so that the guess maps to itself, if that can be done.
func (sh *shuffle) extendToKeep(guess pegs, unplayed colorSet) bool {
	colors, length := guess.colors()
	for place, color := range colors[:length] {
		name, want := &sh.names[colors[sh.from[place]]], colorSet(1)<<color
		if *name == 0 && unplayed&want != 0 {
			*name, unplayed = want, unplayed&^want
		}
		if *name != want {
			return false
		}
	}
	return true
}

// lowers reports whether the shuffle maps a code to an alphabetically earlier one.
func (sh shuffle) lowers(colors []uint8, unplayed colorSet) bool {
	for place, color := range colors {
		name := &sh.names[colors[sh.from[place]]]
		if *name == 0 {
			*name = unplayed.lowest()
			unplayed &^= *name
		}
		if own := colorSet(1) << color; *name != own {
			return *name < own
		}
	}
	return false
}

// distinct returns the guesses without those that a shuffle maps to an earlier one.
func (s *symmetry) distinct(guesses []pegs) []pegs {
	if len(s.shuffles) == 0 {
		return guesses
	}
	return slices.DeleteFunc(slices.Clone(guesses), func(guess pegs) bool {
		colors, length := guess.colors()
		return slices.ContainsFunc(s.shuffles, func(sh shuffle) bool { return sh.lowers(colors[:length], s.unplayed) })
	})
}

// A guessCache lists the guesses worth trying, and remembers its lists.
type guessCache struct {
	rules Rules
	lists map[[2]colorSet][]pegs
}

func newGuessCache(rules Rules) guessCache {
	return guessCache{rules, map[[2]colorSet][]pegs{}}
}

// guesses returns, in alphabetical order, at least the first of every class of
// equally good guesses. The caller must not change the list.
func (r guessCache) guesses(s situation) []pegs {
	// Colors in no possible secret all score nothing, so one of them is enough.
	present := colorsIn(s.secrets...)
	colors := present | (r.rules.allColors() &^ present).lowest()
	key := [2]colorSet{colors, s.symmetry.unplayed & present}
	list, ok := r.lists[key]
	if !ok {
		list = r.rules.appendCodes(nil, key[0], key[1])
		r.lists[key] = list
	}
	return s.symmetry.distinct(list)
}
