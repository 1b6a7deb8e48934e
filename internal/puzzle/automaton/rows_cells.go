package automaton

import (
	"slices"
	"strings"
	"unicode/utf8"

	engine "github.com/gridbot/gridbot/engine/automaton"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/text"
)

const (
	rowSpaces     = " \t"
	rowSeparators = ",;" + rowSpaces

	// Discord leaves an emoji as its name in some of its text boxes.
	filledShortcode = ":black_large_square:"
	blankShortcode  = ":white_large_square:"
)

// readSymbol reads the symbol that s starts with, and returns it as # and . with
// its size in bytes. The size is 0 if it is no cell.
func readSymbol(s string) (cells string, size int) {
	switch r, size := utf8.DecodeRuneInString(s); r {
	case '#', '1', '⬛', '◼', '◾', '▪', '■', '＃', '１':
		return "#", size
	case '.', '0', '⬜', '◻', '◽', '▫', '□', '．', '０':
		return ".", size
	case '…':
		return "...", size
	}
	switch {
	case strings.HasPrefix(s, filledShortcode):
		return "#", len(filledShortcode)
	case strings.HasPrefix(s, blankShortcode):
		return ".", len(blankShortcode)
	}
	return "", 0
}

// isRowOfShortcodes saves a row of emoji names from being taken for a title.
func isRowOfShortcodes(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, filledShortcode) || strings.HasPrefix(line, blankShortcode)
}

// A rowSpan is a part of a line that knows its place, for messages.
type rowSpan struct {
	line     text.Line
	from, to int
}

func wholeRowSpan(number int, line string) rowSpan {
	return rowSpan{text.Line{Number: number, Text: line}, 0, len(line)}
}

func (s rowSpan) String() string { return s.line.Text[s.from:s.to] }

func (s rowSpan) trim(cutset string) rowSpan {
	s.from = s.to - len(strings.TrimLeft(s.String(), cutset))
	s.to = s.from + len(strings.TrimRight(s.String(), cutset))
	return s
}

// unquote removes spaces, and the quotes that a spreadsheet may put around a field.
func (s rowSpan) unquote() rowSpan {
	s = s.trim(rowSpaces)
	if field := s.String(); len(field) > 1 && field[0] == '"' && strings.IndexByte(field[1:], '"') == len(field)-2 {
		return rowSpan{s.line, s.from + 1, s.to - 1}.trim(rowSpaces)
	}
	return s
}

// field returns the part that a cell of [text.Split] takes.
func (s rowSpan) field(cell text.Cell) rowSpan {
	return rowSpan{s.line, s.from + cell.From, s.from + cell.To}
}

// row reads one row: an unbroken run of cells, or single cells with separators.
func (s rowSpan) row() (engine.Row, error) {
	var (
		cells []bool
		err   error
	)
	s = s.unquote()
	// A row in one column of a wider sheet has empty fields around it.
	run := s.trim(rowSeparators).unquote()
	if strings.ContainsAny(run.String(), rowSeparators) || run.from == run.to {
		cells, err = s.separatedCells()
	} else {
		cells, err = run.appendCells(make([]bool, 0, run.to-run.from))
	}
	if err == nil && len(cells) > engine.MaxWidth {
		err = rowTooWide(s.line.Number)
	}
	if err != nil {
		return engine.Row{}, err
	}
	return engine.NewRow(cells), nil
}

// appendCells reads an unbroken run of cells.
func (s rowSpan) appendCells(cells []bool) ([]bool, error) {
	for s.from < s.to {
		symbol, size := readSymbol(s.String())
		if size == 0 && strings.ContainsAny(s.String()[:1], rowSeparators) {
			return nil, s.gapAt(s.from)
		}
		if size == 0 {
			return nil, s.line.Unexpected(s.from, `"#" or "."`)
		}
		for _, cell := range symbol {
			cells = append(cells, cell == '#')
		}
		s.from += size
	}
	return cells, nil
}

// separatedCells reads a cell from each field, and a blank one from an empty field.
func (s rowSpan) separatedCells() (cells []bool, err error) {
	separator := text.Separator(s.String())
	var written []bool // the cells without the empty fields
	for cell := range text.Split(s.String(), separator) {
		before := len(written)
		if written, err = s.field(cell).unquote().appendCells(written); err != nil {
			return nil, err
		}
		switch len(written) - before {
		case 0:
			cells = append(cells, false)
		case 1:
			cells = append(cells, written[before])
		default:
			inner := s.trim(rowSeparators)
			return nil, s.gapAt(inner.from + strings.IndexAny(inner.String(), rowSeparators))
		}
	}
	switch {
	case separator != " " || !strings.Contains(s.String(), "  "):
		return cells, nil
	case slices.Contains(written, false): // Blanks are written out, so further spaces are only padding.
		return written, nil
	case !hasPair(cells): // No single space shows what a plain separator looks like.
		return nil, mistake.At(s.line.Number, s.line.Column(s.from+strings.Index(s.String(), "  ")),
			`found several spaces, which may or may not be blank cells: write each blank as "."`)
	}
	return cells, nil
}

// hasPair reports whether two filled cells are side by side.
func hasPair(cells []bool) bool {
	for i := 1; i < len(cells); i++ {
		if cells[i-1] && cells[i] {
			return true
		}
	}
	return false
}

func (s rowSpan) gapAt(offset int) error {
	return mistake.At(s.line.Number, s.line.Column(offset),
		`found %s inside a row: write a blank cell as ".", and give each row a line of its own`,
		text.Describe(rune(s.line.Text[offset])))
}
