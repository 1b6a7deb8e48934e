package task

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

// An automatonFuse asks for the narrowest row that vanishes on exactly this line.
type automatonFuse int

const automatonMaxFuse = 1000 // cells in an answer

func automatonGolf(random *rand.Rand, level Level) Task {
	fuse := automatonFuse(byLevel(level, 14, 50, 150) + random.IntN(byLevel(level, 16, 50, 150)))
	line, row := int(fuse), fuse.build(random)
	return Task{
		Title: "The shortest fuse",
		Statement: fmt.Sprintf("%s The paper is blank for ever on both sides.\n\n"+
			"Find a row whose first blank line is exactly **line %d**, where the row itself is line 1. "+
			"Your score is its width, from the first `#` to the last, and the narrowest wins.\n\n"+
			"For a start: `#.###` glides a cell per line, and some things that it hits vanish with it, as in the picture. "+
			"Narrower rows take cunning. Try yours with `/classify%s private:True`.\n\nAnswer with the row, in `#` and `.` or in `1` and `0`.",
			words.AutomatonRule, line, byLevel(level, "", "", " lines:"+strconv.Itoa(line))),
		Input:    strconv.Itoa(line) + "\n",
		Hint:     "A row, such as #..##.# or 1001101",
		Solution: row.String() + "\n",
		Unit:     "cell",
		Picture: func() render.Picture {
			example := automaton.MustParseRow(automatonFuseExample)
			return render.AutomatonExample(fmt.Sprintf("Vanish on line %d", line), "The narrowest row wins. This one vanishes too soon:", example)
		},
		Judge: fuse.judge,
		Show:  fuse.show,
	}
}

const automatonFuseExample = "#.###......##"

// build aims a glider at things until both vanish, then sets it off from as far away as takes the right time.
func (f automatonFuse) build(random *rand.Rand) automaton.Row {
	const trialGap = 12
	for {
		obstacle := automatonRow(random, 2+random.IntN(9)).String()
		aimed := func(gap int) automaton.Row {
			return automaton.MustParseRow("#.###" + strings.Repeat(".", gap) + obstacle)
		}
		trial := automaton.Classify(aimed(trialGap))
		if gap := trialGap + int(f) - trial.Line; trial.Verdict == automaton.Vanishing && gap >= 0 && f.fits(f.run(aimed(gap))) {
			return aimed(gap)
		}
	}
}

// run goes well past the line, to tell by how much a row misses it.
func (f automatonFuse) run(row automaton.Row) automaton.Result { return automatonRun(row, 2*int(f)) }

func (f automatonFuse) fits(result automaton.Result) bool {
	return result.Verdict == automaton.Vanishing && result.Line == int(f)
}

func (f automatonFuse) judge(answer []byte) (Verdict, error) {
	row, err := automatonAnswer(answer, automatonMaxFuse)
	if err != nil {
		return Verdict{}, err
	}
	switch result := f.run(row); {
	case f.fits(result):
		return Verdict{Accepted: true, Score: row.Line().Shape.Width()}, nil
	case result.Verdict == automaton.Vanishing:
		return Verdict{Remark: fmt.Sprintf("Your row vanishes on line %d, not on line %d.", result.Line, f)}, nil
	case result.Verdict == automaton.Other:
		return Verdict{Remark: fmt.Sprintf("Your row is still there on line %d.", result.Line)}, nil
	default:
		return Verdict{Remark: fmt.Sprintf("Your row never vanishes: it is %s by line %d.", result.Verdict, result.Line)}, nil
	}
}

func (f automatonFuse) show(answer []byte) (render.Picture, error) {
	row, err := automatonAnswer(answer, automatonMaxFuse)
	if err != nil {
		return render.Picture{}, err
	}
	return render.Automaton(automaton.Rule{}, []render.AutomatonRun{{Number: 1, Row: row, Result: f.run(row)}}, 1), nil
}
