package automaton

import (
	"slices"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
)

// told is rowsOutcome with the rule and the notes after it.
func told(read Rows, err error) string {
	if err != nil {
		return rowsOutcome(read, err)
	}
	_, notes, err := read.Rule.Choose(engine.Rule{}, false)
	return strings.Join(slices.Concat([]string{rowsOutcome(read, err)}, read.Notes, notes), " | ")
}

func TestFormsReadAlikeInFilesAndOptions(t *testing.T) {
	const (
		remark = " | left out the words beside the row on line 1, and beside any other"
		title  = " | skipped line 1 as a title"
		count  = " | read line 1 as the number of rows"
	)
	for input, want := range map[string]string{
		"#N Glider\n#C x\nx = 5, y = 1, rule = W110\nob3o!": "#.### | followed the rule W110 from line 3",
		"x=3,y=4\r\n2o$\r\nbo2$3\r\no!":                     "##. .#. ... ###",
		"x = 5, y = 1, rule = W110 ob3o!":                   "#.### | followed the rule W110 from line 1",
		"ob3o!\n2o!":                                        `#.### | left out what follows the "!" on line 1`,
		"x = 5, y = 1\nob3o":                                "#.###",
		"x = 5, y = 1\nob3x!":                               `line 2, column 4: found "x", expected a run of RLE, such as "3o" or "2b"`,
		"99999999999999999999o!":                            "line 1: this row is wider than the limit of 100,000 cells",
		"x = 100000, y = 1\n999999$!":                       "line 2: the RLE has more than the limit of 10,000,000 cells",
		"My rows\nRule 110\n#":                              "#" + title + " | followed the rule W110 from line 2",
		"Rule of thumb\n#":                                  "#" + title,
		"rule = W110":                                       "there is no row here, such as #.###",
		"2\n#.#\n##":                                        "#.# ##" + count,
		"1,,\n#,.,#":                                        "#.#" + count,
		"2\n101\n11":                                        "#.# ##" + count,
		"10\n101":                                           "#. #.#",
		"10111\n##":                                         "#.### ##",
		"10\n##":                                            `line 1: this counts 10 rows, but the rest has 1; if it is a row, write it in "#" and "."`,
		"[[1, 0, 1], [1, 1]]":                               "#.# ##",
		"array([[1., 0.],\n       [1., 1.]], dtype=int8)": "#. ##",
		"row = [1 0 1]":                           "#.#",
		"{1,0,1}":                                 "#.#",
		"[1 0 1\n 1 1]":                           "#.###",
		"#.### my glider\n## blinking\n11,other":  "#.### ## ##" + remark,
		"#.### # my glider\n1 0 1 (seen twice)":   "#.### #.#" + remark,
		"glider: #.###\npair,##":                  "#.### ##" + remark,
		"⬛⬜⬛ nice one":                            "#.#" + remark + " | read ⬛ as filled and ⬜ as blank",
		"1.0,0.0,1.0\n1. 1.\n1.000e+00 0.000e+00": "#.# ## #.",
		"0,1,2\n1,0,1":                            "#.# | read line 1 as the header",
		"0\n##":                                   `line 1: this counts 0 rows, but the rest has 1; if it is a row, write it in "#" and "."`,
		"1\nrule = W30\n##":                       "##" + count + " | followed the rule W30 from line 2",
		"Rows for rule 30\n##": "##" + title +
			` | did not take a rule from the title on line 1; to name one, write a line such as "rule = W110"`,
		"pair ##\nglider: 10111\n3,#.#,blinking\n3,##,blinking\nglider,#.###,2": "## #.### #.# ## #.###" + remark,
		"## Glider\n#.###":          "#.###" + title,
		"10 rows\n#.###":            "#.###" + title,
		"### Puzzle #10 ###\n#.###": "#.###" + title,
		"#,pattern\n#.###":          "#.###" + title,
		"#ooo#\n##":                 `line 1, column 2: found "o", expected "#" or "."`,
		"NaN,0,1,1\n1,1":            `line 1, column 1: found "N", expected "#" or "."`,
		"ooo#\n##":                  `line 1, column 1: found "o", expected "#" or "."`,
		"#.#glider\n##":             `line 1, column 4: found "g", expected "#" or "."`,
		"##\n# more rows":           "## | skipped line 2, and any other like it, as a comment",
	} {
		if got := told(ReadRows(strings.NewReader(input), 100, nil)); got != want {
			t.Errorf("the file %q: got %s, want %s", input, got, want)
		}
		if got := told(RowsFromOption(input, nil)); got != want {
			t.Errorf("the option %q: got %s, want %s", input, got, want)
		}
	}
}

