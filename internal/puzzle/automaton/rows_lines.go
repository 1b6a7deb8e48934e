package automaton

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/lazy"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/table"
	"github.com/gridbot/gridbot/internal/text"
)

// Choices settle what a file leaves open. They map the option of a [mistake.Reading] to its value.
type Choices map[string]string

// Readings lists all that there is to choose.
func Readings() []mistake.Reading {
	return []mistake.Reading{
		{Option: "cells", Value: "one-row", Label: "One row"},
		{Option: "cells", Value: "rows", Label: "A row for each cell"},
		{Option: "heading", Value: "title", Label: "A title"},
		{Option: "heading", Value: "row", Label: "A row"},
		{Option: "comment", Value: "title", Label: "A comment"},
		{Option: "comment", Value: "row", Label: "A row"},
		{Option: "hash", Value: "cell", Label: "A cell"},
		{Option: "hash", Value: "comment", Label: "A comment"},
		{Option: "number", Value: "count", Label: "A count"},
		{Option: "number", Value: "row", Label: "A row"},
		{Option: "columns", Value: "all", Label: "All are cells"},
		{Option: "columns", Value: "not-first", Label: "All but the first"},
		{Option: "columns", Value: "not-last", Label: "All but the last"},
		{Option: "filled", Value: "dark"},
		{Option: "filled", Value: "light"},
	}
}

// ask returns the mistake of a line that only an option can settle.
func ask(option string, line int, cause string) error {
	return mistake.Ambiguous(mistake.At(line, 0, "%s", cause),
		slices.DeleteFunc(Readings(), func(r mistake.Reading) bool { return r.Option != option })...)
}

const oneRowOrSeveral = "several rows of one cell each may be one row: " +
	"write the cells of a row side by side, with nothing between them"

// note tells of the first line that is read in some way.
func (r *RowReader) note(format string, line int) {
	if !slices.Contains(r.noted, format) {
		r.noted, r.Notes = append(r.noted, format), append(r.Notes, fmt.Sprintf(format, line))
	}
}

// readSimple is the fast path of [RowReader.readLine], for a line of only 1 and 0 or only # and ., side by side
// or with one separator between each two. It reports whether the line is such a one.
func (r *RowReader) readSimple(line []byte) bool {
	if len(line) < 3 || len(line) > engine.MaxWidth || r.numbered || r.depth > 0 || r.rle != nil {
		return false
	}
	step, symbols, start := 1, marks, len(r.out)
	if len(line)%2 == 1 && strings.IndexByte(",; \t", line[1]) >= 0 {
		step = 2
	}
	if line[0] == '0' || line[0] == '1' {
		symbols = digits
	}
	out := r.out
	for i := 0; i < len(line); i += step {
		cell := byte('.')
		if line[i] == symbols[0] {
			cell = '#'
		}
		if (line[i]^symbols[0])*(line[i]^symbols[1]) != 0 || step == 2 && i > 0 && line[i-1] != line[1] {
			return false
		}
		out = append(out, cell)
	}
	r.writesBlanks = r.writesBlanks || step == 2 && bytes.IndexByte(out[start:], '.') >= 0
	out = append(out, '\n')
	r.out, r.rows, r.wide = out, r.rows+1, true
	return true
}

