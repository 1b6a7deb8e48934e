package connect

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/testenv"
)

func inline(rows []string) string {
	return strings.ReplaceAll(strings.Join(rows, "/"), " ", ".")
}

// shown writes each entry's board on one line, or its mistake.
func shown(entries []Entry, err error) (boards, notes string) {
	if err != nil {
		return err.Error(), ""
	}
	var all, allNotes []string
	for _, entry := range entries {
		rows := entry.Board.Rows()
		switch {
		case entry.Err != nil:
			all = append(all, entry.Err.Error())
		case len(rows[0]) > entry.Board.Width():
			all = append(all, strings.Join(rows, "/"))
		default:
			all = append(all, inline(rows))
		}
		allNotes = append(allNotes, entry.Notes...)
	}
	return strings.Join(all, " + "), strings.Join(allNotes, "; ")
}

func TestReadConnect(t *testing.T) {
	const sized, titled = "read the board as 3×3", "skipped line 1 as a title"
	for name, c := range map[string]struct {
		input       string
		size        int
		want, notes string
	}{
		"clean":                          {"A A\n   \nB B\n", 0, "A.A/.../B.B", ""},
		"blank rows of spaces":           {"   \nA A\n   \n", 0, ".../A.A/...", ""},
		"no letters":                     {"  \n  \n", 0, "../..", ""},
		"BOM, CRLF, no last newline":     {"\uFEFFA A\r\n   \r\nB B", 0, "A.A/.../B.B", ""},
		"no-break spaces":                {"A\u00a0A\n\u00a0\u00a0\u00a0\nB B", 0, "A.A/.../B.B", ""},
		"trimmed":                        {"A A\n\nBB\n", 0, "A.A/.../BB.", sized},
		"trimmed, first row empty":       {"\nAA\nBB\n", 0, ".../AA./BB.", sized},
		"trimmed, last row empty":        {"A\n A\n\n", 0, "A../.A./...", sized},
		"full rows, last row empty":      {"A A\nB B\n\n", 0, "A.A/B.B/...", sized},
		"last rows lost":                 {"A A\n", 0, "A.A/.../...", sized},
		"extra empty lines":              {"A A\n   \nB B\n\n\n", 0, "A.A/.../B.B", ""},
		"size pads":                      {"AB\nBA\n", 3, "AB./BA./...", sized},
		"size cuts blanks":               {"A A  \n\n\n\n\n", 3, "A.A/.../...", sized},
		"size pads marks":                {"A.A\n", 3, "A.A/.../...", sized},
		"a row like a word":              {"ABC\nCBA\n   \n", 0, "ABC/CBA/...", ""},
		"a row like a signature":         {"BM\nBM\n", 0, "BM/BM", ""},
		"marks make a rectangle":         {"A._0A\nB…B\n", 0, "A...A/B...B", ""},
		"marks with stray space":         {"\n  A.A \n\nB.B\n\n", 0, "A.A/B.B", ""},
		"spaced marks":                   {"A . A\nB . B\n", 0, "A.A/B.B", ""},
		"title":                          {"Puzzle no. 10\nA A\n   \nB B\n", 0, "A.A/.../B.B", titled},
		"title and gap":                  {"# my board\n\nA A\n   \nB B\n", 0, "A.A/.../B.B", titled},
		"title and trimmed row":          {"Puzzle\n\nA A\nB B\n", 0, ".../A.A/B.B", titled + "; " + sized},
		"title in capitals":              {"MY BOARD 1\nA.A\nB.B\n", 0, "A.A/B.B", titled},
		"foreign title":                  {"ナンバーリンク\nA.A\n", 0, "A.A", titled},
		"legacy title":                   {"\xcf\xee\xeb\xe5\nA.A\n", 0, "A.A", titled},
		"fence":                          {"\n```text\n A \n   \n A \n```\n\n", 0, ".A./.../.A.", ""},
		"fence round trimmed rows":       {"```\nA\n A\n\n```\n\n\n", 0, "A../.A./...", sized},
		"title as wide as the board":     {"Map\nA.A\n", 0, "A.A", titled},
		"a file's name as title":         {"puzzle.txt\nA.A\n", 0, "A.A", titled},
		"capitals above spaces":          {"PUZZLE\nA A\n   \nB B\n", 0, "A.A/.../B.B", titled},
		"lowercase title above capitals": {"map\nA.A\n", 0, "A.A", titled},
		"title above rows like words":    {"Puzzle\nABC\nCBA\n   \n", 0, "ABC/CBA/...", titled},
		"title with a space, as wide":    {"MY MAP\nA....A\n", 0, "A....A", titled},
		"a file's name above spaces":     {"board.txt\nA A\n   \nB B\n", 0, "A.A/.../B.B", titled},
		"capitals one cell too wide":     {"GAME\nA A\n B \n B \n", 0, "A.A/.B./.B.", titled},
		"two titles":                     {"Daily puzzle\nLEVEL 3\nA.A\n", 0, "A.A", "skipped lines 1 to 2 as a title"},
		"zeros among capitals":           {"A0.A\n.0..\n", 0, "A..A/....", ""},
		"zeros among digits":             {"1001\n2002\n", 0, "1..1/2..2", ""},
		"zero as a label":                {"0..0\n1..1\n", 0, "0..0/1..1", ""},
		"both cases":                     {"A..A\na..a\n", 0, "A..A/a..a", ""},
		"a lowercase row like a word":    {"abc\n...\nabc", 0, "abc/.../abc", ""},
		"size line":                      {"4 2\nA..A\nB..B\n", 0, "A..A/B..B", ""},
		"size as rows and columns":       {"2x4\nA..A\nB..B\n", 0, "A..A/B..B", ""},
		"one side":                       {"Puzzle\n2\nA.\n.A\n", 0, "A./.A", ""},
		"size that could be a row":       {"2 2\nA.\n.A\n", 0, "A./.A", ""},
		"row that could be a size":       {"1 2\n. .\n1 2\n", 0, "12/../12", ""},
		"size above trimmed spaces":      {"4 3\n\nA A\n", 0, "..../A.A./....", ""},
		"signs below a size":             {"3 3\n[.[\n_._\n0.0\n", 0, "[.[/_._/0.0", ""},
		"numbers":                        {" 1  0 12\n 1  0 12\n", 0, " 1  . 12/ 1  . 12", ""},
		"numbers and dashes":             {"10 - 10\n07 - 7\n", 0, "10  . 10/ 7  .  7", ""},
		"numbers alone":                  {"11 12\n11 12\n", 0, "11 12/11 12", ""},
		"CSV":                            {"1,,10\n,,\n\"1\",0,10\n", 0, " 1  . 10/ .  .  ./ 1  . 10", ""},
		"CSV with a title":               {"My board;;\nA;;A\n", 0, "A.A", titled},
		"CSV with a title and a gap":     {"My board,,\n,,\nA,,A\n", 0, ".../A.A", titled + "; read the board as 3×2"},
		"CSV with empty rows below":      {"A,,A\n,,\n", 0, "A.A/...", "read the board as 3×2"},
		"CSV with an empty column":       {"A,A,\nB,B,\n", 0, "AA./BB.", "read the board as 3×2"},
		"CSV from pandas":                {"1.0,,1.0\n12.0,0.0,12.0\n", 0, " 1  .  1/12  . 12", ""},
		"numbers from numpy":             {"1.0e+00 0.0e+00 1.0e+00\n", 0, "1.1", ""},
		"digits with spaces as cells":    {"1 1\n   \n2 2\n", 0, "1.1/.../2.2", ""},
		"digits far apart":               {"1  1\n2  2\n", 0, "1..1/2..2/..../....", "read the board as 4×4"},
		"a version as wide as spaces":    {"v1.0 board\nA A \n    \n    \n    \n", 0, "A.A./..../..../....", titled},
		"an abbreviation as wide":        {"No. 5 easy\nA.A\n", 0, "A.A", titled},
		"CSV in a fence, from Excel":     {"```csv\nsep=;\nA;;A\n```", 0, "A.A", "skipped line 2 as a title"},
		"CSV with a size":                {"3,2,\nA,,A\n,,\n", 0, "A.A/...", ""},
		"pasted cells":                   {"\t\t\nA\t\tA\n", 0, ".../A.A", "read the board as 3×2"},
		"address":                        {"https://puzz.link/p?numlin/3/2/1g-101g-10", 0, " 1  . 16/ 1  . 16", ""},
		"short address":                  {"See <http://pzv.jp/p.html?numlin/3/2/aga>", 0, "10  . 10/ .  .  .", ""},
		"collection":                     {"# Mine\n\n3 1\nA.A\n\n# 2\n2 2\nab\nab\n2 1\n11\n\n0 0\n", 0, "A.A + ab/ab + 11", ""},
		"collection with titles":         {"Level 1\n3 1\nA.A\n\nLevel 2\n3 1\nB.B\n", 0, "A.A + B.B", ""},
		"collection without sizes":       {"A.\n.A\n\nA.A\nb.b\n", 0, "A./.A + A.A/b.b", ""},
		"collection of addresses":        {"p?numlin/2/1/11\np?numlin/3/1/2g2\n", 0, "11 + 2.2", ""},
		"collection with a mistake": {"2 1\nA.\n\n2 1\nAA\n", 0,
			"each letter must appear twice, but A appears once (line 2, column 1) + AA", ""},
	} {
		if got, notes := shown(Read(strings.NewReader(c.input), Size{c.size, c.size})); got != c.want || notes != c.notes {
			t.Errorf("%s: got %q, %q; want %q, %q", name, got, notes, c.want, c.notes)
		}
	}
}

