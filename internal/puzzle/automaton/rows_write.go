package automaton

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// Choices settle what a file leaves open. They map the option of a [mistake.Reading] to its value.
type Choices map[string]string

// AllChoices lists what there is to choose, as "option=value".
func AllChoices() []string {
	return strings.Fields("cells=one-row cells=rows heading=title heading=row comment=title comment=row " +
		"number=count number=row filled=dark filled=light")
}

// A rowWriter is given the lines below a file's header, and writes the rows that they hold as lines of # and .
type rowWriter struct {
	// Rule is the rule that the header names, if any.
	Rule RuleLine
	// Notes say how the file was read so far.
	Notes []string

	chosen Choices
	typed  bool // a line may list several rows, as in a chat box
	out    []byte

	// What the top of the file has settled.
	count    rowCount
	columns  *columns
	numbered bool
	rle      *rleDecoder

	// What the lines so far have shown.
	rows, firstLine int
	wide            bool // a row has several cells
	squares         bool
	emptyIsBlank    bool // the last row left its blank cells empty, or could have
	list            openList
	remarked        []alphabet // of the rows that have words beside them
	skipped         []doubt    // the first of each kind
	noted           []string
}

func (w *rowWriter) takesPlainRows() bool {
	return w.columns == nil && w.rle == nil && w.list.depth == 0
}

// note tells of the first line that is read in some way.
func (w *rowWriter) note(format string, line int) {
	if !slices.Contains(w.noted, format) {
		w.noted, w.Notes = append(w.noted, format), append(w.Notes, fmt.Sprintf(format, line))
	}
}

func (w *rowWriter) write(line text.Line) (err error) {
	switch {
	case w.rle != nil:
		return w.writeRLE(line)
	case w.columns != nil:
		if line, err = w.columns.withoutLabels(line); err != nil {
			return err
		}
	case w.list.depth > 0 || startsList(line.Text):
		return w.writeList(parseLine(line))
	}
	l := w.parse(line)
	switch {
	case ruleIn(l.Text) != "":
		return mistake.At(l.Number, 0, "a rule must stand above all the rows")
	case isComment(l):
		w.note("skipped line %d, and any other like it, as a comment", l.Number)
		return nil
	case len(l.words) == 0:
		return w.writeEmpty(l)
	case l.mayBeTitle() && w.columns == nil && w.chosen[doubtOf(l).option] != "row":
		w.note("skipped line %d, and any other like it, as a comment", l.Number)
		return w.skip(l)
	case l.has(typo):
		return l.unexpected(l.find(typo), run{last: len(l.words)})
	case w.columns != nil && w.columns.isSeries && l.has(prose) && !l.hasComment:
		return l.unexpected(l.find(prose), run{})
	case l.runs == nil:
		return l.unexpected(0, run{})
	case w.typed && len(l.runs) > 1 && !l.has(prose):
		return w.writeSeveral(l)
	}
	row, err := l.onlyRun()
	if err != nil {
		return err
	}
	w.noteRemarks(l, len(l.runs) > 1)
	if a := l.words[row.first].alphabet; l.has(prose) && !l.hasComment && !slices.Contains(w.remarked, a) {
		w.remarked = append(w.remarked, a)
	}
	if err := w.checkSkipped(); err != nil {
		return err
	}
	return w.writeRun(l, row)
}

func (w *rowWriter) noteRemarks(l rowLine, hasNumber bool) {
	if l.has(prose) || l.has(verdict) {
		w.note("left out the words beside the row on line %d, and beside any other", l.Number)
	} else if hasNumber || l.has(number) || l.has(label) {
		w.note("left out the number beside the row on line %d, and beside any other", l.Number)
	}
}

func (w *rowWriter) parse(line text.Line) rowLine {
	l := parseLine(line)
	if w.numbered && len(l.words) > 1 && isNumber(l.words[0].text) {
		l.words[0].kind = label
		l.findRuns()
	}
	if !w.typed && len(l.words) > 2 && strings.HasPrefix(l.Text, "# ") && l.words[1].kind == prose {
		l.words = l.words[:2] // A comment may quote anything.
		l.findRuns()
	}
	l.cutComment()
	return l
}

func isComment(l rowLine) bool {
	line := strings.TrimSpace(l.Text)
	return strings.HasPrefix(line, "//") || strings.HasPrefix(line, "%") ||
		l.isTitle() && (strings.HasPrefix(line, "#") || strings.HasPrefix(line, "--") || strings.HasSuffix(line, ":"))
}

