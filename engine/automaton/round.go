package automaton

import "math/bits"

// runRoundGo takes every lane of now through roundLines lines, and leaves the
// lines that it passed in trail. It is the meaning of the assembly in
// avx2_amd64.s, and runs where that cannot.
//
// A step moves a line up by 2 bits, and it is then moved down to meet bit 0,
// but by no more than 4. So after an end has died, a line has blanks before it
// for a while.
//
// A lane has repeated if it holds what it held lag lines ago, and shifts tells
// how far that has moved since. tops gathers the bits of each lane's last
// word, and a lane has overflowed if they show that it may have lost a square.
func runRoundGo(now, trail []stripe, tops, shifts *stripe) (repeated, overflowed laneSet) {
	words := len(now)
	*tops = stripe{}
	for n := range roundLines {
		above := trail[n*words:][:words]
		copy(above, now)
		if n == roundLines-lag {
			*shifts = stripe{}
		}
		for lane := range lanes {
			word := above[0][lane]
			below := millenWord(word<<4, word<<3, word<<2, word<<1, word)
			down := bits.TrailingZeros64(below | 1<<4)
			for w := 1; w < words; w++ {
				before := word
				word = above[w][lane]
				up := func(n int) uint64 { return word<<n | before>>(64-n) }
				next := millenWord(up(4), up(3), up(2), up(1), word)
				now[w-1][lane], below = below>>(down&63)|next<<1<<(^down&63), next
			}
			now[words-1][lane] = below >> (down & 63)
			shifts[lane] += uint64(down - 2)
			tops[lane] |= word
		}
	}

	earlier := trail[(roundLines-lag)*words:]
	for lane := range lanes {
		var differences uint64
		for w := range now {
			differences |= now[w][lane] ^ earlier[w][lane]
		}
		if differences == 0 {
			repeated |= 1 << lane
		}
		if tops[lane]>>(64-headroom) != 0 {
			overflowed |= 1 << lane
		}
	}
	return repeated, overflowed
}
