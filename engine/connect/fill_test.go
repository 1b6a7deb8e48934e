package connect_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/testenv"
)

// canFill tries, for each pair in turn, every path that never runs alongside itself.
func canFill(board []string) bool {
	rows, places := survey(board)
	var begin func(letter byte, empty int) bool
	var extend func(letter byte, at spot, empty int) bool
	begin = func(letter byte, empty int) bool {
		if places[letter] == nil {
			return empty == 0
		}
		return extend(letter, places[letter][0], empty)
	}
	extend = func(letter byte, at spot, empty int) bool {
		if slices.Contains(at.around(rows), places[letter][1]) {
			return begin(letter+1, empty)
		}
		small := letter + 'a' - 'A'
		return slices.ContainsFunc(at.around(rows), func(n spot) bool {
			touches := slices.ContainsFunc(n.around(rows), func(m spot) bool {
				return m != at && (rows[m.r][m.c] == small || m == places[letter][0])
			})
			if rows[n.r][n.c] != ' ' || touches {
				return false
			}
			rows[n.r][n.c] = small
			defer func() { rows[n.r][n.c] = ' ' }()
			return extend(letter, n, empty-1)
		})
	}
	return begin('A', len(places[' ']))
}

// nearlyFull gives planted boards, most of them with their last pairs taken off or a letter moved.
func nearlyFull(t *testing.T, seed uint64) []string {
	t.Helper()
	width, height := 4+int(seed%3), 4+int(seed/3%3)
	pairs := min(width, height)
	planted, err := connect.Plant(seed, width, height, pairs)
	if err != nil {
		t.Fatal(err)
	}
	cells := []byte(strings.Join(planted.Board.Rows(), ""))
	for i, cell := range cells {
		if cell >= byte('A'+pairs-int(seed/9%3)) {
			cells[i] = ' '
		}
	}
	if at := int(seed) % (len(cells) - 1); seed/27%2 == 1 {
		cells[at], cells[at+1] = cells[at+1], cells[at]
	}
	var rows []string
	for row := range slices.Chunk(cells, width) {
		rows = append(rows, string(row))
	}
	return rows
}

func TestFillAgainstExhaustiveSearch(t *testing.T) {
	// Only a loop or a line that touches itself could fill these.
	boards := [][]string{
		{"  ", "  "}, {"    ", " AA ", "    "}, {"     ", " A A ", "     "}, {"    ", " AA ", " BB ", "    "},
		{"    ", " BB ", "  AA"}, {"    ", " BB ", " AA "},
	}
	for seed := range uint64(1500) {
		boards = append(boards, smallRows(seed), nearlyFull(t, seed))
	}
	seen := map[bool]int{}
	for i, rows := range boards {
		board, want := mustBoard(t, rows), canFill(rows)
		seen[want]++
		agrees := func(s connect.Solution, filled bool) {
			if filled != want {
				t.Fatalf("%q: filled is %v, want %v", rows, filled, want)
			}
			if filled {
				checkFull(t, s, len(board.Pairs()))
			}
		}
		agrees(connect.FillBySAT(t.Context(), board))
		agrees(connect.FillBySweep(board, i/2%4))
		s, err := connect.Fill(t.Context(), board)
		agrees(s, !errors.Is(err, connect.ErrNoFill))
	}
	if seen[true] < 300 || seen[false] < 300 {
		t.Errorf("too few boards of one kind: %v", seen)
	}
}

func TestSweepAndFillerFillPlantedBoards(t *testing.T) {
	for seed := range uint64(60) {
		width, height := 8+int(seed%7), 8+int(seed/7%7)
		planted, err := connect.Plant(seed, width, height, min(width, height))
		if err != nil {
			t.Fatal(err)
		}
		swept, _ := connect.FillBySweep(planted.Board, int(seed%4))
		checkFull(t, swept, len(planted.Lines))
		filled, _ := connect.FillBySAT(t.Context(), planted.Board)
		checkFull(t, filled, len(planted.Lines))
	}
}

// Small boards leave the filler little to learn. These are too large for exhaustive search, but not for a sweep.
func TestFillerAgreesWithSweepOnSpoiltBoards(t *testing.T) {
	seen := map[bool]int{}
	for seed := range uint64(testenv.Rounds(300, 3000)) {
		random := rand.New(rand.NewPCG(seed, 1))
		width, height := 12+random.IntN(9), 12+random.IntN(9)
		planted, err := connect.Plant(seed, width, height, min(width, height)+random.IntN(7))
		if err != nil {
			t.Fatal(err)
		}
		pairs := planted.Board.Pairs()
		p, q := &pairs[random.IntN(len(pairs))], &pairs[random.IntN(len(pairs))]
		switch seed % 3 {
		case 0:
			p.Ends[0], q.Ends[0] = q.Ends[0], p.Ends[0]
		case 1:
			*p = *q // takes a pair off
		}
		places := map[string][2]connect.Cell{}
		for _, pair := range pairs {
			places[string(pair.Letter)] = pair.Ends
		}
		board, err := connect.NewLabelledBoard(width, height, places)
		if err != nil {
			t.Fatal(err)
		}
		_, want := connect.FillBySweep(board, 0)
		s, filled := connect.FillBySAT(t.Context(), board)
		if filled != want {
			t.Fatalf("%q: filled is %v, want %v", board.Rows(), filled, want)
		}
		if seen[filled]++; filled {
			checkFull(t, s, len(places))
		}
	}
	if seen[true] < 100 || seen[false] < 100 {
		t.Errorf("too few boards of one kind: %v", seen)
	}
}

