//go:build !purego

package automaton

import "golang.org/x/sys/cpu"

//go:generate go run -C avo . -out ../vector_amd64.s -stubs ../vector_amd64.go -pkg automaton

func hasAVX512() bool {
	x := &cpu.X86
	return x.HasAVX512F && x.HasAVX512BW && x.HasAVX512CD && x.HasAVX512DQ
}

func (s *quickPass) round() (repeated, stayed, overflowed laneSet) {
	switch {
	case hasAVX512():
		return roundAVX512(&s[0])
	case cpu.X86.HasAVX2:
		return roundAVX2(&s[0])
	}
	return s.roundGo()
}

func (t *trial) run(words int) (repeated, stayed, unfit laneSet) {
	switch {
	case hasAVX512():
		return t.runAVX512(words)
	case cpu.X86.HasAVX2:
		return t.runAVX2(words)
	}
	return t.runGo(words)
}

func (t *trial) runAVX2(words int) (repeated, stayed, unfit laneSet) {
	switch words {
	case 1:
		return trial1AVX2(&t[0][0])
	case 2:
		return trial2AVX2(&t[0][0])
	case 3:
		return trial3AVX2(&t[0][0])
	}
	return trial4AVX2(&t[0][0])
}

func (t *trial) runAVX512(words int) (repeated, stayed, unfit laneSet) {
	switch words {
	case 1:
		return trial1AVX512(&t[0][0])
	case 2:
		return trial2AVX512(&t[0][0])
	case 3:
		return trial3AVX512(&t[0][0])
	}
	return trial4AVX512(&t[0][0])
}

func markBlocks(filled, stops []uint64, text []byte) {
	if cpu.X86.HasAVX2 {
		markBlocksAVX2(filled, stops, text)
	} else {
		markBlocksGo(filled, stops, text)
	}
}
