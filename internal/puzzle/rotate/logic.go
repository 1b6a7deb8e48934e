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
	"github.com/gridbot/gridbot/internal/slice"
	"github.com/gridbot/gridbot/internal/text"
	"github.com/gridbot/gridbot/render"
)

// A dropPuzzle is a board that Blue would win, and that one red piece in the right column gives to Red alone.
type dropPuzzle struct {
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
	return boardOf(rows), at
}

// randomStacks draws a board with room in every column.
func randomStacks(random *rand.Rand, size int) engine.Board {
	cells := slices.Repeat([]engine.Piece{engine.Empty}, size*size)
	for column := range size {
		colours := random.Uint64()
		for row := 1 + random.IntN(size-1); row < size; row++ {
			cells[row*size+column] = engine.Piece("RB"[colours>>row&1])
		}
	}
	return boardOf(rowsOf(cells, size))
}

// newDropPuzzle draws boards until one has a single winning drop, and another that only stops Blue.
func newDropPuzzle(random *rand.Rand, size, k int) dropPuzzle {
	for {
		r := dropPuzzle{Case: Case{Board: randomStacks(random, size), K: k}}
		if r.outcome() != engine.Blue || r.Board.Winner(k) != engine.Neither {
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

func columnNames(columns []int) []string { return slice.Map(columns, columnName) }

// logic asks for the winning drop on each of several boards.
func logic(random *rand.Rand, level task.Level) task.Task {
	count, size, k := task.ByLevel(level, 4, 5, 12), task.ByLevel(level, 6, 7, 10), task.ByLevel(level, 4, 4, 6)
	puzzles, cases, columns := make([]dropPuzzle, count), make([]Case, count), make([]int, count)
	for i := range puzzles {
		puzzles[i] = newDropPuzzle(random, size, k)
		cases[i], columns[i] = puzzles[i].Case, puzzles[i].column
	}
	goal := fmt.Sprintf("Blue is about to win. **Drop one red piece** into a column first, "+
		"so that only Red has %d in a line after the turn.", k)
	return task.Task{
		Statement: rule + "\n\n" + goal + fmt.Sprintf(" Answer with a letter for each of the %d boards, "+
			"from `a` for the leftmost column to `%s`.\n", count, columnName(size-1)) +
			task.ByLevel(level, sideBySide(cases), "The boards are in input.txt.", "The boards are in input.txt."),
		Input:       FormatCases(cases),
		Placeholder: fmt.Sprintf("%d columns, such as: c a f …", count),
		Solution:    strings.Join(columnNames(columns), " "),
		Word:        task.Words(`[a-j]+`),
		Picture:     func() render.Picture { return drawCases("Where does one more red piece win?", cases) },
		Judge:       func(answer []byte) (task.Verdict, error) { return judgeDrops(puzzles, columns, answer) },
		Goal:        goal,
		Board:       func() task.Board { return newDropBoard(size, puzzles, columns) },
	}
}

// readColumns reads letters that name the columns of a board, however they are spaced.
func readColumns(answer []byte, size int) (columns []int, err error) {
	letters := func(line string) string { return strings.Join(lowerWords(line), "") }
	isNoColumn := func(letter rune) bool { return letter < 'a' || int(letter-'a') >= size }
	isColumns := func(line string) bool { return !strings.ContainsFunc(letters(line), isNoColumn) } // as "cafe" is
	lines := text.NewScanner(bytes.NewReader(answer), text.Layout{IsData: isColumns})
	for lines.Scan() {
		for _, letter := range letters(lines.Line().Text) {
			if isNoColumn(letter) {
				return nil, mistake.At(lines.Line().Number, 0, "found %q, expected a column from a to %s",
					string(letter), columnName(size-1))
			}
			columns = append(columns, int(letter-'a'))
		}
	}
	return columns, lines.Err()
}

func judgeDrops(puzzles []dropPuzzle, solution []int, answer []byte) (task.Verdict, error) {
	columns, err := readColumns(answer, puzzles[0].Board.Size())
	if err != nil {
		return task.Verdict{}, err
	}
	if len(columns) != len(puzzles) {
		return task.Verdict{}, mistake.New("found %s, but there are %d boards",
			english.Count(len(columns), "column"), len(puzzles))
	}
	wrong := slice.Differences(columns, solution)
	picture := func() render.Picture {
		i := append(slices.Clip(wrong), len(puzzles)-1)[0]
		dropped, _ := drop(puzzles[i].Board, columns[i])
		return render.RotateNamed(fmt.Sprintf("Board %d, with your piece in %s", i+1, columnName(columns[i])),
			"After the turn, "+words.RotateVerdict(engine.Solve(dropped, puzzles[i].K), puzzles[i].K),
			dropped, puzzles[i].K)
	}
	return task.Right(strings.Join(columnNames(columns), " "), picture).
		Unless(len(wrong) > 0, "You have %d of the %d right.", len(puzzles)-len(wrong), len(puzzles)), nil
}

// A dropBoard shows one board at a time, with a key for each column. A tap drops the piece, and Next moves on.
// What the turn then does is shown only if assisted, since trying each key would solve it.
type dropBoard struct {
	*task.Slots
	puzzles []dropPuzzle
}

// The moves of a dropBoard, beside those of its slots, whose column alone drops a piece and moves on at once.
const (
	moveDrop = "drop" // and a column
	moveNext = "next"
)

func newDropBoard(size int, puzzles []dropPuzzle, solution []int) task.Board {
	columns := strings.Split("abcdefg"[:size], "")
	return dropBoard{task.NewSlots(task.Numbers(1, len(puzzles)), columns, columnNames(solution)), puzzles}
}

func (b dropBoard) Keys() [][]task.Key {
	keys := slices.Concat(b.Slots.Keys()...)
	boards, columns := keys[:len(b.puzzles)], keys[len(b.puzzles):]
	for i, key := range columns {
		columns[i].Move, columns[i].Chosen = moveDrop+key.Move, key.Move == b.Values[b.At]
	}
	return append([][]task.Key{boards}, task.KeyRows(append(columns, task.Key{Label: "Next", Move: moveNext}))...)
}

func (b dropBoard) Move(move string) {
	switch column, drops := strings.CutPrefix(move, moveDrop); {
	case drops:
		b.Values[b.At] = column
	case move == moveNext:
		b.At = (b.At + 1) % len(b.puzzles)
	default:
		b.Slots.Move(move)
	}
}

func (b dropBoard) View(assisted bool) task.View {
	r, name := b.puzzles[b.At], fmt.Sprintf("Board %d of %d", b.At+1, len(b.puzzles))
	if b.Values[b.At] == "" {
		return task.View{Shows: name, Picture: func() render.Picture {
			return render.RotateNamed(name+": drop a red piece to win",
				"After the turn, it lies under the pieces to its left", r.Board, r.K)
		}}
	}
	title, detail := name+": your piece is in "+b.Values[b.At], "Tap Next, or another column"
	dropped, at := drop(r.Board, int(b.Values[b.At][0]-'a'))
	turned := r.Board
	if assisted {
		turned = dropped
	}
	if b.IsFull() {
		detail = "Tap Check, or another column"
	}
	return task.View{Shows: title + detail, Picture: func() render.Picture {
		return render.RotateDrop(title, detail, dropped, at, r.K, turned)
	}}
}

func (b dropBoard) Hint() task.Hint {
	hint := b.FillNext(func(i int) string {
		r := b.puzzles[i]
		dropped, at := drop(r.Board, r.column)
		left := strings.Fields(r.Board.String())[at.Row][:at.Col]
		lifted := len(left) - strings.Count(left, string(engine.Empty))
		line := dropped.Rotated().Longest(r.K)[0]
		return fmt.Sprintf("On board %d, only %s break Blue's line. In %s the piece lands in row %d and lifts %s, "+
			"so that Red has %d in a %s.", i+1, english.List(columnNames(r.blocks), "and"), b.Solution[i], at.Row+1,
			english.Count(lifted, "piece"), line.Len(), directionName(line.From, line.To))
	})
	if last := len(hint.Moves) - 1; last >= 0 {
		hint.Moves[last] = moveDrop + hint.Moves[last]
	}
	return hint
}