// checkLines judges a solution with any labels: each line is unbroken, joins its pair and has its cells to itself.
func checkLines(t testing.TB, s connect.Solution) (covered int) {
	t.Helper()
	taken := map[connect.Cell]bool{}
	for p, pair := range s.Board.Pairs() {
		cells := s.Lines[p].Cells
		if pair.Ends != [2]connect.Cell{cells[0], cells[len(cells)-1]} {
			t.Fatalf("%v does not join %v", cells, pair)
		}
		for i, c := range cells {
			before := cells[max(0, i-1)]
			if r, col := c.Row-before.Row, c.Col-before.Col; taken[c] || r*r+col*col != min(i, 1) {
				t.Fatalf("%v is broken or crossed at %v", cells, c)
			}
			taken[c] = true
		}
	}
	return len(taken)
}

func TestALargeBoard(t *testing.T) {
	board, err := connect.PlantLarge(1, 100, 25, 99)
	if err != nil {
		t.Fatal(err)
	}
	checkLines(t, connect.Solve(t.Context(), board, connect.Options{}))
	s, err := connect.Fill(t.Context(), board)
	if err != nil || checkLines(t, s) != 2500 {
		t.Errorf("the board is not filled: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := connect.Fill(ctx, board); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestTheLargestBoardsOfAnyShape(t *testing.T) {
	const most = connect.MaxLabelledCells
	for _, size := range [][3]int{{most, 1, 1}, {1, most, 1}, {16, 999, 999}} {
		width, height, places := size[0], size[1], map[string][2]connect.Cell{}
		for p := range size[2] {
			places[strconv.Itoa(p+1)] = [2]connect.Cell{{p, 0}, {p + height - size[2], width - 1}}
		}
		board, err := connect.NewLabelledBoard(width, height, places)
		if err != nil {
			t.Fatal(err)
		}
		s := connect.Solve(t.Context(), board, connect.Options{})
		if checkLines(t, s); len(s.Lines) != size[2] {
			t.Errorf("%v: joined %d", size, len(s.Lines))
		}
	}
}

func TestPairsThatLettersKeepApartNeedNoProver(t *testing.T) {
	places := map[string][2]connect.Cell{"A": {{0, 996}, {0, 999}}}
	for p := range 200 {
		places[strconv.Itoa(p)] = [2]connect.Cell{{0, p}, {0, 500 + p}}
	}
	board, err := connect.NewLabelledBoard(1000, 1, places)
	if err != nil {
		t.Fatal(err)
	}
	if s := connect.Solve(t.Context(), board, connect.Options{}); !s.Proven || len(s.Lines) != 1 {
		t.Errorf("joined %d, proven: %v", len(s.Lines), s.Proven)
	}
}

func TestLabelledBoards(t *testing.T) {
	top, bottom := [2]connect.Cell{{0, 2}, {0, 0}}, [2]connect.Cell{{1, 0}, {1, 2}}
	for labels, want := range map[[2]string]string{
		{"Q", "C"}: "QqQ/CcC/   ", {"a", "A"}: "aaa/AAA/...", {"10", "9"}: "10 10 10/ 9  9  9/ .  .  .",
	} {
		board, err := connect.NewLabelledBoard(3, 3, map[string][2]connect.Cell{labels[0]: top, labels[1]: bottom})
		if err != nil {
			t.Fatal(err)
		}
		s := connect.Solve(t.Context(), board, connect.Options{})
		if got := strings.Join(s.Rows(), "/"); got != want || board.Label(s.Lines[0].Letter) != labels[1] {
			t.Errorf("got %q, want %q with %s first", got, want, labels[1])
		}
	}
	for _, size := range [][2]int{{2, 2}, {3, 1}, {8193, 2}, {129, 128}, {0, 0}} {
		_, err := connect.NewLabelledBoard(size[0], size[1], map[string][2]connect.Cell{"1": top, "2": bottom})
		if err == nil {
			t.Errorf("%v was accepted", size)
		}
	}
	if _, err := connect.NewLabelledBoard(3, 3, map[string][2]connect.Cell{"1": top, "2": top}); err == nil {
		t.Error("two labels share a cell")
	}
}
