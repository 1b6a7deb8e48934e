package rotate

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/render"
)

const outcomeForm = "Answer `Neither`, `Red`, `Blue` or `Both` for each, in order. " +
	"Lines such as `Case #1: Red` also work."

// forward asks who wins on each of several boards.
func forward(random *rand.Rand, level task.Level) task.Task {
	count, size, k := task.ByLevel(level, 6, 8, 20), task.ByLevel(level, 4, 7, 12), task.ByLevel(level, 3, 4, 6)
	// The outcomes are dealt from a pack that has as many of each.
	pack := random.Perm((count + 3) / 4 * 4)
	cases := slice.Map(pack[:count], func(card int) Case {
		return Case{Board: boardWith(random, size, k, engine.Outcome(card%4)), K: k}
	})

	statement := rule + " Sliding every row to the right makes the same lines.\n\n" +
		fmt.Sprintf("**On each of the %d boards, who has %d or more in a line after the turn?** ", count, k) +
		outcomeForm
	if level == task.Easy {
		statement += "\n" + sideBySide(cases)
	} else {
		statement += "\n\ninput.txt holds the number of boards, then for each its size, the length of a line, " +
			"and its rows."
	}
	t := outcomeTask(fmt.Sprintf("Who gets %d in a line?", k), cases)
	t.Statement, t.Placeholder = statement, fmt.Sprintf("%d words, such as: Red Both Neither Blue …", count)
	t.Goal = fmt.Sprintf("Each board is turned clockwise, and its pieces fall. Who then has **%d in a line**?", k)
	return t
}

// outcomeTask is the task of some cases, but for its wording.
func outcomeTask(title string, cases []Case) task.Task {
	outcomes := slice.Map(cases, Case.outcome)
	return task.Task{
		Input:    FormatCases(cases),
		Solution: FormatOutcomes(outcomes),
		Picture:  func() render.Picture { return drawCases(title, cases) },
		Judge:    func(answer []byte) (task.Verdict, error) { return judgeOutcomes(cases, outcomes, answer) },
		Board:    func() task.Board { return newQuizBoard(cases, outcomes) },
	}
}

func judgeOutcomes(cases []Case, outcomes []engine.Outcome, answer []byte) (task.Verdict, error) {
	given, err := readOutcomes(bytes.NewReader(answer))
	if err != nil {
		return task.Verdict{}, err
	}
	if len(given) != len(cases) {
		return task.Verdict{}, mistake.New("found %s, but there are %d boards",
			english.Count(len(given), "answer"), len(cases))
	}
	wrong := slice.Differences(given, outcomes)
	picture := func() render.Picture {
		if last := cases[len(cases)-1]; len(wrong) == 0 {
			return render.RotateTurn(last.Board, last.K)
		}
		title := fmt.Sprintf("Board %d does not give %v", wrong[0]+1, given[wrong[0]])
		return drawCase(title, task.LookAgain("board", wrong), cases[wrong[0]])
	}
	return task.Right(FormatOutcomes(given), picture).Unless(len(wrong) > 0,
		"You have %d of the %d right. Look along both diagonals.", len(cases)-len(wrong), len(cases)), nil
}

// boardWith makes a board with a given outcome, on which each loser is one piece short of a line.
func boardWith(random *rand.Rand, size, k int, outcome engine.Outcome) engine.Board {
	for {
		shape := randomLayout(random, size)
		windows := shape.windows(shape.after, k)
		side := func(colour engine.Piece, wins bool) banList {
			if wins {
				return shape.plant(random, windows, k, colour)
			}
			return append(shape.plant(random, windows, k-1, colour), banAll(windows, colour)...)
		}
		red, blue := side(engine.RedPiece, outcome&engine.Red != 0), side(engine.BluePiece, outcome&engine.Blue != 0)
		if colours, ok := append(red, blue...).satisfy(random, len(shape.before)); ok {
			return shape.board(colours)
		}
	}
}

