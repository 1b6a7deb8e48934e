package rotate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/rotate"
)

// mendable reports whether so many changes, of the pieces from one on, leave no line.
func mendable(shape layout, colours []engine.Piece, from, changes int) bool {
	if changes == 0 {
		return engine.Solve(shape.board(colours), lineLength) == engine.Neither
	}
	for piece := from; piece < len(colours); piece++ {
		changed := slices.Clone(colours)
		changed[piece] = opposite(changed[piece])
		if mendable(shape, changed, piece+1, changes-1) {
			return true
		}
	}
	return false
}

func TestAProvenParIsTheFewestChanges(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for checked := 0; checked < 8; {
		shape := randomLayout(random, 6)
		colours := randomColours(random, len(shape.before))
		fewest := 0
		for !mendable(shape, colours, 0, fewest) {
			fewest++
		}
		if fewest < 3 {
			continue
		}
		checked++
		entry, proven := searchChanges(shape, colours, brickChanges(shape, colours))
		if !proven || len(strings.Fields(entry)) != fewest {
			t.Errorf("par is %q (proven: %t), want %d changes to\n%s", entry, proven, fewest, shape.board(colours))
		}
	}
}
