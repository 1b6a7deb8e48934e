package automaton

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	engine "github.com/gridbot/gridbot/engine/automaton"
)

// An openList is a list in brackets, as Python, numpy, JSON and Mathematica write them, over any number of lines.
type openList struct {
	depth, line int
	cells       []byte // the items of the innermost list, while each is one cell
	alphabet    alphabet
	ofRows      bool // its items are whole rows
}

var listStart = regexp.MustCompile(
	`^[\s>*-]*(?:\d+[.:] *)?(?:[\w.]+ *[=:] *)?(?:[\w.]+\()?[\[({][\s\[({]*(?:$|["'#.01⬛⬜]|(?i:true|false))`)

func startsList(line string) bool {
	return strings.ContainsAny(line, "[({") && listStart.MatchString(line)
}

func (w *rowWriter) writeList(l rowLine) error {
	l.cutComment()
	for i, item := range l.words {
		if err := w.crossBrackets(l.Number, item.gap); err != nil {
			return err
		}
		after := l.tail()
		if i+1 < len(l.words) {
			after = l.words[i+1].gap
		}
		isName := item.kind != typo && item.kind != cells && strings.ContainsAny(after, ":=(") && item.text != "rule"
		isSetting := strings.ContainsAny(item.gap, ":=") && !strings.ContainsAny(item.gap, "[({") &&
			item.kind != typo && item.alphabet == digits && (item.kind != cells || !strings.HasSuffix(item.gap, `"`))
		switch {
		case isName, isSetting, item.kind == label, item.kind != cells && item.kind != typo && w.list.depth == 0:
		case item.kind != cells:
			return l.unexpected(i, run{})
		case len(w.list.cells) > 0 && item.alphabet != w.list.alphabet:
			return l.Unexpected(item.offset, "a cell like those before it in the list")
		default:
			if err := w.addItem(l.Number, item); err != nil {
				return err
			}
		}
	}
	if err := w.crossBrackets(l.Number, l.tail()); err != nil || w.list.depth > 0 {
		return err
	}
	return w.endList()
}

// addItem adds a cell to the innermost list. An item of several cells shows that each item is a row.
func (w *rowWriter) addItem(line int, item word) error {
	list := &w.list
	list.alphabet, list.ofRows = item.alphabet, list.ofRows || len(item.cells) > 1
	if !list.ofRows {
		if empty := strings.Count(item.gap, ",") + strings.Count(item.gap, ";") - 1; empty > 0 && list.cells != nil {
			list.cells = append(list.cells, strings.Repeat(".", empty)...)
		}
		if list.cells = append(list.cells, item.cells...); len(list.cells) > engine.MaxWidth {
			return rowTooWide(line)
		}
		return nil
	}
	for _, row := range append(strings.Split(string(list.cells), ""), item.cells) {
		if err := w.writeRow(line, row, list.alphabet); err != nil {
			return err
		}
	}
	list.cells = nil
	return nil
}

func (w *rowWriter) crossBrackets(line int, gap string) error {
	for _, char := range gap {
		switch char {
		case '[', '(', '{':
			w.list.depth++
		case ']', ')', '}':
			w.list.depth = max(w.list.depth-1, 0)
		default:
			continue
		}
		if err := w.endList(); err != nil {
			return err
		}
		w.list.line = line
	}
	return nil
}

func (w *rowWriter) endList() error {
	row := string(w.list.cells)
	w.list.cells, w.list.ofRows = nil, false
	if row == "" {
		return nil
	}
	return w.writeRow(w.list.line, row, w.list.alphabet)
}

// writeSeveral reads a typed line that lists rows, perhaps with their numbers, their count or their verdicts.
func (w *rowWriter) writeSeveral(l rowLine) error {
	l = withoutNumbers(l)
	w.noteRemarks(l, false)
	for i, word := range l.words {
		if word.kind != cells && word.kind != label && word.kind != verdict && !word.isBullet() {
			return l.unexpected(i, run{})
		}
	}
	for i, r := range l.runs {
		if first := l.words[r.first]; i > 0 && l.runs[i-1].last == r.first-1 {
			// After single cells, a comma with no space may as well be a slip inside the row.
			partsRuns := l.runs[i-1].separator == "" && strings.Contains(first.gap, ",")
			if !partsRuns && !strings.ContainsAny(first.gap, " \t/;") {
				return l.unexpected(r.first, r)
			}
		}
		parts := []run{r}
		if l.blendsIn(r) && w.chosen["cells"] == "" {
			return oneRowOrSeveral(l.Number)
		} else if l.blendsIn(r) && w.chosen["cells"] == "rows" {
			parts = nil
			for at := r.first; at <= r.last; at++ {
				parts = append(parts, run{first: at, last: at})
			}
		}
		for _, part := range parts {
			if err := w.writeRun(l, part); err != nil {
				return err
			}
		}
	}
	return nil
}

// blendsIn reports whether single cells have the same separator between them as before or after them: "##.## # #".
func (l rowLine) blendsIn(r run) bool {
	joins := func(word, neighbour int) bool {
		return l.words[neighbour].kind == cells && separatorIn(l.words[word].gap) == r.separator
	}
	return r.first < r.last &&
		(r.first > 0 && joins(r.first, r.first-1) || r.last+1 < len(l.words) && joins(r.last+1, r.last+1))
}

// withoutNumbers makes labels of a typed line's numbers, if there is one for each row or the first counts the rows.
func withoutNumbers(l rowLine) rowLine {
	if len(l.words) < 2 {
		return l
	}
	first, err := strconv.Atoi(l.words[0].text)
	if err != nil {
		return l
	}
	for _, most := range []int{len(l.words), 1} {
		without, found := rowLine{Line: l.Line, words: slices.Clone(l.words)}, 0
		for i, w := range l.words[:len(l.words)-1] {
			if found < most && w.text == strconv.Itoa(first+found) {
				without.words[i].kind, found = label, found+1
			}
		}
		without.findRuns()
		mayBeCells := !l.has(number) && l.words[1].alphabet == digits
		if rows := len(without.runs); !mayBeCells && (first < 2 && rows == found || found == 1 && rows == first) {
			return without
		}
	}
	return l
}
