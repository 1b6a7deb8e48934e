package automaton

import (
	"regexp"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/text"
)

const (
	squares  = "⬛◼◾▪■⬜◻◽▫□"
	aCell    = `[#.…` + squares + `]`
	aVerdict = `(?:blinking|gliding|vanishing|other)`
)

var (
	// A line of lists as Python, numpy or Mathematica prints them, and one list in it.
	listLine = regexp.MustCompile(`^\s*(?:\w+\s*=\s*)?(?:[\w.]*array)?[\[({][\s,\[\](){}01.]*(?:dtype=\w+\))?$`)
	oneList  = regexp.MustCompile(`[\[({]([\s,01.]+)[\])}]`)
	listItem = regexp.MustCompile(`[01](\.0*)`)

	// In each of these, the group is a row that has words beside it. A few # and then words are a heading,
	// and a short number and then words a title, unless the words are a verdict.
	remarkPatterns = []*regexp.Regexp{
		regexp.MustCompile(`^([#.…01\s,;"` + squares + `]+?)[\s,;:=>→"(-]+` + aVerdict + `\b[\s,;".)]*$`),
		regexp.MustCompile(`^[\s"]*(` + aCell + `*(?:#[.…]|[.…]#|#{7}|[` + squares + `]{2})` + aCell +
			`*|[01]{5,})"?[\s,;:]+(?:# )?[^#]*\pL{3}[^#]*$`),
		regexp.MustCompile(`^[\s"]*(##+)"?[\t,;:][^#]*\pL{3}[^#]*$`),
		regexp.MustCompile(`^\s*((?:[#.01][ \t,;]+){2,}[#.01])[ \t,;]+[^#\d.\s,;]?\pL{3}[^#]*$`),
		// After a name or a number, and perhaps before more columns.
		regexp.MustCompile(`^[\s"]*(?:\pL[^#]*[\s,;:=]|\d+(?:[.):]\s|"?[\t,;]))[\s"]*` +
			`(\.*[#` + squares + `]` + aCell + `+)[\s"]*(?:[\t,;][^#]*|` + aVerdict + `)?$`),
		regexp.MustCompile(`^[\s"]*\pL[^#]*?[\t,;:=][\s"]*([01]{5,})[\s,;"]*$`),
	}
	// What makes a remark a second row. At the start of a line, 10000 is an index.
	rowInRemark = regexp.MustCompile(`[^\d"][01]{5,}\b|[` + squares + `]`)

	// Part of a row, cells round something else, or cells and what is typed for them by mistake.
	rowLike = regexp.MustCompile(`#\.[#.]|\.#[#.]|[#.]#\.|\.\.#|[` + squares + `]{2}|^\s*[#.]\S+[#.]\s*$|` +
		`(?:[\s,;]+[#.01]){3}(?:[\s,;]|$)|^[oOxXlI\s,;]*[#.01][#.01oOxXlI\s,;]*$`)
)

// looksLikeRows keeps a row with a remark or a typo from passing for a title.
func looksLikeRows(line string) bool {
	_, hasRemark := wholeRowSpan(0, line).withoutRemark()
	return hasRemark || isRowOfShortcodes(line) || listLine.MatchString(line) || rowLike.MatchString(line)
}

// appendRows reads a line in any form, and reports whether it left a remark out.
func (s rowSpan) appendRows(rows []engine.Row, listed bool) (all []engine.Row, remarked bool, err error) {
	s = wholeRowSpan(s.line.Number, text.WholeNumbers(s.line.Text))
	all, err = s.appendBare(rows, listed)
	if err == nil {
		return all, false, nil
	}
	if lists, ok := s.lists(); ok {
		for _, list := range lists {
			if rows, err = list.appendBare(rows, false); err != nil {
				break
			}
		}
		return rows, false, err
	}
	if row, ok := s.withoutRemark(); ok {
		all, err = row.appendBare(rows, listed)
		return all, true, err
	}
	return nil, false, err
}

func (s rowSpan) appendBare(rows []engine.Row, listed bool) ([]engine.Row, error) {
	if listed {
		return s.appendListed(rows, "/", rowSpaces, ",;")
	}
	row, err := s.row()
	return append(rows, row), err
}

// lists returns what stands in each pair of brackets, if no cell is outside them.
func (s rowSpan) lists() (lists []rowSpan, ok bool) {
	line := s.line.Text
	if !listLine.MatchString(line) {
		return nil, false
	}
	bracketed := strings.TrimRight(line[strings.IndexAny(line, "[({"):], " ")
	bracketed, _, _ = strings.Cut(bracketed, "dtype")
	if strings.ContainsAny(oneList.ReplaceAllString(bracketed, ""), "01") {
		return nil, false
	}
	s.line.Text = text.Blank(line, listItem)
	for _, at := range oneList.FindAllStringSubmatchIndex(line, -1) {
		lists = append(lists, rowSpan{s.line, at[2], at[3]}.trim(rowSeparators))
	}
	return lists, lists != nil
}

func (s rowSpan) withoutRemark() (row rowSpan, ok bool) {
	for _, pattern := range remarkPatterns {
		if at := pattern.FindStringSubmatchIndex(s.line.Text); at != nil {
			row = rowSpan{s.line, at[2], at[3]}.trim(rowSpaces + `"`)
			remark := s.line.Text[:at[2]] + " " + s.line.Text[at[3]:]
			return row, !isOnlySeparators(row.String()) && !rowInRemark.MatchString(remark)
		}
	}
	return s, false
}

// appendListed splits at the first separators, and splits further whatever is not one row.
func (s rowSpan) appendListed(rows []engine.Row, separators ...string) ([]engine.Row, error) {
	for cell := range text.Split(s.String(), separators[0]) {
		part := s.field(cell)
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