// writeEmpty reads a line of separators: a blank row in a sheet that leaves blank cells empty, or else nothing.
func (w *rowWriter) writeEmpty(l rowLine) error {
	fields := strings.Count(l.Text, ",") + strings.Count(l.Text, ";") + 1
	if fields == 1 || w.typed || !w.emptyIsBlank {
		return nil
	}
	w.note("read line %d, and any other with only separators, as a row of blank cells", l.Number)
	return w.writeRow(l.Number, strings.Repeat(".", fields), marks)
}

func (w *rowWriter) writeRun(l rowLine, r run) error {
	row, err := l.cellsOf(r, w.columns != nil)
	if err != nil {
		return err
	}
	w.emptyIsBlank = len(l.words[r.first].cells) == 1 && !slices.ContainsFunc(l.words[r.first:r.last+1], word.isBlank)
	return w.writeRow(l.Number, row, l.words[r.first].alphabet)
}

func (w *rowWriter) writeRow(line int, row string, a alphabet) error {
	if len(row) > engine.MaxWidth {
		return rowTooWide(line)
	}
	if a == squares {
		note := "read ⬛ as filled and ⬜ as blank"
		if w.chosen["filled"] == "light" {
			note, row = "read ⬜ as filled and ⬛ as blank", strings.NewReplacer("#", ".", ".", "#").Replace(row)
		}
		if !w.squares {
			w.squares, w.Notes = true, append(w.Notes, note)
		}
	}
	w.out = append(append(w.out, row...), '\n')
	w.rows, w.firstLine, w.wide = w.rows+1, cmp.Or(w.firstLine, line), w.wide || len(row) > 1
	return nil
}

// A doubt is a line that was skipped as a title or a comment, and may be a row with a remark.
type doubt struct {
	line     int
	option   string
	alphabet alphabet
}

func doubtOf(l rowLine) doubt {
	if l.words[0].text == "#" {
		return doubt{l.Number, "comment", marks}
	}
	if first := l.words[0]; first.kind == cells {
		return doubt{l.Number, "heading", first.alphabet}
	}
	return doubt{l.Number, "heading", l.words[l.runs[0].first].alphabet}
}

func (d doubt) ask() error {
	return mistake.Ambiguous(mistake.At(d.line, 0, "this may be a title, or a row with words beside it: "+
		`start a title with "//", or remove the words beside a row`),
		mistake.Reading{Label: "A title", Option: d.option, Value: "title"},
		mistake.Reading{Label: "A row", Option: d.option, Value: "row"})
}

// skip passes over a line that may be a title. That is safe above the rows, and for a "#" between them,
// as long as no row has words beside it.
func (w *rowWriter) skip(l rowLine) error {
	d := doubtOf(l)
	isLike := func(e doubt) bool { return e.option == d.option && e.alphabet == d.alphabet }
	switch {
	case w.chosen[d.option] == "title":
		return nil
	case w.rows > 0 && d.option == "heading":
		return d.ask()
	case !slices.ContainsFunc(w.skipped, isLike):
		w.skipped = append(w.skipped, d)
	}
	return w.checkSkipped()
}

func (w *rowWriter) checkSkipped() error {
	for _, d := range w.skipped {
		if slices.Contains(w.remarked, d.alphabet) {
			return d.ask()
		}
	}
	return nil
}

func oneRowOrSeveral(line int) error {
	return mistake.Ambiguous(mistake.At(line, 0, "several rows of one cell each may be one row: "+
		"write the cells of a row side by side, with nothing between them"),
		mistake.Reading{Label: "One row", Option: "cells", Value: "one-row"},
		mistake.Reading{Label: "A row for each cell", Option: "cells", Value: "rows"})
}

// undecided reports whether the rows so far must be held back, since the end of the file may change their reading.
func (w *rowWriter) undecided() bool {
	const mostHeld = 16 << 20
	return w.mayBeColumn() || w.count.mayBeRow && w.rows <= w.count.rows+1 && len(w.out) < mostHeld
}

func (w *rowWriter) mayBeColumn() bool {
	return !w.wide && w.rows <= engine.MaxWidth && w.rle == nil && w.chosen["cells"] != "rows"
}

// end settles what had to wait for the end of the file.
func (w *rowWriter) end() error {
	switch {
	case w.rle != nil:
		w.out = w.rle.end(w.out)
	case w.list.depth > 0:
		return mistake.At(w.list.line, 0, "the list has no closing bracket, so some of it may be missing")
	case w.mayBeColumn() && w.rows > 1 && w.chosen["cells"] == "":
		return oneRowOrSeveral(w.firstLine)
	case w.mayBeColumn() && w.rows > 1:
		w.out, w.count = append(bytes.ReplaceAll(w.out, []byte("\n"), nil), '\n'), rowCount{}
	case w.count.mayBeRow && w.undecided():
		return w.count.check(w.rows)
	}
	return nil
}