func drawCases(title string, cases []Case) render.Picture {
	shown, columns, detail := len(cases), 3, "Turn each clockwise, and let the pieces fall"
	if len(cases) == 4 {
		columns = 2
	}
	if len(cases) > 9 {
		shown, columns, detail = 4, 2, fmt.Sprintf("The first 4 of %d boards", len(cases))
	}
	boards := slice.Map(cases[:shown], func(c Case) engine.Board { return c.Board })
	return render.RotateSheet(title, detail, columns, boards)
}

// sideBySide sets small boards in a code block, three to a row.
func sideBySide(cases []Case) string {
	size := cases[0].Board.Size()
	lines := make([]string, (len(cases)+2)/3*(size+1))
	for i, c := range cases {
		band := lines[i/3*(size+1):]
		band[0] += fmt.Sprintf("%-*d", size+2, i+1)
		for row, cells := range strings.Fields(c.Board.String()) {
			band[row+1] += cells + "  "
		}
	}
	return "```\n" + strings.Join(lines, "\n") + "\n```"
}

// maxGivenCases keeps the outcomes within the size of an answer.
const maxGivenCases = 10_000

// given asks who wins on each of a host's boards.
func given(_ context.Context, file []byte, _ string) (task.Task, error) {
	var cases []Case
	notes, err := ReadCases(bytes.NewReader(file), 0, func(c Case) { cases = append(cases, c) })
	if err != nil {
		return task.Task{}, err
	}
	if len(cases) == 0 || len(cases) > maxGivenCases {
		return task.Task{}, mistake.New("a task has 1 to %s", english.Count(maxGivenCases, "case"))
	}
	t := outcomeTask("Who gets a line?", cases)
	t.Title, t.Notes = "Who wins on "+english.Count(len(cases), "board")+"?", notes
	t.Statement = rule + "\n\ninput.txt holds the number of boards, then for each its size N, a length K, " +
		"and its rows. **On each board, who has K or more in a line after the turn?** " + outcomeForm
	t.Placeholder = "A word for each board, such as: Red Both Neither Blue …"
	return t, nil
}

// A quizBoard has a slot for each case, and a key for each outcome.
type quizBoard struct {
	*task.Slots
	cases []Case
}

func newQuizBoard(cases []Case, outcomes []engine.Outcome) task.Board {
	solution := slice.Map(outcomes, engine.Outcome.String)
	slots := task.NewSlots(task.Numbers(1, len(cases)), []string{"Red", "Blue", "Both", "Neither"}, solution)
	slots.Labels = map[string]string{"Red": "🔴 Red", "Blue": "🔵 Blue"}
	slots.Short = map[string]string{"Red": "🔴R", "Blue": "🔵B", "Both": "RB", "Neither": "–"}
	return quizBoard{slots, cases}
}

func (b quizBoard) Answer() string {
	outcomes, _ := readOutcomes(strings.NewReader(b.Slots.Answer())) // Unfinished, it has none.
	return FormatOutcomes(outcomes)
}

// View shows all the cases at once if a phone can, and else the chosen one.
func (b quizBoard) View(bool) task.View {
	const largestOnASheet = 4
	c := b.cases[b.At]
	title := fmt.Sprintf("Board %d of %d: who gets %d in a line?", b.At+1, len(b.cases), c.K)
	chosen := func() render.Picture { return drawCase(title, "The turn is like sliding every row to the right", c) }
	if c.Board.Size() > largestOnASheet {
		return task.View{Picture: chosen, Shows: title}
	}
	all := func() render.Picture { return drawCases(fmt.Sprintf("Who gets %d in a line?", c.K), b.cases) }
	return task.View{Picture: all, Snapshot: chosen}
}

func drawCase(title, detail string, c Case) render.Picture {
	return render.RotateSheet(title, detail, 2, []engine.Board{c.Board})
}

func (b quizBoard) Hint() task.Hint {
	return b.FillNext(func(i int) string {
		c := b.cases[i]
		lines := slice.Map(c.Board.Rotated().Longest(c.K), words.RotateLine)
		found := cmp.Or(english.List(lines, "and"), words.RotateVerdict(engine.Neither, c.K))
		return fmt.Sprintf("Board %d is %s: after the turn, %s.", i+1, b.Solution[i], found)
	})
}
