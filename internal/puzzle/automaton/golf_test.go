package automaton

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/automaton"
)

func TestTheNarrowestRowsAreThoseOfAPlainSearch(t *testing.T) {
	for life, row := range narrowestRows() {
		if !life.fits(life.run(row)) {
			t.Errorf("%v does not vanish on line %d", row, life)
		}
	}
	for bits := int64(1); bits < 1<<12; bits += 2 {
		row := engine.MustParseRow(strings.NewReplacer("1", "#", "0", ".").Replace(strconv.FormatInt(bits, 2)))
		result := engine.Classify(row)
		narrowest, known := narrowestRows()[lifespan(result.Line)]
		if result.Verdict == engine.Vanishing && (!known || rowWidth(narrowest) > rowWidth(row)) {
			t.Errorf("%v vanishes on line %d, and is narrower than %v", row, result.Line, narrowest)
		}
	}
}

func BenchmarkSearchForPar(b *testing.B) {
	narrowestRows()
	for life := lifespan(150); b.Loop(); life = 150 + (life+37)%150 {
		life.search(life.build(rand.New(rand.NewPCG(1, 2))))
	}
}
