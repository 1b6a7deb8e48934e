package connect

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/mistake"
)

func inline(rows []string) string {
	return strings.ReplaceAll(strings.Join(rows, "/"), " ", ".")
}

func TestReadConnect(t *testing.T) {
	const sized, titled = "read the board as 3×3", "skipped line 1 as a title"
	for name, c := range map[string]struct {
		input       string
		size        int
		want, notes string
	}{
		"clean":                      {"A A\n   \nB B\n", 0, "A.A/.../B.B", ""},
		"blank rows of spaces":       {"   \nA A\n   \n", 0, ".../A.A/...", ""},
		"no letters":                 {"  \n  \n", 0, "../..", ""},
		"BOM, CRLF, no last newline": {"\uFEFFA A\r\n   \r\nB B", 0, "A.A/.../B.B", ""},
		"no-break spaces":            {"A\u00a0A\n\u00a0\u00a0\u00a0\nB B", 0, "A.A/.../B.B", ""},
		"trimmed":                    {"A A\n\nBB\n", 0, "A.A/.../BB.", sized},
		"trimmed, first row empty":   {"\nAA\nBB\n", 0, ".../AA./BB.", sized},
		"trimmed, last row empty":    {"A\n A\n\n", 0, "A../.A./...", sized},
		"full rows, last row empty":  {"A A\nB B\n\n", 0, "A.A/B.B/...", sized},
		"last rows lost":             {"A A\n", 0, "A.A/.../...", sized},
		"extra empty lines":          {"A A\n   \nB B\n\n\n", 0, "A.A/.../B.B", sized},
		"size pads":                  {"AB\nBA\n", 3, "AB./BA./...", sized},
		"size cuts blanks":           {"A A  \n\n\n\n\n", 3, "A.A/.../...", sized},
		"size pads marks":            {"A.A\n", 3, "A.A/.../...", sized},
		"a row like a word":          {"ABC\nCBA\n   \n", 0, "ABC/CBA/...", ""},
		"a row like a signature":     {"BM\nBM\n", 0, "BM/BM", ""},
		"marks make a rectangle":     {"A._0A\nB…B\n", 0, "A...A/B...B", ""},
		"marks with stray space":     {"\n  A.A \n\nB.B\n\n", 0, "A.A/B.B", ""},
		"spaced marks":               {"A . A\nB . B\n", 0, "A.A/B.B", ""},
		"title":                      {"Puzzle no. 10\nA A\n   \nB B\n", 0, "A.A/.../B.B", titled},
		"title and gap":              {"# my board\n\nA A\n   \nB B\n", 0, "A.A/.../B.B", titled + "; " + sized},
		"title and trimmed row":      {"Puzzle\n\nA A\nB B\n", 0, ".../A.A/B.B", titled + "; " + sized},
		"title in capitals":          {"MY BOARD 1\nA.A\nB.B\n", 0, "A.A/B.B", titled},
		"foreign title":              {"ナンバーリンク\nA.A\n", 0, "A.A", titled},
		"legacy title":               {"\xcf\xee\xeb\xe5\nA.A\n", 0, "A.A", titled},
		"fence":                      {"\n```text\n A \n   \n A \n```\n\n", 0, ".A./.../.A.", ""},
		"fence round trimmed rows":   {"```\nA\n A\n\n```\n\n\n", 0, "A../.A./...", sized},
	} {
		board, notes, err := Read(strings.NewReader(c.input), c.size)
		if got := inline(board.Rows()); err != nil || got != c.want || strings.Join(notes, "; ") != c.notes {
			t.Errorf("%s: got %q, %q, %v; want %q, %q", name, got, notes, err, c.want, c.notes)
		}
	}
}

func TestParseConnect(t *testing.T) {
	for _, typed := range []string{"A.A/.../B.B", "A.A / … / B.B/", "`A.A/.../B.B`", "A A//B B", "```\nA.A\n...\nB.B\n```"} {
		if board, _, err := Parse(typed, 0); err != nil || inline(board.Rows()) != "A.A/.../B.B" {
			t.Errorf("%q: got %q, %v", typed, board.Rows(), err)
		}
	}
}

func TestReadConnectMistakes(t *testing.T) {
	for input, want := range map[string]string{
		"":                                   "the input is empty",
		"\n\n":                               "the input is empty",
		"Title\n A\n":                        "each letter must appear twice, but A appears once (line 2, column 2)",
		"A A\n A\n":                          "A appears 3 times (line 1, column 1; line 1, column 3; line 2, column 2)",
		"A.A\nB.A":                           "line 2, column 3) and B appears once (line 2, column 1)",
		"A A\nBB" + strings.Repeat("\n", 41): "42×42, and the limit is 40 cells a side; to drop the empty cells past that, give its size",
		"A…A.B":                              "B appears once (line 1, column 5)",
		"AAB\nC C\n   \n":                    "B appears once (line 1, column 3)",
		"AA\tBB\n":                           "line 1, column 3: found a tab",
		"AaaA\nB  B\n":                       `line 1, column 2: found the lowercase letter "a"`,
		"AABB#\nC   C\n":                     `line 1, column 5: found "#"`,
		"A.A\nB B\n..C C":                    "line 3, column 4: found a space",
		"A.A\nB..B\n":                        "line 2: this row has 4 cells, but line 1 has 3",
		"A" + strings.Repeat(" ", 40):        "this board is 41×41, and the limit is 40",
		strings.Repeat(".\n", 41):            "this board is 1×41",
		strings.Repeat("\n", 1<<20):          "more than 1,000 lines",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\r":    "a picture",
	} {
		_, _, err := Read(strings.NewReader(input), 0)
		if message, _ := mistake.Message(err); !strings.Contains(message, want) {
			t.Errorf("%.20q: got %v, want %q", input, err, want)
		}
	}
	if _, _, err := Parse("A..A", 3); err == nil || err.Error() != "line 1, column 4: A lies outside a board of size 3" {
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
	for _, seed := range []string{"A A\n\nBB\n", "Title\n\n```\nA…A\n```", "MY BOARD\nA . A", " aA\nBb\nAB", ".aa/bb./ab."} {
		f.Add(seed, 0)
	}
	f.Fuzz(func(t *testing.T, input string, size int) {
		if _, err := readDrawing(strings.NewReader(input), []string{"  A", "B  ", "AB "}); err != nil && !mistake.Is(err) {
			t.Fatal(err)
		}
		board, _, err := Parse(input, size)
		if err != nil {
			if !mistake.Is(err) {
				t.Fatal(err)
			}
			return
		}
		written := Format(board.Rows(), '.')
		again, notes, err := Parse(written, 0)
		if err != nil || len(notes) > 0 || !slices.Equal(again.Rows(), board.Rows()) {
			t.Fatalf("%q reads back as %q, %q, %v", written, again.Rows(), notes, err)
		}
	})
}
