package rotate

import (
	"fmt"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/rotate"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/testenv"
)

func casesOf(file string) (cases []Case, err error) {
	_, err = ReadCases(strings.NewReader(file), 0, func(c Case) { cases = append(cases, c) })
	return cases, err
}

func TestOfficialCases(t *testing.T) {
	total := 0
	for _, name := range []string{"sample", "small", "large"} {
		cases, err := casesOf(string(testenv.ReadShared(t, "data/codejam-rotate/"+name+".in")))
		if err != nil {
			t.Fatal(err)
		}
		var outcomes []engine.Outcome
		for _, c := range cases {
			outcomes = append(outcomes, engine.Solve(c.Board, c.K))
		}
		if FormatOutcomes(outcomes) != string(testenv.ReadShared(t, "data/codejam-rotate/"+name+".ans")) {
			t.Errorf("the answers to %s.in differ from the official ones", name)
		}
		total += len(cases)
	}
	if total != 204 {
		t.Errorf("read %d cases, want 204", total)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "2\n3 3\n...\n.RB\nRB.\n2 1\n..\nB.\n"
	for name, file := range map[string]string{
		"Windows":       "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n"),
		"title, fence":  "My boards\n```text\n" + strings.ToLower(clean) + "```",
		"stray spaces":  " 2\n\n3\u00a0 3 \n ...\t\n\t.RB\nRB. \n\n2\t1\n..\nB.\n\n",
		"phone":         "2\n3 3\n…\n⚪🔴🔵\n🟥🟦⬜\uFE0F\n2 1\n..\nB.\n",
		"spaced cells":  "2\n3 3\n. . .\n. R B\nR B .\n2 1\n. .\nB .\n",
		"spreadsheet":   "2,,\n3,3,\n,,\n,R,B\nR,B,\n,,\n2,1,\n,,\nB,,\n,,\n",
		"dots in cells": "2;;\n3;3;\n.;.;.\n.;R;B\nR;B;.\n2;1;\n.;.;\nB;.;\n",
		"one column":    "2,\n3,3\n\"...\",\n.RB,\nRB.,\n2,1\n..,\nB.,\n",
	} {
		if cases, err := casesOf(file); err != nil || FormatCases(cases) != clean {
			t.Errorf("%s: read as %q, %v", name, FormatCases(cases), err)
		}
	}
}

