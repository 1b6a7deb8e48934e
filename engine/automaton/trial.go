package automaton

import "math/bits"

// A trial takes rows all the way to line 100, and then looks for that line
// among the 99 before it. That is enough for the verdict, because once a shape
// repeats every later one does.
const (
	trialLanes = 16
	maxWords   = 4 // in the widest lanes
)

// A trial holds line 1 of each lane, word by word, and later line 100.
type trial [maxWords][trialLanes]uint64

// runGo runs lanes of so many words. It is the meaning of the assembly in
// vector_amd64.s, and runs where that cannot.
//
// A step moves a line up by 2 bits, and it is then moved down to meet bit 0,
// unless its first word is all blank. A lane is unfit if that leaves a line
// adrift, or if a step may have pushed a square off its top. An empty line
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
