//go:build !amd64 || purego

package automaton

func (s *quickLines) round(words int, after *quickLines) (repeated, stayed, overflowed laneSet) {
	return s.roundGo(words, after)
}

func (t *trial) run(words int) (repeated, stayed, unfit laneSet) { return t.runGo(words) }

func markBlocks(filled, stops []uint64, text []byte) { markBlocksGo(filled, stops, text) }
