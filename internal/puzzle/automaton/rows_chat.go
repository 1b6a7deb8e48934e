package automaton

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// RowsFromOption reads rows typed into a chat box, where spaces, commas and
// slashes separate them as line ends do. Single cells with separators between
// them, as in "1,0,1,1,1", are still one row. The notes say what was skipped.
func RowsFromOption(typed string) (rows []engine.Row, notes []string, err error) {
	layout := text.Layout{IsData: isRowOfShortcodes}
	if !strings.ContainsAny(strings.TrimSpace(typed), "\r\n") {
		layout.IsData = func(string) bool { return true } // A line alone is no title.
	}
	lines := text.NewScanner(strings.NewReader(typed), layout)
	for lines.Scan() {
		line := lines.Line()
		if rows, err = wholeRowSpan(line.Number, line.Text).appendListed(rows, "/", rowSpaces, ",;"); err != nil {
			return nil, nil, err
		}
	}
	if err := lines.Err(); err != nil {
		return nil, nil, err
	}
	if len(rows) == 0 {
		return nil, nil, mistake.New("there are only separators here, and no row")
	}
	return rows, lines.Notes(), nil
}

// appendListed splits at the first separators, and splits further whatever is not one row.
func (s rowSpan) appendListed(rows []engine.Row, separators ...string) ([]engine.Row, error) {
	for part := range s.split(separators[0]) {
		if cells := part.trim(rowSeparators); cells.from == cells.to {
			continue
		}
		row, err := part.row()
		switch {
		case err == nil:
			rows = append(rows, row)
		case len(separators) == 1:
			return nil, err
		default:
			if rows, err = part.appendListed(rows, separators[1:]...); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}

// RowsFromMessage finds the rows in what someone posted: those in code spans
// and blocks or, if there are none, the words made of # and . that hold a #.
func RowsFromMessage(message string) ([]engine.Row, error) {
	var drawn, digits []engine.Row
	code := regexp.MustCompile("(?s)```.+?```|``.+?``|`[^`]+`")
	for _, span := range code.FindAllString(message, -1) {
		rows, _, err := RowsFromOption(span)
		switch {
		case err != nil && isMeantAsRows(span):
			return nil, err
		case strings.ContainsAny(span, "01") && !strings.ContainsAny(span, "#⬛"):
			digits = append(digits, rows...) // Beside a drawn row, `100` is only a number.
		default:
			drawn = append(drawn, rows...)
		}
	}
	for _, rows := range [][]engine.Row{drawn, digits, rowsAmongWords(code.ReplaceAllString(message, " "))} {
		if len(rows) > 0 {
			return rows, nil
		}
	}
	return nil, mistake.New("that message has no rows such as #.### in it")
}

// isMeantAsRows tells rows with a typo, which must not be passed over, from other code.
func isMeantAsRows(span string) bool {
	for line := range strings.Lines(span) {
		line = strings.Trim(line, "` \r\n")
		cells := strings.Count(line, "#") + strings.Count(line, ".") + strings.Count(line, "⬛") +
			strings.Count(line, "⬜")
		if strings.ContainsAny(line, "#⬛") && 2*cells > utf8.RuneCountInString(line) {
			return true
		}
	}
	return false
}

func rowsAmongWords(prose string) (rows []engine.Row) {
	prose = regexp.MustCompile(`\S+://\S+`).ReplaceAllString(text.Clean(prose), " ")
	prose = strings.NewReplacer("…", "...", `\`, "").Replace(prose) // Markdown makes people write \#.
	isBreak := func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`,;:/!?()[]"'“”‘’*_~|`, r)
	}
	for word := range strings.FieldsFuncSeq(prose, isBreak) {
		if row, err := engine.ParseRow(word); err == nil && row.Count() > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}
