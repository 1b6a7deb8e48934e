package automaton

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
)

// rowsOutcome writes rows with spaces between them, or the mistake.
func rowsOutcome(read Rows, err error) string {
	if message, ok := mistake.Message(err); ok {
		return message
	} else if err != nil {
		return "internal: " + err.Error()
	}
	return strings.Trim(fmt.Sprint(read.Rows), "[]")
}

func TestRowsAsPeopleSaveThem(t *testing.T) {
	for _, file := range []string{
		"#...#\n##\n",
		"#...#\r\n##",
		"#...#\r##\r",
		"\uFEFF#...#\n\n\n##\n\n",
		"\xFF\xFE#\x00.\x00.\x00.\x00#\x00\r\x00\n\x00#\x00#\x00",
		" #...#\t\n\u00A0##  \n \n",
		"```text\n#...#\n##\n```",
		"# My rows\nP\xE4iv\xE4\n\n#...#\n##\n",
		"My rows,,\n,,\n#,,,,#\n#,#",
		"#…#\n##",
		"10001\n11",
		"⬛⬜⬜⬜⬛\n⬛\uFE0F⬛\uFE0E",
		"◼️◻️◽▫️◾\n■▪️",
		":black_large_square:⬜⬜⬜:black_large_square:\n:black_large_square: :black_large_square:",
		"# . . . #\n1 1",
		"1  0  0  0  1\n#\u00A0#",
		"1,0,0,0,1\n1;1",
		"#, ., ., ., #\n# ; #",
		"#,,,,#\n#\t#",
		"#\t\t\t\t#\n#\t#\t\t\t",
		`"#","","",".","#"` + "\n" + `"##"`,
		"#...#,,\n\"##\";",
	} {
		for _, r := range []io.Reader{strings.NewReader(file), iotest.OneByteReader(strings.NewReader(file))} {
			rows, err := ReadRows(r, 2, nil)
			if got := rowsOutcome(rows, err); got != "#...# ##" {
				t.Errorf("%q: got %s", file, got)
			}
			if titled := strings.Contains(file, "My rows"); titled != (len(rows.Notes) == 1 && !rows.Squares) {
				t.Errorf("%q: notes %q", file, rows.Notes)
			}
		}
	}
}

