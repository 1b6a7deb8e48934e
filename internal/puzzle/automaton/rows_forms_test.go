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
		"x = 5, y = 1\nob3o":                                `line 2: the RLE ends without its "!", so some of it may be missing`,
		"x = 5, y = 1\nob3x!":                               `line 2, column 4: found "x", expected a run of RLE, such as "3o" or "2b"`,
		"99999999999999999999o!":                            "line 1: this row is wider than the limit of 100,000 cells",
		"x = 100000, y = 1\n999999$!":                       "line 2: the RLE has more than the limit of 10,000,000 cells",
		"My rows\nRule 110\n#":                              "#" + title + " | followed the rule W110 from line 2",
		"Rule of thumb\n#":                                  "#" + title,
		"rule = W110":                                       "there is no row here, such as #.###",
		"2\n#.#\n##":                                        "#.# ##" + count,
		"1,,\n#,.,#":                                        "#.#" + count,
		"2\n101\n11":                                        "#.# ##" + count,
		"1\n101":                                            "# #.# | read line 1 as a row; if it counts the rows below it, remove it",
		"10\n101":                                           "#. #.#",
		"10111\n##":                                         "#.### ##",
		"10\n##":                                            `line 1: this counts 10 rows, but the rest has 1; if it is a row, write it in "#" and "."`,
		"[[1, 0, 1], [1, 1]]":                               "#.# ##",
		"array([[1., 0.],\n       [1., 1.]], dtype=int8)": "#. ##",
		"row = [1 0 1]":                           "#.#",
		"{1,0,1}":                                 "#.#",
		"[1 0 1\n 1 1]":                           `line 1, column 1: found "[", expected "#" or "."`,
		"#.### my glider\n## blinking\n11,other":  "#.### ## ##" + remark,
		"#.### # my glider\n1 0 1 (seen twice)":   "#.### #.#" + remark,
		"glider: #.###\npair,##":                  "#.### ##" + remark,
		"⬛⬜⬛ nice one":                            "#.#" + remark,
		"1.0,0.0,1.0\n1. 1.\n1.000e+00 0.000e+00": "#.# ## #.",
		"0,1,2\n1,0,1":                            "#.# | skipped line 1 as the numbers of the columns",
		"0\n##":                                   `line 1: this counts 0 rows, but the rest has 1; if it is a row, write it in "#" and "."`,
		"1\nrule = W30\n##":                       "##" + count + " | followed the rule W30 from line 2",
		"Rows for rule 30\n##": "##" + title +
			` | did not take a rule from the title on line 1; to name one, write a line such as "rule = W110"`,
		"pair ##\nglider: 10111\n2. #.#\n3,##,blinking\nglider,#.###,2": "## #.### #.# ## #.###" + remark,
		"## Glider\n#.###":          "#.###" + title,
		"10 rows\n#.###":            "#.###" + title,
		"### Puzzle #10 ###\n#.###": "#.###" + title,
		"#,pattern\n#.###":          "#.###" + title,
		"#ooo#\n##":                 `line 1, column 2: found "o", expected "#" or "."`,
		"NaN,0,1,1\n1,1":            `line 1, column 1: found "N", expected "#" or "."`,
		"ooo#\n##":                  `line 1, column 1: found "o", expected "#" or "."`,
		"#.#glider\n##":             `line 1, column 4: found "g", expected "#" or "."`,
		"##\n# more rows":           `line 2, column 3: found "m", expected "#" or "."`,
	} {
		if got := told(ReadRows(strings.NewReader(input), 100)); got != want {
			t.Errorf("the file %q: got %s, want %s", input, got, want)
		}
		if got := told(RowsFromOption(input)); got != want {
			t.Errorf("the option %q: got %s, want %s", input, got, want)
		}
	}
}

func TestAFilePastedAsOneLine(t *testing.T) {
	for typed, want := range map[string]string{
		"rule = W110 #.### ##":                               "#.### ## | followed the rule W110 from line 1",
		"#N Glider #C by me x = 5, y = 1, rule = W110 ob3o!": "#.### | followed the rule W110 from line 2",
		"#.### gliding # vanishing ## blinking":              "#.### # ## | left out the words beside the row on line 1",
		"10" + strings.Repeat(" ##", 10):                     strings.Repeat("## ", 10) + "| read line 1 as the number of rows",
		"10 ## ##":                                           "#. ## ##",
		"10111 and 11011":                                    `line 1, column 7: found "a"`,
	} {
		if got := told(RowsFromOption(typed)); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestAGivenRuleWinsEvenOverOneThatCannotBeRead(t *testing.T) {
	read, _ := RowsFromOption("x = 1, y = 1, rule = B3/S23\no!")
	rule, notes, err := read.Rule.Choose(engine.Rule{}, true)
	if err != nil || !rule.IsMillen() || len(notes) != 1 {
		t.Errorf("got %v, %q, %v", rule, notes, err)
	}
	if _, _, err := read.Rule.Choose(engine.Rule{}, false); !mistake.Is(err) {
		t.Errorf("with no rule given, got %v", err)
	}
}

func TestAMessageNamesWhatItLeavesOut(t *testing.T) {
	for message, want := range map[string]string{
		"## Glider\n#.###":                       `#.### | left out "## Glider"`,
		"look at # . # # #, or ##":               `#.### ## | left out "look at , or"`,
		"# 1\n#.### #1":                          `#.### | left out "# 1 #1"`,
		"# . # # #":                              "#.###",
		"⬛⬜⬛⬛⬛ glides, see #general":             `#.### | left out "glides, see #general"`,
		"> #.###\n- ##\n1. #.#":                  "#.### ## #.#",
		"#.### gliding\n## blinking":             `#.### ## | left out "gliding blinking"`,
		"look\nx = 1, y = 1, rule = 30\no!":      `# | left out "look" | followed the rule W30 from line 2`,
		"`##` or #.#":                            `## | left out "or #.#"`,
		"#.###\n##o#\n########":                  `line 2, column 3: found "o", expected "#" or "."`,
		"is ##o# or ## a blinker?":               `line 1, column 6: found "o", expected "#" or "."`,
		"##\n# . o #":                            `line 2, column 5: found "o", expected "#" or "."`,
		"try\n`##` and `#ooo#`":                  `line 2, column 12: found "o", expected "#" or "."`,
		strings.Repeat("`x=99999,y=1 99$!` ", 3): "that message has more than the limit of 20,000,000 cells",
		"42":                                     "that message has no rows such as #.### in it",
	} {
		if got := told(RowsFromMessage(message)); got != want {
			t.Errorf("%q: got %s, want %s", message, got, want)
		}
	}
}
