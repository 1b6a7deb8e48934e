package connect_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/engine/connect"
)

// The checker and the exhaustive search here work on text alone, and share
// nothing with the engine.

type spot struct{ r, c int }

func (s spot) around(rows [][]byte) []spot {
	var near []spot
	for _, n := range []spot{{s.r - 1, s.c}, {s.r + 1, s.c}, {s.r, s.c - 1}, {s.r, s.c + 1}} {
		if n.r >= 0 && n.r < len(rows) && n.c >= 0 && n.c < len(rows[0]) {
			near = append(near, n)
		}
	}
	return near
}

func survey(text []string) (rows [][]byte, places map[byte][]spot) {
	places = map[byte][]spot{}
	for r, row := range text {
		rows = append(rows, []byte(row))
		for c := range len(row) {
			places[row[c]] = append(places[row[c]], spot{r, c})
		}
	}
	return rows, places
}

// countLines returns how many pairs an answer joins, if it is the board plus
// finished lines that never fork.
func countLines(board, answer []string) (int, error) {
	erased := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' {
			return ' '
		}
		return r
	}, strings.Join(answer, "\n"))
	if erased != strings.Join(board, "\n") {
		return 0, fmt.Errorf("the answer is to another board:\n%s", erased)
	}
	rows, places := survey(answer)
	lines := 0
	for capital := byte('A'); capital <= 'Z'; capital++ {
		small := capital + 'a' - 'A'
		walked := 0
		if ends := places[capital]; ends != nil {
			at, came := ends[0], ends[0]
			for at != ends[1] {
				var onward []spot
				for _, n := range at.around(rows) {
					if n != came && (rows[n.r][n.c] == small || n == ends[1]) {
						onward = append(onward, n)
					}
				}
				if len(onward) != 1 {
					break
				}
				if at, came = onward[0], at; at != ends[1] {
					walked++
				}
			}
			if at == ends[1] {
				lines++
			} else {
				walked = 0
			}
		}
		if walked != len(places[small]) {
			return 0, fmt.Errorf("%c is not one finished line", small)
		}
	}
	return lines, nil
}

// check fails the test unless the solution's text and lines are right and agree.
func check(t testing.TB, board []string, s connect.Solution) {
	t.Helper()
	rows := s.Rows()
	lines, err := countLines(board, rows)
	if err != nil || lines != len(s.Lines) || lines+len(s.Unjoined()) != len(s.Board.Pairs()) {
		t.Fatalf("%d lines claimed, %d found, %v:\n%s", len(s.Lines), lines, err, strings.Join(rows, "|\n"))
	}
}

// everyRouting tries all paths for all pairs, and returns the most pairs that
// can be joined and in how many ways all of them can.
func everyRouting(board []string) (most, complete int) {
	rows, places := survey(board)
	var pairs [][]spot
	for letter := byte('A'); letter <= 'Z'; letter++ {
		if places[letter] != nil {
			pairs = append(pairs, places[letter])
		}
	}
	var begin func(pair, joined int)
	var extend func(pair, joined int, at spot)
	begin = func(pair, joined int) {
		most = max(most, joined)
		switch reach := joined + len(pairs) - pair; {
		case joined == len(pairs):
			complete++
		case complete < 2 && (reach > most || reach == len(pairs)):
			extend(pair, joined, pairs[pair][0])
			begin(pair+1, joined)
		}
	}
	extend = func(pair, joined int, at spot) {
		for _, n := range at.around(rows) {
			if n == pairs[pair][1] {
				begin(pair+1, joined+1)
			} else if rows[n.r][n.c] == ' ' && complete < 2 {
				rows[n.r][n.c] = '#'
				extend(pair, joined, n)
				rows[n.r][n.c] = ' '
			}
		}
	}
	begin(0, 0)
	return most, min(complete, 2)
}

// randomRows scatters pairs uniformly.
func randomRows(seed uint64, width, height, pairs int) []string {
	cells := []byte(strings.Repeat(" ", width*height))
	for i, at := range rand.New(rand.NewPCG(seed, 0)).Perm(len(cells))[:2*pairs] {
		cells[at] = byte('A' + i/2)
	}
	rows := make([]string, height)
	for r := range rows {
		rows[r] = string(cells[r*width : (r+1)*width])
	}
	return rows
}

func mustBoard(t testing.TB, rows []string) connect.Board {
	t.Helper()
	board, err := connect.NewBoard(rows...)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestCheckerRefusesWrongAnswers(t *testing.T) {
	board := []string{"A  A", "    ", "B  B"}
	for name, answer := range map[string][]string{
		"unfinished":     {"Aa A", "    ", "B  B"},
		"stray cell":     {"AaaA", "    ", "B aB"},
		"fork":           {"AaaA", " a  ", "B  B"},
		"diagonal":       {"Aa A", "  aa", "B  B"},
		"over a letter":  {"A  A", "a  a", "aaaa"},
		"unknown letter": {"AaaA", " z  ", "B  B"},
	} {
		if _, err := countLines(board, answer); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
