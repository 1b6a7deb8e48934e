package connect

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

const (
	emptyMarks   = "._0…" // for empty cells; a phone turns three dots into the last
	maxLines     = 1000
	maxLineBytes = 8 << 10
)

// Read reads a board of connect-the-letters, with notes on how it was
// read. A size other than 0 makes it a square of that side.
func Read(r io.Reader, size int) (engine.Board, []string, error) {
	if size < 0 || size > engine.MaxSide {
		return engine.Board{}, nil, mistake.New("the size must be 1 to %d", engine.MaxSide)
	}
	lines, notes, err := readLines(r, func(line string) bool { return !isProse(line) })
	if err != nil {
		return engine.Board{}, nil, err
	}
	board, note, err := readBoard(lines, size, len(notes) > 0)
	if err != nil && isHeadline(lines) {
		if below, belowNote, belowErr := readBoard(lines[1:], size, true); belowErr == nil && len(below.Pairs()) > 0 {
			notes = append(notes, fmt.Sprintf("skipped line %d as a title", lines[0].Number))
			board, note, err = below, belowNote, nil
		}
	}
	if note != "" {
		notes = append(notes, note)
	}
	return board, notes, err
}

// Parse is [Read] for typed text, where "/" also separates rows.
func Parse(typed string, size int) (engine.Board, []string, error) {
	if !strings.ContainsAny(typed, "\r\n") {
		typed = strings.ReplaceAll(strings.Trim(typed, "`"), "/", "\n")
	}
	return Read(strings.NewReader(typed), size)
}

// Format writes rows as a file, with the given character for empty cells.
func Format(rows []string, empty rune) string {
	return strings.ReplaceAll(strings.Join(rows, "\n")+"\n", " ", string(empty))
}

// readLines returns the lines of data, blank ones too unless they lie
// outside a code fence or above a title.
func readLines(r io.Reader, isData func(string) bool) (lines []text.Line, notes []string, err error) {
	scanner := text.NewScanner(r, text.Layout{KeepBlank: true, MaxLineBytes: maxLineBytes, IsData: isData})
	for scanner.Scan() {
		line := scanner.Line()
		if line.Number > maxLines {
			return nil, nil, mistake.New("this has more than %s lines, and a board has at most %d",
				english.Number(maxLines), engine.MaxSide)
		}
		if len(lines) > 0 && line.Number > lines[len(lines)-1].Number+1 {
			if !slices.ContainsFunc(lines, hasText) {
				lines = nil
			} else if !hasText(line) {
				continue
			}
		}
		lines = append(lines, line)
	}
	return lines, scanner.Notes(), scanner.Err()
}

func hasText(line text.Line) bool { return strings.Trim(line.Text, " ") != "" }

// isProse tells a title from a row, even a row with a slip of the shift
// key or with lines drawn in: it has a word like "Board", or a foreign one.
func isProse(line string) bool {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !unicode.IsLetter(r) }) {
		distinct := slices.Compact(slices.Sorted(slices.Values([]rune(strings.ToLower(word)))))
		if len(distinct) >= 3 && !strings.ContainsFunc(word[1:], unicode.IsUpper) {
			return true
		}
	}
	foreign := slices.DeleteFunc([]rune(line), func(r rune) bool { return r <= unicode.MaxASCII || r == '…' })
	return len(foreign) >= 3
}

// isHeadline reports whether the first line may be a title in capitals:
// it has three letters in a row that would each spoil the board.
func isHeadline(lines []text.Line) bool {
	if len(lines) < 2 {
		return false
	}
	counts := map[rune]int{}
	for _, line := range lines {
		for _, r := range line.Text {
			counts[r]++
		}
	}
	for word := range strings.FieldsFuncSeq(lines[0].Text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		spoilt := slices.DeleteFunc([]rune(word), func(r rune) bool { return counts[r] == 2 })
		slices.Sort(spoilt)
		if len(slices.Compact(spoilt)) >= 3 {
			return true
		}
	}
	return false
}

// A writtenRow is a row's cells, with spaces for the empty ones, and where they were written.
type writtenRow struct {
	cells   []byte
	line    int
	columns []int
}

func readBoard(lines []text.Line, size int, titled bool) (engine.Board, string, error) {
	marked := slices.ContainsFunc(lines, func(l text.Line) bool { return strings.ContainsAny(l.Text, emptyMarks) })
	var rows []writtenRow
	for _, line := range lines {
		row, err := readRow(line, marked)
		if err != nil {
			return engine.Board{}, "", err
		}
		if !marked || len(row.cells) > 0 {
			rows = append(rows, row)
		}
	}
	written := len(rows)
	var width, height int
	if marked {
		if err := checkRectangle(rows); err != nil {
			return engine.Board{}, "", err
		}
		width, height = len(rows[0].cells), len(rows)
	} else {
		rows, width = findSide(rows, titled)
		height = width
	}
	width, height = cmp.Or(size, width), cmp.Or(size, height)
	board, err := fit(rows, width, height)
	exact := written == height && len(rows) == height && !slices.ContainsFunc(rows, func(r writtenRow) bool {
		return len(r.cells) != width
	})
	if err != nil || exact {
		return board, "", err
	}
	return board, fmt.Sprintf("read the board as %d×%d", width, height), nil
}

