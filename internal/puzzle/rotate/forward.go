package rotate

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/render"
)

// forward asks who wins on each of several boards.
func forward(random *rand.Rand, level task.Level) task.Task {
	count, size, k := task.ByLevel(level, 6, 8, 20), task.ByLevel(level, 4, 7, 12), task.ByLevel(level, 3, 4, 6)
	// The outcomes are dealt from a pack that has as many of each.
	pack := random.Perm((count + 3) / 4 * 4)
	cases, outcomes := make([]Case, count), make([]engine.Outcome, count)
	for i := range cases {
		outcomes[i] = engine.Outcome(pack[i] % 4)
		cases[i] = Case{Board: boardWith(random, size, k, outcomes[i]), K: k}
	}

	statement := rule + " Sliding every row to the right makes the same lines.\n\n" +
		fmt.Sprintf("**On each of the %d boards, who has %d or more in a line after the turn?** ", count, k) +
		"Answer `Neither`, `Red`, `Blue` or `Both` for each, in order. Lines such as `Case #1: Red` do too."
	if level == task.Easy {
		statement += "\n" + sideBySide(cases)
	} else {
		statement += "\n\ninput.txt holds the number of boards, then for each its size, the length of a line, " +
			"and its rows."
	}
	t := task.Task{
		Statement:   statement,
		Input:       FormatCases(cases),
		Placeholder: fmt.Sprintf("%d words, such as: Red Both Neither Blue …", count),
		Solution:    FormatOutcomes(outcomes),
		Picture:     func() render.Picture { return drawCases(fmt.Sprintf("Who gets %d in a line?", k), cases) },
		Judge:       func(answer []byte) (task.Verdict, error) { return judgeOutcomes(cases, outcomes, answer) },
	}
	if level != task.Hard {
		t.Goal = fmt.Sprintf("Each board is turned clockwise, and its pieces fall. Who then has **%d in a line**?", k)
		t.Board = func() task.Board { return newQuizBoard(cases) }
	}
	return t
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
	read := FormatOutcomes(given)
	var wrong []int
	for i := range given {
		if given[i] != outcomes[i] {
			wrong = append(wrong, i)
		}
	}
	if len(wrong) == 0 {
		last := cases[len(cases)-1]
		return task.Right(func() render.Picture { return render.RotateTurn(last.Board, last.K) }).For(read), nil
	}
	picture := func() render.Picture {
		title := fmt.Sprintf("Board %d does not give %v", wrong[0]+1, given[wrong[0]])
		return drawCase(title, task.LookAgain("board", wrong), cases[wrong[0]])
	}
	right := len(cases) - len(wrong)
	return task.Wrong(picture, "You have %d of the %d right. Look along both diagonals.",
		right, len(cases)).For(read), nil
}

// boardWith makes a board with a given outcome, on which each loser is one piece short of a line.
func boardWith(random *rand.Rand, size, k int, outcome engine.Outcome) engine.Board {
	for {
		shape := randomLayout(random, size)
		windows := shape.windows(shape.after, k)
		var bans banList
		for _, side := range []struct {
			colour engine.Piece
			wins   bool
		}{{engine.RedPiece, outcome&engine.Red != 0}, {engine.BluePiece, outcome&engine.Blue != 0}} {
			if side.wins {
				bans = append(bans, shape.plant(random, windows, k, side.colour)...)
			} else {
				bans = append(bans, shape.plant(random, windows, k-1, side.colour)...)
				bans = append(bans, banAll(windows, side.colour)...)
			}
		}
		if colours, ok := bans.satisfy(random, len(shape.before)); ok {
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
	boards := make([]engine.Board, shown)
	for i := range boards {
		boards[i] = cases[i].Board
	}
	return render.RotateSheet(title, detail, columns, boards)
}

// sideBySide sets small boards in a code block, three abreast.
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
