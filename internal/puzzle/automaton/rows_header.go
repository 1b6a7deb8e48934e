package automaton

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/table"
	"github.com/gridbot/gridbot/internal/text"
)

var (
	ruleHeader  = lazy.MustCompile(`(?i)^[\s"#/>]*(?:rule\s*([=:])|rule\b|#r\s)[\s",;]*(.*?)[\s",;]*$`)
	ruleMention = lazy.MustCompile(`(?i:\brule\W*w?\d)|\bW\d+\b`)
	// Ones and zeros pass for a count only if they are few or round, unlike 10111.
	countHeader = lazy.MustCompile(`^[\s"]*(0|[1-9]\d{0,3}|[1-9]\d{0,4}00|[2-9]\d{0,5})[\s",;]*$`)
	rowColumn   = lazy.MustCompile(`^(?:row|pattern|cells|bits|state)s?$`)
)

// A RuleLine is a rule as a header names it. The zero value names none.
type RuleLine struct {
	line     int
	spelling string
}

// Choose returns the rule to follow, with a note if the header has a part in that. A given rule wins,
// but it runs on the header's ring unless it has a width of its own.
func (l RuleLine) Choose(given engine.Rule, isGiven bool) (rule engine.Rule, notes []string, err error) {
	if l.line == 0 {
		return given, nil, nil
	}
	if _, grid, _ := strings.Cut(l.spelling, ":"); grid != "" && given.RingWidth() == 0 {
		if given, err = engine.ParseRingRule(given.String() + ":" + grid); err != nil {
			return given, nil, mistake.At(l.line, 0, "%w", err)
		}
		notes = []string{fmt.Sprintf("used the ring of %s from line %d",
			english.Count(given.RingWidth(), "cell"), l.line)}
	}
	named, err := ParseRule(l.spelling, given.IsRing())
	switch {
	case isGiven && err == nil && named.String() == given.String():
		return given, notes, nil
	case isGiven:
		return given, append(notes, fmt.Sprintf("followed the rule %s as asked, not %s from line %d",
			given, english.Shorten(l.spelling, 40), l.line)), nil
	case err != nil:
		return given, nil, mistake.At(l.line, 0, "%w", err)
	}
	return named, append(notes, fmt.Sprintf("followed the rule %s from line %d", named, l.line)), nil
}

// ParseRule reads a rule, which runs on a ring if that is asked for, or if it names one as in "W110:T500,500".
func ParseRule(spelling string, ring bool) (engine.Rule, error) {
	if ring || strings.Contains(spelling, ":") {
		return engine.ParseRingRule(spelling)
	}
	return engine.ParseRule(spelling)
}

// ruleIn returns the rule that a line such as "rule = W110", "Rule 110" or "W110" names, or "".
func ruleIn(line string) string {
	if number, ok := strings.CutPrefix(strings.TrimSpace(line), "W"); ok && text.IsDigits(number) {
		return "W" + number
	} else if !strings.ContainsAny(line, "rR") {
		return ""
	}
	match := ruleHeader().FindStringSubmatch(line)
	if match == nil {
		return ""
	}
	_, err := engine.ParseRule(match[2])
	inWords := strings.Contains(match[2], " ") || !strings.ContainsAny(match[2], "0123456789")
	if err != nil && match[1] == "" && inWords {
		return "" // a title, such as "Rule of thumb"
	}
	return match[2]
}

