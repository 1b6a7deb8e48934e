package automaton

import "math/bits"

// Many rows of the puzzle are classified side by side, one in each lane, which
// vector instructions take four or eight at a time. A quick pass
// decides nearly all rows, and a trial the rest.
const (
	batchRows = 1 << 13 // how many rows are classified between checks of the context
	maxWords  = 4       // in the widest lanes
	headroom  = 3       // the blank bits that a step needs at the top of a lane
)

// A laneSet has a bit for each lane.
type laneSet = uint64

const allLanes = ^laneSet(0)

func firstLane(set laneSet) int { return bits.TrailingZeros64(set) & 63 }

// A batch is at most batchRows rows, and room for what becomes of them.
type batch struct {
	rows     []Row
	verdicts []Verdict
	ends     []uint64 // if not nil: a line that the row repeats, or 0 if that is over a word wide
	lasts    []Line   // if not nil: a line that the row has reached, if its verdict is Other
}

// decideInLanes decides rows by line 100. It returns, in the memory of an empty
// list, those that fit in no lane, and leaves them as Other.
func (b *batch) decideInLanes(undecided []uint16) []uint16 {
	b.verdicts[0] = Blinking // The quick pass leaves the commonest verdict unrecorded, and a trial resets its rows.
	for done := 1; done < len(b.verdicts); done *= 2 {
		copy(b.verdicts[done:], b.verdicts[:done])
	}
	var passes quickPasses
	passes.decide(b)
	for i := range passes {
		undecided = b.try(i+1, passes[i].doubtful.appendTo(undecided))
	}
	return undecided
}

// record notes a row's verdict and its last line, if that is one word.
func (b *batch) record(row uint16, verdict Verdict, end uint64) {
	b.verdicts[row] = verdict
	if b.ends != nil {
		b.ends[row] = end
	}
}

// recordRepeat notes a row whose line is empty or has come before, from the first word and any bits beyond it.
func (b *batch) recordRepeat(row uint16, first, beyond uint64, moved bool) {
	verdict := Blinking
	if moved {
		verdict = Gliding
	}
	if first|beyond == 0 {
		verdict = Vanishing
	}
	b.record(row, verdict, first*bit(beyond == 0))
}

// recordLast notes the words of a line that a row has reached. The batch must have lasts.
func (b *batch) recordLast(row uint16, words ...uint64) {
	b.lasts[row] = trim(append(b.lasts[row].Shape.words[:0], words...), 0)
}

// millenAfter steps a word that has another before it. The squares come out moved up by 2 bits.
func millenAfter(before, word uint64) uint64 {
	return millenWord(word<<4|before>>60, word<<3|before>>61, word<<2|before>>62, word<<1|before>>63, word)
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
const trialLanes = 32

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
				higher := millenAfter(above[w-1], above[w])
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
			b.recordRepeat(rowIn[lane], t[0][lane], t[1][lane]|t[2][lane]|t[3][lane], stayed>>lane&1 == 0)
		}
		for set := busy &^ repeated &^ unfit; set != 0 && b.lasts != nil; set &= set - 1 {
			lane := firstLane(set)
			b.recordLast(rowIn[lane], t[0][lane], t[1][lane], t[2][lane], t[3][lane])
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