func TestAFilePastedAsOneLine(t *testing.T) {
	for typed, want := range map[string]string{
		"rule = W110 #.### ##":                               "#.### ## | followed the rule W110 from line 1",
		"#N Glider #C by me x = 5, y = 1, rule = W110 ob3o!": "#.### | followed the rule W110 from line 2",
		"#.### gliding # vanishing ## blinking":              "#.### # ## | left out the words beside the row on line 1",
		"10" + strings.Repeat(" ##", 10):                     strings.Repeat("## ", 10) + "| left out the number",
		"10 ## ##":                                           "#. ## ##",
		"10111 and 11011":                                    `line 1, column 7: found "a"`,
	} {
		if got := told(RowsFromOption(typed, nil)); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestAGivenRuleWinsEvenOverOneThatCannotBeRead(t *testing.T) {
	read, _ := RowsFromOption("x = 1, y = 1, rule = B3/S23\no!", nil)
	rule, notes, err := read.Rule.Choose(engine.Rule{}, true)
	if err != nil || !rule.IsMillen() || len(notes) != 1 {
		t.Errorf("got %v, %q, %v", rule, notes, err)
	}
	if _, _, err := read.Rule.Choose(engine.Rule{}, false); !mistake.Is(err) {
		t.Errorf("with no rule given, got %v", err)
	}
}

func TestRelativesOfAPlainFile(t *testing.T) {
	for _, file := range []string{
		"1.#.###\n2.##", "1 #.###\n2 ##", "(1) #.###\n(2) ##", "10\t#.###\n11\t##", "1) 10111\n2) 11", "1.10111\n2. 11",
		"0 10111\n1 11", "1 1 0 1 1 1\n2 1 1", "1,#,,#,#,#\n2,#,#", "[1] 1 0 1 1 1\n[1] 1 1",
		"id,pattern\n1,10111\n2,11", "id,row,label\n1,10111,0\n10,11,1", "x1;x2;x3;x4;x5;y\n1;0;1;1;1;1\n;;;;;\n1;1",
		",0,1,2,3,4\n0,1,0,1,1,1\n1,1,1", "   0  1  2  3  4\n0  1  0  1  1  1\n1  1  1",
		"My rows,,\n,,\nname,a,b,c,d,e\n\"Smith, J\",1,0,1,1,1\nother,1,1", "Here a row is seen\n1 0 1 1 1\n11",
		"TRUE,FALSE,TRUE,TRUE,TRUE\ntrue,true", "[ True False  True\n  True  True]\n[True True]",
		`["#.###","##"]`, "[\n [\n 1,\n 0,\n 1,\n 1,\n 1\n ],\n [1, 1]\n]", `{"rows": ["10111", "11"]}`,
		`[{"id": 1, "row": "#.###"}, {"id": 2, "row": "##"}]`,
		"> #.###\n> > ##", "- “#.###”\n• '##'", "#.###\n# like #.#\n// ##.##\n% 3\nBlinkers:\n#note\n##",
		"問題\n#.###\n##", "Ω\n#.###\n##", "Puzzle 1\n#.### glider\n##", "First 10000 rows\n10111\n11",
		"Gliders, blinkers\n1 0 1 1 1\n1,1", "name,row\n1,0,1,1,1\n1,1", "[1,,1,1,1]\n[1,1]", "# Mine\n#.### # glider\n##",
		"10 rows\n10111 # glider\n11 # pair", "id, a, b, c, d, e, label, note,\n1, 1, 0, 1, 1, 1, 0, fine,\n2, 1, 1",
		"1,0,1,1,1,\n1,1,", ",,1,0,1,1,1\n,,1,1,,,", "a,b,c,d,e,y\n1,0,1,1,1,1\n1,1", "n,a,b,c,d,e\n1,1,0,1,1,1\n1,1,1",
		"[1 0 1 1 1; 1 1]", "glider [1, 0, 1,\n1, 1]\n[1, 1] period 1", "[[1, 0, 1, 1, 1], # glider\n [1, 1]] // pair",
		"[1, 0, 1, # first\n 1, 1]\n[1, 1]", `[{"row": "#.###", "label": "1"}, {"row": "##"}]`,
		"1.10111\n2.11", "«#.###»\n„##“", "Mine\n----\n#.###\n---\n; more\n##", "[1,0,1,1,1] # glider\n[1,1] 1",
		"# c1,c2,c3,c4,c5,label\n1,0,1,1,1,0\n# a note\n1,1", "| id | row |\n|---|---|\n| 1 | 10111 |\n| 10 | 11 |",
		"#, ., #, #, # glider\n#;# # pair", "1. [1.0 0.0 1.0 1.0 1.0]\n2.TRUE,TRUE", "(1) [#,.,#,#,#]\n[2] (#,#)",
		"A.3A$\n#C more\n2A", "x = 0, y = 0, rule = millen,\nob\n3o$2o$",
	} {
		if got := rowsOutcome(ReadRows(strings.NewReader(file), 2, nil)); got != "#.### ##" {
			t.Errorf("%q: got %s", file, got)
		}
	}
}

func TestWhatIsNoRowIsRefused(t *testing.T) {
	for file, want := range map[string]string{
		"#.1##":                                "line 1, column 3",
		"##\n#0#":                              "line 2, column 2",
		"# # 0":                                "line 1, column 4",
		"1,0,1,NaN":                            "line 1, column 7",
		"a,b,c,d\nunknown,1,0,1":               "line 2, column 1",
		"n/a,0,1,1":                            "line 1, column 3",
		"*.###":                                "line 1, column 1",
		"#.###\nxoxo":                          "line 2, column 1",
		"[1 0 1 ... 1 0 1]":                    "line 1, column 8",
		`{"rows": [[1, 1]], "labels": [1, 0]}`: "line 1, column 21",
		"[1] 1 0 1\n[4] 1 1":                   "line 2: this may continue the row above",
		"W30\nrule = W110\n#":                  "line 2: line 1 has named another rule",
		"left middle right alive\n1 0 1 1":     "line 1: this header does not show",
		"c1,c10,c2\n1,0,1":                     "line 1: the numbered columns are out of order",
		"10111 #.###":                          "line 1, column 6",
		"[1, 0,\n1":                            "line 1: the list has no closing bracket",
		"##\nrule = W110\n##":                  "line 2: a rule must stand above",
		"a,b,c,label\n1,7,1,0":                 "line 2, column 3",
	} {
		if got := rowsOutcome(ReadRows(strings.NewReader(file), 9, nil)); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func TestTwoReadingsAreAskedAbout(t *testing.T) {
	for typed, want := range map[string][]string{
		"1\n0\n1":                           {"#.#", "# . #"},
		",0\n0,1\n1,0\n2,1":                 {"#.#", "# . #"},
		"##.## # #":                         {"##.## ##", "##.## # #"},
		"10\n" + strings.Repeat("11\n", 10): {strings.Repeat("## ", 9) + "##", "#." + strings.Repeat(" ##", 10)},
		"## blinker\n#.### glider":          {"#.###", "## #.###"},
		"11 blinker\n10111 glider":          {"#.###", "## #.###"},
		"pair,1,1\nglider,1,0,1":            {"#.#", "## #.#"},
		"#.###\n### period six":             {"#.###", "#.### ###"},
		"# . # # # note":                    {"#.###", "#.##"},
		"left,middle,right,alive\n1,0,1,1":  {"#.##", ".##", "#.#"},
		"#.### glider\n# lonely cell":       {"#.###", "#.### #"},
	} {
		_, err := RowsFromOption(typed, nil)
		var got []string
		for _, reading := range mistake.Readings(err) {
			got = append(got, rowsOutcome(RowsFromOption(typed, Choices{reading.Option: reading.Value})))
			if !slices.Contains(Readings(), reading) {
				t.Errorf("%q: %v is not listed", typed, reading)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q from %v, want %q", typed, got, err, want)
		}
	}
}

func TestAMessageIsReadOrOffered(t *testing.T) {
	for message, want := range map[string]string{
		"# . # # #":                                  "read #.###",
		"> #.###\n- ##\n1. #.#":                      "read #.### ## #.#",
		"## Glider\n`#.###` gliding":                 "offer #.###",
		"## blinker\n#.### glider":                   "offer ##|#.###",
		"numpy gave [1 0 1\n 1 1]":                   "offer #.###",
		"try\n```text\n##\n1,0,1\n```\nplease":       "read ## #.#",
		"#N Glider\nx = 5, y = 1\nob3o!":             "read #.###",
		"[[1, 0, 1],\n [1, 1]]":                      "read #.# ##",
		"see\n```\n##\n##o#\n```":                    `read line 4, column 3: found "o", expected "#" or "."`,
		"```\n##\n```\nand ``#.#``":                  "offer ##|#.#",
		"Under rule 30:\n```\n#\n```":                "offer #",
		"does #.### glide? And (##), or **#…#**...":  "offer #.###|##|#...#",
		"# is dull, but `#.###` lasts to line `100`": "offer #.###",
		"and `11`?":                                  "offer ##",
		"is \\##_# or ⬛⬜⬛. like 1 0 1?":              "offer ##_#|⬛⬜⬛|#.#",
		"rule = W30\nlook:\n1 #.#\n2 #":              "offer rule = W30|#.#|#",
		"試して#.###です":                                 "offer #.###",
		"is 1011 or 11011 gone by line 1000?":        "offer #.##|##.##",
		"with W110 ```#.###```":                      "offer #.###",
		"c1,c2,c3,label\n1,0,1,1":                    "read #.#",
		"try ob3o! now":                              "offer ob3o!",
		"C# in <#123>, #1 ... 101 https://a.org/#.#": "offer ",
	} {
		m := SortMessage(message)
		got := "offer " + strings.ReplaceAll(m.Offer, "\n", "|")
		if m.Parts != nil {
			got = "read " + rowsOutcome(RowsFromOption(strings.Join(m.Parts, "\n"), nil))
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", message, got, want)
		}
	}
}

func TestAnAnswerMayEndInAFullStopOrMixAlphabets(t *testing.T) {
	for _, answer := range []string{"#.###.", "10111.", "#0#11", "1.111", "# 0 # 1 1", "1. 10111", "⬛⬜⬛⬛⬛.\n"} {
		if row, err := readAnswerRow([]byte(answer), 10, 0); err != nil || strings.Trim(row.String(), ".") != "#.###" {
			t.Errorf("%q: got %v, %v", answer, row, err)
		}
	}
}
