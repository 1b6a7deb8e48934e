//go:build !purego

package automaton

import "golang.org/x/sys/cpu"

//go:generate go run -C avo . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg automaton

func (s *sieve) round() (repeated, overflowed laneSet) {
	if cpu.X86.HasAVX2 {
		return roundAVX2(&s.lines[0], &s.shifts[0])
	}
	return s.roundGo()
}

func (t *trial) run(words int) (repeated, stayed, unfit laneSet) {
	switch {
	case !cpu.X86.HasAVX2:
		return t.runGo(words)
	case words == 1:
		return trial1AVX2(&t[0][0])
	case words == 2:
		return trial2AVX2(&t[0][0])
	case words == 3:
		return trial3AVX2(&t[0][0])
	default:
		return trial4AVX2(&t[0][0])
	}
}

func markBlocks(filled, stops []uint64, text []byte) {
	if cpu.X86.HasAVX2 {
		markBlocksAVX2(filled, stops, text)
	} else {
		markBlocksGo(filled, stops, text)
	}
}
