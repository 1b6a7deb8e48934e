package automaton

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A lifespan asks for the narrowest row that vanishes on exactly this line.
type lifespan int

const (
	maxGolfWidth    = 1000 // cells in an answer
	longestLifespan = 300
)

func golf(random *rand.Rand, level task.Level) task.Task {
	life := lifespan(task.ByLevel(level, 14, 50, 150) + random.IntN(task.ByLevel(level, 16, 50, longestLifespan-150)))
	line, row := int(life), life.build(random)
	t := task.Task{
		Statement: fmt.Sprintf("%s The paper is blank for ever on both sides.\n\n"+
			"Find a row whose first blank line is exactly **line %d**, where the row itself is line 1. "+
			"Your score is its width, from the first `#` to the last, and the narrowest wins.\n\n"+
			"For a start: `#.###` glides a cell per line, and some things that it hits vanish with it, "+
			"as in the picture. "+
			"Narrower rows need other ideas. Try yours with `/classify%s private:True`.\n\nAnswer with the row, "+
			"in `#` and `.` or in `1` and `0`.",
			words.AutomatonRule, line, task.ByLevel(level, "", "", " lines:"+strconv.Itoa(line))),
		Input:       strconv.Itoa(line) + "\n",
		Placeholder: "A row, such as #..##.# or 1001101",
		Solution:    row.String() + "\n",
		Picture: func() render.Picture {
			return render.AutomatonExample(fmt.Sprintf("Vanish on line %d", line),
				"The narrowest row wins. This one vanishes too soon:", engine.MustParseRow(golfExample))
		},
		Search: func() (string, bool) { return life.search(row) },
		Word:   rowWord,
		Judge:  life.judge,
	}
	if level == task.Easy {
		t.Goal = fmt.Sprintf("Find a row whose first blank line is **line %d**. The narrowest wins.", line)
		t.Board = life.board
	}
	return t
}

const golfExample = "#.###......##"

// build aims a glider at random obstacles until both vanish, and then sets the gap that gives the right line.
func (l lifespan) build(random *rand.Rand) engine.Row {
	const trialGap = 12
	for {
		obstacle := randomRow(random, 2+random.IntN(9)).String()
		aimed := func(gap int) engine.Row {
			return engine.MustParseRow("#.###" + strings.Repeat(".", gap) + obstacle)
		}
		trial := engine.Classify(aimed(trialGap))
		if gap := trialGap + int(l) - trial.Line; trial.Verdict == engine.Vanishing && gap >= 0 &&
			l.fits(l.run(aimed(gap))) {
			return aimed(gap)
		}
	}
}

// run goes well past the line, to tell by how much a row misses it.
func (l lifespan) run(row engine.Row) engine.Result { return classify(row, 2*int(l)) }

func (l lifespan) fits(result engine.Result) bool {
	return result.Verdict == engine.Vanishing && result.Line == int(l)
}

func (l lifespan) judge(answer []byte) (task.Verdict, error) {
	row, err := readAnswerRow(answer, maxGolfWidth, 0)
	if err != nil {
		return task.Verdict{}, err
	}
	result := l.run(row)
	picture := func() render.Picture {
		return render.Automaton(engine.Rule{}, []render.AutomatonRun{{Number: 1, Row: row, Result: result}}, 1)
	}
	line, verdict := result.Line, result.Verdict
	return task.Right(row.String(), picture).Scoring(rowWidth(row), "").
		Unless(verdict == engine.Other, "Your row is still there on line %d.", line).
		Unless(verdict != engine.Vanishing, "Your row never vanishes: it is %s by line %d.", verdict, line).
		Unless(line != int(l), "Your row vanishes on line %d, not on line %d.", line, l), nil
}

const (
	searchedWidth = 17 // up to which every row is tried: 65,536 of them
	aimedGliders  = 30
)

// narrowestRows has, for each line that a task may ask for, the first of the narrow rows that vanishes there.
// The odd numbers, in binary, are all the rows with both ends filled, the narrowest first.
var narrowestRows = sync.OnceValue(func() map[lifespan]engine.Row {
	narrowest := map[lifespan]engine.Row{}
	for n := uint(1); n < 1<<searchedWidth; n += 2 {
		if bits.Reverse(n)>>bits.LeadingZeros(n) < n {
			continue // Its mirror image came first, and ends on the same line.
		}
		row := rowOf(bits.Len(n), func(i int) bool { return n>>i&1 == 1 })
		result := classify(row, longestLifespan)
		if _, known := narrowest[lifespan(result.Line)]; result.Verdict == engine.Vanishing && !known {
			narrowest[lifespan(result.Line)] = row
		}
	}
	return narrowest
})

// search returns the narrowest row if it is known, or else the narrowest of some more gliders aimed at things.
func (l lifespan) search(best engine.Row) (entry string, proven bool) {
	if row, known := narrowestRows()[l]; known {
		return row.String(), true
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
