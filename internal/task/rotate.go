package task

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/notation"
	"github.com/gridbot/gridbot/internal/words"
	"github.com/gridbot/gridbot/render"
)

func rotateTasks() generators {
	return generators{Forward: rotateForward, Inverse: rotateInverse, Golf: rotateGolf}
}

const rotateRule = "A board of red (R) and blue (B) pieces is turned a quarter clockwise, and then the pieces fall. " +
	"Lines run across, down or diagonally."

// rotateForward asks who wins on each of several boards.
func rotateForward(random *rand.Rand, level Level) Task {
	count, size, k := byLevel(level, 6, 8, 20), byLevel(level, 4, 7, 12), byLevel(level, 3, 4, 6)
	// The outcomes are dealt from a pack that has as many of each.
	pack := random.Perm((count + 3) / 4 * 4)
	cases, outcomes := make([]notation.RotateCase, count), make([]rotate.Outcome, count)
	for i := range cases {
		outcomes[i] = rotate.Outcome(pack[i] % 4)
		cases[i] = notation.RotateCase{Board: rotatePlanted(random, size, k, outcomes[i]), K: k}
	}

	read := func(answer []byte) ([]rotate.Outcome, error) {
		given, err := notation.ReadRotateAnswers(bytes.NewReader(answer))
		if err == nil && len(given) != count {
			err = mistake.New("found %s, but there are %d boards", words.Count(len(given), "answer"), count)
		}
		return given, err
	}
	statement := rotateRule + " Sliding every row to the right makes the same lines.\n\n" +
		fmt.Sprintf("**On each of the %d boards, who has %d or more in a line after the turn?** ", count, k) +
		"Answer `Neither`, `Red`, `Blue` or `Both` for each, in order. Lines such as `Case #1: Red` do too."
	if level == Easy {
		statement += "\n" + rotateSideBySide(cases)
	} else {
		statement += "\n\ninput.txt holds the number of boards, then for each its size, the length of a line, and its rows."
	}
	return Task{
		Title:     "Who wins after the turn?",
		Statement: statement,
		Input:     notation.RotateFile(cases),
		Hint:      fmt.Sprintf("%d words, such as: Red Both Neither Blue …", count),
		Solution:  notation.RotateAnswers(outcomes),
		Picture:   func() render.Picture { return rotateQuestions(cases) },
		Judge: func(answer []byte) (Verdict, error) {
			given, err := read(answer)
			if err != nil {
				return Verdict{}, err
			}
			right := 0
			for i := range given {
				if given[i] == outcomes[i] {
					right++
				}
			}
			if right < count {
				return Verdict{Remark: fmt.Sprintf("You have %d of the %d right. Look along both diagonals.", right, count)}, nil
			}
			return Verdict{Accepted: true}, nil
		},
		Show: func(answer []byte) (render.Picture, error) {
			given, err := read(answer)
			if err != nil {
				return render.Picture{}, err
			}
			shown := 0
			for shown < count-1 && given[shown] == outcomes[shown] {
				shown++
			}
			title := fmt.Sprintf("Board %d gives %v. You said %v", shown+1, outcomes[shown], given[shown])
			if given[shown] == outcomes[shown] {
				title = fmt.Sprintf("%d of %[1]d right. The last gives %v", count, outcomes[shown])
			}
			return render.RotateNamed(title, "After the turn, "+words.RotateVerdict(outcomes[shown], k), cases[shown].Board, k), nil
		},
	}
}

// rotatePlanted makes a board with a given outcome, on which each loser is one piece short of a line.
func rotatePlanted(random *rand.Rand, size, k int, outcome rotate.Outcome) rotate.Board {
	for {
		shape := newRotateShape(random, size)
		windows := shape.windows(shape.after, k)
		var bans rotateBans
		for _, side := range []struct {
			colour rotate.Piece
			wins   bool
		}{{rotate.RedPiece, outcome&rotate.Red != 0}, {rotate.BluePiece, outcome&rotate.Blue != 0}} {
			if side.wins {
				bans = append(bans, shape.plant(random, windows, k, side.colour)...)
			} else {
				bans = append(bans, shape.plant(random, windows, k-1, side.colour)...)
				bans = append(bans, rotateBanAll(windows, side.colour)...)
			}
		}
		if colours, ok := bans.satisfy(random, len(shape.before)); ok {
			return shape.board(colours)
		}
	}
}

func rotateQuestions(cases []notation.RotateCase) render.Picture {
	shown, columns, detail := len(cases), 3, "Turn each clockwise, and let the pieces fall"
	if len(cases) > 9 {
		shown, columns, detail = 4, 2, fmt.Sprintf("The first 4 of %d boards", len(cases))
	}
	boards := make([]rotate.Board, shown)
	for i := range boards {
		boards[i] = cases[i].Board
	}
	return render.RotateSheet(fmt.Sprintf("Who gets %d in a line?", cases[0].K), detail, columns, boards)
}

// rotateSideBySide sets small boards in a code block, three abreast.
func rotateSideBySide(cases []notation.RotateCase) string {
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