// readLine writes the rows of a line below the header, if it has any.
func (r *RowReader) readLine(line text.Line) (err error) {
	const skipped = "skipped line %d, and any other like it, as a comment"
	if r.rle != nil {
		return r.readRLE(line)
	}
	if line, err = r.withoutLabels(line); err != nil {
		return err
	}
	if len(r.labels) > 0 && r.readSimple([]byte(strings.TrimLeft(line.Text, " "))) {
		return nil
	}
	if r.depth > 0 || startsList(line.Text) {
		return r.readList(split(line).withoutComment())
	}
	ws := r.wordsOf(line)
	switch fields := strings.Count(line.Text, ",") + strings.Count(line.Text, ";") + 1; {
	case ruleIn(line.Text) != "":
		return mistake.At(line.Number, 0, "a rule must stand above all the rows")
	case isComment(line.Text, ws):
		r.note(skipped, line.Number)
		return nil
	case len(ws) == 1 && (fields == 1 || r.typed || r.writesBlanks):
		return nil
	case len(ws) == 1:
		r.note("read line %d, and any other with only separators, as a row of blank cells", line.Number)
		return r.write(word{line: &line, cells: strings.Repeat(".", fields)})
	case r.skipsTitle(ws) && (r.delimiter == 0 || strings.HasPrefix(line.Text, "# ")):
		r.note(skipped, line.Number)
		return r.doubt(ws)
	case ws.has(typo):
		return ws[ws.find(typo)].unexpected()
	case r.onlyCells && ws.has(prose):
		return ws[ws.find(prose)].unexpected()
	case !ws.has(cells):
		return ws[0].unexpected()
	case r.typed && !ws.has(prose) && ws[ws.find(cells)+1:].has(cells):
		return r.readSeveral(ws.withNumbers())
	}
	return r.readOne(ws)
}

func (r *RowReader) wordsOf(line text.Line) wordList {
	ws := split(line)
	if r.numbered && len(ws) > 2 && text.IsDigits(ws[0].text) {
		ws[0].kind, ws[0].cells = label, ""
	}
	if !r.typed && strings.HasPrefix(line.Text, "# ") && ws[1].kind == prose {
		ws = slices.Delete(ws, 2, len(ws)-1) // A comment may quote anything.
	}
	return ws.withoutComment().join(r.delimiter != 0)
}

// isComment also accepts a line of dashes, such as the one under a heading.
func isComment(line string, ws wordList) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "//") || strings.HasPrefix(line, "%") ||
		strings.Contains(line, "---") && strings.Trim(line, "-+: \t") == "" ||
		ws.isTitle() && (strings.IndexAny(line, "#;") == 0 || strings.HasPrefix(line, "--") ||
			strings.HasSuffix(line, ":"))
}

// readOne writes a line's only row, and leaves out what stands beside it.
func (r *RowReader) readOne(ws wordList) error {
	at, err := ws.onlyRow()
	if err != nil {
		return err
	}
	row, next := ws[at], ws[at+1]
	r.noteRemarks(ws, ws[:at].has(cells) || ws[at+1:].has(cells))
	if ws.has(prose) {
		if r.remarked[row.alphabet] = true; r.doubts[row.alphabet] != nil {
			return r.doubts[row.alphabet]
		}
	}
	r.writesBlanks = r.writesBlanks || row.separator != "" && hasBlank(row.text)
	switch {
	case len(ws) == 2 && !r.writesBlanks && strings.ContainsAny(row.separator, ",;"):
		row.cells = strings.Repeat(".", strings.Count(row.gap, row.separator)) + row.cells +
			strings.Repeat(".", strings.Count(next.gap, row.separator))
	case row.separator == " " && ws[0].gap == "[" && r.rows > 0 && !isOneOf(ws[0].text, "1", fmt.Sprint(r.rows+1)):
		return mistake.At(row.line.Number, 0,
			"this may continue the row above, as R prints it: put each row on one line")
	case !strings.HasSuffix(row.text, " #") || row.separator != " " || next.kind != prose || next.gap != " ":
	case r.chosen["hash"] == "":
		return ask("hash", row.line.Number,
			`the last "#" may be a cell, or start a comment: start a comment or a remark with "//"`)
	case r.chosen["hash"] == "comment":
		row.cells = row.cells[:len(row.cells)-1]
	}
	return r.write(row)
}

// hasBlank reports whether some cells have a blank one that is written out.
func hasBlank(written string) bool { return strings.ContainsAny(written, "0.⬜Ff") }

func (r *RowReader) noteRemarks(ws wordList, hasNumber bool) {
	if line := ws[0].line.Number; ws.has(prose, verdict) || ws.hasComment() {
		r.note("left out the words beside the row on line %d, and beside any other", line)
	} else if hasNumber || ws.has(number, label) {
		r.note("left out the number beside the row on line %d, and beside any other", line)
	}
}

