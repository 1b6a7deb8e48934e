package task

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

// An automatonQuiz is rows to classify.
type automatonQuiz []render.AutomatonRun

// An automatonMix says which rows a level takes.
type automatonMix struct {
	rows, kinds         int // kinds is 3 where no row is "other"
	minWidth, maxWidth  int
	firstLine, lastLine int // where a verdict may fall
	nearMisses          int // rows decided on line 100, or just too late
}

const automatonShown = 6

func automatonForward(random *rand.Rand, level Level) Task {
	mix := byLevel(level,
		automatonMix{automatonShown, 3, 5, 10, 4, 7, 0},
		automatonMix{automatonShown, 3, 6, 11, 4, 7, 0},
		automatonMix{100, 4, 8, 32, 3, automaton.DefaultLines, 8})
	quiz := mix.draw(random)

	var input, numbered strings.Builder
	var verdicts []automaton.Verdict
	for _, run := range quiz {
		fmt.Fprintln(&input, run.Row)
		fmt.Fprintf(&numbered, "%d  %s\n", run.Number, run.Row)
		verdicts = append(verdicts, run.Result.Verdict)
	}
	question := byLevel(level,
		"The picture stops each row just short of its verdict. Work out **one or two more lines**, and compare them with those above.\n"+
			chat.Block(numbered.String()),
		fmt.Sprintf("Run each row down the paper. Every verdict falls by line %d.\n%s", mix.lastLine, chat.Block(numbered.String())),
		"A row is line 1, and line 100 is the last one examined: a row with none of these by then is **other**.\n\n"+
			"Classify the 100 rows of `input.txt`.")
	return Task{
		Title: byLevel(level, "Nearly there", "Six rows by hand", "A hundred rows"),
		Statement: words.AutomatonRule + " The paper goes on for ever on both sides.\n\nThe first of these to happen is a row's verdict:\n" +
			"- **vanishing**: a line is blank\n- **blinking**: a line repeats an earlier one in the same place\n" +
			"- **gliding**: a line repeats an earlier one in another place\n\n" +
			question + "\nAnswer with the verdicts in order, as words or as initials (`b g v …`).",
		Input:    input.String(),
		Hint:     fmt.Sprintf("%d verdicts, such as: gliding blinking … or: g b …", mix.rows),
		Solution: string(notation.AppendVerdicts(nil, verdicts)),
		Picture:  func() render.Picture { return quiz.picture(level, mix) },
		Judge:    quiz.judge,
		Show:     quiz.show,
	}
}

// draw picks the verdicts first and then finds rows to suit, as most random rows blink.
func (m automatonMix) draw(random *rand.Rand) automatonQuiz {
	places := m.deal(random)
	quiz := make(automatonQuiz, m.rows)
	seen := map[string]bool{}
	for len(seen) < m.rows {
		row, fit := automatonRow(random, m.minWidth+random.IntN(m.maxWidth-m.minWidth+1)), true
		if len(seen) < m.nearMisses { // These come first, while every verdict has places open.
			row, fit = automatonNearMiss(automatonRow(random, m.maxWidth), automaton.DefaultLines+len(seen)%2)
		}
		if !fit {
			continue
		}
		result := automatonRun(row, m.lastLine)
		open := places[result.Verdict]
		if len(open) == 0 || result.Line < m.firstLine || seen[automatonUnmirrored(row)] {
			continue
		}
		quiz[open[0]] = render.AutomatonRun{Number: open[0] + 1, Row: row, Result: result}
		places[result.Verdict], seen[automatonUnmirrored(row)] = open[1:], true
	}
	return quiz
}

// automatonUnmirrored is the same for a row and its mirror image.
func automatonUnmirrored(row automaton.Row) string {
	mirrored := []byte(row.String())
	slices.Reverse(mirrored)
	return min(row.String(), string(mirrored))
}

// deal gives each verdict its places, in random order. The counts vary, so the
// last verdict cannot be told from the others, but none is rare.
func (m automatonMix) deal(random *rand.Rand) (places [4][]int) {
	for i, place := range random.Perm(m.rows) {
		kind := i % m.kinds
		if i >= m.rows/2 {
			kind = random.IntN(m.kinds)
		}
		verdict := words.AutomatonVerdicts()[kind]
		places[verdict] = append(places[verdict], place)
	}
	return places
}

// automatonNearMiss starts a slow row later, so that it repeats or vanishes on exactly this line.
func automatonNearMiss(row automaton.Row, line int) (automaton.Row, bool) {
	const patience, maxWidth = 200, 100
	result := automatonRun(row, patience)
	if result.Verdict == automaton.Other || result.Line < line || result.Period >= line {
		return row, false
	}
	later := automatonLine(row, result.Line-line+1).Shape
	return later, later.Width() <= maxWidth
}

func (q automatonQuiz) picture(level Level, mix automatonMix) render.Picture {
	var questions []render.AutomatonQuestion
	for _, run := range q[:automatonShown] {
		given := byLevel(level, automatonGiven(run), 1, 20)
		questions = append(questions, render.AutomatonQuestion{Row: run.Row, Given: given, Depth: byLevel(level, given+2, mix.lastLine, given+1)})
	}
	detail := byLevel(level, "One or two more lines decide each row", fmt.Sprintf("Each row is decided by line %d", mix.lastLine),
		fmt.Sprintf("How the first %d of %d rows begin", automatonShown, len(q)))
	return render.AutomatonQuiz("Blinking, gliding or vanishing?", detail, questions)
}

// automatonGiven is how many lines an easy picture gives. It stops two short where
// that leaves few cells to work on, as the last line before a blank one tells all.
func automatonGiven(run render.AutomatonRun) int {
	const few = 5
	if automatonLine(run.Row, run.Result.Line-2).Shape.Count() <= few {
		return run.Result.Line - 2
	}
	return run.Result.Line - 1
}

// wrong returns the rows that an answer gets wrong.
func (q automatonQuiz) wrong(answer []byte) (wrong automatonQuiz, err error) {
	verdicts, err := notation.ReadVerdicts(bytes.NewReader(answer))
	if err != nil {
		return nil, err
	}
	if len(verdicts) != len(q) {
		return nil, mistake.New("there are %d rows, but the answer has %s", len(q), words.Count(len(verdicts), "verdict"))
	}
	for i, run := range q {
		if verdicts[i] != run.Result.Verdict {
			wrong = append(wrong, run)
		}
	}
	return wrong, nil
}

func (q automatonQuiz) judge(answer []byte) (Verdict, error) {
	wrong, err := q.wrong(answer)
	if err != nil {
		return Verdict{}, err
	}
	if len(wrong) == 0 {
		return Verdict{Accepted: true}, nil
	}
	return Verdict{Remark: fmt.Sprintf("That is right for %d of the %d rows.", len(q)-len(wrong), len(q))}, nil
}

func (q automatonQuiz) show(answer []byte) (render.Picture, error) {
	shown, err := q.wrong(answer)
	if err != nil {
		return render.Picture{}, err
	}
	if len(shown) == 0 {
		shown = q
	}
	return render.Automaton(automaton.Rule{}, shown[:min(len(shown), automatonShown)], len(q)), nil
}
