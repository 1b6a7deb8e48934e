package automaton

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

// A rowQuiz is rows to classify.
type rowQuiz []render.AutomatonRun

func (q rowQuiz) input() string {
	return slice.Lines(slice.Map(q, func(run render.AutomatonRun) engine.Row { return run.Row }))
}

func (q rowQuiz) verdicts() []engine.Verdict {
	return slice.Map(q, func(run render.AutomatonRun) engine.Verdict { return run.Result.Verdict })
}

// A rowMix says which rows a level takes.
type rowMix struct {
	rows, kinds         int // kinds is 3 where no row is "other"
	minWidth, maxWidth  int
	firstLine, lastLine int // where a verdict may fall
	nearMisses          int // rows decided on line 100, or just too late
}

const rowsShown = 6

const verdictList = "- **vanishing**: a line is blank\n" +
	"- **blinking**: a line repeats an earlier one in the same place\n" +
	"- **gliding**: a line repeats an earlier one in another place\n"

func forward(random *rand.Rand, level task.Level) task.Task {
	mix := task.ByLevel(level,
		rowMix{rowsShown, 3, 5, 10, 4, 7, 0},
		rowMix{rowsShown, 3, 6, 11, 4, 7, 0},
		rowMix{100, 4, 8, 32, 3, engine.DefaultLines, 8})
	quiz := mix.draw(random)

	var numbered strings.Builder
	for _, run := range quiz {
		fmt.Fprintf(&numbered, "%d  %s\n", run.Number, run.Row)
	}
	question := task.ByLevel(level,
		"The picture stops each row just short of its verdict. Work out **one or two more lines**, "+
			"and compare them with those above.\n"+
			chat.Block(numbered.String()),
		fmt.Sprintf("Run each row down the paper. Every verdict falls by line %d.\n%s",
			mix.lastLine, chat.Block(numbered.String())),
		"A row is line 1, and line 100 is the last one examined: a row with none of these by then is **other**.\n\n"+
			"Classify the 100 rows of `input.txt`.")
	return task.Task{
		Statement: words.AutomatonRule +
			" The paper goes on for ever on both sides.\n\nThe first of these to happen is a row's verdict:\n" +
			verdictList + "\n" + question + "\nAnswer with the verdicts in order, as words or as initials (`b g v …`).",
		Input:       quiz.input(),
		Placeholder: fmt.Sprintf("%d verdicts, such as: gliding blinking … or: g b …", mix.rows),
		Solution:    string(AppendVerdicts(nil, quiz.verdicts())),
		Picture:     func() render.Picture { return quiz.picture(level, mix) },
		Judge:       func(answer []byte) (task.Verdict, error) { return quiz.judge(level, answer) },
		Goal:        "Does each row **blink** (repeat in place), **glide** (repeat elsewhere) or **vanish**?",
		Board:       func() task.Board { return quiz.board(level) },
	}
}

// draw picks the verdicts first and then finds rows to suit, as most random rows blink.
func (m rowMix) draw(random *rand.Rand) rowQuiz {
	places := m.deal(random)
	quiz := make(rowQuiz, m.rows)
	seen := map[string]bool{}
	for len(seen) < m.rows {
		row, fit := randomRow(random, m.minWidth+random.IntN(m.maxWidth-m.minWidth+1)), true
		if len(seen) < m.nearMisses { // These come first, while every verdict has places open.
			row, fit = nearMiss(randomRow(random, m.maxWidth), engine.DefaultLines+len(seen)%2)
		}
		if !fit {
			continue
		}
		result := classify(row, m.lastLine)
		open := places[result.Verdict]
		if len(open) == 0 || result.Line < m.firstLine || seen[canonical(row)] {
			continue
		}
		quiz[open[0]] = render.AutomatonRun{Number: open[0] + 1, Row: row, Result: result}
		places[result.Verdict], seen[canonical(row)] = open[1:], true
	}
	return quiz
}

// canonical is the same for a row and its mirror image.
func canonical(row engine.Row) string {
	mirrored := []byte(row.String())
	slices.Reverse(mirrored)
	return min(row.String(), string(mirrored))
}

