package automaton

import "math/bits"

// The quick pass steps rows of one word, a round of lines at a time, and looks only
// for the short periods that nearly all rows end in. Between rounds, rows that
// are done give way to new ones.
const (
	quickLanes = 64
	roundLines = 11
	rounds     = (DefaultLines - 1) / roundLines
	lag        = 6 // the periods looked for are those that divide it
)

// A quickPass holds a line in each lane.
type quickPass [quickLanes]uint64

// roundGo takes every lane through a round. It is the meaning of the assembly
// in vector_amd64.s, and runs where that cannot.
//
// A step moves a line up by 2 bits, and it is then moved down to meet bit 0,
// but by no more than 4. After its left end has died a line is slow to get
// there, so a repeat may be seen late. One that is seen is always real.
func (s *quickPass) roundGo() (repeated, stayed, overflowed laneSet) {
	var (
		earlier, tops quickPass
		shifts        [quickLanes]int // how far each line has moved since earlier
	)
	for n := range roundLines {
		if n == roundLines-lag {
			earlier, shifts = *s, [quickLanes]int{}
		}
		for lane, word := range s {
			below := millenWord(word<<4, word<<3, word<<2, word<<1, word)
			down := bits.TrailingZeros64(below | 1<<4)
			s[lane] = below >> (down & 63)
			shifts[lane] += down - 2
			tops[lane] |= word
		}
	}
	for lane := range quickLanes {
		repeated |= bit(s[lane] == earlier[lane]) << lane
		stayed |= bit(shifts[lane] == 0) << lane
		overflowed |= bit(tops[lane]>>(64-headroom) != 0) << lane
	}
	return repeated, stayed, overflowed
}

// quickPass records the verdicts that it finds. It appends to running the rows that
// reach line 100 without one, and to wide those that outgrow a word.
func (b *batch) quickPass(running, wide []uint16) (_, _ []uint16) {
	var (
		s       quickPass
		rowIn   [quickLanes]uint16
		entered [rounds]laneSet // the lanes whose rows began with each of the last rounds
		busy    laneSet
	)
	for r, next := 0, 0; busy != 0 || next < len(b.rows); r = (r + 1) % rounds {
		var free laneSet
		next, free = s.fill(^busy, &rowIn, b.rows, next)
		entered[r], busy = ^free&^busy, ^free

		repeated, stayed, overflowed := s.round()
		overflowed &= busy
		repeated &= busy &^ overflowed
		expired := entered[(r+1)%rounds] &^ (overflowed | repeated)

		news := repeated
		if b.ends == nil {
			news &^= stayed // They blink, as decideInLanes has recorded for all.
		}
		for set := news; set != 0; set &= set - 1 {
			lane := firstLane(set)
			b.record(rowIn[lane], settled(s[lane] == 0, stayed>>lane&1 == 0), s[lane])
		}
		for set := overflowed; set != 0; set &= set - 1 {
			wide = append(wide, rowIn[firstLane(set)])
		}
		for set := expired; set != 0; set &= set - 1 {
			running = append(running, rowIn[firstLane(set)])
		}
		busy &^= repeated | overflowed | expired
		for i := range entered {
			entered[i] &= busy
		}
	}
	return running, wide
}

// fill puts rows, from next on, in the free lanes. It returns the row and the lanes that are left.
func (s *quickPass) fill(free laneSet, rowIn *[quickLanes]uint16, rows []Row, next int) (int, laneSet) {
	for ; free != 0 && uint(next) < uint(len(rows)); next, free = next+1, free&(free-1) {
		line := ^uint64(0) // A row of several words overflows at once.
		if row := &rows[next]; row.width <= 64 {
			line = row.word(0)
		}
		lane := firstLane(free)
		rowIn[lane], s[lane] = uint16(next), line
	}
	return next, free
}

// settled returns the verdict of a line that is empty or has come before.
func settled(empty, moved bool) Verdict {
	verdict := Blinking
	if moved {
		verdict = Gliding
	}
	if empty {
		verdict = Vanishing
	}
	return verdict
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
