package automaton

import "math/bits"

// Many rows of the puzzle are classified side by side, one in each lane, which
// vector instructions take four or eight at a time. A quick pass
// decides most rows early, and a trial takes the rest to line 100.
const (
	batchRows = 1 << 13 // how many rows are classified between checks of the context
	headroom  = 3       // the blank bits that a step needs at the top of a lane
)

// A laneSet has a bit for each lane.
type laneSet = uint64

func firstLane(set laneSet) int { return bits.TrailingZeros64(set) & 63 }

// A batch is at most batchRows rows, and room for what becomes of them.
type batch struct {
	rows     []Row
	verdicts []Verdict
	ends     []uint64 // if not nil: a line that the row repeats, or 0 if that is over a word wide
	lasts    []Line   // if not nil: a line that the row has reached, if its verdict is Other
}

// decideInLanes decides rows by line 100. It appends to undecided those that
// fit in no lane, and leaves them as Other.
func (b *batch) decideInLanes(undecided []uint16) []uint16 {
	b.verdicts[0] = Blinking // The quick pass leaves the commonest verdict unrecorded, and a trial resets its rows.
	for done := 1; done < len(b.verdicts); done *= 2 {
		copy(b.verdicts[done:], b.verdicts[:done])
	}
	var memory [batchRows]uint16
	running, wide := b.quickPass(memory[:0], undecided)
	wide = append(wide, b.try(1, running)...)
	for words := 2; words <= maxWords; words++ {
		wide = b.try(words, wide)
	}
	return wide
}

// record notes a row's verdict and its last line, if that is one word.
func (b *batch) record(row uint16, verdict Verdict, end uint64) {
	b.verdicts[row] = verdict
	if b.ends != nil {
		b.ends[row] = end
	}
}

// The quick pass steps rows of one word, a round of lines at a time, and looks only
// for the short periods that nearly all rows end in. Between rounds, rows that
// are done are replaced by new ones.
const (
	quickLanes = 64
	roundLines = 11
	rounds     = (DefaultLines - 1) / roundLines
	lag        = 6 // the periods looked for are those that divide it
)

// A quickPass holds a line in each lane.
type quickPass [quickLanes]uint64

// roundGo takes every lane through a round. It is the reference for the assembly
// in vector_amd64.s, and the fallback on other processors.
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

		unrecorded := repeated
		if b.ends == nil {
			unrecorded &^= stayed // They blink, as decideInLanes has recorded for all.
		}
		for set := unrecorded; set != 0; set &= set - 1 {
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

// A trial takes rows all the way to line 100, and then looks for that line
// among the 99 before it. That is enough for the verdict, because once a shape
// repeats every later one does.
const (
	trialLanes = 16
	maxWords   = 4 // in the widest lanes
)

// A trial holds line 1 of each lane, word by word, and later line 100.
type trial [maxWords][trialLanes]uint64

// runGo runs lanes of so many words. It is the reference for the assembly in
// vector_amd64.s, and the fallback on other processors.
//
// A step moves a line up by 2 bits, and it is then moved down to meet bit 0,
// unless its first word is all blank. A lane is unfit if a line does not
// reach bit 0, or if a step may have pushed a square off its top. An empty line
// counts as repeated in its place.
func (t *trial) runGo(words int) (repeated, stayed, unfit laneSet) {
	const last = DefaultLines - 1
	var (
		trail [DefaultLines][maxWords]uint64
		lefts [DefaultLines]int
	)
	for lane := range trialLanes {
		for w := range words {
			trail[0][w] = t[w][lane]
		}
		tops, anchored := uint64(0), uint64(1)
		for n := range last {
			above, below := trail[n][:words], trail[n+1][:words]
			word := above[0]
			next := millenWord(word<<4, word<<3, word<<2, word<<1, word)
			down := bits.TrailingZeros64(next) & 63
			for w := 1; w < words; w++ {
				up := func(n int) uint64 { return above[w]<<n | above[w-1]>>(64-n) }
				higher := millenWord(up(4), up(3), up(2), up(1), above[w])
				below[w-1], next = next>>down|higher<<1<<(^down&63), higher
			}
			below[words-1], lefts[n+1] = next>>down, lefts[n]+down-2
			tops, anchored = tops|above[words-1], anchored&word
		}

		end := &trail[last]
		for n := range last {
			if line := &trail[n]; (line[0]^end[0])|(line[1]^end[1])|(line[2]^end[2])|(line[3]^end[3]) == 0 {
				repeated |= 1 << lane
				stayed |= bit(lefts[n] == lefts[last]) << lane
			}
		}
		empty := *end == [maxWords]uint64{}
		adrift := anchored&end[0] == 0 && !empty
		repeated, stayed = repeated|bit(empty)<<lane, stayed|bit(empty)<<lane
		unfit |= bit(adrift || tops>>(64-headroom) != 0) << lane
		for w := range words {
			t[w][lane] = end[w]
		}
	}
	return repeated, stayed, unfit
}

// try records the verdicts of the listed rows, in lanes of so many words. It
// returns, in the memory of the list, the rows that those lanes do not suit.
func (b *batch) try(words int, list []uint16) (left []uint16) {
	var (
		t     trial
		rowIn [trialLanes]uint16
	)
	left = list[:0]
	for len(list) > 0 {
		count := 0
		for ; count < trialLanes && len(list) > 0; list = list[1:] {
			i := list[0]
			b.verdicts[i] = Other
			if row := &b.rows[i]; row.width > 64*words {
				left = append(left, i)
			} else {
				t.enter(count, words, row)
				rowIn[count] = i
				count++
			}
		}
		if count == 0 {
			break
		}

		repeated, stayed, unfit := t.run(words)
		busy := lowBits(count)
		for set := busy & unfit; set != 0; set &= set - 1 {
			left = append(left, rowIn[firstLane(set)])
		}
		for set := busy & repeated &^ unfit; set != 0; set &= set - 1 {
			lane := firstLane(set)
			end, beyond := t[0][lane], t[1][lane]|t[2][lane]|t[3][lane]
			b.record(rowIn[lane], settled(end|beyond == 0, stayed>>lane&1 == 0), end*bit(beyond == 0))
		}
		for set := busy &^ repeated &^ unfit; set != 0 && b.lasts != nil; set &= set - 1 {
			lane := firstLane(set)
			last := &b.lasts[rowIn[lane]]
			*last = trim(append(last.Shape.words[:0], t[0][lane], t[1][lane], t[2][lane], t[3][lane]), 0)
		}
	}
	return left
}

// enter puts a row in a lane, with its first filled square at bit 0.
func (t *trial) enter(lane, words int, row *Row) {
	word := row.word(0)
	down := bits.TrailingZeros64(word) & 63
	for w := range words {
		next := row.word(w + 1)
		t[w][lane], word = word>>down|next<<1<<(^down&63), next
	}
}