// deal gives each verdict its places, in random order. The counts vary, so the
// last verdict cannot be deduced from the others, but none is rare.
func (m rowMix) deal(random *rand.Rand) (places [4][]int) {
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

// nearMiss starts a slow row later, so that it repeats or vanishes on exactly this line.
func nearMiss(row engine.Row, line int) (engine.Row, bool) {
	const linesTried, maxWidth = 200, 100
	result := classify(row, linesTried)
	if result.Verdict == engine.Other || result.Line < line || result.Period >= line {
		return row, false
	}
	later := lineOf(row, result.Line-line+1).Shape
	return later, later.Width() <= maxWidth
}

func (q rowQuiz) picture(level task.Level, mix rowMix) render.Picture {
	var questions []render.AutomatonQuestion
	for _, run := range q[:rowsShown] {
		given := task.ByLevel(level, linesGiven(run), 1, 20)
		questions = append(questions, render.AutomatonQuestion{
			Row: run.Row, Given: given, Depth: task.ByLevel(level, given+2, mix.lastLine, given+1),
		})
	}
	detail := task.ByLevel(level, "One or two more lines decide each row",
		fmt.Sprintf("Each row is decided by line %d", mix.lastLine),
		fmt.Sprintf("How the first %d of %d rows begin", rowsShown, len(q)))
	return render.AutomatonQuiz("Blinking, gliding or vanishing?", detail, questions)
}

// linesGiven is how many lines an easy picture gives. It stops two short where
// that leaves few cells to work on, as the last line before a blank one gives the verdict away.
func linesGiven(run render.AutomatonRun) int {
	const few = 5
	if lineOf(run.Row, run.Result.Line-2).Shape.Count() <= few {
		return run.Result.Line - 2
	}
	return run.Result.Line - 1
}

func (q rowQuiz) judge(level task.Level, answer []byte) (task.Verdict, error) {
	verdicts, err := readVerdicts(bytes.NewReader(answer))
	if err != nil {
		return task.Verdict{}, err
	}
	if len(verdicts) != len(q) {
		return task.Verdict{}, mistake.New("there are %d rows, but the answer has %s",
			len(q), english.Count(len(verdicts), "verdict"))
	}
	wrong := slice.Differences(verdicts, q.verdicts())
	picture := func() render.Picture {
		if len(wrong) == 0 {
			return render.Automaton(engine.Rule{}, q[:min(rowsShown, len(q))], len(q))
		}
		title := fmt.Sprintf("Row %d is not %s", wrong[0]+1, verdicts[wrong[0]])
		return render.AutomatonPapers(title, task.LookAgain("row", wrong), true, quizPaper(q[wrong[0]], level))
	}
	return task.Right(string(AppendVerdicts(nil, verdicts)), picture).
		Unless(len(wrong) > 0, "That is right for %d of the %d rows.", len(q)-len(wrong), len(q)), nil
}

// maxGivenRows keeps the verdicts within the size of an answer.
const maxGivenRows = 10_000

// given asks for the verdicts of a host's rows.
func given(_ context.Context, file []byte, _ string) (task.Task, error) {
	read, err := ReadRows(bytes.NewReader(file), maxGivenRows, nil)
	if err != nil {
		return task.Task{}, err
	}
	rule, _, err := read.Rule.Choose(engine.Rule{}, false)
	if err != nil || rule != (engine.Rule{}) {
		return task.Task{}, cmp.Or(err, mistake.New("the file names another rule, and a task follows the puzzle's own"))
	}
	var quiz rowQuiz
	for i, row := range read.Rows {
		quiz = append(quiz, render.AutomatonRun{Number: i + 1, Row: row, Result: engine.Classify(row)})
	}
	rows := english.Count(len(quiz), "row")
	return task.Task{
		Title: "Classify " + rows,
		Statement: words.AutomatonRule + " The paper goes on for ever on both sides.\n\n" +
			"A row is line 1. Its verdict is the first of these to happen by line 100:\n" +
			verdictList + "- **other**: none of these\n\n" +
			"`input.txt` has " + rows + ". Answer with the verdicts in order, as words or as initials (`b g v o …`).",
		Notes:       read.Notes,
		Input:       quiz.input(),
		Placeholder: "The verdicts, such as: gliding blinking … or: g b …",
		Solution:    string(AppendVerdicts(nil, quiz.verdicts())),
		Picture:     render.AutomatonRule,
		Judge:       func(answer []byte) (task.Verdict, error) { return quiz.judge(task.Hard, answer) },
	}, nil
}

// A quizBoard shows one row at a time, with a key for each verdict.
type quizBoard struct {
	*task.Slots
	quiz  rowQuiz
	level task.Level
}

func (q rowQuiz) board(level task.Level) task.Board {
	solution := slice.Map(q.verdicts(), func(v engine.Verdict) string { return english.Capital(v.String()) })
	verdicts := []string{"Blinking", "Gliding", "Vanishing"}
	return quizBoard{task.NewSlots(task.Numbers(1, len(q)), verdicts, solution), q, level}
}

func (b quizBoard) View(bool) task.View {
	title := fmt.Sprintf("Row %d of %d: what becomes of it?", b.At+1, len(b.quiz))
	detail := "Work out more lines, and compare them with those above"
	return task.View{Shows: title, Picture: func() render.Picture {
		return render.AutomatonPapers(title, detail, true, quizPaper(b.quiz[b.At], b.level))
	}}
}

func (b quizBoard) Hint() task.Hint {
	return b.FillNext(func(i int) string {
		result := b.quiz[i].Result
		return fmt.Sprintf("Row %d is %s: %s.", i+1, result.Verdict, words.AutomatonEvidence(result))
	})
}

// quizPaper has the lines that a level gives, on paper of one size for all of its rows.
func quizPaper(run render.AutomatonRun, level task.Level) render.AutomatonPaper {
	const depth = 7
	given, columns := task.ByLevel(level, linesGiven(run), 1, depth), task.ByLevel(level, 20, 23, 120)
	left := (run.Row.Width() - columns) / 2
	lines := slices.Repeat([]string{strings.Repeat(" ", columns)}, depth+1)
	lines[given] = strings.Repeat("?", columns)
	for i := range given {
		lines[i] = cellsOf(lineOf(run.Row, i+1), left, left+columns)
	}
	return render.AutomatonPaper{Lines: lines}
}