// readSeveral writes each row of a typed line or a list. Only their numbers and verdicts may stand between them.
func (r *RowReader) readSeveral(ws wordList) error {
	r.noteRemarks(ws, false)
	if i := ws.find(unknown, typo, number, prose); i >= 0 {
		return ws[i].unexpected()
	}
	for i, w := range ws {
		if w.kind != cells {
			continue
		}
		follows, next := i > 0 && ws[i-1].kind == cells, ws[i+1]
		// After single cells, a comma with no space may as well be a typo inside the row.
		if follows && !strings.ContainsAny(w.gap, " \t/;([{") &&
			(ws[i-1].separator != "" || separatorIn(w.gap) != ",") {
			return w.unexpected()
		}
		blendsIn := w.separator != "" && // as in "##.## # #"
			(follows && separatorIn(w.gap) == w.separator || next.kind == cells && separatorIn(next.gap) == w.separator)
		rows := []string{w.cells}
		if blendsIn && r.chosen["cells"] == "" {
			return ask("cells", w.line.Number, oneRowOrSeveral)
		} else if blendsIn && r.chosen["cells"] == "rows" {
			rows = strings.Split(w.cells, "")
		}
		for _, w.cells = range rows {
			if err := r.write(w); err != nil {
				return err
			}
		}
	}
	return nil
}

// withNumbers makes labels of a typed line's numbers, if the first counts the rows or there is one for each row.
func (ws wordList) withNumbers() wordList {
	first, err := strconv.Atoi(ws[0].text)
	if err != nil || !ws.has(number) && ws[1].alphabet == digits {
		return ws
	}
	var counting []int
	others := 0
	for i, w := range ws {
		if w.text == strconv.Itoa(first+len(counting)) && i < len(ws)-2 {
			counting = append(counting, i)
		} else if w.kind == cells {
			others++
		}
	}
	if others == first && len(counting) == 1 || first < 2 && others == len(counting) {
		for _, i := range counting {
			ws[i].kind = label
		}
	}
	return ws
}

// listPattern finds the start of a list as Python, numpy, JSON and Mathematica write it, or an open one after a name.
// It does not find the numbers "(1)" and "[1]" before a row.
var listPattern = lazy.MustCompile(`^[\s>*-]*(?:\d+[.:] *)?(?:[\w.]+ *[=:] *)?(?:[\w.]+\()?[\[({][\s\[({]*` +
	`(?:$|["'#.⬛⬜]|[01]+(?:$|[^\d)\]]|[)\]]\W*$|[)\]], *[\[(])|(?i:true|false))|[\[({][01][01., ]+$`)

func startsList(line string) bool {
	return strings.ContainsAny(line, "[({") && listPattern().MatchString(line)
}

// readList reads a line of a list in brackets. It drops names, settings and the words outside the brackets.
// Single cells wait for the next line, on which their row may go on.
func (r *RowReader) readList(ws wordList) error {
	if r.depth == 0 {
		r.listLine = ws[0].line.Number
	}
	for i, w := range ws[:len(ws)-1] {
		isOutside := r.depth+w.depth <= 0
		name, after := ws[max(i-1, 0)].text, ws[i+1].gap
		isName := strings.ContainsAny(after, ":=(") && w.text != "rule" &&
			(!strings.Contains(after, "[") || !isLabel(strings.TrimSuffix(w.text, "s")))
		isValue := strings.ContainsAny(w.gap, ":=") && !strings.ContainsAny(w.gap, "[({")
		switch {
		case w.kind != cells && w.kind != typo && (isName || isValue || isOutside),
			w.alphabet == digits && isValue && (!strings.HasSuffix(w.gap, `"`) || isLabel(name)),
			w.alphabet == digits && isOutside && ws.isWeak(w) && !ws[i+1:].has(cells):
			ws[i].kind, ws[i].cells = ignored, ""
		case w.text == "..." && !strings.ContainsAny(w.gap, `"'`):
			return w.line.Unexpected(w.offset, "all the cells of the list")
		}
	}
	if n := len(r.list); n > 0 {
		ws[0].gap = r.list[n-1].gap + " " + ws[0].gap
		ws = append(r.list[:n-1], ws...)
	}
	r.list, r.depth = nil, max(0, r.depth+ws[len(ws)-1].depth)
	switch n := len(ws); {
	case n < 2 || r.depth == 0 || len(ws[n-2].cells) != 1 || separatorIn(ws[n-1].gap+" ") == "":
		return r.readSeveral(ws.join(true))
	case n > maxLineBytes/4:
		return rowTooWide(ws[0].line.Number)
	}
	r.list = ws
	return nil
}

