package automaton

import "math/bits"

// The sieve steps rows of one word, a round of lines at a time, and looks only
// for the short periods that nearly all rows end in. Between rounds, rows that
// are done give way to new ones.
const (
	sieveLanes = 64
	roundLines = 11
	rounds     = (DefaultLines - 1) / roundLines
	lag        = 6 // the periods looked for are those that divide it
)

type sieve struct {
	lines  [sieveLanes]uint64
	shifts [sieveLanes]int64 // how far each line has moved in the last lag lines
}

// roundGo takes every lane through a round. It is the meaning of the assembly
// in avx2_amd64.s, and runs where that cannot.
//
// A step moves a line up by 2 bits, and it is then moved down to meet bit 0,
// but by no more than 4. After its left end has died a line is slow to get
// there, so a repeat may be seen late. One that is seen is always real.
func (s *sieve) roundGo() (repeated, overflowed laneSet) {
	var earlier, tops [sieveLanes]uint64
	for n := range roundLines {
		if n == roundLines-lag {
			earlier, s.shifts = s.lines, [sieveLanes]int64{}
		}
		for lane, word := range &s.lines {
			below := millenWord(word<<4, word<<3, word<<2, word<<1, word)
			down := bits.TrailingZeros64(below | 1<<4)
			s.lines[lane] = below >> (down & 63)
			s.shifts[lane] += int64(down - 2)
			tops[lane] |= word
		}
	}
	for lane := range sieveLanes {
		repeated |= bit(s.lines[lane] == earlier[lane]) << lane
		overflowed |= bit(tops[lane]>>(64-headroom) != 0) << lane
	}
	return repeated, overflowed
}

// sieve records the verdicts that it finds. It appends to running the rows that
// reach line 100 without one, and to wide those that outgrow a word.
func (b *batch) sieve(running, wide []uint16) (_, _ []uint16) {
	var (
		s       sieve
		rowIn   [sieveLanes]uint16
		entered [rounds]laneSet // the lanes whose rows began with each of the last rounds
		busy    laneSet
	)
	for r, next := 0, 0; busy != 0 || next < len(b.rows); r = (r + 1) % rounds {
		free := ^busy
		for rows := b.rows; free != 0 && next < len(rows); next++ {
			if rows[next].width > 64 {
				wide = append(wide, uint16(next))
				continue
			}
			lane := firstLane(free)
			rowIn[lane], s.lines[lane] = uint16(next), rows[next].word(0)
			free &= free - 1
		}
		entered[r], busy = ^free&^busy, ^free

		repeated, overflowed := s.round()
		overflowed &= busy
		repeated &= busy &^ overflowed
		expired := entered[(r+1)%rounds] &^ (overflowed | repeated)

		for set := repeated; set != 0; set &= set - 1 {
			lane := firstLane(set)
			b.record(rowIn[lane], settled(s.lines[lane] == 0, s.shifts[lane] != 0), s.lines[lane])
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

func firstLane(set laneSet) int { return bits.TrailingZeros64(set) & 63 }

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
