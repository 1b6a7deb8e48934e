package automaton

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/table"
	"github.com/gridbot/gridbot/internal/text"
)

var (
	ruleHeader  = regexp.MustCompile(`(?i)^[\s"#/>]*(?:rule\s*([=:])|rule\b|#r\s)[\s",;]*(.*?)[\s",;]*$`)
	ruleMention = regexp.MustCompile(`(?i)\brule\W*w?\d`)
	// Ones and zeros pass for a count only if they are few or round, unlike 10111.
	countHeader   = regexp.MustCompile(`^[\s"]*(0|[1-9]\d{0,3}|[1-9]\d{0,4}00|[2-9]\d{0,5})[\s",;]*$`)
	seriesOfNames = regexp.MustCompile(`(?:\b(?:\pL|\w*\d)(?:[\s,;"]+|$)){3}`)
	rowColumn     = regexp.MustCompile(`^(?:row|pattern|cells|bits|state)s?$`)
)

// A RuleLine is a rule as a header names it. The zero value names none.
type RuleLine struct {
	line     int
	spelling string
}

// Choose returns the rule to follow, with a note if the header has a part in that. A given rule wins.
func (l RuleLine) Choose(given engine.Rule, isGiven bool) (rule engine.Rule, notes []string, err error) {
	if l.line == 0 {
		return given, nil, nil
	}
	named, err := engine.ParseRule(l.spelling)
	switch {
	case isGiven && err == nil && named.String() == given.String():
		return given, nil, nil
	case isGiven:
		return given, []string{fmt.Sprintf("followed the rule %s as asked, not %s from line %d",
			given, english.Shorten(l.spelling, 40), l.line)}, nil
	case err != nil:
		return given, nil, mistake.At(l.line, 0, "%w", err)
	}
	return named, []string{fmt.Sprintf("followed the rule %s from line %d", named, l.line)}, nil
}

// ruleIn returns the rule that a line such as "rule = W110" or "Rule 110" names, or "".
func ruleIn(line string) string {
	if !strings.ContainsAny(line, "rR") {
		return ""
	}
	match := ruleHeader.FindStringSubmatch(line)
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
	var firstTitle, lastTitle text.Line
	for ; ; r.ahead = r.ahead[1:] {
		line, err := r.peek(0)
		if errors.Is(err, io.EOF) {
			return r.noRows(firstTitle.Number)
		} else if err != nil {
			return err
		}
		l, isTitle := r.parse(line), false
		switch {
		case ruleIn(l.Text) != "":
			r.Rule = RuleLine{l.Number, ruleIn(l.Text)}
			continue
		case rleComment.MatchString(l.Text), r.readCount(l):
			continue
		case startsRLE(l.Text):
			r.rle = new(rleDecoder)
		case startsList(l.Text), strings.Contains(l.Text, "\x00"):
		case len(l.words) == 0:
			// An empty line of a sheet is a row only where the next row leaves its blank cells empty.
			below, _ := r.peek(1)
			if r.emptyIsBlank = lastTitle.Number == 0 && !strings.ContainsAny(below.Text, "0.⬜Ff"); !r.emptyIsBlank {
				continue
			}
		case l.isTitle(), isComment(l), l.namesColumns():
			isTitle = true
		case r.readHeader(lastTitle, line):
			lastTitle.Number--
		case l.mayBeTitle() && r.chosen[doubtOf(l).option] != "row":
			isTitle, err = true, r.skip(l)
		}
		if err != nil {
			return err
		}
		if !isTitle {
			break
		}
		firstTitle, lastTitle = cmp.Or(firstTitle, line), line
		if ruleMention.MatchString(l.Text) {
			r.note(`did not take a rule from the title on line %d; to name one, write a line such as "rule = W110"`,
				l.Number)
		}
	}
	if firstTitle.Number > 0 && firstTitle.Number <= lastTitle.Number {
		r.Notes = slices.Insert(r.Notes, 0, text.TitleNote(firstTitle.Number, lastTitle.Number))
	}
	r.numbered = r.columns == nil && r.areNumbered()
	if r.rle != nil {
		return r.readRLEHeader(&r.ahead[0])
	}
	return nil
}

