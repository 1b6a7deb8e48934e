//go:build !purego

package automaton

import "golang.org/x/sys/cpu"

//go:generate go run -C avo . -out ../vector_amd64.s -stubs ../vector_amd64.go -pkg automaton

func hasAVX512() bool {
	x := &cpu.X86
	return x.HasAVX512F && x.HasAVX512BW && x.HasAVX512CD && x.HasAVX512DQ
}

func (s *quickLines) round(words int, after *quickLines) (repeated, stayed, overflowed laneSet) {
	switch {
	case hasAVX512():
		return roundAVX512(words, &s.words[0][0], &after.words[0][0])
	case cpu.X86.HasAVX2:
		return roundAVX2(words, &s.words[0][0], &after.words[0][0])
	}
	return s.roundGo(words, after)
}

func (t *trial) run(words int) (repeated, stayed, unfit laneSet) {
	switch {
	case hasAVX512():
		return trialAVX512(words, &t[0][0])
	case cpu.X86.HasAVX2:
		return trialAVX2(words, &t[0][0])
	}
	return t.runGo(words)
}

func markBlocks(filled, stops []uint64, text []byte) {
	if cpu.X86.HasAVX2 {
		markBlocksAVX2(filled, stops, text)
	} else {
		markBlocksGo(filled, stops, text)
	}
}