// readRow reads one line. Where marks stand for empty cells, spaces may
// only surround the row or separate all its cells.
func readRow(line text.Line, marked bool) (writtenRow, error) {
	row := writtenRow{line: line.Number}
	inner := strings.Trim(line.Text, " ")
	spaced := !slices.ContainsFunc(strings.Fields(inner), func(field string) bool { return len(field) > 1 })
	start, column := strings.Index(line.Text, inner), 0
	for offset, r := range line.Text {
		column++
		cells := " "
		switch {
		case 'A' <= r && r <= 'Z':
			cells = string(r)
		case 'a' <= r && r <= 'z':
			return row, mistake.At(line.Number, column, "found the lowercase letter %s: a board has only capitals",
				text.Describe(r))
		case r == '\t':
			return row, mistake.At(line.Number, column,
				"found a tab, which has no fixed width: write a space or a dot for each empty cell")
		case r == '…':
			cells = "   "
		case r == ' ' && marked && (spaced || offset < start || offset >= start+len(inner)):
			continue
		case r == ' ' && marked:
			return row, mistake.At(line.Number, column,
				"found a space in a board that marks its empty cells: use only spaces or only marks")
		case r != ' ' && !strings.ContainsRune(emptyMarks, r):
			return row, line.Unexpected(offset, `a capital letter, or a space or "." for an empty cell`)
		}
		row.cells = append(row.cells, cells...)
		row.columns = append(row.columns, slices.Repeat([]int{column}, len(cells))...)
	}
	return row, nil
}

func checkRectangle(rows []writtenRow) error {
	for _, row := range rows {
		if len(row.cells) != len(rows[0].cells) {
			return mistake.At(row.line, 0, "this row has %s, but line %d has %d",
				english.Count(len(row.cells), "cell"), rows[0].line, len(rows[0].cells))
		}
	}
	return nil
}

// findSide finds the side of a board whose spaces an editor may have trimmed.
func findSide(rows []writtenRow, titled bool) (kept []writtenRow, side int) {
	end := 0
	for i, row := range rows {
		side = max(side, len(row.cells))
		if len(row.cells) > 0 {
			end = i + 1
		}
	}
	for titled && end > side && len(rows[0].cells) == 0 {
		rows, end = rows[1:], end-1 // The gap under a title, unless the board needs it as a row.
	}
	if trimmed := slices.ContainsFunc(rows[:end], func(r writtenRow) bool { return len(r.cells) != side }); !trimmed {
		rows = rows[:end]
	}
	return rows, max(side, len(rows))
}

// fit pads or cuts the rows to a size, but never cuts off a letter.
func fit(rows []writtenRow, width, height int) (engine.Board, error) {
	switch {
	case width == 0:
		return engine.Board{}, mistake.New("the input is empty")
	case max(width, height) > engine.MaxSide:
		advice := ""
		if _, err := fit(rows, engine.MaxSide, engine.MaxSide); err == nil {
			advice = "; to drop the empty cells past that, give its size"
		}
		return engine.Board{}, mistake.New("this board is %d×%d, and the limit is %d cells a side%s",
			width, height, engine.MaxSide, advice)
	}
	fitted := slices.Repeat([]string{strings.Repeat(" ", width)}, height)
	for r, row := range rows {
		for c, cell := range row.cells {
			if cell != ' ' && (r >= height || c >= width) {
				return engine.Board{},
					mistake.At(row.line, row.columns[c], "%c lies outside a board of size %d", cell, width)
			}
		}
		if r < height {
			fitted[r] = (string(row.cells) + fitted[r])[:width]
		}
	}
	board, err := engine.NewBoard(fitted...)
	if unpaired, ok := errors.AsType[*engine.UnpairedError](err); ok {
		err = unpairedMistake(unpaired, rows)
	}
	return board, err
}

// unpairedMistake names several letters, since one slip of the finger spoils two.
func unpairedMistake(e *engine.UnpairedError, rows []writtenRow) error {
	const listed = 4
	letters := slices.Sorted(maps.Keys(e.Places))
	var faults []string
	for _, letter := range letters[:min(listed, len(letters))] {
		cells := e.Places[letter]
		var places []string
		for _, cell := range cells[:min(listed, len(cells))] {
			places = append(places,
				fmt.Sprintf("line %d, column %d", rows[cell.Row].line, rows[cell.Row].columns[cell.Col]))
		}
		if len(cells) > listed {
			places = append(places, "…")
		}
		times := fmt.Sprintf("%d times", len(cells))
		if len(cells) == 1 {
			times = "once"
		}
		faults = append(faults, fmt.Sprintf("%c appears %s (%s)", letter, times, strings.Join(places, "; ")))
	}
	return mistake.New("each letter must appear twice, but %s", english.List(faults, "and"))
}