func TestParseConnect(t *testing.T) {
	for _, typed := range []string{
		"A.A/.../B.B", "A.A / … / B.B/", "`A.A/.../B.B`", "A A//B B", "```\nA.A\n...\nB.B\n```",
		"A.A ... B.B", "A.A … B.B", "A0A 000 B0B", "3 3 A.A ... B.B", "A.A, ..., B.B", "A,,A/,,/B,,B",
		"A,,A ,, B,,B", "A . A . . . B . B", "3 3 A 0 A 0 0 0 B 0 B",
	} {
		if got, _ := shown(Parse(typed, Size{})); got != "A.A/.../B.B" {
			t.Errorf("%q: got %q", typed, got)
		}
	}
}

// Each input has the sizes that it asks between, and the board that the first of them gives.
func TestWhatMayBeEitherIsAsked(t *testing.T) {
	for input, want := range map[string]string{
		"Week 3,,\n,,\nB,A,B\n,,\n,A,\n":      "3x3 3x4 BAB/.../.A.",
		"Week 3,,\n,,\nB,A,B\n,A,\n,,\n":      "3x2 3x3 3x4 BAB/.A.",
		"B;;;\nA;;A;\nB;;;\n":                 "3x3 4x3 B../A.A/B..",
		",,,\n,B,A,B\n,,,\n,,A,\n":            "3x3 4x4 BAB/.../.A.",
		"BAB \n    \n A  \n":                  "3x3 4x4 BAB/.../.A.",
		"\nBAB\n   \n A \n":                   "3x3 4x4 BAB/.../.A.",
		" BAB\n\n  A\n":                       "3x3 4x4 BAB/.../.A.",
		"A.\n.A\n\nB.\n.B\n":                  "2x2 2x4 A./.A + B./.B",
		"1 0 1 2 0 2":                         "2x3 3x2 6x1 1./12/.2",
		"BAB \n    \n A  \n    \n":            "BAB./..../.A../....",
		"Week 3,,\n,,\nB,A,B\n.,.,.\n.,A,.\n": "BAB/.../.A.",
		"3,4,\n,,\nB,A,B\n,,\n,A,\n":          ".../BAB/.../.A.",
		"A,,A\n,,\n":                          "A.A/...",
		"1001 2002":                           "1..1/2..2",
		"1 0 1":                               "1.1",
	} {
		var asked []string
		entries, err := Parse(input, Size{})
		if err == nil {
			err = entries[0].Settle(t.Context(), false)
		}
		for i, reading := range mistake.Readings(err) {
			if asked = append(asked, reading.Value); i == 0 {
				size, _ := ParseSize(reading.Value)
				entries, err = Parse(input, size)
			}
		}
		boards, _ := shown(entries, err)
		if got := strings.Join(append(asked, boards), " "); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestAddressesOfAnyShape(t *testing.T) {
	for _, name := range []string{"numlin", "arukone", "numlin_play", "type=player&numlin", "numlin/v:"} {
		for _, size := range []Size{{1000, 1}, {10, 310}, {122, 123}, {1, 16384}} {
			last := size.Width*size.Height - 1
			cells := "+1a0" + strings.Repeat("g", last-1) + "+1a0"
			entries, err := Parse(fmt.Sprintf("https://puzz.link/p?%s/%d/%d/%s", name, size.Width, size.Height, cells), Size{})
			if err != nil {
				t.Fatalf("%s of %v: %v", name, size, err)
			}
			if end := entries[0].Board.Pairs()[0].Ends[1]; end.Row != size.Height-1 || end.Col != size.Width-1 {
				t.Errorf("%s of %v: the last label is at %v", name, size, end)
			}
		}
	}
}

func TestAwkwardBoards(t *testing.T) {
	for name, want := range map[string]string{
		"size-header.txt": "A..B/.B../...A", "digits.txt": "1..2/.2../...1", "spreadsheet.csv": "A..B/.B../..../...A",
		"puzzlink.txt": "1.1/.../2.2", "mixed-case.txt": "A..A/b..b/B..B",
		"no-partners.txt": "A appears once", "adc.txt": forms,
	} {
		file := testenv.ReadShared(t, "data/awkward/connect-"+name)
		if got, _ := shown(Read(bytes.NewReader(file), Size{})); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestReadConnectMistakes(t *testing.T) {
	for input, want := range map[string]string{
		"":                                    "the input is empty",
		"\n\n":                                "the input is empty",
		"Title\n A\n":                         "each letter must appear twice, but A appears once (line 2, column 2)",
		"A A\n A\n":                           "A appears 3 times (line 1, column 1; line 1, column 3; line 2, column 2)",
		"A.A\nB.A":                            "line 2, column 3) and B appears once (line 2, column 1)",
		"A A\nBB" + strings.Repeat("\n", 128): "129×129, and the limit is 16,384 cells; to drop",
		"A…A.B":                               "B appears once (line 1, column 5)",
		"AAB\nC C\n   \n":                     "B appears once (line 1, column 3)",
		"AA\tBB\nC C":                         "line 1, column 3: found a tab",
		"AaaA\nB  B\n":                        "already solved",
		"AaaA\nBbbB\n":                        "already solved",
		"1112\n1222\n":                        "already solved",
		"10 10 10\n. . 10\n":                  "already solved",
		"A..a\n":                              "A appears once (line 1, column 1) and a appears once",
		"ABC..\n.....\n.DD..":                 "A appears once",
		"abc..\n.....\n.DD..":                 "a appears once",
		"ABCDE\n.....\n.FF..":                 "A appears once",
		"abcde\n.....\n.ff..":                 "a appears once",
		"ABC.\n.....\n.DD..":                  "line 2: this row has 5 cells",
		"ABC  \n     \n DD  ":                 "A appears once",
		"ABC\n\n DD\nE   E":                   "A appears once",
		"BOARD\n.C.C.":                        `if line 1 is a title, start it with "# "`,
		"A.A my board\nB.B":                   "line 1, column 4: found a space",
		"ABC.. level one\n.....\n.DD..":       "line 1, column 6: found a space",
		"red,,red\nA,,A":                      `a number up to 999, not "red"`,
		"#A.A#\n.B.B.":                        `line 1, column 1: found "#"`,
		"[A.A]\n[B.B]":                        `found "["`,
		"1.1\n0..":                            "0 appears once",
		"SIZE 4X4\nLINE_NUM 1\nLINE#1 (0,1)-(3,1)": "puzz.link address",
		"https://puzz.link/p?sudoku/4/4/1g2":       "puzz.link address",
		"p?numlin/3/1/1.1":                         `column 15: found "."`,
		"p?numlin/2/1/1g1":                         "column 16: 1 lies outside a board of 2×1",
		"p?numlin/9999/9999/11":                    "this board is 9999×9999",
		"4 3\nA..A\n....\n":                        "line 1: this gives the size 4×3, but the rows below make 4×2",
		"4 3\n":                                    "no board follows",
		"A,,A\nAB,,\n":                             `line 2, column 1: a cell holds one letter or a number up to 999, not "AB"`,
		strings.Repeat("2 1\nAA\n", 1001):          "limit of 1,000 boards",
		"AABB#\nC   C\n":                           `line 1, column 5: found "#"`,
		"A.A\nB.B\n..C C":                          "line 3, column 4: found a space",
		"A.A\nB..B\n":                              "line 2: this row has 4 cells, but line 1 has 3",
		"A" + strings.Repeat(" ", 128):             "this board is 129×129",
		strings.Repeat(".\n", 16385):               "this board is 1×16385",
		strings.Repeat("\n", 1<<20):                "more than 50,000 lines",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\r":          "a picture",
	} {
		_, err := Read(strings.NewReader(input), Size{})
		if message, _ := mistake.Message(err); !strings.Contains(message, want) {
			t.Errorf("%.20q: got %v, want %q", input, err, want)
		}
	}
	if _, err := Parse("A..A", Size{3, 3}); err == nil || err.Error() != "line 1, column 4: A lies outside a board of 3×3" {
		t.Errorf("a letter was cut off: %v", err)
	}
}

func TestReadConnectDrawing(t *testing.T) {
	given := []string{"  A", "B  ", "AB "}
	for _, answer := range []string{
		".aA\nBb.\nAB.", ".AA/BB./AB.", "_aa bb0 ab_", ".aabb.ab.", ". a a\nb b .\na b .",
		"\uFEFF```\r\n aA\r\nBb\r\nAB\r\n```\r\n", "My answer\n.aa\nbb.\nab.\n\n", " aA\nBb \nAB \n\n",
	} {
		if rows, err := readDrawing(strings.NewReader(answer), given); err != nil || inline(rows) != ".aA/Bb./AB." {
			t.Errorf("%q: got %q, %v", answer, rows, err)
		}
	}
	for answer, want := range map[string]string{
		".aa/bb/ab.":  "row 2 has 2 cells",
		".aa/bb.":     "write the whole board",
		".aa/bz./ab.": `column 6: found "z"`,
		".aa/ab./ab.": "row 2, column 1 must keep the board's letter B",
	} {
		_, err := readDrawing(strings.NewReader(answer), given)
		if message, _ := mistake.Message(err); !strings.Contains(message, want) {
			t.Errorf("%q: got %v, want %q", answer, err, want)
		}
	}
}

func FuzzConnect(f *testing.F) {
	for _, seed := range []string{
		"A A\n\nBB\n", "Title\n\n```\nA…A\n```", "MY BOARD\nA . A", " aA\nBb\nAB", ".aa/bb./ab.",
		"# c\n3 1\na.a\n\n2 2\n1 12\n1 12\n0 0", "A,,A\n,,", "p?numlin/3/2/1g-101g-10", "A.\n.A\n\nA.\nA.", "3 1 A.A",
	} {
		f.Add(seed, uint8(0))
	}
	f.Fuzz(func(t *testing.T, input string, size uint8) {
		if _, err := readDrawing(strings.NewReader(input), []string{"  A", "B  ", "AB "}); err != nil && !mistake.Is(err) {
			t.Fatal(err)
		}
		entries, err := Parse(input, Size{int(size % 8), int(size % 8)})
		for _, entry := range append(entries, Entry{Err: err}) {
			board := entry.Board
			if entry.Err != nil && !mistake.Is(entry.Err) {
				t.Fatal(entry.Err)
			}
			if board.Width() < 2 { // In a single column, a number cannot be told from its digits.
				continue
			}
			want, _ := shown([]Entry{entry}, nil)
			written := fmt.Sprintf("%d %d\n%s\n", board.Width(), board.Height(), strings.ReplaceAll(want, "/", "\n"))
			if got, notes := shown(Parse(written, Size{})); got != want || notes != "" {
				t.Fatalf("%q reads back as %q, %q", written, got, notes)
			}
		}
	})
}

func TestHeadersAndMixedSpacingLeaveTheBoard(t *testing.T) {
	for _, file := range []string{
		",0,1,2\n0,A,,A\n1,B,,B", "id,c1,c2,c3\n1,A,,A\n2,B,,B", "A.A\nB . B", "\"A\" ,,A\nB,,B",
	} {
		entries, err := Read(strings.NewReader(file), Size{})
		if err != nil {
			t.Errorf("%q: %v", file, err)
		} else if b := entries[0].Board; b.Width() != 3 || b.Height() != 2 || len(b.Pairs()) != 2 {
			t.Errorf("%q: got %d×%d with %d pairs", file, b.Width(), b.Height(), len(b.Pairs()))
		}
	}
}