// readTop reads what stands above the first row: titles, a rule, a count and a table's header.
func (r *RowReader) readTop() error {
	const maxTopLines = 10_000
	var firstTitle, lastTitle text.Line
	for skipped := -1; ; r.ahead = r.ahead[1:] {
		line, err := r.peek(0)
		if errors.Is(err, io.EOF) {
			return r.noRows(firstTitle.Number)
		} else if err != nil {
			return err
		}
		if skipped++; skipped > maxTopLines {
			return mistake.At(line.Number, 0, "more than the limit of %s stand above the first row",
				english.Count(maxTopLines, "line"))
		}
		ws, isTitle := r.wordsOf(line), false
		switch {
		case ruleIn(line.Text) != "" && r.Rule.line > 0 && ruleIn(line.Text) != r.Rule.spelling:
			return mistake.At(line.Number, 0, "line %d has named another rule: keep one of them", r.Rule.line)
		case ruleIn(line.Text) != "":
			r.Rule = RuleLine{line.Number, ruleIn(line.Text)}
			continue
		case rleComment().MatchString(line.Text), r.readCount(line, ws.has(cells)):
			continue
		case rleHeader().MatchString(line.Text), rleRuns().MatchString(line.Text):
			err = r.readRLEHeader(&r.ahead[0])
		case startsList(line.Text), strings.Contains(line.Text, "\x00"):
		case len(ws) == 1:
			// An empty line of a sheet is a row only where the next row leaves its blank cells empty.
			if below, _ := r.peek(1); lastTitle.Number > 0 || hasBlank(below.Text) {
				continue
			}
		case !ws.has(prose, cells) && strings.Contains(line.Text, "---") && isComment(line.Text, ws):
			continue // It stands under a title or a header.
		case ws.isTitle(), isComment(line.Text, ws), namesSeries(line):
			isTitle = true
		default:
			if err = r.readHeader(lastTitle, line); r.delimiter != 0 {
				lastTitle.Number--
			} else if isTitle = r.skipsTitle(ws); isTitle {
				err = r.doubt(ws)
			}
		}
		if err != nil {
			return err
		}
		if !isTitle {
			break
		}
		firstTitle, lastTitle = cmp.Or(firstTitle, line), line
		if ruleMention().MatchString(line.Text) {
			r.note(`did not take a rule from the title on line %d; to name one, write a line such as "rule = W110"`,
				line.Number)
		}
	}
	if firstTitle.Number > 0 && firstTitle.Number <= lastTitle.Number {
		r.Notes = slices.Insert(r.Notes, 0, text.TitleNote(firstTitle.Number, lastTitle.Number))
	}
	r.numbered = len(r.labels) == 0 && !r.onlyCells && r.areNumbered()
	return nil
}

func (r *RowReader) noRows(title int) error {
	switch {
	case len(r.doubts) > 0:
		return cmp.Or(r.doubts[marks], r.doubts[digits], r.doubts[squares])
	case title > 0:
		return mistake.At(title, 0, "%w", text.ErrOnlyTitle)
	case r.Rule.line == 0:
		return mistake.New("the input is empty")
	}
	return io.EOF
}

// A rowCount is a number above the rows.
type rowCount struct {
	line, rows int
	mayBeRow   bool // it is ones and zeros like the rows below it, and was read as one of them
}

// readCount reports whether a line is a number that counts the rows. The line below it tells.
func (r *RowReader) readCount(line text.Line, isCells bool) bool {
	match := countHeader().FindStringSubmatch(line.Text)
	if match == nil || r.count.line > 0 || isCells && r.chosen["number"] == "row" {
		return false
	}
	below, err := r.peek(1)
	if ruleIn(below.Text) != "" {
		below, err = r.peek(2)
	}
	if err != nil {
		return false
	}
	r.count.line = line.Number
	r.count.rows, _ = strconv.Atoi(match[1])
	isDrawn := slices.ContainsFunc(split(below), func(w word) bool { return w.kind == cells && w.alphabet != digits })
	if r.count.mayBeRow = isCells && !isDrawn && r.chosen["number"] == ""; !r.count.mayBeRow {
		r.note("read line %d as the number of rows", line.Number)
	}
	return !r.count.mayBeRow
}

func (c rowCount) check(rows int) error {
	switch {
	case c.mayBeRow && c.rows == rows-1:
		return ask("number", c.line, `this may be a row, or count those below: remove it, or write it in "#" and "."`)
	case c.line > 0 && !c.mayBeRow && c.rows != rows:
		return mistake.At(c.line, 0, `this counts %s, but the rest has %s; if it is a row, write it in "#" and "."`,
			english.Count(c.rows, "row"), english.Number(rows))
	}
	return nil
}

// areNumbered reports whether the first rows start with numbers that count up, and so cannot be cells.
func (r *RowReader) areNumbered() bool {
	for i, first := 0, 0; i < 3; i++ {
		line, _ := r.peek(i)
		ws := split(line)
		if len(ws) < 3 {
			return false
		}
		n, err := strconv.Atoi(ws[0].text)
		if i == 0 {
			first = n
		}
		if err != nil || n != first+i {
			return false
		}
		if i > 0 && (ws[0].kind == number || len(ws[1].cells) > 1) {
			return true
		}
	}
	return false
}

