//go:build !purego

package automaton

import "golang.org/x/sys/cpu"

//go:generate go run -C avo . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg automaton

func runRound(now, trail []stripe, tops, shifts *stripe) (repeated, overflowed laneSet) {
	switch {
	case !cpu.X86.HasAVX2:
		return runRoundGo(now, trail, tops, shifts)
	case len(now) == 1:
		return runRound1AVX2(&now[0][0], &trail[0][0], &tops[0], &shifts[0])
	case len(now) == 2:
		return runRound2AVX2(&now[0][0], &trail[0][0], &tops[0], &shifts[0])
	case len(now) == 3:
		return runRound3AVX2(&now[0][0], &trail[0][0], &tops[0], &shifts[0])
	default:
		return runRound4AVX2(&now[0][0], &trail[0][0], &tops[0], &shifts[0])
	}
}

func markBlocks(filled, stops []uint64, text []byte) {
	if cpu.X86.HasAVX2 {
		markBlocksAVX2(filled, stops, text)
	} else {
		markBlocksGo(filled, stops, text)
	}
}
