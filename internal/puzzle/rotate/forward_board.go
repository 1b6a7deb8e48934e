package rotate

import (
	"cmp"
	"fmt"
	"strings"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/render"
)

// A quizBoard shows one case at a time, with a key for each outcome.
type quizBoard struct {
	*task.Slots
	cases []Case
}

func newQuizBoard(cases []Case) task.Board {
	var solution []string
	for _, c := range cases {
		solution = append(solution, engine.Solve(c.Board, c.K).String())
	}
	slots := task.NewSlots(task.Numbers(1, len(cases)), []string{"Red", "Blue", "Both", "Neither"}, solution)
	slots.Short = map[string]string{"Both": "RB", "Neither": "–"}
	return quizBoard{slots, cases}
}

func (b quizBoard) Answer() string {
	if !b.IsFull() {
		return ""
	}
	var lines strings.Builder
	for i, outcome := range b.Values {
		fmt.Fprintf(&lines, "Case #%d: %s\n", i+1, outcome)
	}
	return lines.String()
}

func (b quizBoard) View(bool) task.View {
	c := b.cases[b.At]
	title := fmt.Sprintf("Board %d of %d: who gets %d in a line?", b.At+1, len(b.cases), c.K)
	return task.View{Picture: drawCase(title, "The turn is like sliding every row to the right", c)}
}

func drawCase(title, detail string, c Case) render.Picture {
	return render.RotateSheet(title, detail, 2, []engine.Board{c.Board})
}

func (b quizBoard) Hint() task.Hint {
	return b.FillNext(func(i int) string {
		c := b.cases[i]
		var lines []string
		for _, line := range c.Board.Rotated().Longest(c.K) {
			lines = append(lines, words.RotateLine(line))
		}
		found := cmp.Or(english.List(lines, "and"), words.RotateVerdict(engine.Neither, c.K))
		return fmt.Sprintf("Board %d is %s: after the turn, %s.", i+1, b.Solution[i], found)
	})
}
