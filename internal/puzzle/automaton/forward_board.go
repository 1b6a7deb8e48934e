package automaton

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A quizBoard shows one row at a time, with a key for each verdict.
type quizBoard struct {
	*task.Slots
	quiz  rowQuiz
	level task.Level
}

func (q rowQuiz) board(level task.Level) task.Board {
	var solution []string
	for _, run := range q {
		solution = append(solution, english.Capital(run.Result.Verdict.String()))
	}
	verdicts := []string{"Blinking", "Gliding", "Vanishing"}
	return quizBoard{task.NewSlots(task.Numbers(1, len(q)), verdicts, solution), q, level}
}

func (b quizBoard) View(bool) task.View {
	title := fmt.Sprintf("Row %d of %d: what becomes of it?", b.At+1, len(b.quiz))
	detail := "Work out more lines, and compare them with those above"
	return task.View{Picture: render.AutomatonPapers(title, detail, true, quizPaper(b.quiz[b.At], b.level))}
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