func (r *RowReader) noRows(title int) error {
	switch {
	case r.skipped != nil:
		return r.skipped[0].ask()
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
func (r *RowReader) readCount(l rowLine) bool {
	match := countHeader.FindStringSubmatch(l.Text)
	if match == nil || r.count.line > 0 || l.has(cells) && r.chosen["number"] == "row" {
		return false
	}
	below, err := r.peek(1)
	if ruleIn(below.Text) != "" {
		below, err = r.peek(2)
	}
	if err != nil {
		return false
	}
	r.count.line = l.Number
	r.count.rows, _ = strconv.Atoi(match[1])
	next := parseLine(below)
	isDrawn := slices.ContainsFunc(next.words, func(w word) bool { return w.kind == cells && w.alphabet != digits })
	if r.count.mayBeRow = l.has(cells) && !isDrawn && r.chosen["number"] == ""; !r.count.mayBeRow {
		r.note("read line %d as the number of rows", l.Number)
	}
	return !r.count.mayBeRow
}

func (c rowCount) check(rows int) error {
	switch {
	case c.mayBeRow && c.rows == rows-1:
		return mistake.Ambiguous(
			mistake.At(c.line, 0, `this may be a row, or count those below: remove it, or write it in "#" and "."`),
			mistake.Reading{Label: "A count", Option: "number", Value: "count"},
			mistake.Reading{Label: "A row", Option: "number", Value: "row"})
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
		words := parseLine(line).words
		if len(words) < 2 {
			return false
		}
		n, err := strconv.Atoi(words[0].text)
		if i == 0 {
			first = n
		}
		if err != nil || n != first+i {
			return false
		}
		if i > 0 && (words[0].kind == number || len(words[1].cells) > 1) {
			return true
		}
	}
	return false
}

// namesColumns reports whether a line such as "x1,x2" or "#,1,2,3" gives each column a name of its own.
func (l rowLine) namesColumns() bool {
	var numbers table.Row
	seen := map[string]bool{}
	for i, w := range l.words {
		switch {
		case seen[w.text]:
			return false
		case isNumber(w.text):
			numbers = append(numbers, table.Cell{Text: w.text})
		case i == 0 && w.text == "#" && len(l.words) > 1 && l.words[1].gap != " ":
		case w.kind != prose && (w.kind != other || !strings.ContainsAny(w.text, lookalikes) || len(w.text) == 1):
			return false
		}
		seen[w.text] = true
	}
	unnamedFirst := strings.IndexAny(l.Text, ",;\t") == 0
	return numbers == nil && len(seen) > 1 || numbers.CountsFrom(1) && len(numbers) > 2 ||
		numbers.CountsFrom(0) && (len(numbers) > 2 || unnamedFirst)
}

// columns are those of a table with a header.
type columns struct {
	delimiter rune
	labels    []int // the columns that hold no cells
	isSeries  bool  // all the other columns hold cells
}

// readHeader reports whether the line above the first row is a table's header, and finds the labels by it.
func (w *rowWriter) readHeader(above, first text.Line) bool {
	t, err := table.Find([]text.Line{above, first}, func(row table.Row) bool { return row.Line() == first.Number })
	if err != nil || t.Header == nil || len(t.Rows) == 0 || len(t.Rows[0]) < 2 ||
		len(t.Header) < len(t.Rows[0].Filled()) {
		return false
	}
	// A title may have spaces, a comma or a number too. Then it takes a series such as "0 1 2" or "a b c" to tell.
	l := parseLine(above)
	mayBeTitle := t.Delimiter == ' ' || t.Header[0].Column == 0 || l.has(cells) && !l.namesColumns()
	isSeries := seriesOfNames.MatchString(above.Text)
	if mayBeTitle && !isSeries {
		return false
	}
	labels := slices.DeleteFunc(t.Labels(), func(i int) bool { return !isSeries && i > 0 && t.Header[i].Text == "" })
	if at := t.Header.Column(rowColumn); at >= 0 && len(t.Header) == len(t.Rows[0]) &&
		(len(labels) == len(t.Header) || len(newWord(t.Rows[0][at].Text, "", 0).cells) > 1) {
		labels = nil // One column has whole rows.
		for i := range t.Header {
			if i != at {
				labels = append(labels, i)
			}
		}
	}
	w.columns = &columns{t.Delimiter, labels, isSeries}
	w.note("read line %d as the header", above.Number)
	var names []string
	for _, i := range labels {
		if i == 0 || t.Header[i].Text != "" {
			names = append(names, cmp.Or(t.Header[i].Text, "the index"))
		}
	}
	if names != nil {
		list := english.Shorten(english.List(names, "and"), 100)
		w.Notes = append(w.Notes, "left out the columns that hold no cells: "+list)
	}
	return true
}

// withoutLabels puts spaces in the place of a line's labels, so that its cells stay in their columns.
func (c columns) withoutLabels(line text.Line) (text.Line, error) {
	if len(c.labels) == 0 {
		return line, nil
	}
	rows, err := table.Split(c.delimiter, line)
	if len(rows) == 0 {
		return line, err
	}
	row, chars := rows[0], []rune(line.Text)
	for _, i := range slices.Backward(c.labels) {
		switch {
		case i == len(row)-1: // The delimiter before it goes too, or it would leave an empty cell.
			before := strings.TrimRight(string(chars[:row[i].Column-1]), " ")
			row, chars = row[:i], []rune(strings.TrimSuffix(before, string(c.delimiter)))
		case i < len(row):
			for at := row[i].Column - 1; at < min(row[i+1].Column-1, len(chars)); at++ {
				chars[at] = ' '
			}
		}
	}
	line.Text = string(chars)
	return line, nil
}