func TestFileMistakes(t *testing.T) {
	for file, want := range map[string]string{
		"":                      "the input is empty",
		"RRB\nRBB\nBBB":         `line 1: this is a bare board, so give k as well: how many in a line win. Or write "1" and "N K" above it`,
		"1 1\nR":                `line 1: found 2 numbers, expected the number of cases (then for each "N K" and N rows)`,
		"100001":                "line 1: the number of cases must be from 1 to 100,000",
		"2\n1 1\nR":             "case 2 is missing: the file promises 2 cases",
		"1\n1 1\nR\n1 1\nB":     "line 4: case 2 is one too many: the file promises 1 case",
		"1\n1 1\nR\n the end":   `line 4, column 2: found "t", expected the end of the file`,
		"1\n1 1\nR\nB":          "case 1: line 4: the board has more rows than its N",
		"2\n1 1\nR\nB\n1 1\nR":  "case 1: line 4: the board has more rows than its N",
		"2\n2 1\nRR\n1 1\nB":    "case 1: line 4: the board ends after 1 row, but its N is 2",
		"1\n2 1\nRR":            "case 1: the board ends after 1 row, but its N is 2",
		"2\n1 1\nR\n2 1\nRR\nB": "case 2: line 6: this row has 1 cell, but the board's N is 2",
		"1\n3 1\nR B\nRRR\nRRR": "case 1: line 3: this row has 2 cells, but the board's N is 3",
		"1\n3 1\nRB,\nRRR\nRRR": "case 1: line 3: this row has 2 cells, but the board's N is 3",
		"1\n2 1\nR,,,B\nRR":     "case 1: line 3: this row has 4 cells, but the board's N is 2",
		"1\n2 1\nRR\nRX":        `case 1: line 4, column 2: found "X", expected R, B or a dot`,
		"1\n1001 3":             "case 1: line 2: N must be from 1 to 1,000, and K at least 1",
		"1\n1 0\nR":             "case 1: line 2: N must be from 1 to 1,000, and K at least 1",
		"1\n1 -1\nR":            `case 1: line 2, column 3: found "-", expected the two numbers N and K`,
	} {
		_, err := casesOf(file)
		if got, _ := mistake.Message(err); got != want {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestTypedBoards(t *testing.T) {
	const board = "RRB/.RB/..."
	for typed, want := range map[string]string{
		board:                   board,
		"rrb .rb …":             board,
		"RRB, .RB, ...":         board,
		"```RRB .RB ...```":     board,
		"```rrb\n.rb\n...\n```": board,
		"R R B / . R B / . . .": board,
		"R R B . R B . . .":     board,
		"R,R,B\n,R,B\n,,":       board,
		"R":                     "R",
		"RB/R":                  "row 2 is 1 wide, but the board is 2 high",
		"RB/Rx":                 `row 2: found "x" in column 2, expected R, B or a dot`,
		"R B / R x":             `row 2: found "x" in column 2, expected R, B or a dot`,
		"RRX\nRRB\nRRB":         `row 1: found "X" in column 3, expected R, B or a dot`,
	} {
		read, _, err := ReadBoard(strings.NewReader(typed))
		got, _ := mistake.Message(err)
		if got += strings.ReplaceAll(read.String(), "\n", "/"); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestAnswers(t *testing.T) {
	for typed, want := range map[string]string{
		"Case #1: Red\r\nCase #2: Neither": "[Red Neither]",
		"red/BOTH, blue":                   "[Red Both Blue]",
		"1. Red 2. Both":                   "[Red Both]",
		"Case #2: Red":                     `line 1: found "2", expected Neither, Red, Blue or Both for case 1`,
		"red green":                        `line 1: found "green", expected Neither, Red, Blue or Both for case 2`,
	} {
		outcomes, err := readOutcomes(strings.NewReader(typed))
		got, failed := mistake.Message(err)
		if !failed {
			got = fmt.Sprintf("%v", outcomes)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func FuzzRotate(f *testing.F) {
	for _, seed := range []string{"1\n2 2\nR.\nBB\n", "1,\n2,1\n,R\nB,", "r b / … .", "Case #1: Red", "c4 E7"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		cases, fileErr := casesOf(input)
		if fileErr == nil {
			if again, err := casesOf(FormatCases(cases)); err != nil || FormatCases(again) != FormatCases(cases) {
				t.Fatalf("the cases do not survive being written: %v", err)
			}
		}
		_, _, boardErr := ReadBoard(strings.NewReader(input))
		_, answersErr := readOutcomes(strings.NewReader(input))
		_, cellsErr := readCells(strings.NewReader(input))
		_, namesErr := readCellNames(strings.NewReader(input))
		for _, err := range []error{fileErr, boardErr, answersErr, cellsErr, namesErr} {
			if err != nil && !mistake.Is(err) {
				t.Fatalf("%v is not fit for the user", err)
			}
		}
	})
}

func TestABareBoardTakesK(t *testing.T) {
	for file, want := range map[string]string{
		"My board\n...\n.RB\nRB.":            "1\n3 2\n...\n.RB\nRB.\n",
		",,\n,R,B\nR,B,":                     "1\n3 2\n...\n.RB\nRB.\n",
		"RRX\nRRB\nRRB":                      `row 1: found "X" in column 3, expected R, B or a dot`,
		"Mine,,\n,,\n,,\n,R,B\nR,B,\n,,\n,,": "1\n3 2\n...\n.RB\nRB.\n",
		"... .RB RB.":                        "1\n3 2\n...\n.RB\nRB.\n",
		"1\n1 1\nR":                          "line 1: k is for a bare board, and a file with numbers gives its own: leave out one or the other",
	} {
		var cases []Case
		_, err := ReadCases(strings.NewReader(file), 2, func(c Case) { cases = append(cases, c) })
		got, failed := mistake.Message(err)
		if !failed {
			got = FormatCases(cases)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", file, got, want)
		}
	}
}
