package connect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

// read skips a title only if the lines make no board with it.
func (p part) read() Entry {
	entry, title := p.readRows(), p.titleLines()
	switch {
	case entry.Err == nil, errors.Is(entry.Err, errSolved), p.head.Number > 0:
		return entry
	case title == 0 && len(p.lines) > 1 && hasWord(p.lines[0].Text) && !isDotted(p.lines[0].Text):
		return Entry{Err: mistake.New(`%w; if line %d is a title, start it with "# "`, entry.Err, p.lines[0].Number)}
	case title == 0:
		return entry
	}
	note := text.TitleNote(p.lines[slices.IndexFunc(p.lines, hasText)].Number, p.lines[title-1].Number)
	p.lines, p.titled = p.lines[title:], true
	if !slices.ContainsFunc(p.lines, func(line text.Line) bool { return line.Text != "" }) {
		return Entry{Err: mistake.New("found no board: %s", forms)}
	}
	entry = p.readRows()
	entry.Notes = slices.Insert(entry.Notes, 0, note)
	return entry
}

func (p part) readRows() (entry Entry) {
	rows, width, height, err := p.rows()
	if err != nil {
		return Entry{Err: err}
	}
	written := len(rows)
	if height == 0 {
		rows, width = findSide(rows, p.titled)
		height = width
	}
	width, height = cmp.Or(p.size, width), cmp.Or(p.size, height)
	entry.Board, entry.Err = fit(rows, width, height)
	exact := written == height && len(rows) == height &&
		!slices.ContainsFunc(rows, func(row []cell) bool { return len(row) != width })
	switch note := fmt.Sprintf("read the board as %d×%d", width, height); {
	case p.head.Number > 0 && p.size == 0:
	case p.size == 0 && p.notation().delimiter != "" && hasEmptyEdge(rows):
		// A spreadsheet also saves the empty cells round a board.
		entry.Notes = []string{note + ", with the empty rows or columns at its edge"}
	case !exact:
		entry.Notes = []string{note}
	}
	return entry
}

// hasEmptyEdge reports whether an outermost row or column has no label. The rows must be equally long.
func hasEmptyEdge(rows [][]cell) bool {
	var top, bottom, left, right bool
	for r, row := range rows {
		for c, cell := range row {
			if cell.label != "" {
				top, bottom = top || r == 0, bottom || r == len(rows)-1
				left, right = left || c == 0, right || c == len(row)-1
			}
		}
	}
	return !top || !bottom || !left || !right
}

// rows returns the cells as written, and the board's size unless trimmed spaces leave that open.
func (p part) rows() (rows [][]cell, width, height int, err error) {
	if address.MatchString(p.head.Text) {
		return readAddress(p.head)
	}
	if p.height > 0 {
		p.lines = p.withoutRemarks()
	}
	n := p.notation()
	for _, line := range p.lines {
		if n.marked && !hasText(line) {
			continue
		}
		row, err := n.row(line)
		if err != nil {
			return nil, 0, 0, err
		}
		if n.marked && len(rows) > 0 && len(row) != len(rows[0]) {
			return nil, 0, 0, mistake.At(line.Number, 0, "this row has %s, but line %d has %d",
				english.Count(len(row), "cell"), rows[0][0].line, len(rows[0]))
		}
		rows = append(rows, row)
	}
	if p.height > 0 && !slices.ContainsFunc(p.lines, hasText) {
		return nil, 0, 0, mistake.At(p.head.Number, 0, "no board follows this size: %s", forms)
	}
	if !n.marked {
		return rows, p.width, p.height, nil
	}
	width, height = len(rows[0]), len(rows)
	if p.height > 0 && [2]int{p.width, p.height} != [2]int{width, height} &&
		[2]int{p.height, p.width} != [2]int{width, height} {
		return nil, 0, 0, mistake.At(p.head.Number, 0, "this gives the size %d×%d, but the rows below make %d×%d",
			p.width, p.height, width, height)
	}
	return rows, width, height, nil
}

// withoutRemarks returns the lines below a size line, less comments and the title of the next board.
func (p part) withoutRemarks() []text.Line {
	lines := slices.DeleteFunc(slices.Clone(p.lines), func(line text.Line) bool { return isComment(line.Text) })
	lines = trimEnd(lines)
	for len(lines) > p.height && isTitle(lines[len(lines)-1].Text, lines[:min(p.height, 2)]) {
		lines = trimEnd(lines[:len(lines)-1])
	}
	return lines
}

// findSide finds the side of a board whose spaces an editor may have trimmed.
func findSide(rows [][]cell, titled bool) (kept [][]cell, side int) {
	end := 0
	for i, row := range rows {
		side = max(side, len(row))
		if len(row) > 0 {
			end = i + 1
		}
	}
	for titled && end > side && len(rows[0]) == 0 {
		rows, end = rows[1:], end-1 // The gap under a title, unless the board needs it as a row.
	}
	if trimmed := slices.ContainsFunc(rows[:end], func(row []cell) bool { return len(row) != side }); !trimmed {
		rows = rows[:end]
	}
	return rows, max(side, len(rows))
}

// fit pads or cuts the rows to a size, but never cuts off a label.
func fit(rows [][]cell, width, height int) (engine.Board, error) {
	if width == 0 {
		return engine.Board{}, mistake.New("the input is empty")
	}
	places, reach := labelPlaces{}, 0
	for r, row := range rows {
		for c, cell := range row {
			if cell.label == "" {
				continue
			}
			if r >= height || c >= width {
				return engine.Board{}, mistake.At(cell.line, cell.column, "%s lies outside a board of %d×%d",
					cell.label, width, height)
			}
			places[cell.label], reach = append(places[cell.label], engine.Cell{Row: r, Col: c}), max(reach, r, c)
		}
	}
	if max(width, height) > engine.MaxLabelledSide || width*height > engine.MaxLabelledCells {
		advice := ""
		if reach < MaxSize {
			advice = "; to drop the empty cells past that, give its size"
		}
		return engine.Board{}, mistake.New("this board is %d×%d, and the limit is %s, with no side over %d%s",
			width, height, english.Count(engine.MaxLabelledCells, "cell"), engine.MaxLabelledSide, advice)
	}
	if places.areSolved() {
		return engine.Board{}, errSolved
	}
	pairs, unpaired := map[string][2]engine.Cell{}, []string{}
	for label, cells := range places {
		if len(cells) == 2 {
			pairs[label] = [2]engine.Cell(cells)
		} else {
			unpaired = append(unpaired, label)
		}
	}
	switch {
	case len(unpaired) > 0:
		return engine.Board{}, places.unpairedMistake(unpaired, rows)
	case len(pairs) > engine.MaxLabelledPairs:
		return engine.Board{}, mistake.New("this board has %d pairs, and the limit is %d",
			len(pairs), engine.MaxLabelledPairs)
	}
	return engine.NewLabelledBoard(width, height, pairs)
}
