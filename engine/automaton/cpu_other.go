//go:build !amd64 || purego

package automaton

func runRound(now, trail []stripe, tops, shifts *stripe) (repeated, overflowed laneSet) {
	return runRoundGo(now, trail, tops, shifts)
}

func markBlocks(filled, stops []uint64, text []byte) { markBlocksGo(filled, stops, text) }