// isLabel reports whether a name such as "id" says that its value is no row.
func isLabel(name string) bool { return table.IsLabel(name) && !rowColumn().MatchString(name) }

var swapCells = strings.NewReplacer("#", ".", ".", "#")

func (r *RowReader) write(row word) error {
	if len(row.cells) > engine.MaxWidth {
		return rowTooWide(row.line.Number)
	}
	if row.alphabet == squares {
		note := "read ⬛ as filled and ⬜ as blank"
		if r.chosen["filled"] == "light" {
			note, row.cells = "read ⬜ as filled and ⬛ as blank", swapCells.Replace(row.cells)
		}
		if !r.squares {
			r.squares, r.Notes = true, append(r.Notes, note)
		}
	}
	r.out = append(append(r.out, row.cells...), '\n')
	r.rows, r.firstLine, r.wide = r.rows+1, cmp.Or(r.firstLine, row.line.Number), r.wide || len(row.cells) > 1
	return nil
}

// titleOption returns the option that says whether a line such as "## blinker" is a title or a row.
func titleOption(ws wordList) string {
	if ws[0].text == "#" {
		return "comment"
	}
	return "heading"
}

func (r *RowReader) skipsTitle(ws wordList) bool {
	return ws.mayBeTitle() && r.chosen[titleOption(ws)] != "row"
}

// doubt returns a question about a skipped line that may be a row. Above the rows, and for a "#" between them,
// it saves the question until a row in the same alphabet has words beside it.
func (r *RowReader) doubt(ws wordList) error {
	option, a := titleOption(ws), ws[ws.find(cells)].alphabet
	_, saved := r.doubts[a]
	mustAsk := r.remarked[a] || r.rows > 0 && option == "heading"
	if r.chosen[option] == "title" || !mustAsk && saved {
		return nil
	}
	question := ask(option, ws[0].line.Number,
		`this may be a title, or a row with words beside it: start a title with "//", or remove the words beside a row`)
	if mustAsk {
		return question
	}
	r.doubts[a] = question
	return nil
}

// undecided reports whether the rows so far must be held back, since the end of the file may change their reading.
func (r *RowReader) undecided() bool {
	const mostHeld = 16 << 20
	return r.mayBeColumn() || r.count.mayBeRow && r.rows <= r.count.rows+1 && len(r.out) < mostHeld
}

func (r *RowReader) mayBeColumn() bool {
	return !r.wide && r.rows <= engine.MaxWidth && r.rle == nil && r.chosen["cells"] != "rows"
}

// end settles what had to wait for the end of the file.
func (r *RowReader) end() error {
	switch {
	case r.rle != nil:
		r.out = r.rle.end(r.out)
	case r.depth > 0:
		return mistake.At(r.listLine, 0, "the list has no closing bracket, so some of it may be missing")
	case r.mayBeColumn() && r.rows > 1 && r.chosen["cells"] == "":
		return ask("cells", r.firstLine, oneRowOrSeveral)
	case r.mayBeColumn() && r.rows > 1:
		r.out, r.count = append(bytes.ReplaceAll(r.out, []byte("\n"), nil), '\n'), rowCount{}
	case r.count.mayBeRow && r.undecided():
		return r.count.check(r.rows)
	}
	return nil
}
