package automaton

import (
	"math/rand/v2"

	engine "github.com/gridbot/gridbot/engine/automaton"
)

const (
	searchedWidth = 17 // up to which every row is tried: 65,536 of them
	aimedGliders  = 30
)

// search tries every narrow row, and then the narrowest of some more gliders aimed at things.
func (l lifespan) search(best engine.Row) (entry string, proven bool) {
	for width := 1; width <= searchedWidth; width++ {
		filled := make([]bool, width)
		for bits := 1<<(width-1) | 1; bits < 1<<width; bits += 2 {
			for i := range filled {
				filled[i] = bits>>i&1 == 1
			}
			row := engine.NewRow(filled)
			if l.fits(classify(row, int(l))) {
				return row.String(), true
			}
		}
	}
	random := rand.New(rand.NewPCG(uint64(l), 0))
	for range aimedGliders {
		row := l.build(random)
		if rowWidth(row) < rowWidth(best) {
			best = row
		}
	}
	return best.String(), rowWidth(best) == searchedWidth+1
}

func rowWidth(row engine.Row) int { return row.Line().Shape.Width() }
