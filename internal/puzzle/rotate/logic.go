package rotate

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/puzzle/words"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/render"
)

// A rescue is a board that Blue would win, and that one red piece in the right column gives to Red alone.
type rescue struct {
	Case
	column int
	// blocks are the columns in which the piece stops Blue.
	blocks []int
}

// drop returns the board with a red piece on top of a column that has room, and where it lands.
func drop(board engine.Board, column int) (engine.Board, engine.Cell) {
	at := engine.Cell{Row: board.Size() - 1, Col: column}
	for board.At(at) != engine.Empty {
		at.Row--
	}
	rows := strings.Fields(board.String())
	rows[at.Row] = rows[at.Row][:column] + string(engine.RedPiece) + rows[at.Row][column+1:]
	board, _ = engine.NewBoard(rows...) // The rows are those of a board.
	return board, at
}

// randomStacks draws a board with room in every column.
func randomStacks(random *rand.Rand, size int) engine.Board {
	cells := bytes.Repeat([]byte{byte(engine.Empty)}, size*size)
	for column := range size {
		colours := random.Uint64()
		for row := 1 + random.IntN(size-1); row < size; row++ {
			cells[row*size+column] = "RB"[colours>>row&1]
		}
	}
	rows := make([]string, size)
	for row := range rows {
		rows[row] = string(cells[row*size:][:size])
	}
	board, _ := engine.NewBoard(rows...) // The rows are square, and hold only pieces.
	return board
}

// newRescue draws boards until one has a single winning drop, and another that only stops Blue.
func newRescue(random *rand.Rand, size, k int) rescue {
	for {
		r := rescue{Case: Case{Board: randomStacks(random, size), K: k}}
		if engine.Solve(r.Board, k) != engine.Blue || r.Board.Winner(k) != engine.Neither {
			continue
		}
		wins := 0
		for column := range size {
			dropped, _ := drop(r.Board, column)
			outcome := engine.Solve(dropped, k)
			if outcome&engine.Blue == 0 {
				r.blocks = append(r.blocks, column)
			}
			if outcome == engine.Red {
				r.column, wins = column, wins+1
			}
		}
		if wins == 1 && len(r.blocks) > 1 {
			return r
		}
	}
}

func columnName(column int) string { return string(rune('a' + column)) }

func columnNames(columns []int) (names []string) {
	for _, column := range columns {
		names = append(names, columnName(column))
	}
	return names
}

// logic asks for the winning drop on each of several boards.
func logic(random *rand.Rand, level task.Level) task.Task {
	count, size, k := task.ByLevel(level, 4, 5, 12), task.ByLevel(level, 6, 7, 10), task.ByLevel(level, 4, 4, 6)
	rescues, cases, columns := make([]rescue, count), make([]Case, count), make([]int, count)
	for i := range rescues {
		rescues[i] = newRescue(random, size, k)
		cases[i], columns[i] = rescues[i].Case, rescues[i].column
	}
	goal := fmt.Sprintf("Blue is about to win. **Drop one red piece** into a column first, "+
		"so that only Red has %d in a line after the turn.", k)
	t := task.Task{
		Statement: rule + "\n\n" + goal + fmt.Sprintf(" Answer with a letter for each of the %d boards, "+
			"from `a` for the leftmost column to `%s`.\n", count, columnName(size-1)) +
			task.ByLevel(level, sideBySide(cases), "The boards are in input.txt.", "The boards are in input.txt."),
		Input:       FormatCases(cases),
		Placeholder: fmt.Sprintf("%d columns, such as: c a f …", count),
		Solution:    strings.Join(columnNames(columns), " "),
		Word:        task.Words(`[a-j]+`),
		Picture:     func() render.Picture { return drawCases("Where does one more red piece win?", cases) },
		Judge:       func(answer []byte) (task.Verdict, error) { return judgeDrops(rescues, answer) },
	}
	if level != task.Hard {
		t.Goal = goal
		t.Board = func() task.Board { return newDropBoard(size, rescues) }
	}
	return t
}

// readColumns reads letters that name the columns of a board, however they are spaced.
func readColumns(answer []byte, size int) (columns []int, err error) {
	lines := text.NewScanner(bytes.NewReader(answer), text.Layout{})
	for lines.Scan() {
		for _, letter := range strings.Join(lowerWords(lines.Line().Text), "") {
			if letter < 'a' || int(letter-'a') >= size {
				return nil, mistake.At(lines.Line().Number, 0, "found %q, expected a column from a to %s",
					string(letter), columnName(size-1))
			}
			columns = append(columns, int(letter-'a'))
		}
	}
	return columns, lines.Err()
}

func judgeDrops(rescues []rescue, answer []byte) (task.Verdict, error) {
	columns, err := readColumns(answer, rescues[0].Board.Size())
	if err != nil {
		return task.Verdict{}, err
	}
	if len(columns) != len(rescues) {
		return task.Verdict{}, mistake.New("found %s, but there are %d boards",
			english.Count(len(columns), "column"), len(rescues))
	}
	read := strings.Join(columnNames(columns), " ")
	var wrong []int
	for i, r := range rescues {
		if columns[i] != r.column {
			wrong = append(wrong, i)
		}
	}
	picture := func() render.Picture {
		i := append(slices.Clip(wrong), len(rescues)-1)[0]
		dropped, _ := drop(rescues[i].Board, columns[i])
		return render.RotateNamed(fmt.Sprintf("Board %d, with your piece in %s", i+1, columnName(columns[i])),
			"After the turn, "+words.RotateVerdict(engine.Solve(dropped, rescues[i].K), rescues[i].K),
			dropped, rescues[i].K)
	}
	if len(wrong) > 0 {
		return task.Wrong(picture, "You have %d of the %d right.", len(rescues)-len(wrong), len(rescues)).For(read), nil
	}
	return task.Right(picture).For(read), nil
}