func TestRowsEmptyFieldsAreBlankCells(t *testing.T) {
	for file, want := range map[string]string{",#,,#,": ".#.#.", ";;": "...", "#  # # #": "#.###"} {
		rows, err := ReadRows(strings.NewReader(file), 1, nil)
		if got := rowsOutcome(rows, err); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func TestRowsNoteLinesOfSeparatorsOnce(t *testing.T) {
	rows, err := ReadRows(strings.NewReader("Title\n#,#\n"+strings.Repeat(",\n", 10_000)), 20_000, nil)
	if err != nil || len(rows.Rows) != 10_001 || len(rows.Notes) != 2 || !strings.HasPrefix(rows.Notes[1], "read line 3,") {
		t.Errorf("got %d rows, notes %q, %v", len(rows.Rows), rows.Notes, err)
	}
}

func TestRowsMistakes(t *testing.T) {
	widest := strings.Repeat("#", engine.MaxWidth)
	for file, want := range map[string]string{
		"":                                       "the input is empty",
		strings.Repeat("title\n", 10_001) + "#":  "line 10002: more than the limit of 10,000 lines",
		"only a title":                           "line 1: this reads as a title",
		"\x89PNG\r\n\x1A\n":                      "this is a picture",
		"PK\x03\x04xl/":                          "a workbook that cannot be read",
		"##o#":                                   `line 1, column 3: found "o", expected "#" or "."`,
		"Title\n\n##\n\n  ⬛⬜x":                   `line 5, column 5: found "x"`,
		"##\nlate title":                         `line 2, column 1: found "l"`,
		"##.# ##":                                "line 1, column 5: found a space inside a row",
		"## 101 ##":                              `line 1, column 7: found a space inside a row`,
		"# ##":                                   "line 1, column 2: found a space inside a row",
		",##,##":                                 `line 1, column 4: found "," inside a row`,
		"1,0;1":                                  `line 1, column 4: found ";" inside a row`,
		"##/##":                                  `line 1, column 3: found "/"`,
		"1,2,1":                                  `line 1, column 3: found "2"`,
		"#  #  #":                                "line 1, column 2: found several spaces",
		widest + "\n" + widest + "#":             "line 2: this row is wider than the limit of 100,000 cells",
		"#\n" + strings.Repeat(widest, 30):       "line 2: this row is wider",
		strings.Repeat("#.#\n", 100_000) + "#x#": "line 100001, column 2",
		strings.Repeat("#\n", 100_002):           "more than 100,001 rows",
	} {
		rows, err := ReadRows(strings.NewReader(file), 100_001, nil)
		if got := rowsOutcome(rows, err); !strings.Contains(got, want) {
			t.Errorf("%.40q: got %.200s, want %s", file, got, want)
		}
	}
}

func TestRowsFailedReadIsNoShortRow(t *testing.T) {
	broken := errors.New("broken")
	file := io.MultiReader(strings.NewReader(strings.Repeat("#", 20)), iotest.ErrReader(broken))
	reader := NewRowReader(file, nil)
	gotChunk := reader.Next(new(RowChunk))
	if err := reader.Finish(0); gotChunk || !errors.Is(err, broken) {
		t.Errorf("got a chunk, or the error %v", err)
	}
}

func TestRowsFromOption(t *testing.T) {
	for typed, want := range map[string]string{
		"#.### ##":            "#.### ##",
		"#.###, ##,#/#…#\n11": "#.### ## # #...# ##",
		"1,0,1,1,1":           "#.###",
		"1, 0, 1, 1, 1":       "#.###",
		"# . # / # #":         "#.# ##",
		"1,0,1 1,1":           "#.# ##",
		"#, ##":               "# ##",
		"`##`":                "##",
		"My rows\n## #":       "## #",
		"## #o#":              `line 1, column 5: found "o", expected "#" or "."`,
		"#.# and ##":          `line 1, column 5: found "a", expected "#" or "."`,
		"1. #.### 2. ##":      "#.### ##",
		"1.#.###":             "#.###",
		"1 #.### 2 ## 3 #":    "#.### ## #",
		"1 10111 2 11":        "#.### ##",
		"1) 101, 2) 11":       "#.# ##",
		"10111 ##":            "#.### ##",
		"1 0 1, 1 1":          "#.# ##",
		"#:###":               `line 1, column 2: found ":" inside a row: write each row on a line of its own, all in "#" and "." or all in 1 and 0`,
		" / , ":               "there is no row here, such as #.###",
	} {
		rows, err := RowsFromOption(typed, nil)
		if got := rowsOutcome(rows, err); got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestAppendVerdicts(t *testing.T) {
	all := []engine.Verdict{engine.Gliding, engine.Other, engine.Blinking, engine.Vanishing}
	if got := string(AppendVerdicts([]byte("> "), all)); got != "> gliding\nother\nblinking\nvanishing\n" {
		t.Errorf("got %q", got)
	}
}

func FuzzRows(f *testing.F) {
	for _, seed := range []string{
		"Title\r\n```\n#.#\n\n1,0,,1\n```", "⬛ ⬜/#…", "a `##` b", `"#";"."`, "#\n\n\n##\n#x", "2\n[[1, 0], [1. 1.]]",
		"#C it\nx = 5, y = 2, rule = W110\nob3o2$\no!", "rule: 30\n#.### gliding\nname: ##", "## Glider\n> #.# or ##o#",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		// A space after each line keeps it off the fast paths.
		headless := "#...................\n" + strings.NewReplacer("\r", "", " \n", "\n").Replace(file)
		got := rowsOutcome(ReadRows(strings.NewReader(headless), len(headless), nil))
		want := rowsOutcome(ReadRows(strings.NewReader(strings.ReplaceAll(headless, "\n", " \n")), len(headless), nil))
		if got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
		saved, fileErr := ReadRows(strings.NewReader(file), 1000, nil)
		typed, optionErr := RowsFromOption(file, nil)
		posted, messageErr := RowsFromOption(SortMessage(file).Offer, nil)
		for _, err := range []error{fileErr, optionErr, messageErr} {
			if err != nil && !mistake.Is(err) {
				t.Fatalf("not a mistake: %v", err)
			}
		}
		if slices.ContainsFunc(slices.Concat(saved.Rows, typed.Rows, posted.Rows), func(r engine.Row) bool { return r.Width() == 0 }) {
			t.Fatal("read a row with no cells")
		}
		for _, row := range saved.Rows[:min(len(saved.Rows), 1)] {
			if again := rowsOutcome(RowsFromOption(FormatRLE(row), nil)); again != row.String() {
				t.Fatalf("%v is written %s, which reads as %s", row, FormatRLE(row), again)
			}
		}
	})
}