// namesSeries reports whether a line such as "x1,x2" or "#,1,2,3" is a header, though it has no word or has cells.
func namesSeries(line text.Line) bool {
	if len(line.Text) > len(`"","0","1"`) && strings.Trim(line.Text, "01.#,; \t") == "" {
		return false // A long row need not be split.
	}
	rows, _ := table.Split(table.Delimiter(line), line)
	return len(rows) > 0 && rows[0].Series() != nil
}

// readHeader finds the columns that hold no cells, if the line above the first row is a table's header.
func (r *RowReader) readHeader(above, first text.Line) error {
	if above.Number == 0 {
		return nil
	}
	if names, ok := strings.CutPrefix(above.Text, "# "); ok { // as numpy writes a header
		above.Text = "  " + names
	}
	t, _ := table.Find([]text.Line{above, first}, func(row table.Row) bool { return row.Line() == first.Number })
	if t.Header == nil || len(t.Rows) == 0 || len(t.Rows[0]) < 2 || len(t.Header) < len(t.Rows[0].Filled()) {
		return nil
	}
	kept, row := t.Header.Series(), t.Rows[0]
	r.onlyCells = kept != nil
	switch at := t.Header.Column(rowColumn()); {
	case r.onlyCells && isShuffled(t.Header, kept):
		return mistake.At(above.Number, 0, "the numbered columns are out of order: sort them as the cells stand")
	case r.onlyCells:
	case t.Delimiter == ' ' && (len(t.Header) != len(row) || len(row) < 3 || above.Text != strings.ToLower(above.Text)),
		t.Header[0].Column == 0, split(above).has(cells) && t.Header[0].Text != "#":
		return nil // A title may have spaces, a comma or a number too.
	case at >= 0 && len(t.Header) == len(row) &&
		(len(row) == 2 || len(split(text.Line{Text: row[at].Text}).join(true)[0].cells) > 1):
		kept = []int{at} // One column has whole rows.
	default:
		var err error
		if kept, err = r.chooseColumns(t.Header, row); err != nil {
			return err
		}
	}
	r.delimiter = t.Delimiter
	r.note("read line %d as the header", above.Number)
	var names []string
	for i, name := range t.Header {
		if _, found := slices.BinarySearch(kept, i); !found {
			if r.labels = append(r.labels, i); i == 0 || name.Text != "" {
				names = append(names, cmp.Or(name.Text, "the index"))
			}
		}
	}
	if names != nil {
		list := english.Shorten(english.List(names, "and"), 100)
		r.Notes = append(r.Notes, "left out the columns that hold no cells: "+list)
	}
	return nil
}

// isShuffled reports whether the numbers in some columns' names neither rise nor fall, as in "c1, c10, c2".
func isShuffled(header table.Row, columns []int) bool {
	var numbers []int
	for _, i := range columns {
		name := header[i].Text
		n, _ := strconv.Atoi(name[len(strings.TrimRight(name, "-0123456789")):])
		numbers = append(numbers, n)
	}
	return !slices.IsSorted(numbers) && !slices.IsSortedFunc(numbers, func(a, b int) int { return b - a })
}

// chooseColumns returns the columns that hold cells, under a header whose names make no series.
func (r *RowReader) chooseColumns(header, first table.Row) (kept []int, err error) {
	named := 0
	for i, name := range header {
		if table.IsLabel(name.Text) || i == 0 && name.Text == "" {
			continue
		}
		kept = append(kept, i)
		if name.Text != "" && i < len(first) {
			if _, cell, _ := identify(first[i].Text); len(cell) == 1 {
				named++
			}
		}
	}
	switch choice := r.chosen["columns"]; {
	case named < 2 || choice == "all":
		return kept, nil
	case choice == "not-first":
		return kept[1:], nil
	case choice == "not-last":
		return kept[:len(kept)-1], nil
	}
	return nil, ask("columns", header.Line(),
		`this header does not show which columns are cells: name those "c1", "c2" and so on`)
}

// withoutLabels drops the columns that hold no cells from a line, and leaves the others in their places.
func (r *RowReader) withoutLabels(line text.Line) (text.Line, error) {
	if len(r.labels) == 0 {
		return line, nil
	}
	rows, err := table.Split(r.delimiter, line)
	if len(rows) == 0 {
		return line, err
	}
	var kept []rune
	for _, cell := range rows[0].Without(r.labels) {
		for len(kept) < cell.Column-1 {
			kept = append(kept, ' ')
		}
		kept = append(append(kept, []rune(cell.Text)...), r.delimiter)
	}
	line.Text = strings.TrimSuffix(string(kept), string(r.delimiter))
	return line, nil
}
